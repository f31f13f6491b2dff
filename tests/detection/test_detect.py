"""`outlierlab.detect`, on tables with planted faults."""

import re

import numpy as np
import pandas as pd
import pytest

from outlierlab import detect, read_table
from outlierlab.core.errors import InputError
from outlierlab.detection.invalid_cells import lone_categories, missing_codes


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def readings(rng, n=200):
    values = rng.normal([20, 5, 7], [1, 1, 0.2], (n, 3)).round(2)
    return pd.DataFrame(values, columns=["temp", "flow", "ph"])


def sales(rng, n=400, shops=20):
    return readings(rng, n).assign(month=1, shop=[f"shop{i}" for i in rng.integers(shops, size=n)])


def flags(result):
    return result.index[result.is_outlier].tolist()


def test_clean_tables_have_no_flags_but_still_have_reasons(rng):
    kind = np.repeat(["small", "medium", "large"], [200, 120, 20])
    size = np.repeat([20, 50, 120], [200, 120, 20])[:, None] * rng.normal(1, 0.05, (340, 2))
    for table in [pd.DataFrame(rng.random((1000, 3))), pd.DataFrame(size).assign(kind=kind)]:
        result = detect(table)
        assert not flags(result)
        assert result.reason[result["rank"] <= 10].notna().all()
        assert result.attrs["headline"].startswith("No row stands out")


@pytest.mark.parametrize(("n", "count"), [(100, 15), (1000, 70)])
def test_all_gross_rows_and_no_others(n, count, rng):
    table = readings(rng, n)
    table.loc[: count - 1, "temp"] += 30
    assert flags(detect(table)) == list(range(count))


def test_a_broken_sum(rng):
    table = pd.DataFrame({"net": rng.uniform(20, 200, 500), "shipping": rng.uniform(0, 40, 500)})
    table = table.round(2).assign(total=lambda t: t.net + t.shipping, weight=rng.random(500))
    table.loc[99, ["net", "shipping", "total"]] = 100, 20, 102
    result = detect(table)
    assert flags(result) == [99]
    assert result.reason[99].startswith("total = 102; expected about 120 from net")
    assert (result.column[99], round(result.expected[99])) == ("total", 120)


def test_incomes_in_thousands(rng):
    income = rng.lognormal(10.5, 0.7, 1000)
    table = pd.DataFrame({"income": income, "rent": income * rng.lognormal(-1.5, 0.3, 1000)})
    table.loc[:4, "income"] /= 1000
    assert detect(table.round())["rank"][:5].max() == 5


@pytest.mark.parametrize("method", ["consensus", "knn", "iqr"])
def test_float_noise_does_not_count_but_a_constant_column_does(method, rng):
    table = readings(rng).assign(total=0.3)
    table.loc[5, "total"], table.loc[30, "temp"] = 0.1 + 0.2, 27
    result = detect(table, method=method)
    assert result["rank"][30] == 1
    assert result["rank"].equals(detect(table.assign(total=0.3), method=method)["rank"])
    new = pd.DataFrame({"total": [0.3, 0.4, 0.1 + 0.2], "temp": 20, "flow": 5, "ph": 7})
    assert flags(detect(new, table, method)) == [1]


@pytest.mark.parametrize("code", [-999, 888888, 9999.9])
def test_codes_are_named_and_mask_nothing(code, rng):
    table = readings(rng)
    table.loc[:16, "temp"], table.loc[50, "temp"] = code, 40
    result = detect(table)
    assert flags(result) == [*range(17), 50]
    assert result["rank"][50] == 1
    assert f"'temp' has {code} in 17 rows" in result.attrs["column_notes"][0]


def test_ordinary_values_are_no_codes():
    column = pd.Series(np.arange(1000.0))
    assert missing_codes(column, column) == []


@pytest.mark.parametrize("huge", [9999999, 1234567, 1e200])
@pytest.mark.parametrize("method", ["consensus", "knn"])
def test_one_huge_value_hides_nothing(method, huge, rng):
    table = readings(rng)
    table.loc[10, "temp"], table.loc[50, "temp"] = huge, 60
    result = detect(table, method=method)
    assert result["rank"][[10, 50]].tolist() == [1, 2]
    assert 17 < result.expected[10] < (21 if method == "consensus" else 61)


def test_blanks_alone_make_no_flag(rng):
    mean = rng.normal(10, 10, 300)
    table = pd.DataFrame({"mean": mean, "low": mean - 5, "high": mean + 5})
    table += rng.normal(size=(300, 3))
    table["sparse"] = np.where(rng.random(300) < 0.9, np.nan, rng.normal(size=300))
    table.loc[mean.argmax(), ["low", "high"]] = np.nan
    table.loc[0] = np.nan
    result = detect(table)
    assert not flags(result)
    assert pd.isna(result.column[0])


def test_a_blank_category_makes_no_flag(rng):
    group = rng.integers(3, size=600)
    table = readings(rng, 600).assign(kind=np.array(["low", "mid", "top"])[group])
    table["temp"] += 30 * group
    table.loc[:2, "kind"] = None
    assert not flags(detect(table))


