"""How intervals give a verdict, and how a statement is checked, on small examples."""

import pandas as pd
import pytest

from outlierlab.core.errors import InputError
from outlierlab.replication.prose import FAILED_CHECK_WARNING, Prose
from outlierlab.replication.verdicts import Claim
from tests.workflow.projects import CONFIG

TEXT_FIELDS = dict.fromkeys(["where", "claim", "evidence", "table", "effect", "figure"], "")
TABLES = {"scores": pd.DataFrame({"name": ["a", "b"], "value": [0.25, -1.5]})}


def evaluate_intervals(intervals, **fields):
    table = pd.DataFrame(intervals, columns=["low", "high"]).eval("estimate = (low + high) / 2")
    return Claim(rows="low <= high", **TEXT_FIELDS, **fields).evaluate(table)


@pytest.mark.parametrize(
    ("intervals", "fields", "verdict", "shown_index"),
    [
        ([(2, 3), (1.1, 9)], {"above": 1}, "reproduced", 1),
        ([(2, 3), (0.9, 9)], {"above": 1}, "inconclusive", 1),
        ([(-5, 3), (0, 1)], {"above": 1}, "not reproduced", 1),
        ([(2, 3), (0, 1)], {"above": 1, "is_per_method": True}, "partly reproduced", 1),
        ([(0, 2), (0, 1)], {"above": 1, "is_per_method": True}, "not reproduced", 1),
        ([(0.2, 0.4), (-1, 0.6)], {"below": 0.5}, "inconclusive", 1),
        ([(-0.5, 0.5)], {"above": -1, "below": 1}, "reproduced", 0),
        ([(-3, -2)], {"above": -1, "below": 1}, "not reproduced", 0),
    ],
)
def test_verdict_and_the_interval_that_is_shown(intervals, fields, verdict, shown_index):
    result = evaluate_intervals(intervals, **fields)
    assert result["verdict"] == verdict
    assert (result["low"], result["high"]) == intervals[shown_index]


def test_timed_claim_uses_its_estimate_and_stores_no_number():
    result = evaluate_intervals([(-1, 5)], above=0, is_timed=True)
    assert result["verdict"] == "reproduced"
    assert pd.isna(result["estimate"])


def test_numbers_come_from_the_tables():
    text = '{{ row("scores", name="a").value | percent }}, {{ row("scores", name="b").value | f }}'
    assert Prose(TABLES.get, CONFIG, []).render(text, "page") == "25%, \N{MINUS SIGN}1.50"


@pytest.mark.parametrize("expression", ["check(true, false)", 'row("scores", name="c")'])
def test_unsupported_statement_fails_under_default_settings_and_names_its_line(expression):
    with pytest.raises(InputError, match="page, line 2"):
        Prose(TABLES.get, CONFIG, []).render(f"Title\nIt holds.{{{{ {expression} }}}}", "page")


def test_unsupported_statement_is_marked_under_changed_settings():
    text = '{% set value = row("scores", name="c").value %}'
    text += "It is {{ value | f }}.{{ check(value > 0) }}"
    rendered = Prose(TABLES.get, CONFIG, ["seed = 2"]).render(text, "page")
    assert rendered == f"It is n/a. {FAILED_CHECK_WARNING}"
