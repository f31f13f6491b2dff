"""Classifiers and detectors as outliers become rare in the training data."""
