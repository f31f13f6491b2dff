"""Fills hand-written text with numbers from the tables, and checks its qualitative statements.

The text is a Jinja template, written for the default settings. It can use every setting, and:

- `table(name, column=value, ...)`: the rows of tables/NAME.csv that have these values.
- `row(name, column=value, ...)`: the one such row.
- `check(condition)`: placed after a statement that the condition must support. A failed check is
  an error under the default settings, and a visible warning in the text under any others.
"""

import math
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import jinja2
import pandas as pd

from outlierlab.core.errors import InputError
from outlierlab.display.names import display
from outlierlab.evaluation.protocol import GINI_READINGS

FAILED_CHECK_WARNING = "[This statement does not hold under the changed settings.]"
TEMPLATE_FILE_NAME = "<template>"  # what Jinja calls a template in a traceback


def format_number(value: float, digits: int = 2, sign: str = "") -> str:
    if math.isnan(value):
        return "n/a"
    return f"{value:{sign}z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def format_interval(row: Any, digits: int = 2, prefix: str = "") -> str:
    """The limits of a row's interval, as in "0.12 to 0.34". `prefix` selects other columns."""
    return " to ".join(format_number(row[prefix + end], digits) for end in ("low", "high"))


def format_provenance_note(changed_settings: Sequence[str]) -> str:
    """The sentence by which a table, caption or page says how it was made."""
    if changed_settings:
        return f"Made with changed settings: {'; '.join(changed_settings)}."
    return "Made with outlierlab's default settings."


FILTERS: dict[str, Any] = {
    "f": format_number,
    "signed": lambda value, digits=2: format_number(value, digits, "+"),
    "percent": lambda value, digits=0: f"{format_number(100 * value, digits)}%",
    "interval": format_interval,
    "display": display,
}


class Prose:
    """Renders templates for one set of tables and settings. Macros are imported from `loader`."""

    def __init__(
        self,
        load_table: Callable[[str], pd.DataFrame],
        settings: Mapping[str, Any],
        changed_settings: Sequence[str],
        loader: jinja2.BaseLoader | None = None,
    ) -> None:
        self._load_table, self._is_default = load_table, not changed_settings
        self.environment = jinja2.Environment(undefined=jinja2.StrictUndefined, loader=loader)
        self.environment.filters |= FILTERS
        self.environment.globals |= {
            **settings,
            "table": self.select_rows,
            "row": self.select_row,
            "check": self._check_statement,
            "gini_selector": GINI_READINGS[settings["protocol"]["gini"]],
            "provenance_note": format_provenance_note(changed_settings),
        }

    def render(self, text: str, source_name: str, **values: Any) -> str:
        """Raises InputError, with the line, if a statement fails under the default settings."""
        try:
            return self.environment.from_string(text).render(**values)
        except (InputError, jinja2.TemplateError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            locations = [
                f"{f.filename.replace(TEMPLATE_FILE_NAME, source_name)}, line {f.lineno}"
                for f in frames
                if not f.filename.endswith(".py")
            ]
            raise InputError(f"{(locations or [source_name])[-1]}: {error}") from None

    def select_rows(self, name: str, /, **values: Any) -> pd.DataFrame:
        rows = self._load_table(name)
        for column, value in values.items():
            rows = rows[rows[column] == value]
        return rows

    def select_row(self, name: str, /, **values: Any) -> pd.Series:
        """Under changed settings the row may not exist. Its values are then NaN."""
        rows = self.select_rows(name, **values)
        if rows.empty and not self._is_default:
            return pd.Series(math.nan, rows.columns)
        if len(rows) != 1:
            raise InputError(f"{len(rows)} rows of tables/{name}.csv have {values}.")
        return rows.astype(object).iloc[0]

    def _check_statement(self, *conditions: Any) -> str:
        if all(conditions):
            return ""
        if self._is_default:
            raise InputError("the tables do not support this statement. Rewrite it, or its check.")
        return f" {FAILED_CHECK_WARNING}"
