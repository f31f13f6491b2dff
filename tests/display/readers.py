"""Reads a figure as a person would: each mark with the row, tick and legend labels it lies by.

A reader takes one panel and returns a tuple for each mark. `read` adds the panel's own labels, and
`assert_shows` compares the tuples with the rows of a table.
"""

import itertools

import numpy as np
import pytest
from matplotlib.collections import LineCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_hex


def read(figure, reader, *labels):
    """The marks of all panels, each after its panel's `labels`, such as `title`."""
    return [
        (*(label(axes) for label in labels), *mark) for axes in figure.axes for mark in reader(axes)
    ]


def assert_shows(marks, *columns):
    """There is one mark for each row of `columns`, and no other. A constant fills its column."""
    rows = list(zip(*np.broadcast_arrays(*(np.array(c, object) for c in columns)), strict=True))
    assert len(marks) == len(rows) > 0

    def order(row):
        return [each if isinstance(each, str) else round(each, 7) for each in row]

    for mark, row in zip(sorted(marks, key=order), sorted(rows, key=order), strict=True):
        assert mark == pytest.approx(row, nan_ok=True)


def _panel(axes, row=None, column=None):
    place, grid = axes.get_subplotspec(), axes.get_gridspec()
    panels = np.reshape(axes.figure.axes, grid.get_geometry())
    row = place.rowspan.start if row is None else row
    return panels[row, place.colspan.start if column is None else column]


def title(axes):
    """The title above the panel's column."""
    return _panel(axes, row=0).get_title()


def own_title(axes):
    return axes.get_title()


def xlabel(axes):
    return axes.get_xlabel() or axes.figure.get_supxlabel()


def ylabel(axes):
    """The panel's own, or else that of its row or of the figure."""
    labels = [axes.get_ylabel(), _panel(axes, column=0).get_ylabel(), axes.figure.get_supylabel()]
    return next(label for label in labels if label)


def _nearest(labels, distances):
    return labels[np.argmin(np.abs(distances))].get_text()


def row_name(axes, y):
    """The label at the figure's left edge that is level with `y`."""
    left = _panel(axes, column=0)
    (low, high), (left_low, left_high) = axes.get_ylim(), left.get_ylim()
    level = left_low + (y - low) / (high - low) * (left_high - left_low)
    return _nearest(left.get_yticklabels(), left.get_yticks() - level)


def column_name(axes, x):
    """The label at the figure's lower edge that is below `x`."""
    bottom = _panel(axes, row=-1)
    return _nearest(bottom.get_xticklabels(), bottom.get_xticks() - x)


def legend(figure):
    """The legend's handles by their text."""
    return {
        text.get_text(): handle
        for each in figure.legends
        for text, handle in zip(each.get_texts(), each.legend_handles, strict=True)
    }


def _look(line):
    return to_hex(line.get_color()), line.get_marker(), line.get_linestyle()


def _series(axes):
    """Each line of data with the legend's name for its look, or "" if there is no legend."""
    names = {_look(h): name for name, h in legend(axes.figure).items() if hasattr(h, "get_marker")}
    lines = [line for line in axes.lines if line.get_transform() == axes.transData]
    return [(names[_look(line)] if names else "", line) for line in lines]


def colour_name(figure, colour):
    """The legend's name for a colour of bars, bands or scattered points."""
    (name,) = [
        name
        for name, handle in legend(figure).items()
        if to_hex(handle.get_color() if hasattr(handle, "get_marker") else handle.get_facecolor())
        == to_hex(colour)
    ]
    return name


def _intervals(axes):
    """(colour, ends) of each straight line, with ends as [[x0, y0], [x1, y1]]."""
    return [
        (to_hex(each.get_color()[0]), ends)
        for each in axes.collections
        if isinstance(each, LineCollection)
        for ends in each.get_segments()
        if len(ends)
    ]


def dots(axes):
    """(legend, row, x, low, high) of each dot. Without an interval, both ends are the dot."""
    ends = {(colour, e[0, 1]): e[:, 0] for colour, e in _intervals(axes)}
    return [
        (name, row_name(axes, y), x, *ends.get((to_hex(line.get_color()), y), (x, x)))
        for name, line in _series(axes)
        for x, y in line.get_xydata()
    ]


def curves(axes):
    """(legend, x, y, low, high) of each point of a line. Without a band, both ends are y."""
    bands = [each for each in axes.collections if isinstance(each, PolyCollection)]
    marks = []
    for name, line in _series(axes):
        own = [b for b in bands if to_hex(b.get_facecolor()[0]) == to_hex(line.get_color())]
        outline = line.get_xydata()
        if own:  # colours repeat after a while, so take the first band that is left
            bands.remove(own[0])
            outline = own[0].get_paths()[0].vertices
        for x, y in line.get_xydata():
            ends = outline[outline[:, 0] == x, 1]
            marks.append((name, x, y, ends.min(), ends.max()))
    return marks


def dodged(axes, values):
    """(legend, x, y, low, high) of each point with a bar, at the nearest of `values` on a log x."""
    values = np.unique(values)
    ends = {(colour, e[0, 0]): e[:, 1] for colour, e in _intervals(axes) if len(e) == 2}
    marks = []
    for name, line in _series(axes):
        for x, y in line.get_xydata():
            nearest = values[np.abs(np.log(values / x)).argmin()]
            marks.append((name, nearest, y, *ends.get((to_hex(line.get_color()), x), (y, y))))
    return marks


def error_bars(axes):
    """(x, y, low, high) of each point with an upright bar."""
    ends = {e[0, 0]: e[:, 1] for _, e in _intervals(axes)}
    return [(x, y, *ends[x]) for x, y in axes.lines[0].get_xydata()]


def spans(axes):
    """(row, low, high) of each level line."""
    return [(row_name(axes, ends[0, 1]), *ends[:, 0]) for _, ends in _intervals(axes)]


def bars(axes):
    """(row, length) of each level bar."""
    return [(row_name(axes, bar.get_center()[1]), bar.get_width()) for bar in axes.patches]


def upright_bars(axes):
    """(legend, column, height) of each bar."""
    return [
        (
            colour_name(axes.figure, bar.get_facecolor()),
            column_name(axes, bar.get_center()[0]),
            bar.get_height(),
        )
        for bar in axes.patches
    ]


def notes(axes):
    """(row, text) of each text beside a mark."""
    return [
        (row_name(axes, getattr(text, "xy", text.get_position())[1]), text.get_text())
        for text in axes.texts
    ]


def cells(axes):
    """(row, column, the value behind the colour, text) of each cell of a heat map."""
    (mesh,) = [each for each in axes.collections if isinstance(each, QuadMesh)]
    marks = []
    for text in axes.texts:
        x, y = text.get_position()
        value = mesh.get_array()[int(y), int(x)]
        marks.append((row_name(axes, y), column_name(axes, x), value, text.get_text()))
    return marks


def guides(axes):
    """(value,) of each line that crosses the whole panel."""
    upright = [e.get_xdata() for e in axes.lines if e.get_transform() == axes.get_xaxis_transform()]
    level = [e.get_ydata() for e in axes.lines if e.get_transform() == axes.get_yaxis_transform()]
    return [(ends[0],) for ends in upright + level]


def read_joined_pairs(axes):
    """The pairs of rows that share a bar of a critical-difference diagram."""
    groups = [[row_name(axes, y) for y in line.get_ydata()] for line in axes.lines]
    return {frozenset(pair) for group in groups for pair in itertools.combinations(group, 2)}
