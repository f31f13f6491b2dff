"""Repeated cross-validation. Every experiment on labelled data runs on these folds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from outlierlab.classifiers import CLASSIFIERS, Classifier, DecisionTableClassifier
from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.evaluation.protocol import GINI_READINGS, Protocol
from outlierlab.selection import ALL_SELECTORS, SELECTORS
from outlierlab.selection.contingency import FROM_CONTINGENCY, Contingency, build_contingency_tables

Features: TypeAlias = Floats | pd.DataFrame
"""An array, or a DataFrame if some columns are nominal."""
Predictions = Iterator[tuple[dict[str, Any], Mask]]
"""For each method: the columns that name it, and which test rows it takes for outliers."""


def features_and_labels(data: pd.DataFrame, missing: str) -> tuple[pd.DataFrame, Mask]:
    """Split off the last column, which says whether a row is an outlier."""
    if missing == "drop":
        data = data.dropna()
    elif missing == "zero":
        data = data.fillna(0)
    return data.iloc[:, :-1], data.iloc[:, -1].to_numpy(bool)


def assign_folds(y: Mask, protocol: Protocol, seed: int) -> Indices:
    """Each row's test fold, one line per repeat."""
    rng, result = np.random.default_rng(seed), np.empty((protocol.repeats, len(y)), int)
    for line in result:
        order = rng.permutation(len(y))
        if protocol.stratified:
            order = order[y[order].argsort(kind="stable")]
        line[order] = np.arange(len(y)) % protocol.folds
    return result


def classifier(name: str, variant: str) -> Classifier:
    """A classifier with default settings; for the decision table, of this Weka release."""
    model = CLASSIFIERS[name]()
    if isinstance(model, DecisionTableClassifier):
        model.variant = variant
    return model


def table_selectors(gini: str) -> dict[str, str]:
    """The selectors of Table 1, each with its entry in ALL_SELECTORS. One row takes any Gini."""
    names = {name: name for name in SELECTORS if name not in GINI_READINGS.values()}
    return names | {"gini_index": GINI_READINGS[gini]}


@dataclass
class Fold:
    """One split. It remembers its rankings and predictions, so that nothing is fitted twice."""

    repeat: int
    number: int
    is_test: Mask
    X_train: Features
    y_train: Mask
    X_test: Features
    y_test: Mask
    _scores: dict[str, Floats] = field(default_factory=dict)
    _predictions: dict[tuple[object, ...], Mask] = field(default_factory=dict)

    @cached_property
    def _contingency(self) -> list[Contingency]:
        return list(build_contingency_tables(self.X_train, self.y_train))

    def scores(self, selector: str) -> Floats:
        if selector not in self._scores:
            if selector in FROM_CONTINGENCY:
                self._scores[selector] = FROM_CONTINGENCY[selector](self._contingency)
            else:
                self._scores[selector] = ALL_SELECTORS[selector](self.X_train, self.y_train)
        return self._scores[selector]

    def predict(self, name: str, variant: str, columns: Indices | None = None) -> Mask:
        kept = np.arange(self.X_train.shape[1]) if columns is None else columns
        key = name, variant if name == "decision_table" else None, kept.tobytes()
        if key not in self._predictions:
            model = classifier(name, variant).fit(self.X_train.take(kept, axis=1), self.y_train)
            self._predictions[key] = model.predict(self.X_test.take(kept, axis=1))
        return self._predictions[key]


def split(X: Features, y: Mask, assignment: Indices) -> Iterator[Fold]:
    """The folds of an assignment, with rows in their own order."""
    if isinstance(X, pd.DataFrame) and not any(dtype == "category" for dtype in X.dtypes):
        X = X.to_numpy(float)
    for repeat, line in enumerate(assignment):
        for number in range(line.max() + 1):
            test = line == number
            yield Fold(repeat, number, test, X[~test], y[~test], X[test], y[test])


def folds_of(data: pd.DataFrame, protocol: Protocol, seed: int) -> Iterator[Fold]:
    X, y = features_and_labels(data, protocol.missing)
    return split(X, y, assign_folds(y, protocol, seed))


def tally(folds: Iterable[Fold], predictions: Callable[[Fold], Predictions]) -> pd.DataFrame:
    """Confusion counts by method and fold."""
    rows = []
    for fold in folds:
        for method, predicted in predictions(fold):
            tn, fp, fn, tp = np.bincount(2 * fold.y_test + predicted, minlength=4).tolist()
            place = {"repeat": fold.repeat, "fold": fold.number}
            rows.append(method | place | {"tp": tp, "fn": fn, "fp": fp, "tn": tn})
    return pd.DataFrame(rows)


def tally_seeds(
    data: pd.DataFrame,
    protocol: Protocol,
    first_seed: int,
    seed_count: int,
    predictions: Callable[[Fold], Predictions],
) -> pd.DataFrame:
    """`tally` on the folds of consecutive seeds, with a column `seed`."""
    seeds = range(first_seed, first_seed + seed_count)
    parts = [tally(folds_of(data, protocol, seed), predictions).assign(seed=seed) for seed in seeds]
    return pd.concat(parts, ignore_index=True)
