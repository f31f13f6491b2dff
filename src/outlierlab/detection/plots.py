"""Where the marks go in the plot of one finding. `templates/plots.html` draws them as SVG.

The browser sets all the text, so a name in any script stays legible and can be searched.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats, Mask

MOST_TICKS = 5  # their labels must fit side by side on a phone
MARGIN = 0.05  # of an axis, at each end, so that no mark is cut off
SKEWED = 3  # a column whose upper tail is this many times as long as its lower one
BINS = 44  # so that each margin is two whole bins
MOST_CATEGORIES = 8  # shown or fitted; the row's own is always shown
HUGE = 1e150  # values are drawn no further out, so that their squares stay finite


class Axis:
    """A scale for a column's `values` and some `marks`; logarithmic if the column is skewed.

    A logarithmic scale that must reach zero is linear around it.
    """

    def __init__(self, values: Floats, marks: Sequence[float] = ()) -> None:
        shown = _known(np.append(values, marks))
        low, high = (shown.min(), shown.max()) if len(shown) else (0, 0)
        self.log = _skewed(values)
        self._unit = np.quantile(np.abs(shown[shown != 0]), 0.1) if self.log and low <= 0 else 0
        start, end = self._bent(np.array([low, high]))
        margin = MARGIN * (end - start) or abs(start) / 2 or 1
        self._start, self._length = start - margin, end - start + 2 * margin
        ticks = self._powers(low, high) if self.log else []
        if len(ticks) < 2:
            spare = 0 if self.log else MARGIN / 2 * (high - low)
            ticks = _round_numbers(low - spare, high + spare)
        self.ticks = [(float(self(tick)), _label(tick)) for tick in ticks]

    def __call__(self, values: Floats | float) -> Floats:
        """Positions, from 0 to 1."""
        return (self._bent(np.clip(values, -HUGE, HUGE)) - self._start) / self._length

    def _bent(self, values: Floats) -> Floats:
        if not self.log:
            return values
        return np.arcsinh(values / self._unit) if self._unit else np.log(values)

    def _powers(self, low: float, high: float) -> list[float]:
        first, last = math.log10(self._unit or low), math.log10(max(high, -low))
        powers = 10.0 ** np.arange(math.floor(first), math.ceil(last) + 1)
        if last - first < 2:
            powers = np.outer(powers, [1, 2, 5]).ravel()
        ticks: list[float] = []
        for tick in [0, *powers, *-powers]:
            if low <= tick <= high and all(
                abs(self(tick) - self(other)) > 0.8 / MOST_TICKS for other in ticks
            ):
                ticks.append(tick)
        return sorted(ticks)


@dataclass
class Plot:
    """A scatter plot if it has a `y` axis, and otherwise a histogram. Positions run from 0 to 1."""

    x: Axis
    y: Axis | None
    predictors: list[str]  # along x
    fitted: bool  # whether x is a fit to those, rather than one column as it is
    ordinary: Floats  # points as (x, y), or the heights of equal bins
    flagged: Floats  # points
    row: tuple[float, float] | None
    expected: tuple[float, float] | None
    is_difference: bool = False  # whether y is the column minus its fit


def numeric_plot(
    rows: pd.DataFrame,
    flagged: Mask,
    at: int,
    column: str,
    expected: float,
    predictors: Sequence[str],
    is_exact: bool = False,
) -> Plot:
    """A `column` of `rows` against its `predictors`, or alone. `at` is the row's position.

    If the relation `is_exact`, y is the difference from it, so that a small error is visible.
    """
    values = rows[column].to_numpy(float)
    others = np.arange(len(rows)) != at
    usual, unusual = others & ~flagged, others & flagged
    axis = Axis(values[usual], [*values[~usual], expected])
    places = [float(axis(values[at])), float(axis(expected))]
    names = [name for name in predictors if pd.notna(rows[name].iloc[at])]
    fitted = is_exact or len(names) > 1 or any(rows[name].dtype == "category" for name in names)
    known = rows[[column, *names]].notna().all(axis=1).to_numpy()
    if not names or (usual & known).sum() <= len(names):
        counts, _ = np.histogram(axis(_known(values[others])), BINS, (0, 1))
        marks = [None if math.isnan(place) else (place, 0.0) for place in places]
        return Plot(
            axis,
            None,
            [],
            False,
            counts / max(counts.max(), 1),
            np.empty((0, 2)),
            marks[0],
            marks[1],
        )
    x = _fit(rows[names], values, usual & known) if fitted else rows[names[0]].to_numpy(float)
    known = known & ~np.isnan(x)
    if is_exact:
        known = known & ~unusual  # another row's larger error would hide this one's
        values = values - x
        axis = Axis(np.zeros(1), values[known].tolist())
        places = [float(axis(values[at])), float(axis(0))]
    across = Axis(x[usual], x[known & ~usual].tolist())
    points = np.column_stack([across(x), axis(values)])
    marks = [(points[at, 0], place) if np.isfinite(place + x[at]) else None for place in places]
    ordinary, other_flagged = points[usual & known], points[unusual & known]
    return Plot(across, axis, names, fitted, ordinary, other_flagged, marks[0], marks[1], is_exact)


def category_counts(column: pd.Series, own: Any) -> list[tuple[str, int, bool]]:
    """The commonest categories and the row's `own`: each with its count, and whether it is that."""
    counts = column.value_counts()
    shown = dict(counts[counts > 0].iloc[:MOST_CATEGORIES].items())
    if pd.notna(own):
        shown[own] = counts.get(own, 0)
    return [(str(name), count, name == own) for name, count in shown.items()]


