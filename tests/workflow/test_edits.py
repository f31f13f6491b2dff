"""No rerun deletes what a user wrote."""

import json
from pathlib import Path

import pytest

from outlierlab.core.files import DirectoryContent
from outlierlab.workflow import job_state
from outlierlab.workflow.manifest import build_manifest
from outlierlab.workflow.run_job import run_job
from tests.workflow.projects import commit_all_files, read_backups, write_files

OUTPUTS = ["tables/a.md", "notebooks/b.ipynb", "figures/same.md"]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_texts(text, edit_while_running):
    if edit_while_running:
        Path("tables/a.md").write_text("while it ran")
    return {"tables/a.md": text, "notebooks/b.ipynb": text, "figures/same.md": "same"}


def make_site(pages):
    return DirectoryContent({name: text.encode() for name, text in pages.items()})


def call_job(function, outputs, **arguments):
    parameters = {"function": f"{__name__}:{function}", **arguments}
    description = {"parameters": parameters, "inputs": {}, "outputs": outputs}
    run_job(description | {"digest": "", "fingerprint": {}}, job_state.JOBS_DIRECTORY / function)


def write_outputs(text, edit_while_running=False):
    outputs = {name: name for name in OUTPUTS}
    call_job("make_texts", outputs, text=text, edit_while_running=edit_while_running)


def write_site(pages):
    call_job("make_site", {"front_page": "results/report/index.html"}, pages=pages)


def read_site(directory):
    site = directory / "results/report"
    files = (path for path in site.rglob("[!.]*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_text() for path in files}


def test_only_edited_outputs_are_backed_up(tmp_path, caplog):
    write_outputs("one")
    assert caplog.messages == []
    for edit, backup in [("mine", "b.ipynb"), ("again", "b-2.ipynb")]:
        write_files(tmp_path, {"notebooks/b.ipynb": edit})
        caplog.clear()
        write_outputs(f"after {edit}")
        assert caplog.messages == [f"Kept your edited notebooks/b.ipynb as edited/{backup}."]
    assert read_backups(tmp_path) == {"b.ipynb": "mine", "b-2.ipynb": "again"}
    assert (tmp_path / "notebooks/b.ipynb").read_text() == "after again"


def test_edit_made_during_the_job_is_backed_up(tmp_path):
    write_outputs("one")
    write_outputs("two", edit_while_running=True)
    assert read_backups(tmp_path) == {"a.md": "while it ran"}


def test_obsolete_outputs_are_removed_and_added_files_stay(tmp_path):
    write_outputs("one")
    manifest = json.dumps(build_manifest({}, {}, OUTPUTS, None))
    files = {"results/manifest.json": manifest, "tables/added.csv": "x", "figures/same.md": "mine"}
    write_files(tmp_path, files)
    build_manifest({}, {}, ["notebooks/b.ipynb"], None)
    assert [path.name for path in tmp_path.glob("[tf]*/*")] == ["added.csv"]
    assert read_backups(tmp_path) == {"same.md": "mine"}


@pytest.mark.parametrize("is_checkout", [True, False])
def test_outputs_that_came_with_the_project(is_checkout, tmp_path, caplog):
    write_files(tmp_path, dict.fromkeys(OUTPUTS, "same"))
    if is_checkout:
        commit_all_files(tmp_path)
    write_files(tmp_path, {"notebooks/b.ipynb": "mine"})
    write_outputs("one")
    expected = {"b.ipynb": "mine"} | ({} if is_checkout else {"a.md": "same"})
    assert (read_backups(tmp_path), len(caplog.messages)) == (expected, 1)
    if is_checkout:
        write_files(tmp_path, {"tables/a.md": "pulled"})
        commit_all_files(tmp_path)
        write_outputs("two")
        assert read_backups(tmp_path) == expected


def test_site_rebuild_keeps_added_and_edited_pages(tmp_path):
    write_site(dict.fromkeys(["index.html", "a/page.html", "gone.html", "gone2.html"], "old"))
    edits = dict.fromkeys(["index.html", "gone2.html", "clash.html"], "mine")
    write_files(tmp_path / "results/report", edits | {"a/notes.txt": "mine"})
    pages = dict.fromkeys(["index.html", "a/page.html", "clash.html"], "new")
    write_site(pages)
    assert read_site(tmp_path) == pages | {"a/notes.txt": "mine"}
    assert read_backups(tmp_path) == edits


@pytest.mark.slow
def test_edit_is_kept_in_place_and_then_backed_up_without_hooks(project):
    write_files(project.path, {"tables/value.md": "mine"})
    assert project.list_outdated_rules() == set()
    output = project.run("--no-hooks", "--config", "second=3")
    assert "Kept your edited tables/value.md as edited/value.md." in output
    assert read_backups(project.path) == {"value.md": "mine"}