@pytest.mark.parametrize("shops", [5, 55])
def test_an_unseen_category(shops, rng):
    train, new = sales(rng, 1000, shops), sales(rng, 100, shops)
    new.loc[7, "shop"] = "elsewhere"
    result = detect(new, train)
    assert flags(result) == [7]
    assert result.reason[7] == "shop = elsewhere, a category that no training row has"


def test_new_categories_are_no_news_after_many_lone_ones(rng):
    table = readings(rng, 800).assign(name=pd.Categorical(rng.zipf(1.5, 800).astype(str)))
    assert detect(table[400:], table[:400]).is_outlier.sum() <= 1


def test_a_lone_category(rng):
    table = sales(rng, shops=4)
    table.loc[3, "shop"] = "shpo1"
    assert flags(detect(table)) == [3]


@pytest.mark.parametrize("n", [100, 1000, 10_000])
@pytest.mark.parametrize("exponent", [1, 2, 3, 4])
@pytest.mark.parametrize("size", [3, 5, 50])
def test_long_tails_have_no_lone_category(n, exponent, size, rng):
    shares = np.arange(1.0, size + 1) ** -exponent
    draws = rng.choice(size, (200, n), p=shares / shares.sum())
    found = [lone_categories(pd.Series(each, dtype="category")) for each in draws]
    assert np.mean([any(len(fault.rows) for fault in each) for each in found]) <= 0.1


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("month", 2, "median is 2"), ("flow", np.nan, "empty in 100%"), ("shop", "new", "'new'")],
)
def test_a_changed_column_is_named_and_buries_nothing(name, value, words, rng):
    train, new = sales(rng), sales(rng).assign(**{name: value})
    new.loc[7, "temp"] = 60
    result = detect(new, train)
    assert flags(result) == [7]
    (note,) = result.attrs["column_notes"]
    assert note.startswith(f"Column {name!r} has changed")
    assert words in note


def test_a_changed_relation_is_named(rng):
    train, new = (readings(rng).assign(total=lambda t: t.temp + t.flow) for _ in range(2))
    new["total"] += 0.5
    result = detect(new, train)
    assert not flags(result)
    assert "'total' has changed" in result.attrs["column_notes"][0]


def test_blank_rows_against_full_training_rows(rng):
    train, new = sales(rng), sales(rng)
    new.loc[:4, ["temp", "flow", "ph"]] = np.nan
    assert flags(detect(new, train)) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("method", "contamination"), [("consensus", "auto"), ("consensus", 0.05), ("knn", "auto")]
)
def test_the_stated_rate_of_false_alarms(method, contamination, rng):
    seen, stated = [], []
    for _ in range(20):
        result = detect(sales(rng, 500, 4), sales(rng, 200, 4), method, contamination)
        seen.append(result.is_outlier.mean())
        stated.append(float(re.search(r"about (\S+)%", result.attrs["notes"][-1])[1]) / 100)
    error = 3 * np.std(seen) / np.sqrt(len(seen))
    assert np.mean(seen) <= np.mean(stated) + error
    if contamination != "auto":
        assert np.mean(seen) == pytest.approx(contamination, abs=error)
    if method == "knn":
        # The held-out fits have 90% of the rows, hence longer distances and a higher threshold.
        assert 0.04 - error <= np.mean(seen) <= 0.05 + error


def test_unreadable_cells_are_findings(rng, tmp_path):
    table = readings(rng).astype({"temp": object})
    table.loc[[3, 9, 20], "temp"] = "17o", "5ft 6", "tall"
    table.loc[40, "flow"], table.loc[41, "ph"] = 50, np.inf
    table.to_csv(path := tmp_path / "typos.csv", index=False)
    result = detect(path)
    assert flags(result) == [3, 9, 20, 40, 41]
    assert result.reason[20].startswith("temp = tall, which is not a number")
    pd.testing.assert_frame_equal(detect(table), result)
    with pytest.raises(InputError, match="not a number"):
        read_table(path)


def test_any_dtypes_index_and_names(rng):
    n = 200
    table = pd.DataFrame(
        {
            0: pd.array(rng.integers(40, 60, n), "Int64"),
            ("a", 1): pd.array(rng.normal(size=n), "Float32"),
            "yes": pd.array(rng.random(n) < 0.5, "boolean"),
            "plain": rng.random(n) < 0.5,
            "when": pd.date_range("2020", periods=n, tz="UTC"),
            "took": pd.to_timedelta(rng.normal(60, 5, n), "s"),
            "kind": pd.Categorical(rng.integers(3, size=n)),
            "lists": [[i] for i in range(n)],
            "nothing": None,
        }
    ).set_axis(["x", "y"] * 100)
    table.iloc[0, :3] = pd.NA
    table.iloc[5, 0] = 5000
    before = table.copy()
    for result in [detect(table), detect(table, table[6:])]:
        assert result.index.equals(table.index)
        assert list(result) == ["score", "rank", "is_outlier", "column", "expected", "reason"]
        assert (result["rank"].iloc[5], result.column.iloc[5]) == (1, 0)
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("settings", [{"contamination": 2}, {"contamination": "x"}, {"train": 3}])
def test_bad_settings(settings, rng):
    with pytest.raises(InputError):
        detect(readings(rng), **settings)
