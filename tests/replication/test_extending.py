"""The figure, claim and rule of docs/extending.md."""

import yaml

from outlierlab.display.catalog import read_catalog
from outlierlab.display.draw import draw_figure
from outlierlab.publish.results import Results
from outlierlab.replication.kurian.protocol_grid import plots
from outlierlab.replication.verdicts import Claim
from outlierlab.workflow import RULES_DIRECTORY
from tests.conftest import ROOT, read_code_blocks
from tests.workflow.projects import CONFIG

RESULTS = Results(ROOT)


def test_documented_figure_plots_its_table(tmp_path, monkeypatch):
    code, entry_text = read_code_blocks("docs/extending.md", "Add a figure")
    namespace = {}
    exec(code, namespace)
    monkeypatch.setattr(plots, "plot_errors", namespace["plot_errors"], raising=False)
    (tmp_path / "figures.yaml").write_text(entry_text)
    (entry,) = read_catalog([tmp_path / "figures.yaml"], CONFIG).values()
    figure = draw_figure(entry, list(map(RESULTS.table, entry.data)), {})
    assert entry.caption.endswith("with seed 1.")
    expected = sorted(RESULTS.table("protocol_grid").mean_error)
    assert figure.axes[0].lines[0].get_ydata().tolist() == expected


def test_documented_claim_gets_a_verdict():
    (text,) = read_code_blocks("docs/extending.md", "Add a claim")
    claim = Claim(**yaml.safe_load(RESULTS.make_prose(CONFIG, []).render(text, "docs"))["K99"])
    result = claim.evaluate(RESULTS.table(claim.table))
    assert result["verdict"] == "reproduced"
    assert result["low"] == RESULTS.table(claim.table).query(claim.rows).low.min()


def test_documented_rule_exists():
    (rule,) = read_code_blocks("docs/extending.md", "Add an experiment")
    assert rule in (RULES_DIRECTORY / "kurian.smk").read_text("utf-8")
