"""The checks behind `detect`'s flags, on generated tables whose wrong cells are known."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.error_tables import CASES, make_invoices, make_patients
from outlierlab import detect, detect_cells
from outlierlab.cli import main
from outlierlab.core.errors import InputError
from outlierlab.core.gap import find_gap_threshold

CLEAN = {
    "log-normal": lambda rng: rng.lognormal(size=(30, 5)),
    "normal": lambda rng: rng.normal(50, 5, (30, 10)),
    "70% zeros": lambda rng: rng.lognormal(size=(30, 5)) * (rng.random((30, 5)) > 0.7),
    "95% zeros": lambda rng: rng.lognormal(size=(30, 5)) * (rng.random((30, 5)) > 0.95),
    "blanks": lambda rng: np.where(rng.random((3000, 4)) > 0.9, rng.normal(size=(3000, 4)), np.nan),
    "counts": lambda rng: rng.poisson(rng.uniform(0.2, 3, 20), (1000, 20)),
    "heavy tail": lambda rng: rng.standard_t(3, (3000, 5)),
}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def list_cells(table, *arguments):
    cells = detect_cells(table, *arguments)
    return set(zip(cells["row"], cells["column"], strict=True))


@pytest.mark.parametrize("kind", CASES)
def test_exactly_the_wrong_cells_are_flagged(kind):
    cases = [CASES[kind](400, np.random.default_rng(seed)) for seed in range(5)]
    assert sum(list_cells(table) == expected for table, expected in cases) >= 4


@pytest.mark.parametrize("kind", CLEAN)
def test_nine_of_ten_clean_tables_get_no_flag(kind):
    tables = [pd.DataFrame(CLEAN[kind](np.random.default_rng(seed))) for seed in range(10)]
    assert sum(detect_cells(table).empty for table in tables) >= 9


def test_small_named_group_explains_all_its_columns(rng):
    is_rare = np.arange(500) < 12
    table = pd.DataFrame(rng.normal(size=(500, 30)) + np.outer(is_rare, rng.normal(0, 7, 30)))
    assert list_cells(table)
    assert not list_cells(table.assign(kind=np.where(is_rare, "rare", "usual")))


def test_sparse_column_of_a_long_table_gets_no_flag(rng):
    table = pd.DataFrame(rng.normal(50, 5, (120_000, 2)))
    table[1] = table[1].where(rng.random(len(table)) < 0.005)
    assert not detect(table).is_outlier.any()


@pytest.mark.parametrize("count", [1, 5, 40])
def test_repeated_residuals_do_not_hide_one_another(count, rng):
    residuals = np.append(np.abs(rng.normal(size=1000)), np.full(count, 12))
    assert np.sum(residuals > find_gap_threshold(residuals)) == count


def test_rules_give_the_wrong_term_and_its_exact_value(rng):
    table = make_invoices(600, rng)
    original = table.copy()
    changes = {3: ("total", 100), 9: ("price", 10), 15: ("quantity", 11), 21: ("net", -1)}
    for row, (name, factor) in (changes | {27: ("vat", 10)}).items():
        table.loc[row, name] *= factor
    cells = detect_cells(table)
    assert cells.column.tolist() == ["total", "price", "quantity", "net", "vat"]
    expected = [original.loc[cell.row, cell.column] for cell in cells.itertuples()]
    assert cells.expected.tolist() == expected
    assert set(cells.check) == {"rule"}


@pytest.mark.parametrize("kind", CASES)
def test_order_of_columns_and_a_common_unit_change_nothing(kind, rng):
    table, _ = CASES[kind](300, rng)
    changed = table.iloc[:, ::-1].apply(lambda each: each * 10 if each.dtype == float else each)
    first, second = detect(table), detect(changed)
    assert first.is_outlier.equals(second.is_outlier)
    np.testing.assert_allclose(first.score, second.score, rtol=1e-3)


def test_ranking_of_a_wide_sampled_table_ignores_column_order_and_units(rng):
    X = rng.normal(size=(2500, 3)) @ rng.normal(size=(3, 140)) + rng.normal(50, 1, (2500, 140))
    changed = (X * rng.uniform(0.1, 100, 140))[:, rng.permutation(140)]
    first, second = (detect(pd.DataFrame(each)).score for each in (X, changed))
    np.testing.assert_allclose(first, second, rtol=1e-3)


def test_swap_and_second_cell_are_named(rng):
    table = make_patients(400, rng)
    table.loc[3, ["height", "weight"]] = 57, 166
    table.loc[9, ["age", "cholesterol"]] = 450, 2200
    reasons = detect(table).query("is_outlier").reason
    assert reasons.index.tolist() == [3, 9]
    assert "height = 57; expected about 166 as if swapped with weight" in reasons[3]
    assert "age = 450" in reasons[9]
    assert "cholesterol = 2200" in reasons[9]


def test_faulty_cell_gets_its_value_from_a_rule_and_estimates_are_possible(rng):
    table = make_invoices(300, rng)
    expected, table.loc[7, "shipping"] = table.shipping[7], -999
    result = detect(table)
    assert result.expected[7] == expected
    assert result.reason[7].endswith(f"a rule gives {expected:g}")
    quantities = result.expected[result.column == "quantity"]
    assert len(quantities)
    assert set(quantities) <= set(table.quantity)


def test_negative_value_in_a_skewed_positive_column(rng):
    table = pd.DataFrame({"crp": rng.lognormal(0.7, 1, 1200).round(1) + 0.1})
    table.loc[9, "crp"] = -1.2
    assert list_cells(table) == {(9, "crp")}


def test_one_huge_value_among_equal_ones():
    cells = detect_cells(pd.DataFrame({"cost": [10, 10, 10, 10, 10, 100_000]}))
    assert (cells.row.tolist(), cells.expected.tolist()) == ([5], [10])


def test_many_zeros_get_a_note_instead_of_flags(rng, tmp_path):
    table = make_patients(400, rng)
    table.loc[:119, "cholesterol"] = 0
    table.to_csv(path := tmp_path / "patients.csv", index=False)
    result = detect(path)
    (note,) = result.attrs["column_notes"]
    assert "'cholesterol' has 0 in 120 rows" in note
    assert "--missing 0" in note
    assert not result.is_outlier.any()
    assert not detect(path, missing="0", ignore="smoker").attrs["column_notes"]
    with pytest.raises(InputError, match="applies to files"):
        detect(table, missing="0")


def test_site_in_other_units_is_named_and_not_learnt(rng):
    def make_month():
        site = rng.choice(["Bath", "Hull", "Leeds", "York"], 800, p=[0.1, 0.3, 0.3, 0.3])
        columns = {"glucose": rng.normal(5.4, 0.8, 800), "alt": rng.lognormal(3.2, 0.5, 800)}
        return pd.DataFrame(columns).round(1).assign(site=site)

    october, november = make_month(), make_month()
    october.loc[october.site == "Bath", "glucose"] *= 18
    november["alt"] *= 1.4
    result = detect(november, october)
    shift, site = result.attrs["column_notes"]
    assert shift.startswith("Column 'alt' has shifted")
    assert "In train, column 'glucose' differs by a factor of 18 where site = Bath" in site
    assert not result.is_outlier.any()


def test_many_nominal_columns_are_encoded_compactly(rng):
    codes = pd.DataFrame(rng.integers(20, size=(2000, 30))).astype(str).radd("c")
    codes.iloc[7, :10] = "other"
    assert detect(codes)["rank"][7] == 1


def test_cells_file(rng, tmp_path):
    table = make_invoices(200, rng).rename(columns={"total": "=total"})
    expected = table.loc[7, "=total"]
    table.loc[7, "=total"] = 9876.5
    table.to_csv(source := tmp_path / "invoices.csv", index=False)
    output = tmp_path / "cells.csv"
    assert main(["detect", str(source), "--cells", str(output)]) == 0
    (cell,) = pd.read_csv(output).drop(columns="reason").itertuples(index=False)
    assert tuple(cell) == (7, 9, "'=total", 9876.5, expected, "rule")
    assert main(["detect", str(source), "--cells", str(source)]) == 2
