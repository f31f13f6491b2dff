"""Cross-validate the methods that the paper proposes as future work."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from outlierlab.classifiers import CLASSIFIERS, NearestNeighborClassifier
from outlierlab.evaluation.folds import (
    Fold,
    Predictions,
    assign_folds,
    classifier,
    folds_of,
    split,
    tally,
)
from outlierlab.evaluation.protocol import Protocol
from outlierlab.replication.kurian.paired_gains import summarize_gains

KNN_PARAMETERS = ["n_neighbors", "metric", "weights"]
KNN_VARIANTS = list(itertools.product(["euclidean", "manhattan"], ["uniform", "distance"]))
"""The values of `metric` and `weights` that are tried with each number of neighbors."""


def run_future_work(
    data: pd.DataFrame,
    protocol: Protocol,
    seed: int,
    margin: float,
    neighbor_counts: Sequence[int],
    inner_fold_count: int,
    tree_count: int,
) -> dict[str, pd.DataFrame]:
    """Compare the classifiers, the same after PCA, a tuned k-NN and two baselines with k-NN.

    Returns
    -------
    dict
        `methods`: each method's metrics and its gain over k-NN.
        `tuning`: the number of folds that selected each combination of k-NN parameters.
    """
    inner_protocol = protocol.but(folds=inner_fold_count, repeats=1, stratified=True)
    selected_parameters = []

    def predict_fold(fold: Fold) -> Predictions:
        for name in CLASSIFIERS:
            yield {"method": name}, fold.predict(name, protocol.decision_table)
        yield from _predict_after_pca(fold, protocol)
        knn_parameters = _tune_knn(fold, neighbor_counts, inner_protocol, seed)
        selected_parameters.append(knn_parameters)
        models = {
            "tuned_knn": NearestNeighborClassifier(*knn_parameters),
            "logistic_regression": make_pipeline(
                SimpleImputer(), StandardScaler(), LogisticRegression()
            ),
            "random_forest": RandomForestClassifier(tree_count, random_state=seed),
        }
        for name, model in models.items():
            yield {"method": name}, model.fit(fold.X_train, fold.y_train).predict(fold.X_test)

    # Otherwise every tree of the forest validates the same parameters again.
    with config_context(skip_parameter_validation=True):
        counts = tally(folds_of(data, protocol, seed), predict_fold)
    parameters = pd.DataFrame(selected_parameters, columns=KNN_PARAMETERS)
    frequencies = parameters.groupby(KNN_PARAMETERS).size()
    return {
        "methods": summarize_gains(counts, ["method"], "knn", protocol.averaging, margin),
        "tuning": frequencies.sort_values(ascending=False, kind="stable").reset_index(name="folds"),
    }


def _predict_after_pca(fold: Fold, protocol: Protocol) -> Predictions:
    """Fit each classifier on the first `protocol.n_features` principal components."""
    pca = make_pipeline(SimpleImputer(), PCA(protocol.n_features, svd_solver="full"))
    pca.fit(fold.X_train)
    # Round, so that duplicate rows stay equal despite BLAS rounding errors.
    X_train = pca.transform(fold.X_train).round(8)
    X_test = pca.transform(fold.X_test).round(8)
    for name in CLASSIFIERS:
        model = classifier(name, protocol.decision_table).fit(X_train, fold.y_train)
        yield {"method": f"pca_{name}"}, model.predict(X_test)


def _tune_knn(
    fold: Fold, neighbor_counts: Sequence[int], inner_protocol: Protocol, seed: int
) -> tuple[Any, ...]:
    """Return the KNN_PARAMETERS with the fewest cross-validated errors on the training rows."""
    error_counts = {(k, *variant): 0 for k in neighbor_counts for variant in KNN_VARIANTS}
    assignment = assign_folds(fold.y_train, inner_protocol, seed)
    for inner_fold in split(fold.X_train, fold.y_train, assignment):
        for variant in KNN_VARIANTS:
            model = NearestNeighborClassifier(max(neighbor_counts), *variant)
            model.fit(inner_fold.X_train, inner_fold.y_train)
            predictions_by_k = model.staged_predict(inner_fold.X_test)
            for k in set(neighbor_counts):
                is_error = predictions_by_k[k - 1] != inner_fold.y_test
                error_counts[k, *variant] += int(np.count_nonzero(is_error))
    return min(error_counts, key=lambda parameters: error_counts[parameters])
