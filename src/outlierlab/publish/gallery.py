"""figures/README.md: each figure with what is needed to paste, check and cite it."""

import copy
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import yaml
from PIL import Image

from outlierlab.core.version import __version__
from outlierlab.display.catalog import Entry, read_catalog
from outlierlab.display.draw import CHANGED_SETTINGS_KEY
from outlierlab.display.style import COLUMN
from outlierlab.display.typeset import escape_latex
from outlierlab.replication import FIGURE_CATALOGS
from outlierlab.replication.extensions import FIGURE_CATALOG as EXTENSION_CATALOG
from outlierlab.replication.prose import format_provenance_note

TEMPLATE_FILE = Path(__file__).parent / "templates/gallery.md"
MILLIMETERS_PER_INCH = 25.4


def build_gallery(catalog: Mapping[str, Entry], default_settings: Mapping[str, Any]) -> str:
    """The page as Markdown, for those figures of the catalog that exist in figures/.

    A run of one target redraws only some figures. So each caption is filled in from the settings
    that its own PNG file records, and not from those of this run.
    """
    catalogs: dict[tuple[str, ...], dict[str, Entry]] = {}
    figures = []
    for name in catalog:
        if not (path := Path(f"figures/{name}.png")).exists():
            continue
        with Image.open(path) as image:
            changes = tuple(json.loads(image.info.get(CHANGED_SETTINGS_KEY, "[]")))
            width = round(MILLIMETERS_PER_INCH * image.width / image.info["dpi"][0])
        if changes not in catalogs:
            settings = _apply_changes(default_settings, changes)
            catalogs[changes] = read_catalog([*FIGURE_CATALOGS, EXTENSION_CATALOG], settings)
        entry = catalogs[changes][name]
        figures.append(
            {
                "name": name,
                "entry": entry,
                "caption": f"{entry.caption} {format_provenance_note(changes)}",
                "width": width,
                "environment": "figure"
                if width <= MILLIMETERS_PER_INCH * COLUMN + 1
                else "figure*",
            }
        )
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
    environment.filters |= {"latex": escape_latex, "citation": format_citation}
    return environment.from_string(TEMPLATE_FILE.read_text("utf-8")).render(figures=figures)


def format_citation(file_name: str) -> str:
    return f"The outlierlab contributors, outlierlab version {__version__}, `{file_name}`"


def _apply_changes(default_settings: Mapping[str, Any], changes: Sequence[str]) -> dict[str, Any]:
    """Each change has the form "protocol.folds = 5"."""
    settings = copy.deepcopy(dict(default_settings))
    for change in changes:
        path, _, value = change.partition(" = ")
        section, _, key = path.rpartition(".")
        (settings[section] if section else settings)[key] = yaml.safe_load(value)
    return settings
