"""The verdicts and the README follow from the committed tables, and from altered ones."""

import re

import pandas as pd
import pytest
import yaml

from outlierlab import replication
from outlierlab.core.files import load, serialize
from outlierlab.display.names import display
from outlierlab.publish.results import Results
from outlierlab.replication.claims import evaluate_claims
from outlierlab.replication.prose import Prose
from outlierlab.replication.verdicts import Claim
from tests.conftest import ROOT
from tests.workflow.projects import CONFIG

TABLES = {path.stem: load(path) for path in (ROOT / "tables").glob("*.csv")}
CLAIM_FILES = [
    ROOT / f"src/outlierlab/replication/{name}/claims.yaml" for name in ("kurian", "bhutada")
]
README = " ".join((ROOT / "README.md").read_text("utf-8").split())


def test_committed_verdicts_follow_from_the_committed_tables():
    result = evaluate_claims(TABLES, *CLAIM_FILES, CONFIG, [])
    for name in ("claims", "remarks"):
        assert serialize(result[name], ".csv") == (ROOT / f"tables/{name}.csv").read_bytes()
    claims = result["claims"]
    assert len(claims) <= 20
    assert pd.concat([claims.id, result["remarks"].id]).is_unique
    assert all((ROOT / f"figures/{name}.png").exists() for name in claims.figure)
    assert not claims.evidence.str.contains(r"n/a|\. [A-Z]").any()  # one sentence, with numbers


@pytest.mark.parametrize("path", CLAIM_FILES, ids=lambda path: path.parent.name)
def test_every_claim_selects_rows_and_can_pass_and_fail(path):
    text = Prose(TABLES.get, CONFIG, []).render(path.read_text("utf-8"), path.name)
    for fields in yaml.safe_load(text)["claims"].values():
        claim = Claim(**fields)
        limit, sign = (claim.above, 1) if claim.above > -1e9 else (claim.below, -1)
        for offset, expected in [(0.001, "reproduced"), (-0.001, "not reproduced")]:
            table = TABLES[claim.table].assign(
                **dict.fromkeys(claim.columns, limit + sign * offset)
            )
            assert claim.evaluate(table)["verdict"] == expected, claim.claim


def test_every_table_has_a_title_and_is_documented():
    assert set(yaml.safe_load(replication.TABLE_TITLES.read_bytes())) == set(TABLES)
    documented = re.findall(r"`(\w+)`", (ROOT / "docs/results.md").read_text("utf-8"))
    assert set(TABLES) <= set(documented)


@pytest.mark.parametrize("macro", ["first_paper", "second_paper"])
def test_readme_quotes_the_answer_with_the_numbers_of_its_cells(macro):
    text = f'{{% import "answers.jinja" as answers %}}{{{{ answers.{macro}() }}}}'
    answer = Results(ROOT).make_prose(CONFIG, []).render(text, "README")
    assert " ".join(answer.split()) in README


def test_readme_shows_the_cells_of_table_1():
    cells = TABLES["table1_comparison"].query("selector == 'none'")
    for classifier, rows in cells.groupby("classifier"):
        texts = [f"{row.estimate:.2f} ({row.published:.2f})" for row in rows.itertuples()]
        assert " | ".join([display(classifier), *texts]) in README
    assert " | ".join(map(display, cells.metric.unique())) in README
