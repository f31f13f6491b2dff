"""article/article.pdf. Its Typst source is first filled in from the tables, as `Prose`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import typst

from outlierlab.core.errors import InputError
from outlierlab.core.version import __version__
from outlierlab.display.catalog import Entry
from outlierlab.display.names import display
from outlierlab.publish.results import Results
from outlierlab.replication.claims import format_effect
from outlierlab.replication.kurian.table1.typesetting import format_table1_caption
from outlierlab.replication.prose import FAILED_CHECK_WARNING, format_number


def typeset_article(
    source: Path,
    settings: Mapping[str, Any],
    changed_settings: Sequence[str],
    catalog: Mapping[str, Entry],
) -> bytes:
    """The PDF of `source`, which lies in a project's article/ directory.

    Only Typst's own fonts are used, so the bytes do not depend on the machine's.
    """
    results = Results(source.resolve().parents[1])
    prose = results.make_prose(settings, changed_settings)
    text = prose.render(source.read_text("utf-8"), source.as_posix(), version=__version__)
    cells, claims = results.table("table1_comparison"), results.table("claims")
    for column in ("classifier", "selector", "metric"):
        cells[column] = cells[column].map(display)
    cells[["estimate", "published"]] = cells[["estimate", "published"]].map(format_number)
    # Typst receives these as data, so that no caption or cell is read as markup.
    data = {
        "figures": {name: entry.model_dump() for name, entry in catalog.items()},
        "cells": cells.astype(object).fillna("").to_dict("records"),
        "table1_caption": format_table1_caption(prose),
        "claims": claims.assign(value=claims.apply(format_effect, axis=1))
        .astype(object)
        .fillna("")
        .to_dict("records"),
        "remarks": results.table("remarks").to_dict("records"),
        "warning": FAILED_CHECK_WARNING,
    }
    try:
        return typst.compile(  # type: ignore[type-var]  # its stubs want the root as bytes too
            text.encode(),
            root=str(results.root),
            ignore_system_fonts=True,
            sys_inputs={"data": json.dumps(data)},
        )
    except typst.TypstError as error:
        raise InputError(f"{source} cannot be typeset: {error}") from None