def _fit(predictors: pd.DataFrame, values: Floats, learn: Mask) -> Floats:
    """Least squares on the rows to `learn` from: as a sum, or as a product if that fits better."""
    numbers = predictors.select_dtypes("number").to_numpy(float).clip(-HUGE, HUGE)
    groups = [
        (column == name).to_numpy(float)
        for _, column in predictors.select_dtypes("category").items()
        for name in column.value_counts().index[:MOST_CATEGORIES]
    ]

    def fit(X: Floats, y: Floats) -> Floats:
        X = np.column_stack([X, *groups])
        X = (X - X[learn].mean(axis=0)) / np.where(X[learn].std(axis=0), X[learn].std(axis=0), 1)
        return y[learn].mean() + X @ np.linalg.lstsq(X[learn], y[learn] - y[learn].mean())[0]

    fits = [fit(numbers, values.clip(-HUGE, HUGE))]
    if (numbers[learn] > 0).all() and (values[learn] > 0).all():
        logs = fit(
            np.log(np.where(numbers > 0, numbers, np.nan)), np.log(np.where(learn, values, 1))
        )
        fits.append(np.exp(logs.clip(-math.log(HUGE), math.log(HUGE))))
    return min(fits, key=lambda each: np.median(np.abs(each - values)[learn]))


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)].clip(-HUGE, HUGE)


def _skewed(values: Floats) -> bool:
    if not len(values := _known(values)):
        return False
    low, middle, high = np.quantile(values, [0.01, 0.5, 0.99])
    many = len(np.unique(values)) > 2 * MOST_TICKS  # a few small counts read better as they are
    return bool(many and middle >= 0 and high - middle > SKEWED * (middle - low))


def _round_numbers(low: float, high: float) -> list[float]:
    if high - low <= 1e-14 * abs(high) + 1 / HUGE:
        return [low]
    least = (high - low) / MOST_TICKS
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * each for each in (1, 2, 5, 10, 20) if power * each > least)
    return [step * i for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _label(tick: float) -> str:
    """Short, but never rounded."""
    digits = next(
        n for n in range(6, 18) if math.isclose(float(f"{tick:.{n}g}"), tick, rel_tol=1e-15)
    )
    return f"{tick:,.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
