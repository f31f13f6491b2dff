"""A project's data and result tables, for the notebooks, the article and the site."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from IPython.display import HTML

from outlierlab.core.files import load
from outlierlab.display.pages import to_html
from outlierlab.replication.claims import format_effect
from outlierlab.replication.datasets.wbcd import load_wbcd
from outlierlab.replication.kurian.table1.typesetting import format_table1_caption
from outlierlab.replication.prose import Prose
from outlierlab.replication.verdicts import VERDICT_LEGEND


class Results:
    """The results in a project directory."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root)

    def wbcd(self) -> pd.DataFrame:
        """All the Wisconsin records: nine grades and, last, whether a record is malignant."""
        return load_wbcd(self.root / "data" / "breast-cancer-wisconsin.data")["data"]

    def table(self, name: str) -> pd.DataFrame:
        return load(self.root / "tables" / f"{name}.csv")

    def make_prose(self, settings: Mapping[str, Any], changed_settings: Sequence[str]) -> Prose:
        """A renderer for the pages, which can import the shared text in article/."""
        loader = jinja2.FileSystemLoader(self.root / "article")
        prose = Prose(cache(self.table), settings, changed_settings, loader)
        prose.environment.globals |= {
            "wbcd": self.wbcd,
            "verdict_legend": " ".join(VERDICT_LEGEND.split()),
            "format_effect": format_effect,
            "table1_caption": lambda *arguments: format_table1_caption(prose, *arguments),
        }
        return prose


def show(table: pd.DataFrame, digits: int = 2) -> HTML:
    """The table with its headers and keys in words, and `digits` decimals."""
    return HTML(to_html(table, digits))
