"""Univariate outlier tests, compared with IQR fences."""
