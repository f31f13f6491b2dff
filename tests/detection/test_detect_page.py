"""The page of `detect --report`, in a browser; and where its plots put their marks."""

import numpy as np
import pandas as pd
import pytest

from outlierlab.cli import main
from outlierlab.detection import report as detect_report
from outlierlab.detection.plots import Axis, category_counts, numeric_plot
from tests.cli.conftest import HOSTILE

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
WRONG = {17: 250, 140: -9, 300: 1000}  # row: its total


@pytest.fixture
def report(tmp_path):
    def written(table, *options):
        source, page = tmp_path / "table.csv", tmp_path / "page.html"
        table.to_csv(source, index=False)
        assert main(["detect", str(source), "--report", str(page), *options]) == 0
        return page

    return written


@pytest.fixture
def clean():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform([20, 5], [90, 60], (400, 2)), columns=["net", "post"]).round(2)
    return table.assign(total=table.sum(axis=1).round(2), town=rng.choice(["Köln", "東京"], 400))


@pytest.fixture
def invoices(clean):
    clean.loc[list(WRONG), "total"] = list(WRONG.values())
    return clean


def cells(page, name):
    position = page.locator("th").all_text_contents().index(name) + 1
    rows = page.locator("tbody tr:not(.unflagged):visible")
    return rows.locator(f"td:nth-child({position})").all_text_contents()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_it_opens_with_the_columns_and_marks_the_cells(report, invoices, visit, viewport, scripts):
    page = visit(report(invoices), viewport=viewport, java_script_enabled=scripts)
    assert page.inner_text("#summary .bars").split() == ["total", "3"]
    assert page.locator("#summary .bars").bounding_box()["y"] < viewport["height"]
    assert page.locator("figure circle.row").count() == 3
    assert sorted(map(float, page.locator("td mark").all_text_contents())) == sorted(WRONG.values())
    rows = [int(line) - 2 for line in cells(page, "Line")]
    assert list(map(float, cells(page, "net"))) == invoices.net[rows].tolist()
    assert cells(page, "town") == invoices.town[rows].tolist()
    assert page.is_visible("#search") == scripts
    assert not overflows(page)


def test_the_drawn_marks_agree_with_the_drawn_axis(report, invoices, visit):
    figure = visit(report(invoices)).locator("figure", has_text="Line 19:")

    def heights(selector):
        boxes = [each.bounding_box() for each in figure.locator(selector).all()]
        return [box["y"] + box["height"] / 2 for box in boxes]

    labels = [float(text.replace(",", "")) for text in figure.locator("text.y").all_text_contents()]
    value_at = np.poly1d(np.polyfit(heights("text.y"), labels, 1))
    drawn = value_at(heights("circle.row") + heights("circle.expected"))
    assert drawn == pytest.approx([250 - invoices.net[17] - invoices.post[17], 0], abs=15)


def test_search_and_sort_by_keyboard(report, invoices, visit):
    page = visit(report(invoices), viewport=PHONE)
    page.get_by_role("button", name="total").press("Enter")
    assert cells(page, "total") == ["-9.0", "250.0", "1000.0"]
    page.keyboard.press("Space")
    assert cells(page, "total") == ["1000.0", "250.0", "-9.0"]
    page.get_by_label("Search").press_sequentially("TOTAL 250")
    assert cells(page, "Line") == ["19"]
    assert page.inner_text("#shown") == "1 of 23 shown"
    page.get_by_role("link", name="Line 302").press("Enter")
    assert page.is_visible("tr:target")


def test_a_clean_table_lists_unusual_rows_as_such(report, clean, visit):
    page = visit(report(clean))
    assert page.locator("#summary .bars").count() == 0
    assert page.inner_text("#listing") == "Most unusual rows"
    assert len(cells(page, "Rank")) == detect_report.RUNNER_UP_COUNT
    assert "Equations link total, net and post" in page.inner_text("#summary")
    assert page.locator("figure").count() == 0


def test_a_top_share_is_listed_whole_or_says_where_the_rest_is(report, clean, visit, monkeypatch):
    options = "--method", "knn", "--contamination", "0.4"
    page = visit(report(clean, *options))
    assert len(cells(page, "Rank")) == pytest.approx(160, abs=1)
    assert "top 40%" in page.inner_text("#summary")
    assert "outliers" not in page.inner_text("#summary").lower()
    assert "--out" not in page.inner_text("#rows")
    monkeypatch.setattr(detect_report, "MAX_LISTED_CELLS", 80)
    page = visit(report(clean, *options))
    assert len(cells(page, "Rank")) == 10
    assert "--out" in page.inner_text("#rows")
    counts = page.locator("#summary .bars span:nth-child(2)").all_text_contents()
    assert sum(map(int, counts)) == pytest.approx(160, abs=1)


