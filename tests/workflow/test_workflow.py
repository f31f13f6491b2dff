"""The real rules, on a copy of the project."""

import re

import pytest

from tests.conftest import ROOT
from tests.workflow.projects import TINY_SETTINGS, copy_real_project

pytestmark = pytest.mark.slow
TARGETS = ["tables/table1.csv", "tables/table1_comparison.csv", "figures/concentration.png"]
PACKAGE = "src/outlierlab"


def test_only_the_affected_rules_rerun(tmp_path):
    synthetic = TINY_SETTINGS["synthetic"]
    project = copy_real_project(
        tmp_path / "my {project} é", synthetic=synthetic, tasks=TINY_SETTINGS["tasks"]
    )
    project.run(*TARGETS)
    assert project.read(TARGETS[0]) == (ROOT / TARGETS[0]).read_text()

    concentration = f"{PACKAGE}/replication/bhutada/concentration"
    project.replace_text(f"{concentration}/figures.yaml", "uniform rows", "drawn rows")
    assert project.list_outdated_rules(*TARGETS) == set()
    project.replace_text(f"{concentration}/plots.py", "Number of columns", "Columns")
    assert project.list_outdated_rules(*TARGETS) == {"plot_concentration"}
    assert project.list_outdated_rules(TARGETS[0], "--config", "margin=2") == {"summarize_table1"}
    project.replace_text(f"{PACKAGE}/classifiers/c45_kernels.py", "import", "import ")
    expected = {"compile_classifiers", "cross_validate", "summarize_table1"}
    assert project.list_outdated_rules(TARGETS[0]) == expected


def test_altered_data_are_refused_and_outputs_survive(tmp_path):
    project = copy_real_project(tmp_path)
    targets = ["results/data.parquet", "results/reported_table1.parquet"]
    project.run(*targets)
    expected = (project.path / targets[0]).read_bytes()
    project.replace_text("data/breast-cancer-wisconsin.data", "1000025,5", "1000025,6")
    project.replace_text("data/kurian_table1.csv", "96.", "99.")
    output = project.run(*targets, "--keep-going", succeeds=False)
    assert "breast-cancer-wisconsin.data does not have its recorded checksum" in output
    assert "kurian_table1.csv does not have its recorded checksum" in output
    assert "Traceback" not in output
    assert (project.path / targets[0]).read_bytes() == expected


def test_rules_are_ordinary(tmp_path):
    extensions = {"classifiers": {"svm": "sklearn.svm:SVC"}}
    project = copy_real_project(tmp_path, extensions=extensions)
    assert "download_wbcd" in project.list_outdated_rules("table1")
    lints = project.run("--lint", succeeds=False)  # it also asks for conda environments
    assert "conda environment" in lints
    assert "No log directive" not in lints
    rules = re.findall(r"^(\w+)(?: \((.+)\))?$", project.run("--list-rules"), re.MULTILINE)
    assert len(rules) > 40
    assert [name for name, description in rules if not description] == []
