"""Reading and writing results. A file appears whole or not at all, and its bytes repeat."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from outlierlab.core.replacing import replacing

FORMULA = r"[=+\-@\t\r]"
"""Text that starts with one of these is a formula to a spreadsheet, unless ' comes first."""
SIGNED = r"[-+][$€£]?[0-9., ]*([0-9.][eE][-+]?[0-9]+ ?)?[%$€£]?"
"""A lone sign, or a number with one, such as the class -1. It is harmless as it is."""


class DirectoryContent(dict[str, bytes]):
    """Files by relative path. They are saved beside the one output that their rule declares."""


def as_text(column: pd.Series) -> pd.Series:
    """Text that a spreadsheet will show and not evaluate."""
    harmless = column.str.fullmatch(SIGNED)
    return column.where(harmless, column.str.replace(f"^({FORMULA})", r"'\1", regex=True))


def serialize(value: Any, suffix: str) -> bytes:
    """The content of a file with this suffix, from a DataFrame, a dict, text or bytes."""
    if isinstance(value, bytes):
        return value
    if suffix == ".parquet":
        return value.to_parquet(index=False)
    if suffix == ".csv":
        table = value.reset_index(drop=True)
        for name, column in table.items():
            if column.dtype == "str":
                table[name] = as_text(column)
            elif column.dtype.kind == "f":  # remove rounding noise and negative zero
                table[name] = column.round(10) + 0.0
        return table.to_csv(index=False, float_format="%.6g", lineterminator="\n").encode()
    text = value if isinstance(value, str) else json.dumps(value, indent=2) + "\n"
    return text.encode()


def save(value: Any, path: Path) -> None:
    """Serialize `value` as the path's suffix says, and write it atomically."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary_path:
        temporary_path.write_bytes(serialize(value, path.suffix))


def load(path: Path) -> Any:
    """What `save` wrote to a table or JSON file. Of any other file, just the path."""
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    if path.suffix == ".csv":
        user_text = {"feature": lambda name: re.sub(f"^'(?={FORMULA})", "", name)}
        table = pd.read_csv(path, keep_default_na=False, na_values=[""], converters=user_text)
        return table.astype({"feature": "str"}) if "feature" in table else table
    return json.loads(path.read_text(encoding="utf-8")) if path.suffix == ".json" else path
