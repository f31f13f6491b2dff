"""The paper's Table 1 and Figures 1 to 8, compared with the replicated values."""
