"""Patterns in a whole column that may be real, and so get a note instead of flags."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from outlierlab.detection.checks.column import MIN_GAP_STEPS, MIN_VALUE_COUNT
from outlierlab.detection.checks.table import NumericColumn, sample_rows
from outlierlab.detection.wording import counted, rounded, shown

MIN_FACTOR = 2  # between one group's median and the others', as between pounds and kilograms
MAX_AGREEMENT = 1.25  # the ratio within which the other groups' medians must agree
MIN_GROUP_COUNT, MAX_GROUP_COUNT = 3, 100  # of two groups, either could be the odd one


class ScaledGroup(NamedTuple):
    column: str
    grouping: str  # the nominal column
    category: str


def describe_zeros(column: pd.Series) -> list[str]:
    """A note if repeated zeros lie apart from a column's other values, which are positive."""
    if column.dtype == "category" or (zero_count := int((column == 0).sum())) < 2:
        return []
    values = column.to_numpy()
    is_other = np.nan_to_num(values) != 0
    if is_other.sum() < max(MIN_VALUE_COUNT, zero_count / 2):  # mostly zeros, like a rare refund
        return []
    others = NumericColumn("", values, is_other)
    if not len(others.spacings) or others.low <= MIN_GAP_STEPS * others.get_spacing(0.5):
        return []
    return [
        f"Column {column.name!r} has 0 in {counted(zero_count, 'row')}, while its other values "
        f"mostly lie between {shown(others.low)} and {shown(others.high)}. If 0 stands for a "
        "missing value, run again with --missing 0."
    ]


def find_scaled_groups(features: pd.DataFrame) -> dict[ScaledGroup, str]:
    """Categories whose values are a multiple of the others', as if in another unit.

    Each is mapped to a description that follows the name of the numeric column.
    """
    sample = features.iloc[sample_rows(np.ones(len(features), bool))]
    numbers, found = sample.select_dtypes("number"), {}
    if numbers.empty:
        return {}
    for grouping, categories in sample.select_dtypes("category").items():
        groups = numbers.groupby(categories, observed=True)
        if not MIN_GROUP_COUNT <= groups.ngroups <= MAX_GROUP_COUNT:
            continue
        for name, medians in groups.median().where(groups.count() >= MIN_VALUE_COUNT).items():
            medians = medians.dropna()
            if len(medians) < MIN_GROUP_COUNT or medians.min() <= 0:
                continue
            category = np.log(medians / medians.median()).abs().idxmax()
            own, others = medians[category], medians.drop(category)
            factor = max(own / others.median(), others.median() / own)
            values = numbers[name].where(categories != category)
            is_apart = not values.quantile(0.02) <= own <= values.quantile(0.98)
            if is_apart and factor >= MIN_FACTOR and others.max() <= MAX_AGREEMENT * others.min():
                found[ScaledGroup(str(name), str(grouping), category)] = (
                    f"differs by a factor of {shown(float(f'{factor:.2g}'))} where {grouping} = "
                    f"{category}: its median is {shown(rounded(own, others.median()))} there and "
                    f"{shown(rounded(others.median(), own))} elsewhere. Check the units."
                )
    return found
