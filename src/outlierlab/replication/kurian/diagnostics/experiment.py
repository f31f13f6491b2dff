"""Measures how far the reported Table 1 is from ours, under several explanations.

An error is a mean absolute difference in percentage points, between reported cells and our means
over the seeds. The explanation "shifted labels" was suggested by the reported values themselves, so
it remains a hypothesis even if it fits.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats
from outlierlab.evaluation.folds import Fold, Predictions, folds_of, tally, tally_seeds
from outlierlab.evaluation.metrics import METRICS, scores_by
from outlierlab.evaluation.protocol import Protocol, Side
from outlierlab.evaluation.statistics import mean_of
from outlierlab.evaluation.summaries import KEYS, table1

# Both lists are in the order of the reported table.
CLASSIFIERS = ["c45", "decision_table", "knn"]
SELECTORS = ["none", "chi_square", "information_gain", "gini_index"]
SHIFTED_MAPPING = (0, 1, 2)  # the classifier whose plain row stands in each selector's rows
REPORTED_FOLD_COUNT = 100
FOLD_SIZES = (68, 70)  # a tenth of the 683 complete rows, and of all 699, in whole rows
Record = dict[str, Any]


def diagnose_reported_table(
    data: pd.DataFrame,
    reported: pd.DataFrame,
    sweep_counts: pd.DataFrame,
    protocol: Protocol,
    seed: int,
    seed_count: int,
) -> pd.DataFrame:
    """Return one row for each `check`, `setting` and `subject`. docs/results.md lists them."""
    target = _stack_tables(reported)[0]
    variants = dict(list(sweep_counts.groupby(["n_features", "gini"])))
    counts = variants[protocol.n_features, protocol.gini]
    ours = _tabulate_seeds(counts, protocol, "normal")
    malignant = _tabulate_seeds(counts, protocol, "outlier")

    def predict_without_selection(fold: Fold) -> Predictions:
        for name in CLASSIFIERS:
            predictions = fold.predict(name, protocol.decision_table)
            yield {"classifier": name, "selector": "none"}, predictions

    records = [
        *_describe_classifiers("default", ours, target),
        *_describe_classifiers("malignant_positive", malignant, target),
    ]
    for missing in ("keep", "zero"):
        variant = protocol.but(missing=missing)
        plain_counts = tally_seeds(data, variant, seed, seed_count, predict_without_selection)
        tables = _tabulate_seeds(plain_counts, protocol, "normal")
        records += _describe_classifiers(f"missing_{missing}", tables, target)

    for name, predicted in predict_selection_rows(ours).items():
        records.append(
            _label("explanation", "default", name) | compute_error(predicted, target[:, 1:])
        )
    for (feature_count, gini), variant_counts in variants.items():
        predicted = _tabulate_seeds(variant_counts, protocol, "normal")[:, :, 1:]
        is_sweep = gini == protocol.gini
        key = ("feature_count", str(feature_count)) if is_sweep else ("gini_reading", gini)
        records.append(
            _label(key[0], key[1], "as_labelled") | compute_error(predicted, target[:, 1:])
        )
    seed_noise = np.abs(ours - ours.mean(axis=0)).mean(axis=(1, 2, 3))
    records += [
        _label("seed_noise", "default", "all") | mean_of(seed_noise).interval(),
        _label("mapping_rank", "default", "shifted_labels", rank_shifted_mapping(ours, target)),
        _label(
            "mapping_rank", "reported", "shifted_labels", rank_shifted_mapping(target[None], target)
        ),
        *_test_random_holdouts(counts, target),
        _label("best_subset", "default", "knn", _find_best_subset(data, protocol, seed, target)),
        *describe_reported_values(reported),
    ]
    return pd.DataFrame(records)


def compute_error(predicted: Floats, target: Floats) -> dict[str, float]:
    """The error of the mean over the seeds, which are the first axis, with its 95% interval.

    Given each cell's sign, that error is a mean over the seeds, so it has a t interval.
    """
    differences = (predicted - target).reshape(len(predicted), -1)
    return mean_of((differences * np.sign(differences.mean(axis=0))).mean(axis=1)).interval(0)


def predict_selection_rows(tables: Floats) -> dict[str, Floats]:
    """The rows with selection under each explanation, with the axes of `_stack_tables`."""
    plain, selected = tables[:, :, 0], tables[:, :, 1:]
    return {
        "as_labelled": selected,
        "transposed": selected.swapaxes(1, 2),
        "no_selection": np.broadcast_to(plain[:, :, None], selected.shape),
        "shifted_labels": np.broadcast_to(plain[:, None, SHIFTED_MAPPING], selected.shape),
    }


def rank_shifted_mapping(tables: Floats, target: Floats) -> int:
    """Its rank among all 27 ways to give each selector's rows one classifier's plain row."""
    plain = tables[:, :, 0].mean(axis=0)
    errors = {
        mapping: np.abs(plain[list(mapping)] - target[:, 1:]).mean().round(9)
        for mapping in itertools.product(range(len(CLASSIFIERS)), repeat=len(SELECTORS) - 1)
    }
    return sum(error <= errors[SHIFTED_MAPPING] for error in errors.values())


def describe_reported_values(reported: pd.DataFrame) -> Iterator[Record]:
    """What the reported numbers imply by themselves, with no run of ours."""
    # Accuracy is p * sensitivity + (1 - p) * specificity, where p is the fraction of positives.
    predictor = reported.sensitivity - reported.specificity
    fraction = predictor @ (reported.accuracy - reported.specificity) / (predictor @ predictor)
    yield _label("implied_positives", "reported", "all", 100 * fraction)
    accuracies = reported.accuracy.unique()
    yield _label("distinct_accuracies", "reported", "all", len(accuracies))
    for fold_size in FOLD_SIZES:
        test_count = fold_size * REPORTED_FOLD_COUNT
        possible = (100 * np.arange(test_count + 1) / test_count).round(2)
        yield _label(
            "possible_accuracies", str(fold_size), "all", np.isin(accuracies, possible).sum()
        )


def _label(check: str, setting: str, subject: str, estimate: float = np.nan) -> Record:
    return {"check": check, "setting": setting, "subject": subject, "estimate": estimate}


def _tabulate_seeds(counts: pd.DataFrame, protocol: Protocol, positive: Side) -> Floats:
    return _stack_tables(table1(counts, positive, protocol.averaging, keys=["seed", *KEYS]))


def _stack_tables(tables: pd.DataFrame) -> Floats:
    """The cells with the axes (seed, classifier, selector, metric). Absent rows are NaN."""
    tables = tables if "seed" in tables else tables.assign(seed=0)
    index = pd.MultiIndex.from_product([tables.seed.unique(), CLASSIFIERS, SELECTORS])
    cells = tables.set_index(["seed", *KEYS])[METRICS].reindex(index)
    return cells.to_numpy().reshape(*index.levshape, len(METRICS))


def _describe_classifiers(setting: str, tables: Floats, target: Floats) -> Iterator[Record]:
    for index, name in enumerate(CLASSIFIERS):
        rows = tables[:, index, 0]
        yield _label("error", setting, name) | compute_error(rows, target[index, 0])
        accuracy = mean_of(rows[:, METRICS.index("accuracy")]).interval()
        yield _label("accuracy", setting, name) | accuracy


def _test_random_holdouts(counts: pd.DataFrame, target: Floats) -> Iterator[Record]:
    """Chi-square of the nine selection rows, if each were a mean of independent hold-outs.

    One fold is a random hold-out, so our folds give the mean and covariance of a hold-out's
    sensitivity and specificity. Nine rows of two metrics make 18 degrees of freedom.
    """
    metrics = ["sensitivity", "specificity"]
    scores = scores_by(counts, KEYS, "normal", "per_fold")
    for explanation in ("as_labelled", "shifted_labels"):
        statistic = 0.0
        for row, column in itertools.product(range(len(CLASSIFIERS)), range(len(SELECTORS) - 1)):
            key = CLASSIFIERS[row], SELECTORS[column + 1]
            if explanation == "shifted_labels":
                key = CLASSIFIERS[SHIFTED_MAPPING[column]], "none"
            values = np.array([scores[key].values[metric].ravel() for metric in metrics])
            reported = target[row, column + 1, [METRICS.index(metric) for metric in metrics]]
            residual = reported - values.mean(axis=1)
            statistic += residual @ np.linalg.pinv(np.cov(values) / REPORTED_FOLD_COUNT) @ residual
        yield _label("holdout_chi_square", "default", explanation, statistic)


def _find_best_subset(data: pd.DataFrame, protocol: Protocol, seed: int, target: Floats) -> float:
    """The least error of k-NN on any subset of the features, against its chi-square row."""
    subsets = list(itertools.combinations(range(data.shape[1] - 1), protocol.n_features))

    def predict_fold(fold: Fold) -> Predictions:
        for subset in subsets:
            yield {"subset": subset}, fold.predict("knn", protocol.decision_table, np.array(subset))

    counts = tally(folds_of(data, protocol, seed), predict_fold)
    rows = table1(counts, "normal", protocol.averaging, keys=["subset"])[METRICS]
    reported = target[CLASSIFIERS.index("knn"), SELECTORS.index("chi_square")]
    return (rows - reported).abs().mean(axis=1).min()
