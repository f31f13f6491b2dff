"""The effect of feature selection: by feature count, with noise columns, and on wide data."""
