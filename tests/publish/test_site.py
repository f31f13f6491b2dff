"""The report, built from the committed results, moved, and read in a browser with no network."""

import io
import re
import shutil
from contextlib import chdir, redirect_stderr
from urllib.parse import unquote, urldefrag

import nbformat
import pandas as pd
import pytest

from outlierlab.core.files import save
from outlierlab.publish.site import build_site
from tests.conftest import ROOT
from tests.replication.figure_checks import CATALOG
from tests.workflow.projects import CONFIG

CLAIMS = pd.read_csv(ROOT / "tables/claims.csv")
SCREENS = [{"width": 1280, "height": 800}, {"width": 360, "height": 740}]
UNRENDERED = r"\*\*|\]\(|\{\{|\{%|:::|\|-{3}|`|\$|\\[a-zA-Z]{2,}|\bnan\b|(?m:^NaN$)|(?m:^#+ )"
SAMPLE = r"""# A sample

The mean $\bar{x}$ of [absent](../absent.txt) values, as in K2 but not `K3`:

$$\frac{1}{n} \sum_{i=1}^n x_i$$
"""
CONTENT = """() => {
    const all = query => [...document.querySelectorAll(query)];
    const prose = document.querySelector("article").cloneNode(true);
    prose.querySelectorAll("pre, code, .headerlink").forEach(each => each.remove());
    return {
        links: all("a[href]").map(a => a.href),
        ids: all("[id]").map(each => each.id),
        prose: prose.textContent,
        broken: all("article img").filter(img => !img.naturalWidth || !img.closest("a"))
            .map(img => img.src),
        alts: all("article img").map(img => img.alt),
    };
}"""
CLIPPED = """() => [...document.querySelectorAll("article :is(table, img, math, pre)")]
    .filter(each => {
        let box = each;
        const scrolls = () => ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
        while (box.tagName != "ARTICLE" && !scrolls()) box = box.parentElement;
        if (!scrolls()) box = each;
        const edge = document.querySelector("article").getBoundingClientRect().right;
        const spill = scrolls() ? 0 : box.scrollWidth - box.clientWidth;
        return box.getBoundingClientRect().right + spill > edge + 20;
    }).map(each => each.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Built in a folder with a space in its name, which is deleted once the report is copied."""
    project = tmp_path_factory.mktemp("report") / "my project"
    for name in ("article", "data", "docs", "figures", "notebooks", "tables"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("config.yaml", "references.bib"):
        shutil.copy(ROOT / name, project)
    sample = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(SAMPLE)])
    nbformat.write(sample, project / "notebooks/99_sample.ipynb")
    functions = {f"tables/{file.name}": "outlierlab.core.files" for file in ROOT.glob("tables/*")}
    notebooks = [f"notebooks/{file.name}" for file in sorted(project.glob("notebooks/*.ipynb"))]
    with chdir(project), redirect_stderr(io.StringIO()) as warnings:
        files = build_site(notebooks, functions, CATALOG, CONFIG, [])
    assert warnings.getvalue() == ""
    copy = project.with_name("a copy")
    for name, content in files.items():
        save(content, copy / name)
    shutil.rmtree(project)
    return copy


@pytest.fixture
def page(browser):
    opened = browser.new_page(offline=True)
    yield opened
    opened.close()