def test_new_rows_are_drawn_among_the_training_rows(report, invoices, visit, tmp_path):
    invoices.drop(list(WRONG)).to_csv(tmp_path / "train.csv", index=False)
    new = invoices.loc[[17, 18, 19]].astype({"net": object})
    new.loc[18, "town"], new.loc[19, "net"] = "Oslo", "2o"
    page = visit(report(new, "--train", str(tmp_path / "train.csv")))
    dots = page.locator("figure", has_text="Line 2:").locator(".ordinary").get_attribute("d")
    assert dots.count("M") == 397
    assert "Oslo (this row) 0" in " ".join(page.inner_text("#plots").split())
    assert "2o" in cells(page, "net")


def test_a_users_text_stays_text(report, invoices, visit):
    long, cell = "売上高" * 10 + "x" * 90, '"></td></svg><img src=x>{{ 1 }}'
    table = invoices.rename(columns={"total": HOSTILE, "net": long, "post": "items"})
    page = visit(report(table.assign(town=table.town.replace("Köln", cell))), viewport=PHONE)
    assert page.locator("img").count() == 0
    for place in ("#summary .bars", "figcaption", ".axis", "thead"):
        assert HOSTILE in page.inner_text(place)
    assert long in page.inner_text("#plots")
    assert cell in cells(page, "town")
    assert not overflows(page)


def test_any_line_can_be_looked_up(report, invoices, visit):
    page = visit(report(invoices), viewport=PHONE)
    page.get_by_label("Line number").fill("19")
    assert "and is flagged. total = 250" in page.inner_text("#found")
    page.get_by_label("Line number").fill("21")
    assert "of 400, and is not flagged" in page.inner_text("#found")
    assert f"net: {invoices.net[19]}" in page.inner_text("#found")
    page.get_by_label("Line number").fill("1")
    assert "not a row of data" in page.inner_text("#found")
    assert page.locator("tr.unflagged").count() == detect_report.RUNNER_UP_COUNT
    assert "outlierlab 0." in page.inner_text("#notes")


def test_cells_are_shown_as_the_file_has_them_and_can_be_reached(report, visit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(200, 40)).round(3)).add_prefix("column_")
    table["السعر"] = [f"{value:,.2f} €" for value in rng.normal(4400, 100, 200)]
    table.loc[5, "السعر"] = "44,789.50 €"
    page = visit(report(table), viewport=PHONE)
    assert "السعر\N{LEFT-TO-RIGHT MARK} = 44789.5" in page.inner_text("#row-5")
    page.get_by_role("button", name="column 41: 44,789.50 €").click()
    assert 0 <= page.locator("#row-5 mark").bounding_box()["x"] < PHONE["width"]


def plot_of(table, column, expected, predictors, row=17):
    flagged = table.index.isin(WRONG)
    return numeric_plot(table, flagged, row, column, expected, predictors)


def test_several_predictors_are_combined_as_a_sum_or_a_product(invoices):
    invoices["area"] = invoices.net * invoices.post
    for column in ("total", "area"):
        plot = plot_of(invoices, column, 100, ["net", "post"])
        assert np.corrcoef(plot.ordinary.T)[0, 1] > 0.9999
        assert (len(plot.ordinary), len(plot.flagged)) == (397, 2)


def test_a_row_without_its_predictor_gets_a_histogram(invoices):
    invoices.loc[17, "net"] = np.nan
    plot = plot_of(invoices, "total", 100, ["net"])
    assert plot.y is None
    assert plot.expected[0] < plot.row[0]


def test_a_rare_category_is_shown_beside_the_commonest():
    column = pd.Series([*"abcdefghij" * 3, "z"], dtype="category")
    assert category_counts(column, "z")[-2:] == [("h", 3, False), ("z", 1, True)]
    assert category_counts(column, "new")[-1] == ("new", 0, True)


def test_only_a_skewed_column_gets_a_log_axis():
    values = np.random.default_rng(0).normal(size=500)
    assert not Axis(values + 10).log
    first, second = np.diff(Axis(np.exp(2 * values))(np.array([0.1, 1, 10])))
    assert first == pytest.approx(second)


@pytest.mark.parametrize("mark", [-999, 0, 1e-300, 1e308, np.nan])
@pytest.mark.parametrize("values", [[], [5, 5], [1e9, 1e9 + 1], np.geomspace(1, 1e6, 50)])
def test_every_value_has_a_place_on_its_axis(values, mark):
    axis = Axis(np.array(values, float), [mark])
    places, labels = zip(*axis.ticks, strict=True)
    shown = np.append(axis(np.append(values, mark)), places)
    assert (np.isnan(shown).sum(), ((shown < 0) | (shown > 1)).sum()) == (np.isnan(mark), 0)
    assert len(set(labels)) == len(labels)
