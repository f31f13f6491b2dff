"""Cells and their expected values, in words that the data's owner can check."""

import math
from collections.abc import Sequence

MOST_LISTED = 3  # columns in a sentence, so that it fits on a line
COMPARISONS = {
    "expected": "expected about",
    "median": "the column's median is",
    "neighbours": "the nearest rows have about",
    "cluster": "its cluster has about",
    "category": "its group of rows has about",
}
"""By a detector's `compared_with`. Any other is taken for a summary, such as "mean"."""


def shown(value: str | float) -> str:
    """A cell as it is, less any rounding error."""
    return value if isinstance(value, str) else f"{value:.12g}"


def rounded(value: float, beside: str | float) -> float:
    """An estimate to three digits, or to as many as show how far it is from the cell `beside`."""
    gap = math.nan if isinstance(beside, str) else abs(value - beside)
    size = abs(value)
    if 0 < gap < math.inf:
        size = min(size, 10 * gap)
        if abs(value) < 1:  # what is left of a true 0 is not worth three digits
            size = max(size, min(gap / 100, 1))
    return round(float(value), 2 - math.floor(math.log10(size or 1))) + 0.0


def listed(names: Sequence[str]) -> str:
    """Such as "a, b and c", or "a, b, c and 4 more"."""
    names = list(names)
    if len(names) > MOST_LISTED + 1:
        names[MOST_LISTED:] = [f"{len(names) - MOST_LISTED:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, noun: str) -> str:
    """Such as "1 row" or "2 rows"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def cell(name: str, value: str | float) -> str:
    """Such as "total = 102"."""
    blank = not isinstance(value, str) and math.isnan(value)
    return f"{name} is blank" if blank else f"{name} = {shown(value)}"


def comparison(
    value: str | float, expected: float, compared_with: str, sources: Sequence[str]
) -> str:
    """Such as "expected about 120 from net and shipping"."""
    lead = COMPARISONS.get(compared_with, f"the {compared_with} is")
    text = f"{lead} {shown(rounded(expected, value))}"
    return f"{text} from {listed(sources)}" if sources else text
