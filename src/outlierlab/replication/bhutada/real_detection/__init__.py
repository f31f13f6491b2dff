"""Detector accuracy on outlier tasks made from real data sets (claims B4 to B6)."""
