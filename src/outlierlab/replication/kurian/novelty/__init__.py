"""Classifiers and one-class models on an outlier class that is absent from the training data."""
