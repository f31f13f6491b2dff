"""Kurian and Gladston Raj: classifiers and feature selection on the breast cancer data."""
