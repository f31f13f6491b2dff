# The figure of the paper's future work. display/catalog.py explains the keys.

future_work:
  number: R18
  title: The variants that the first paper proposes as future work
  draw: outlierlab.replication.kurian.future_work.plots:plot_future_work
  data: [future_work]
  answers: Kurian and Gladston Raj, Section 5
  alt: >-
    Two dot plots of the accuracy and malignant recall of nine classifiers.
  caption: >-
    Accuracy and malignant recall on the Wisconsin breast cancer data. The paper's three classifiers
    are shown on the original features and on {{ protocol.n_features }} principal components (PCA).
    The tuned k-NN chooses its k, metric and weighting by nested cross-validation, and logistic
    regression and a random forest are baselines. Lines are 95% intervals over {{ protocol.repeats
    }} x {{ protocol.folds }}-fold cross-validation with one seed, corrected for the overlap between
    folds. The dashed line marks plain k-NN, with k = 1.
