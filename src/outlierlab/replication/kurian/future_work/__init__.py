"""The paper's future work: PCA and a tuned k-NN, compared with two baselines."""
