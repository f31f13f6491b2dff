"""HTML pages that need no network. Whatever is filled in to a template is escaped."""

import base64
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from outlierlab.display.names import display
from outlierlab.display.readable import readable

TEMPLATES = sorted(Path(__file__).parents[1].glob("*/templates"))


def to_html(table: pd.DataFrame, digits: int = 2) -> str:
    """A table for readers, with all its text escaped."""
    return readable(table, digits).to_html(index=False, border=0)


def embedded(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def png_width(png: bytes) -> int:
    """The width on a screen at which a figure's text is about as large as the page's."""
    return int.from_bytes(png[16:20]) * 11 // 20


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {
        "table": lambda *arguments: Markup(f'<div class="scroll">{to_html(*arguments)}</div>'),
        "embedded": embedded,
        "png_width": png_width,
        "display": display,
    }
    return environment.get_template(template).render(**values)
