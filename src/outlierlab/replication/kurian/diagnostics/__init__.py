"""Why the reported Table 1 differs from ours, where it does."""
