"""What a study says of a table whose truth is known."""

import html
import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

from outlierlab.cli import main
from outlierlab.core.errors import InputError
from outlierlab.evaluation.classification import cross_validate
from outlierlab.evaluation.metrics import Scores
from outlierlab.evaluation.preparation import Preparation
from outlierlab.io import read_table
from outlierlab.study import dataset
from outlierlab.study.summary import format_terminal_summary, rank_combinations, summarize_study


def prepared(frame, path, n_features=None):
    frame.to_csv(path, index=False)
    data, about = dataset.prepare_dataset(read_table(path, "status"), "bad")
    return data, about, dataset.choose_settings(data, n_features, 2, 0)


def answered(frame, path, n_features=None):
    data, about, settings = prepared(frame, path, n_features)
    results = cross_validate(data, settings.protocol, settings.seed)
    found = summarize_study(
        data, about, **results, protocol=settings.protocol, alpha=settings.alpha
    )
    return found | results


def noise(n, d):
    values = np.random.default_rng(0).normal(size=(n, d)).round(3)
    return pd.DataFrame(values).add_prefix("noise_")


def diagonal():
    """A slanted boundary suits k-NN, but only without the 30 other columns."""
    frame = noise(300, 32).rename(columns={"noise_7": "体重", "noise_20": "<b>BMI</b>"})
    return frame.assign(status=np.where(frame["体重"] + frame["<b>BMI</b>"] > 0.5, "bad", "good"))


def test_the_best_combination_may_need_selection(tmp_path):
    found = answered(diagonal(), tmp_path / "t.csv", 2)
    answer = found["answer"]
    assert answer["best"].startswith("k-NN with selection by")
    assert {line.split(":")[0] for line in answer["features"]} == {"体重", "<b>BMI</b>"}
    assert "is not significant" in answer["lead"]  # of k-NN with the other selectors
    assert "k-NN with all features" not in answer["lead"]
    wrong = found["folds"].assign(n=lambda t: t.fp + t.fn).groupby(["classifier", "selector"]).n
    assert found["mistakes"].sum().to_dict() == {" ".join(k): n for k, n in wrong.sum().items()}


def test_rules_are_in_the_files_units_and_rows_on_its_lines(tmp_path):
    dose = np.r_[np.linspace(1e-7, 3e-7, 60), np.linspace(7e-7, 9e-7, 40)]
    frame = noise(100, 1).assign(dose=dose, status=["good"] * 60 + ["bad"] * 40)
    frame.loc[[3, 4], "status"] = None
    frame.loc[30, "status"] = "bad"  # on line 32, below the header and two rows without a label
    found = answered(frame, tmp_path / "t.csv")
    assert found["tree"] == "dose <= 3e-07: good (58/1)\ndose > 3e-07: bad (40)\n"
    assert found["misclassified"].iloc[0].tolist() == [32, "bad", 2, 1]
    assert "  Line 32 (bad): wrong in 2 of 2 repeats" in "\n".join(
        format_terminal_summary(found["answer"])
    )


def test_a_kept_feature_of_score_zero_is_called_a_filler(tmp_path):
    data, about, settings = prepared(diagonal(), tmp_path / "t.csv", 3)
    results = cross_validate(data, settings.protocol, settings.seed)
    results["folds"] = results["folds"].query("selector == 'chi_square'")
    found = summarize_study(data, about, **results, protocol=settings.protocol, alpha=0.05)
    lines = found["answer"]["features"]
    assert ["fills a place" in line for line in lines] == [False, False, True]
    assert lines[2].startswith("noise_0: score 0,")


def test_a_lead_is_significant_only_beyond_the_noise():
    rng = np.random.default_rng(0)

    def finding(share):
        tp = rng.binomial(30, share, (3, 10))
        return Scores(np.stack([tp, 30 - tp, 0 * tp + 2, 0 * tp + 50], -1), "outlier", "per_fold")

    shares = {"poor": 0.4, "good": 0.85, "as good": 0.85}
    table = rank_combinations({(name, "none"): finding(share) for name, share in shares.items()})
    assert table.classifier[2] == "poor"
    assert table.p_differs[1] > 0.05 > table.p_differs[2]


@pytest.mark.parametrize(("limit", "value"), [("MAX_CELLS", 9599), ("MAX_COLUMNS", 47)])
def test_categories_count_towards_a_studys_size(limit, value, tmp_path, monkeypatch):
    words = np.random.default_rng(0).choice([f"kind {a}" for a in "abcdefghij"], (200, 4))
    frame = pd.DataFrame(words, columns=list("wxyz")).assign(status=["bad", "good"] * 100)
    data, _, settings = prepared(frame, tmp_path / "t.csv")
    assert settings.cells == Preparation(data.iloc[:, :-1])(data.iloc[:, :-1]).size
    monkeypatch.setattr(dataset, limit, value)
    with pytest.raises(InputError, match="a column for each category"):
        prepared(frame, tmp_path / "t.csv")


@pytest.mark.slow
def test_the_terminal_and_the_page_give_the_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    diagonal().to_csv("t.csv", index=False)
    command = [
        "study",
        "t.csv",
        "--label",
        "status",
        "--outlier",
        "bad",
        "--features",
        "2",
        "--repeats",
        "1",
        "--cores",
        "1",
    ]
    assert main(command) == 0
    said, report = capsys.readouterr().out, Path("t-study/results/report/index.html")
    page = report.read_text("utf-8")
    for text in said, html.unescape(page):
        assert re.search("k-NN with selection by .* has the highest F-score", text)
        assert "体重: score" in text
        assert "<b>BMI</b> <= " in text
        assert re.search(r"Line \d+ \((bad|good)\): wrong in 1 of 1", text)
    assert "<b>" not in page
    assert "Only p has Holm's adjustment" in page
    links = re.findall(r'href="(\.\./[^"]+)"', page)
    files = {path.resolve() for path in Path("t-study").glob("[tf]*/*")}
    assert {(report.parent / unquote(link)).resolve() for link in links} == files

    for name in "tables/table1.csv", "figures/feature_rankings.pdf", "results/answer.json":
        Path("t-study", name).unlink()
    for name in ".outlierlab.json", "results/data.parquet":
        Path("t-study", name).write_bytes(b"")
    report.write_text("my page")
    assert main(command) == 0
    assert Path("t-study/edited/index.html").read_text() == "my page"
    assert capsys.readouterr().out == said
    assert all(path.exists() for path in files)
