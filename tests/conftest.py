import importlib.util
import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from tests import oracles

ROOT = Path(__file__).parents[1]
OWN_SCRIPTS = [
    (ROOT / "src/outlierlab/detection/templates" / name).read_text("utf-8").strip()
    for name in ("rows.js", "lookup.js")
]


def require(present, what):
    """Skip a test that needs an outside program, except in CI, which must install them all."""
    if not present:
        (pytest.fail if os.environ.get("OUTLIERLAB_TEST_ALL") else pytest.skip)(f"needs {what}")


def read_code_blocks(page, heading):
    """The fenced blocks in one second-level section of a Markdown page."""
    text = (ROOT / page).read_text("utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```\S+\n(.*?)```", section, re.DOTALL)


@pytest.fixture(scope="session")
def wbcd_missing():
    table = pd.read_csv(ROOT / "data/breast-cancer-wisconsin.data", header=None, na_values="?")
    return table.iloc[:, 1:10].to_numpy(float), (table[10] == 4).to_numpy(int)


@pytest.fixture(scope="session")
def wbcd(wbcd_missing):
    X, y = wbcd_missing
    complete = ~pd.isna(X).any(axis=1)
    return X[complete], y[complete]


@pytest.fixture(scope="session")
def weka(tmp_path_factory):
    require(oracles.installed(oracles.WEKA_JAR), "Java and Weka 3.6")
    with oracles.Weka(tmp_path_factory.mktemp("weka")) as running:
        yield running


@pytest.fixture
def elki(tmp_path):
    require(oracles.installed(oracles.ELKI_JAR), "Java and ELKI")
    return lambda X, method, k: oracles.elki(X, method, k, tmp_path)[0]


@pytest.fixture(scope="session")
def artlib():
    require(importlib.util.find_spec("artlib"), "artlib")
    return importlib.import_module("artlib")


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    require(program and importlib.util.find_spec("playwright"), "Chromium and playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a report, and checks that it is whole and asks for nothing outside its folder.

    It may hold no script but ours. `settings` are keywords of playwright's `new_page`.
    """
    pages, errors = [], []

    def opened(path, **settings):
        page, asked = browser.new_page(offline=True, **settings), []
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        folder = path.parent.as_uri()
        assert [url for url in asked if not url.startswith((folder, "data:"))] == []
        widths = page.eval_on_selector_all("img", "all => all.map(each => each.naturalWidth)")
        assert all(widths)
        assert widths or page.locator("figure, #rows").count()
        scripts = page.locator("script:not([type='application/json'])").all_text_contents()
        assert [script.strip() for script in scripts] in ([], OWN_SCRIPTS)
        for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
            if link.startswith("#"):
                assert page.locator(f'[id="{link[1:]}"]').count() == 1, link
            else:
                assert (path.parent / link).is_file(), link
        return page

    yield opened
    for page in pages:
        page.close()
    assert errors == []
