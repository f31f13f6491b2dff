"""The three versions of Table 1, with their captions, as Markdown and LaTeX."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from outlierlab.display.typeset import typeset_table
from outlierlab.evaluation.summaries import KEYS
from outlierlab.replication.prose import Prose

CAPTION = """\
Table 1 of Kurian and Gladston Raj, replicated on the Wisconsin breast cancer data. All values are
percentages, and ours are means over {{ seeds }} seeds of {{ protocol.repeats }} x
{{ protocol.folds }}-fold cross-validation.
{% if positive == "benign" %}
The paper's values are in the rows marked "reported". Benign is the positive class, so sensitivity
is the recall of benign records and specificity is the recall of malignant ones.
{% else %}
Malignant is the positive class, so sensitivity is the recall of malignant records and specificity
is the recall of benign ones.
{% endif %}
{% if has_intervals %}
Each of our values has the half-width of its 95% interval, corrected for the overlap between folds.
{% endif %}
{% set rankings = table("feature_rankings").set_index("selector") %}
{% set shares = rankings.loc[["chi_square", "information_gain", gini_selector]] %}
{% set shares = shares.groupby("position").kept_share.min().nlargest(protocol.n_features) %}
A classifier's three rows with selection are almost identical in our runs, because the three
selectors keep the same {{ protocol.n_features }} features in nearly every fold.
{{ check(shares.min() > 0.99) }}
{{ provenance_note }}
"""


def format_table1_caption(
    prose: Prose, positive: str = "benign", has_intervals: bool = False
) -> str:
    text = prose.render(
        CAPTION, "Table 1's caption", positive=positive, has_intervals=has_intervals
    )
    return " ".join(text.split())


def typeset_table1(
    tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any], changed_settings: Sequence[str]
) -> dict[str, dict[str, str]]:
    """The text of each file, by format and then by table name."""
    prose = Prose(tables.__getitem__, settings, changed_settings)
    comparison = tables["table1_comparison"]
    versions = {
        "table1": (interleave_reported_rows(comparison), format_table1_caption(prose)),
        "table1_comparison": (
            interleave_reported_rows(comparison, has_intervals=True),
            format_table1_caption(prose, has_intervals=True),
        ),
        "table1_malignant": (tables["table1_malignant"], format_table1_caption(prose, "malignant")),
    }
    texts = {
        name: typeset_table(table, caption, name, is_wide=name != "table1")
        for name, (table, caption) in versions.items()
    }
    return {kind: {name: texts[name][kind] for name in texts} for kind in ("markdown", "latex")}


def interleave_reported_rows(comparison: pd.DataFrame, has_intervals: bool = False) -> pd.DataFrame:
    """Return two rows for each method: our estimates, and below them the reported values."""
    rows = []
    for (classifier, selector), cells in comparison.groupby(KEYS, sort=False):
        estimates, reported = {}, {}
        for cell in cells.itertuples():
            half_width = max(cell.high - cell.estimate, cell.estimate - cell.low)
            suffix = f" ± {half_width:.1f}" if has_intervals else ""
            estimates[cell.metric] = f"{cell.estimate:.2f}{suffix}"
            reported[cell.metric] = cell.published
        rows.append({"classifier": classifier, "selector": selector} | estimates)
        rows.append({"classifier": "", "selector": "(reported)"} | reported)
    return pd.DataFrame(rows)
