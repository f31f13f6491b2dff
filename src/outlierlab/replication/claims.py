"""Evaluates the claims in each paper's claims.yaml, and writes them as tables and as a page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from outlierlab.display.readable import readable
from outlierlab.replication.prose import Prose, format_interval, format_number
from outlierlab.replication.verdicts import VERDICT_LEGEND, Claim, Remark

CLAIM_COLUMNS = [
    *["id", "paper", "where", "claim", "verdict", "effect", "estimate", "low", "high"],
    *["criterion", "evidence", "figure", "table", "rows"],
]
REMARK_COLUMNS = ["id", "paper", "kind", "where", "claim", "evidence", "table"]
REMARK_KINDS = {"errata": "erratum", "background": "background"}
PAGE_TEMPLATE = Path(__file__).with_name("claims.md.jinja")
EFFECT_DIGITS = {"Kurian and Gladston Raj": 2}  # percentage points; the other effects are fractions
DEFAULT_DIGITS = 3


def evaluate_claims(
    tables: Mapping[str, pd.DataFrame],
    kurian: Path,
    bhutada: Path,
    settings: Mapping[str, Any],
    changed_settings: Sequence[str],
) -> dict[str, Any]:
    """Return the tables of `claims` and `remarks`, and a page of both as `markdown`."""
    prose = Prose(tables.__getitem__, settings, changed_settings)
    claims, remarks, deciding_rows = [], [], {}
    for path in (kurian, bhutada):
        content = yaml.safe_load(prose.render(path.read_text("utf-8"), path.as_posix()))
        for id, fields in content["claims"].items():
            claim = Claim.model_validate(fields)
            table = tables[claim.table]
            claims.append(_describe_statement(id, content["paper"], claim) | claim.evaluate(table))
            if not claim.is_timed:
                rows = readable(table.query(claim.rows).dropna(axis=1, how="all"), DEFAULT_DIGITS)
                deciding_rows[id] = rows.to_markdown(index=False, disable_numparse=True)
        for section, kind in REMARK_KINDS.items():
            for id, fields in content.get(section, {}).items():
                remark = Remark.model_validate(fields)
                remarks.append(_describe_statement(id, content["paper"], remark) | {"kind": kind})
    result = {
        "claims": pd.DataFrame(claims, columns=CLAIM_COLUMNS),
        "remarks": pd.DataFrame(remarks, columns=REMARK_COLUMNS),
    }
    helpers = {"legend": VERDICT_LEGEND, "format_effect": format_effect, "rows": deciding_rows}
    page = prose.render(PAGE_TEMPLATE.read_text("utf-8"), PAGE_TEMPLATE.name, **result, **helpers)
    return result | {"markdown": page + "\n"}


def format_effect(claim: Any) -> str:
    """A row of the claims table's estimate with its interval, as in "0.36 (0.12 to 0.60)"."""
    if pd.isna(claim["estimate"]):
        return f"see {claim['table']}.csv"
    digits = EFFECT_DIGITS.get(claim["paper"], DEFAULT_DIGITS)
    return f"{format_number(claim['estimate'], digits)} ({format_interval(claim, digits)})"


def _describe_statement(id: str, paper: str, statement: Remark) -> dict[str, Any]:
    evidence = " ".join(statement.evidence.split())
    return {"id": id, "paper": paper} | statement.model_dump() | {"evidence": evidence}
