"""The examples and links in the docs, and the pinned requirements."""

import doctest
import re
import shlex
import shutil
import tomllib

import pytest
from packaging.requirements import Requirement

from outlierlab.cli import main
from outlierlab.cli.arguments import EXAMPLES, parser
from tests.conftest import ROOT

PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("[dft]*/README.md"),
    ROOT / "tables/claims.md",
]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["docs/api.md", "docs/compare.md"])
def test_the_python_examples(page, checkout):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


@pytest.mark.parametrize("block", blocks("docs/own-data.md", "console"))
@pytest.mark.slow
def test_the_command_examples(block, checkout, capsys):
    command, *expected = block.splitlines()
    assert main(shlex.split(command)[2:]) == 0
    printed = "".join(capsys.readouterr())
    assert [line for line in expected if line.removesuffix("...") not in printed] == []


def test_the_examples_in_the_help_parse():
    for command, examples in EXAMPLES.items():
        assert {parser().parse_args(each.split()[1:]).command for each in examples} == {command}


def test_links():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_requirements_pin_what_the_project_needs():
    text = (ROOT / "requirements.txt").read_text()
    pins = [Requirement(line) for line in text.splitlines() if "==" in line]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["test"]
    ):
        if needed.marker is None or needed.marker.evaluate():
            named = [pin for pin in pins if pin.name == needed.name.lower()]
            here = [pin for pin in named if pin.marker is None or pin.marker.evaluate()]
            assert here, needed
            assert all(str(pin.specifier)[2:] in needed.specifier for pin in here)
    assert "://" not in text
