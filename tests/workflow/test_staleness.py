"""A job reruns if its code, settings, data or libraries changed, and for no other reason."""

import os
import shutil
import time

import pytest

from outlierlab.workflow.fingerprint import compute_fingerprint, list_imports, list_script_imports
from tests.workflow.projects import read_backups

BOTH_RULES = {"compute", "describe"}


def set_all_mtimes(project, offset_seconds):
    mtime = time.time() + offset_seconds
    for path in project.path.rglob("*"):
        os.utime(path, (mtime, mtime))


@pytest.mark.slow
def test_changed_settings_are_recomputed_without_snakemake_metadata(project):
    shutil.rmtree(project.path / ".snakemake")
    project.run("--config", "first=2", "second=1")  # the same set of values as before
    assert project.read("tables/value.md") == "105"
    assert read_backups(project.path) == {}


@pytest.mark.slow
def test_changed_code_is_recomputed_despite_equal_size_and_mtime(project):
    project.run("--force", "tables/value.csv")  # caches the bytecode at this path
    project.replace_text("constants.py", "1", "3")
    project.run()
    assert project.read("tables/value.md") == "320"


@pytest.mark.slow
def test_changed_data_are_recomputed_when_all_files_are_from_the_future(project):
    project.replace_text("data.txt", "100", "200")
    set_all_mtimes(project, 86_400)
    project.run()
    assert project.read("tables/value.md") == "220"


@pytest.mark.slow
def test_later_job_follows_a_partial_run_whatever_the_mtimes(project):
    project.run("tables/value.csv", "--config", "second=3")
    shutil.rmtree(project.path / ".snakemake")
    set_all_mtimes(project, -86_400)
    assert project.list_outdated_rules("--config", "second=3") == {"describe"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "expected"),
    [("fake_library", BOTH_RULES), ("fake_dependency", BOTH_RULES), ("unrelated", set())],
)
def test_library_upgrade_reruns_the_jobs_that_use_it(project, library, expected):
    project.replace_text(f"site-packages/{library}-1.dist-info/METADATA", "n: 1", "n: 2")
    assert project.list_outdated_rules() == expected


@pytest.mark.slow
def test_touching_files_or_a_dry_run_with_other_settings_reruns_nothing(project):
    assert project.list_outdated_rules("--config", "first=5") == BOTH_RULES
    shutil.rmtree(project.path / ".snakemake")
    for name in ("data.txt", "experiment.py", "Snakefile"):
        (project.path / name).touch()
    assert project.list_outdated_rules() == set()


@pytest.mark.slow
def test_modified_table_and_damaged_record_are_recomputed(project):
    project.replace_text("tables/value.csv", "120", "999")
    (project.path / "results/jobs/describe/record.json").write_text("")
    (project.path / ".snakemake/written.json").write_text("")
    project.run()
    assert project.read("tables/value.md") == "120"
    assert read_backups(project.path) == {"value.csv": "value\n999\n"}


@pytest.mark.parametrize(
    "source",
    [
        "import outlierlab.core.seeds",
        "from outlierlab.core import seeds",
        "from . import seeds",
        "from ..core.seeds import generator",
        "def later():\n    from .seeds import generator",
    ],
)
def test_every_form_of_import_is_a_dependency(source):
    assert "outlierlab.core.seeds" in set(list_imports(source, "outlierlab.core"))


def test_imports_are_found_among_prose():
    text = "import the data first\n```python\nfrom a import (\n  b,\n)\nimport c as d\n```"
    assert list_script_imports(text) == ["a", "a.b", "c"]


def test_experiment_depends_on_its_methods_but_not_on_plotting():
    fingerprint = compute_fingerprint(["outlierlab.evaluation.classification"])
    assert "outlierlab.classifiers.c45_kernels" in fingerprint["sources"]
    assert {"numba", "llvmlite", "scikit-learn"} <= set(fingerprint["libraries"])
    assert not [name for name in fingerprint["sources"] if "detectors" in name]
    assert "matplotlib" not in fingerprint["libraries"]
