"""The version that the package, the figures and the article cite."""

__version__ = "0.2.0.dev0"
