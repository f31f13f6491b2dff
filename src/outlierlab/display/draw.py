"""Draws the figures of a catalogue, and renders them as PNG, PDF and SVG."""

import inspect
import io
import json
import pkgutil
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib import rcParams
from matplotlib.backend_bases import get_registered_canvas_class
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from outlierlab.display.catalog import Drawing
from outlierlab.display.style import RED, use_style

FORMAT_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "svg": {"Date": None, "Creator": None},
}
"""Without dates and version numbers, so that the bytes are reproducible."""
CHANGED_SETTINGS_KEY = "Changed settings"  # in the metadata of a PNG file
NOTE_LINE_HEIGHT, NOTE_CHARACTER_WIDTH = 0.16, 0.07  # inches
MAX_NOTE_LINES = 3


def render_figures(
    drawings: Mapping[str, Drawing],
    tables: Mapping[str, pd.DataFrame],
    about: Mapping[str, Any],
    changed_settings: Sequence[str],
) -> dict[str, dict[str, bytes]]:
    """The content of each file, by format and then by figure name."""
    files: dict[str, dict[str, bytes]] = {file_format: {} for file_format in FORMAT_METADATA}
    for name, drawing in drawings.items():
        figure = draw_figure(drawing, [tables[key] for key in drawing.data], about)
        for file_format in FORMAT_METADATA:
            files[file_format][name] = render_figure(figure, file_format, changed_settings)
    return files


def draw_figure(
    drawing: Drawing,
    tables: Sequence[pd.DataFrame],
    about: Mapping[str, Any],
) -> Figure:
    """Call the drawing's function with its tables and options, and `about` if it takes that.

    `about` names the "normal" and the "outlier" class, and says which of the two is "positive".
    """
    function = pkgutil.resolve_name(drawing.draw)
    extra = {"about": about} if "about" in inspect.signature(function).parameters else {}
    use_style()
    return function(*tables, **drawing.options, **extra)


def render_figure(figure: Figure, file_format: str, changed_settings: Sequence[str] = ()) -> bytes:
    """The content of a file. Any `changed_settings` are listed in a strip below the figure."""
    engine = figure.get_layout_engine()
    if engine is not None:  # solving the layout here avoids the extra draw that `savefig` makes
        get_registered_canvas_class(file_format)(figure)  # measures text as the format does
        figure.dpi = rcParams["savefig.dpi"] if file_format == "png" else 72
        engine.execute(figure)
    figure.set_layout_engine(None)
    metadata, bounds, note = dict(FORMAT_METADATA[file_format]), None, None
    if changed_settings:
        width, height = figure.get_size_inches()
        text = f"{CHANGED_SETTINGS_KEY}: {'; '.join(changed_settings)}"
        lines = textwrap.wrap(text, int(width / NOTE_CHARACTER_WIDTH), max_lines=MAX_NOTE_LINES)
        note = figure.text(0.01, 0, "\n".join(lines), color=RED, size=8, va="top")
        bounds = Bbox([[0, -NOTE_LINE_HEIGHT * len(lines)], [width, height]])
        if file_format == "png":
            metadata[CHANGED_SETTINGS_KEY] = json.dumps(list(changed_settings))
    buffer = io.BytesIO()
    figure.savefig(buffer, format=file_format, metadata=metadata, bbox_inches=bounds)
    if note:
        note.remove()
    figure.set_layout_engine(engine)
    return buffer.getvalue()
