"""Detector accuracy on the synthetic designs."""
