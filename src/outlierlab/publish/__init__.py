"""Builders of the article, the notebooks, the figure gallery and the site."""
