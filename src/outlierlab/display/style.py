"""One look for every figure, and the few kinds of plot that most of them are made of."""

import os
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from outlierlab.display.names import display

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers differ as well.
BLUE, RED, GREEN, BLACK, GREY = "#0072B2", "#D55E00", "#009E73", "#000000", "#8C8C8C"
COLOURS = [BLUE, RED, GREEN, "#E69F00", "#CC79A7", "#56B4E9", BLACK, GREY]
MARKERS = "os^vDPX*"
WIDE, COLUMN = 170 / 25.4, 85 / 25.4  # inches: a journal page, and one of its two columns
NARROW = 4.6
REPORTED_STYLE: dict[str, Any] = {
    "marker": "D",
    "ls": "",
    "mfc": "white",
    "color": RED,
    "ms": 5.5,
    "mew": 1.2,
}
"""How a value that a paper reports is marked."""
DODGE = 0.5  # of the usual step along x, over which `dodged_lines` spreads its series


class Look(NamedTuple):
    colour: str
    marker: str
    dashes: str


DETECTOR_LOOKS = {
    "knn_distance": Look(BLUE, "o", "-"),
    "antihub": Look(RED, "s", "--"),
    "relative_density": Look(GREEN, "^", "-."),
    "iqr": Look("#E69F00", "v", ":"),
    "mean_distance": Look("#CC79A7", "D", "-"),
    "isolation_forest": Look("#56B4E9", "P", "--"),
    "antihub2": Look(BLACK, "x", ":"),
    "angle_based": Look("#882255", "*", "-"),
    "entropy_antihub": Look("#999933", "<", "-."),
    "distance_threshold": Look("#332288", ">", "--"),
    "cluster_distance": Look("#666666", "+", "-"),
    "sparsity_coefficient": Look("#8C510A", "d", "-."),
    "fuzzy_art": Look("#44AA99", "X", ":"),
    "one_class_svm": Look("#AA4499", "p", "--"),
}
"""No two share a colour or a marker."""


def look(number: int) -> Look:
    """The look of a figure's series, by its position."""
    dashes = ["-", "--", "-.", ":"]
    return Look(
        COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)], dashes[number % len(dashes)]
    )


def detector_look(name: str) -> Look:
    """A detector's look in every figure. One that has none listed is grey."""
    return DETECTOR_LOOKS.get(name, Look(GREY, "o", "-"))


def use_style() -> None:
    """Reset matplotlib's settings to the project's, whatever the user's own are."""
    mpl.rcdefaults()
    mpl.rcParams.update(
        {
            "font.size": 8.5,
            "axes.titlesize": 9,
            "axes.titley": 1.0,  # no plot has ticks on top, and looking for them is slow
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.formatter.useoffset": False,
            "figure.labelsize": 8.5,
            "grid.color": "#EBEBEB",
            "legend.frameon": False,
            "lines.linewidth": 1.2,
            "lines.markersize": 4,
            "pdf.fonttype": 42,
            "savefig.dpi": 200,
            "svg.hashsalt": "outlierlab",  # otherwise the ids in an SVG file are random
            "text.parse_math": False,  # a $ in a column's name is just a $
        }
    )
    warnings.filterwarnings("ignore", "Glyph .* missing from")


def canvas(
    width: float, height: float, rows: int = 1, columns: int = 1, **shared: Any
) -> tuple[Figure, Any]:
    """A figure and a flat array of its axes."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **shared).ravel()


def legend(figure: Figure, axes: Axes, columns: int = 4, column_spacing: float = 2) -> None:
    """One legend above the whole figure, of what is labelled in `axes`."""
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside upper center", ncols=columns, columnspacing=column_spacing
    )


def short(text: object, most: int = 30) -> str:
    """A user's text, fit for a label."""
    words = " ".join(str(text).split())
    return words if len(words) <= most else words[: most - 1] + "…"


