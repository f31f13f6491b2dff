"""Generated tables of the kinds that users bring, each with its known wrong cells."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

Case = tuple[pd.DataFrame, set[tuple[int, str]]]  # a table, and its wrong (row, column) cells


def _plant(table: pd.DataFrame, column: str, changes: dict[int, float]) -> Case:
    table.loc[list(changes), column] = list(changes.values())
    return table, {(row, column) for row in changes}


def make_patients(n: int, rng: Generator) -> pd.DataFrame:
    height, systolic = rng.normal(170, 9, n), rng.normal(125, 14, n)
    columns = {
        "age": rng.integers(18, 80, n),
        "height": height,
        "weight": rng.normal(24, 3, n) * (height / 100) ** 2,
        "systolic": systolic,
        "diastolic": 15 + systolic / 2 + rng.normal(0, 6, n),
        "cholesterol": rng.normal(220, 35, n),
        "smoker": rng.random(n) < 0.1,
    }
    return pd.DataFrame(columns).astype(float).round()


def make_invoices(n: int, rng: Generator) -> pd.DataFrame:
    table = pd.DataFrame({"quantity": rng.integers(1, 20, n).astype(float)})
    table["price"] = rng.lognormal(3.5, 0.6, n).round(2)
    table["net"] = (table.quantity * table.price).round(2)
    table["vat"] = (0.2 * table.net).round(2)
    table["shipping"] = rng.choice([0, 4.95, 9.95], n)
    return table.assign(total=(table.net + table.vat + table.shipping).round(2))


def make_rare_refunds(n: int, rng: Generator) -> Case:
    table = make_invoices(n, rng)
    table["refund"] = rng.uniform(5, 50, n).round(2) * (rng.random(n) < 0.02)
    return table.assign(total=(table.total - table.refund).round(2)), set()


def make_prices(n: int, rng: Generator) -> Case:
    prices = rng.choice([9.99, 14.99, 19.99, 29.99, 99.99], n, p=[0.35, 0.3, 0.2, 0.12, 0.03])
    return make_patients(n, rng)[["age"]].assign(price=prices), set()


def make_rare_group(n: int, rng: Generator) -> Case:
    is_truck = np.arange(n) < max(5, n // 50)
    weight = (np.where(is_truck, 15_000, 1400) * rng.normal(1, 0.1, n)).round()
    return pd.DataFrame({"kind": np.where(is_truck, "truck", "car"), "weight": weight}), set()


def make_wrong_total(n: int, rng: Generator) -> Case:
    table = make_invoices(n, rng)
    return _plant(table, "total", {7: table.total[7] + 90, 20: table.total[20] * 10})


def make_wrong_price(n: int, rng: Generator) -> Case:
    table = make_invoices(n, rng)
    return _plant(table, "price", {7: round(table.price[7] * 10, 2)})


def make_repeated_zeros(n: int, rng: Generator) -> Case:
    return _plant(make_patients(n, rng), "cholesterol", dict.fromkeys(range(0, 40, 5), 0))


def make_lost_digit(n: int, rng: Generator) -> Case:
    return _plant(make_patients(n, rng).round({"systolic": -1}), "systolic", {7: 12})


def make_agreeing_twin(n: int, rng: Generator) -> Case:
    table, cells = _plant(make_patients(n, rng), "age", {7: -40})
    return table.assign(birth_year=2025 - table.age), cells | {(7, "birth_year")}


def make_huge_conversion(n: int, rng: Generator) -> Case:
    table = make_patients(n, rng)
    return _plant(table.assign(inches=(table.height / 2.54).round()), "inches", {7: 825_070})


def make_swapped_order(n: int, rng: Generator) -> Case:
    table = make_patients(n, rng)
    table.loc[[7, 20], ["systolic", "diastolic"]] = [[84, 128], [79, 133]]
    return table, {(row, name) for row in (7, 20) for name in ("systolic", "diastolic")}


def make_long_format(n: int, rng: Generator) -> Case:
    test = np.arange(n) % 3
    result = rng.normal(np.array([140, 4.2, 95])[test], np.array([2.5, 0.4, 12])[test]).round(1)
    table = pd.DataFrame({"test": np.array(["sodium", "potassium", "glucose"])[test]})
    return _plant(table.assign(result=result), "result", {6: 104})


def make_repeated_visits(n: int, rng: Generator) -> Case:
    patient = np.arange(n) // 4
    height = (rng.normal(170, 9, n)[patient] + rng.normal(0, 0.4, n)).round(1)
    table = pd.DataFrame({"patient_id": [f"P{each}" for each in patient], "height": height})
    return _plant(table, "height", {7: height[7] + 20})


def make_dated_spike(n: int, rng: Generator) -> Case:
    level = (np.linspace(100, 460, n) + rng.normal(size=n)).round(1)
    dates = pd.date_range("2000-01-01", periods=n).strftime("%d/%m/%Y")
    return _plant(pd.DataFrame({"date": dates, "level": level}), "level", {20: level[20] + 150})


def make_broken_relation(n: int, rng: Generator) -> Case:
    table = pd.DataFrame({"counter": 1000 + 3.0 * np.arange(n)})
    table["value"] = (table.counter / 2 + rng.normal(0, n / 60, n)).round(1)
    return _plant(table, "value", {n // 3: table.value[n // 3] + n / 3})


CASES: dict[str, Callable[[int, Generator], Case]] = {
    "Clean patients": lambda n, rng: (make_patients(n, rng), set()),
    "Clean invoices": lambda n, rng: (make_invoices(n, rng), set()),
    "Clean invoices with rare refunds": make_rare_refunds,
    "Clean prices up to 99.99": make_prices,
    "Clean, with a rare named group": make_rare_group,
    "Wrong totals": make_wrong_total,
    "A price ten times too high": make_wrong_price,
    "Eight zeros for missing values": make_repeated_zeros,
    "A lost digit in rounded readings": make_lost_digit,
    "A negative age that a birth year agrees with": make_agreeing_twin,
    "A huge value beside its conversion": make_huge_conversion,
    "Swapped blood pressures": make_swapped_order,
    "An error within one category": make_long_format,
    "An error within one subject": make_repeated_visits,
    "A spike above a dated trend": make_dated_spike,
    "A broken relation with a counter": make_broken_relation,
}