@pytest.mark.slow
def test_every_page_is_whole_on_a_desktop_and_a_phone(report, page):
    asked, faults, pages = [], [], {}
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    for file in sorted(report.rglob("*.html")):
        page.goto(file.as_uri())
        found = pages[file.as_uri()] = page.evaluate(CONTENT)
        faults += [(file.name, each) for each in found["broken"]]
        faults += [(file.name, alt) for alt in found["alts"] if len(alt.split()) < 4]
        raw = re.findall(f".{{0,30}}(?:{UNRENDERED}).{{0,30}}", found["prose"])
        faults += [(file.name, each) for each in raw]
        for screen in SCREENS:
            page.set_viewport_size(screen)
            faults += [(file.name, screen, each) for each in page.evaluate(CLIPPED)]
            if page.evaluate("document.documentElement.scrollWidth") > screen["width"]:
                faults.append((file.name, screen, "wider than the screen"))
    files = {file.as_uri() for file in report.rglob("*")}
    for link in {link for found in pages.values() for link in found["links"]}:
        url, anchor = urldefrag(link)
        dead = url.startswith("file:") and (url not in files or url.endswith(".md"))
        if dead or (anchor and url in pages and unquote(anchor) not in pages[url]["ids"]):
            faults.append(link)
    assert not faults, "\n".join(map(str, faults))
    assert {url.partition("?")[0] for url in asked if not url.startswith("data:")} <= files
    assert len(pages) > len(list(ROOT.glob("notebooks/*.ipynb")))


@pytest.mark.slow
def test_search_works_from_a_folder(report, page):
    page.goto((report / "index.html").as_uri())
    page.fill("input[name=q]", "slurm")
    page.press("input[name=q]", "Enter")
    page.wait_for_selector("#search-results a[href*='docs/workflow.html']", timeout=10_000)


@pytest.mark.slow
def test_each_verdict_leads_to_its_figure_and_its_rows(report, page):
    page.goto((report / "index.html").as_uri())
    links = page.eval_on_selector_all("td a", "all => all.map(a => a.href)")
    verdicts = (report / "tables/claims.html").as_uri()
    assert {f"{verdicts}#{each}" for each in CLAIMS.id} <= set(links)
    page.goto(verdicts)
    for claim in CLAIMS.itertuples():
        section = page.locator(f"section:has(> #{claim.id})")
        assert section.locator(f"a[href$='figures/index.html#{claim.figure}']").count() == 1
        if pd.notna(claim.estimate):
            assert f"{abs(claim.estimate):.3f}" in section.locator("table").inner_text()


@pytest.mark.slow
def test_figures_have_headings_and_lead_to_their_sources(report, page):
    page.goto((report / "figures/index.html").as_uri())
    assert page.locator("article h2").count() == len(CATALOG)
    assert page.get_by_role("heading", name="Figure 3. Accuracy").count() == 1
    figure = page.locator("figure:has(img[src$='/hubness.png'])")
    for text, file in [("SVG", "figures/hubness.svg"), (".csv", "tables/hubness.csv")]:
        target = figure.locator("a", has_text=text).get_attribute("href")
        assert (report / "figures" / target).read_bytes() == (ROOT / file).read_bytes()
    figure.get_by_role("link", name="Code").click()
    assert f"def {CATALOG['hubness'].draw.partition(':')[2]}(" in page.inner_text("article")


@pytest.mark.slow
def test_table_1_is_first_and_whole_on_a_desktop(report, page):
    page.set_viewport_size(SCREENS[0])
    page.goto((report / "tables/index.html").as_uri())
    assert page.locator("article h2").first.inner_text().startswith("Table 1")
    wrapper = page.locator("article .table-wrapper").first
    assert wrapper.locator("tbody tr").count() == 24
    assert wrapper.evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.slow
def test_lesson_can_be_downloaded_and_hides_its_setup_and_answers(report, page):
    page.goto((report / "notebooks/10_learn_detectors.html").as_uri())
    target = page.get_by_role("link", name="Download this notebook").get_attribute("href")
    expected = (ROOT / "notebooks/10_learn_detectors.ipynb").read_bytes()
    assert (report / "notebooks" / target).read_bytes() == expected
    assert "use_style" not in page.inner_text("article")
    answer = page.locator("details").first
    assert not answer.locator("p").is_visible()
    answer.locator("summary").click()
    assert answer.locator("p").is_visible()


@pytest.mark.slow
def test_formulas_and_links_in_a_chapter(report, page):
    page.goto((report / "notebooks/99_sample.html").as_uri())
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert page.locator("article p a").all_inner_texts() == ["Download this notebook", "K2"]
