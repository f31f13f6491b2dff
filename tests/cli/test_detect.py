import os
import re
from pathlib import Path

import pandas as pd
import pytest

import outlierlab
from outlierlab.detection import ranking
from outlierlab.detection.methods import YARDSTICKS
from outlierlab.detectors import DETECTORS
from tests.cli.conftest import HOSTILE


# Bins of equal depth cannot see how far out a cell lies.
@pytest.mark.parametrize("method", sorted({*DETECTORS, *YARDSTICKS} - {"sparsity_coefficient"}))
def test_detect_finds_a_typing_error(method, run, people):
    out, notes = run("detect", "people.csv", "--ignore", "kind", "--method", method, "--top", 6)
    assert re.search(r" 52 +0350 .* yes +height = 17.2; [a-z' ]+ 1\.\d+", out)
    assert "'id' (identifier)" in notes
    assert ("not proof" in notes) == ("the top 5%" in out) == (method != "consensus")


def test_the_scores_file(run, people):
    out, _ = run(
        "detect", "people.csv", "--label", "kind", "--out", "scores.csv", "--contamination", 0.05
    )
    assert "taking '007' as the outlier class, because it is the rarest" in out
    scores = pd.read_csv("scores.csv", dtype={"id": str})
    assert scores.id.tolist() == people.id.tolist()
    assert scores["rank"].tolist() == scores.score.rank(ascending=False, method="min").tolist()
    assert scores.is_outlier.tolist() == (scores["rank"] <= 6).tolist()
    assert f"'{HOSTILE}" in scores
    assert set(scores.town) == {"Köln", "'@home"}

    people.sample(frac=1, random_state=0).to_excel(
        "shuffled.xlsx", index=False, header=list("abcdef")
    )
    run("detect", "shuffled.xlsx", "--label", 6, "--out", "again.csv")
    again = pd.read_csv("again.csv", dtype={"a": str}).sort_values("a")
    assert again["rank"].tolist() == scores["rank"].tolist()


def test_reasons_without_scaling(run):
    Path("four.csv").write_text("0,0\n0,1\n0,2\n9,1\n")
    out, _ = run("detect", "four.csv", "--method", "knn", "-k", 1, "--no-scale", "--top", 1)
    assert re.search(r"1 +4 +9 +yes +column 1 = 9; the nearest rows have about 0\n", out)


def test_training_on_clean_rows(run, people):
    people[61:].drop(columns="kind").iloc[:, ::-1].to_csv("clean.csv", index=False, sep=";")
    out, _ = run(
        "detect", "people.csv", "--train", "clean.csv", "--label", "kind", "--outlier", "007"
    )
    assert float(re.search(r"ROC AUC (\S+),", out)[1]) > 0.97
    people[50:51].assign(town="Paris").to_csv("one.csv", index=False)
    assert "1 of 1 row stands out" in run("detect", "one.csv", "--train", "clean.csv").out
    people.drop(columns="income").to_csv("less.csv", index=False)
    assert "lacks 'income'" in run("detect", "less.csv", "--train", "clean.csv", code=2).err


def test_a_label_by_position_that_the_training_file_lacks(run, people):
    people[["kind", HOSTILE, "income"]].to_csv("new.csv", index=False)
    people[30:][[HOSTILE, "income"]].to_csv("clean.csv", index=False)
    by_name = run("detect", "new.csv", "--train", "clean.csv", "--label", "kind")
    assert run("detect", "new.csv", "--train", "clean.csv", "--label", 1) == by_name
    assert float(re.search(r"ROC AUC (\S+),", by_name.out)[1]) > 0.97


def test_several_outlier_classes(run, people):
    people.assign(kind=["a"] * 10 + ["b"] * 20 + ["c"] * 90).to_csv("abc.csv", index=False)
    out, _ = run("detect", "abc.csv", "--label", "kind", "--outlier", "a", "--outlier", "b")
    assert "(chance: 0.5 and 0.250), taking 'a' and 'b'" in out


def test_a_clean_table_still_lists_its_most_unusual_rows(run, people):
    people[61:].to_csv("clean.csv", index=False)
    out, _ = run("detect", "clean.csv", "--top", 3)
    assert "only the most unusual" in out
    assert "No row stands out" in out
    assert out.count(" no  ") == 3


def test_unreadable_cells_are_written_back_and_study_refuses_them(run, people):
    people.assign(income=["lots", *people.income[1:]]).to_csv("typo.csv", index=False)
    run("detect", "typo.csv", "--out", "scores.csv")
    scores, same = pd.read_csv("scores.csv"), outlierlab.detect("typo.csv")
    assert (scores.income[0], scores.is_outlier[0]) == ("lots", 1)
    assert scores["rank"].tolist() == same["rank"].tolist()
    assert scores.reason.dropna().str.lstrip("'").to_dict() == same.reason.dropna().to_dict()
    assert "not a number" in run("study", "typo.csv", "--label", "kind", code=2).err


def test_a_sample_is_announced(run, people, monkeypatch):
    monkeypatch.setattr(ranking, "MAX_SEARCHED_ROWS", 100)
    monkeypatch.setattr(ranking, "SAMPLE_SIZE", 60)
    out, notes = run("detect", "people.csv", "--method", "LOF")
    assert "sample of 60 rows" in notes
    assert "of 120 rows are flagged" in out


def test_the_detection_report(run, people, visit):
    run("detect", "people.csv", "--report", "my {report} é.html")
    assert HOSTILE in visit(Path("my {report} é.html").resolve()).inner_text("table")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("detect people.csv --out ./people.csv", "would overwrite"),
        ("detect people.csv --report link.csv", "would overwrite"),
        ("detect people.csv --out absent/scores.csv", "folder does not exist"),
        ("detect people.csv --method magic", "Choose from iqr,"),
        ("detect people.csv --method knn -k 120", "less than its 120 rows"),
        ("detect absent.csv", "absent.csv: there is no such file"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(arguments, message, run, people):
    os.link("people.csv", "link.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    out, error = run(*arguments.split(), code=2)
    assert (out, error.count("\n")) == ("", 1)
    assert message in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
