"""Comparisons in which rounding errors do not break ties."""

import math

TIE_TOLERANCE = 1e-9
"""Distances and scores with a smaller relative difference are equal. A change of unit or offset
perturbs them by far less, unless the offset is about a million times the spread."""


def lower_past_ties(value: float) -> float:
    """A number just below `value` and all its ties."""
    return math.nextafter(value - TIE_TOLERANCE * abs(value), -math.inf)


def raise_past_ties(value: float) -> float:
    """A number that neither `value` nor any of its ties exceeds."""
    return float(value + TIE_TOLERANCE * abs(value))
