"""Folds, metrics, statistics, Table 1 and its figures, for any labelled table."""
