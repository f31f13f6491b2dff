"""Exact Euclidean nearest neighbours."""

from outlierlab.neighbors.graph import Graph
from outlierlab.neighbors.lists import kneighbors
from outlierlab.neighbors.rows import Rows

__all__ = ["Graph", "Rows", "kneighbors"]
