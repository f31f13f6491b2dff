"""Which class of a labelled table is the outlier class."""

from collections.abc import Sequence

from outlierlab.core.errors import InputError
from outlierlab.io import Table
from outlierlab.io.table import some
from outlierlab.io.type_inference import category_key

MAX_LISTED_CLASSES = 20
"""With more classes than this, the rarest is rare by chance, and a list is too long to read."""


def resolve_outlier_classes(
    table: Table, requested: Sequence[str], rarest_by_default: bool = False
) -> list[str]:
    """The `requested` classes as the table spells them, without duplicates."""
    assert table.labels is not None
    names: Sequence[str | None] = requested or [None]
    found = (_resolve_outlier_class(table, name, rarest_by_default) for name in names)
    classes = list(dict.fromkeys(found))
    if len(classes) == table.labels.nunique():
        raise InputError(f"{table.path}: `outlier` names every class. Leave one to be normal.")
    return classes


def _resolve_outlier_class(
    table: Table, requested: str | None, rarest_by_default: bool = False
) -> str:
    """The class `requested`, as the table spells it; or, if allowed, the one rarest class."""
    assert table.labels is not None
    counts = table.labels.value_counts(sort=False)
    counts = counts[counts > 0]
    classes = some(
        (f"{name!r} ({count:,} rows)" for name, count in counts.items()), MAX_LISTED_CLASSES
    )
    context = f"{table.path}: the label column {table.labels.name!r}"
    if len(counts) < 2:
        raise InputError(f"{context} has only one class, {classes}. Choose another `label`.")
    if requested is None:
        if (
            rarest_by_default
            and (counts == counts.min()).sum() == 1
            and len(counts) <= MAX_LISTED_CLASSES
        ):
            return counts.idxmin()
        raise InputError(
            f"{context} has the classes {classes}. Name the outlying one with `outlier`."
        )
    matches = [
        name for name in counts.index if category_key(name) == category_key(requested.strip())
    ]
    if requested not in counts and len(matches) != 1:
        raise InputError(f"{context} has no class {requested!r}. Give `outlier` one of {classes}.")
    return requested if requested in counts else matches[0]
