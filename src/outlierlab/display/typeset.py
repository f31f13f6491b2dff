"""Table 1 and its relatives as Markdown and LaTeX. The LaTeX needs the booktabs package."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import pandas as pd
from tabulate import tabulate

from outlierlab.display.names import display

KEYS = ["classifier", "selector"]
SHORT_HEADINGS = {
    "Precision": "Prec.",
    "F-score": "F",
    "Sensitivity": "Sens.",
    "Specificity": "Spec.",
    "Accuracy": "Acc.",
    "Error rate": "Error",
}
"""So that six metrics fit one column of a two-column page."""
LATEX_REPLACEMENTS = {sign: rf"\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "\N{MINUS SIGN}": "$-$",
    " ± ": r"$\pm$",
    " x ": r" $\times$ ",
    ' "': " ``",
    '"': "''",
}
TABLE_TEMPLATE = r"""\begin{{{environment}}}
\centering
\caption{{{caption}}}
\label{{tab:{label}}}
\footnotesize\setlength{{\tabcolsep}}{{3pt}}
\begin{{tabular}}{{@{{}}l{alignment}@{{}}}}
\toprule
{body}
\bottomrule
\end{{tabular}}
\end{{{environment}}}
"""


def escape_latex(text: str) -> str:
    pattern = "|".join(map(re.escape, LATEX_REPLACEMENTS))
    return re.sub(pattern, lambda match: LATEX_REPLACEMENTS[match[0]], text)


def typeset_table(
    table: pd.DataFrame,
    caption: str,
    label: str,
    user_names: Collection[str] = (),
    is_wide: bool = False,
) -> dict[str, str]:
    """The table as `markdown` and as `latex`. A wide one spans both columns of a page."""
    table = table.assign(
        **{key: [display(name, user_names) for name in table[key]] for key in KEYS}
    )
    table = table.map(lambda x: x if isinstance(x, str) else "n/a" if pd.isna(x) else f"{x:.2f}")
    headers, rows = list(map(display, table)), table.to_numpy().tolist()
    sides = ["left"] * len(KEYS) + ["right"] * (len(headers) - len(KEYS))
    markdown = tabulate(rows, headers, "pipe", colalign=sides, disable_numparse=True)
    latex = TABLE_TEMPLATE.format(
        environment="table*" if is_wide else "table",
        caption=escape_latex(caption),
        label=label.replace("_", "-"),
        alignment="r" * (len(headers) - len(KEYS)),
        body="\n".join(_format_latex_rows(headers[len(KEYS) :], rows)),
    )
    return {"markdown": f"{caption}\n\n{markdown}\n", "latex": latex}


def typeset_user_table1(
    table: pd.DataFrame,
    about: Mapping[str, Any],
    provenance_note: str,
    user_names: Sequence[str] = (),
) -> dict[str, str]:
    """Table 1 for a user's data or methods. `user_names` are shown as the user typed them."""
    positive = "The outlier class" if about["positive"] == "outlier" else "Benign"
    caption = (
        "Cross-validated performance of each classifier and selector, in percent. "
        f"{positive} is the positive class, so sensitivity is its recall. {provenance_note}"
    )
    return typeset_table(table, caption, "classifiers", user_names)


def _format_latex_rows(metrics: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of the tabular, in which each classifier heads its own rows."""
    lines = [" & ".join(["", *(escape_latex(SHORT_HEADINGS.get(name, name)) for name in metrics)])]
    # Among values with an interval, one without is padded so that their digits line up.
    has_intervals = any("±" in cell for row in rows for cell in row)
    padding = r"\phantom{$\pm$0.0}" if has_intervals else ""
    heading = ""
    for classifier, selector, *cells in rows:
        if classifier not in ("", heading):
            heading = classifier
            span = rf"\multicolumn{{{len(metrics) + 1}}}{{@{{}}l}}"
            lines.append(rf"\midrule {span}{{\textbf{{{escape_latex(heading)}}}}}")
        texts = [escape_latex(cell) + ("" if "±" in cell else padding) for cell in cells]
        lines.append(" & ".join([escape_latex(selector), *texts]))
    return [rf"{line} \\" for line in lines]