def user_labels(texts: Sequence[str], stand_ins: Sequence[str], most: int = 30) -> list[str]:
    """Users' texts as short labels, all different and all legible. Call it before `canvas`.

    A text that cannot be made so gives way to its stand-in, such as "Feature 7".
    """
    whole = [" ".join(str(text).split()) for text in texts]
    labels = []
    for text in whole:
        label = short(text, most)
        twins = [other for other in whole if other != text and short(other, most) == label]
        if twins:  # show the start, and the word at which it parts from the most similar one
            same = max(len(os.path.commonprefix([text, other])) for other in twins)  # noqa: RUF071
            head = most // 3
            start = max(text.rfind(" ", 0, same) + 1, same - head)
            label = short(f"{text[:head]}…{text[start:]}", most)
        labels.append(label)
    uses = Counter(labels)
    return [
        label if uses[label] == 1 and _find_glyphs(label) else stand_in
        for label, stand_in in zip(labels, stand_ins, strict=True)
    ]


def _find_glyphs(text: str) -> bool:
    """Whether the text can be drawn. An installed font that it needs is added to the style."""

    def lacks(path: str, codes: set[int]) -> set[int]:
        font = font_manager.get_font(path)
        return {code for code in codes if not font.get_char_index(code)}

    def file_of(family: str) -> str:
        return font_manager.findfont(font_manager.FontProperties(family=[family]))

    missing = set(map(ord, text))
    for family in mpl.rcParams["font.family"]:
        missing = lacks(file_of(family), missing)
    if not missing:
        return True
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
        plain = font.style == "normal" and font.weight in (400, 500)
        if plain and not font.name.replace(" ", "").lstrip(".").startswith("LastResort"):  # boxes
            with suppress(OSError, RuntimeError):  # a font that is gone, or cannot be scaled
                if not lacks(font.fname, missing) and not lacks(file_of(font.name), missing):
                    mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], font.name]
                    return True
    return False


def log_axis(axis: XAxis | YAxis, ticks: ArrayLike | None = None) -> None:
    """A logarithmic axis labelled with plain numbers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    if ticks is not None:
        axis.set_ticks(ticks)
    axis.set_major_formatter(lambda value, _: f"{value:,g}")
    axis.set_minor_locator(mpl.ticker.NullLocator())


def lines(
    axes: Axes, table: pd.DataFrame, x: str, by: str, order: Sequence[Any] | None = None
) -> None:
    """A line with its interval for each value of `by`, or of `order`, which fixes their styles."""
    for i, name in enumerate(table[by].unique() if order is None else order):
        rows = table[table[by] == name].sort_values(x)
        if rows.empty:
            continue
        colour, marker, dashes = look(i)
        label = display(name)
        axes.plot(rows[x], rows.estimate, c=colour, marker=marker, ls=dashes, ms=3.2, label=label)
        axes.fill_between(rows[x], rows.low, rows.high, color=colour, alpha=0.15, lw=0)


def dodged_lines(
    axes: Axes, table: pd.DataFrame, x: str, by: str, looks: Mapping[str, Look]
) -> None:
    """Lines with interval bars, for a logarithmic x. Each is shifted a little, to hide no other."""
    steps = np.diff(np.log(np.unique(table[x].to_numpy(float))))
    spread = DODGE * np.median(steps) if len(steps) else DODGE
    for i, (name, (colour, marker, dashes)) in enumerate(looks.items()):
        rows = table[table[by] == name].sort_values(x)
        at = rows[x].to_numpy(float) * np.exp(spread * ((i + 0.5) / len(looks) - 0.5))
        label = display(name)
        axes.plot(
            at, rows.estimate, c=colour, marker=marker, ls=dashes, lw=0.9, ms=3.5, label=label
        )
        axes.vlines(at, rows.low, rows.high, color=colour, lw=0.7)


def dots(
    axes: Axes, table: pd.DataFrame, at: ArrayLike, style: int = 0, label: str | None = None
) -> None:
    """Estimates with their intervals, along the x axis. Dots, unlike bars, need no zero."""
    colour = COLOURS[style]
    axes.hlines(at, table.low, table.high, color=colour, lw=1.2)
    axes.plot(table.estimate, at, ls="", marker=MARKERS[style], ms=5, color=colour, label=label)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """Label the rows 0, 1, ... from the top down."""
    axes.set_yticks(np.arange(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(False, axis="y")
    axes.tick_params(axis="y", length=0)
