"""Other programs' detectors, each with its own default cut-off, and a cache of their answers."""

import hashlib
import warnings
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pyod.models import copod, ecod, hbos, knn, loda, lof, ocsvm, pca
from scipy.stats import chi2
from sklearn.covariance import MinCovDet
from sklearn.ensemble import IsolationForest
from sklearn.preprocessing import scale

from outlierlab.core.arrays import Floats, Mask

MOST_COMPONENTS, ROWS_PER_COMPONENT = 30, 5  # beyond these, MinCovDet is slow or unstable
SUPPORTS = [0.75, 0.9, 1.0]  # shares of the rows for MinCovDet; the next if those are all alike
NO_VARIANCE = 1e-8  # of a component, over that of the first
FOREST, MAHALANOBIS = "Isolation Forest", "Robust Mahalanobis"
BONFERRONI = "Robust Mahalanobis, 5% / n"


class Answer(NamedTuple):
    scores: Floats
    flags: Mask


def prepared(table: pd.DataFrame) -> Floats:
    """Medians in the gaps, unit variances, one-hot categories, and no constant column.

    The indicators stay 0 or 1. Standardised, a rare category would outweigh every number.
    """
    coded = pd.get_dummies(table)
    X = coded.to_numpy(float, na_value=np.nan)
    X = np.where(np.isnan(X), np.nanmedian(X, axis=0), X)
    varies = np.ptp(X, axis=0) > 0
    X, numeric = X[:, varies], coded.columns.isin(table.columns)[varies]
    return np.where(numeric, scale(X), X)


def _components(Z: Floats) -> Floats:
    """The rows on those principal components that vary."""
    left, lengths, _ = np.linalg.svd(Z, full_matrices=False)
    return (left * lengths)[:, lengths**2 > NO_VARIANCE * lengths[0] ** 2]


def _forest(Z: Floats) -> Answer:
    model = IsolationForest(random_state=0).fit(Z)
    scores = -model.decision_function(Z)
    return Answer(scores, scores > 0)


def _mahalanobis(Z: Floats, level: float = 0.025) -> Answer:
    """The distance is affine invariant, so the components matter only where some are dropped."""
    Z = scale(_components(Z)[:, : min(MOST_COMPONENTS, len(Z) // ROWS_PER_COMPONENT)])
    for support in SUPPORTS:
        try:
            squares = MinCovDet(support_fraction=support, random_state=0).fit(Z).mahalanobis(Z)
        except ValueError:
            continue
        return Answer(squares, squares > chi2.isf(level, Z.shape[1]))
    raise ValueError("MinCovDet failed at every support.")


def _pyod(model: Any, Z: Floats) -> Answer:
    model.fit(Z)
    return Answer(model.decision_scores_, model.labels_ == 1)


def _tenth(Z: Floats) -> int:
    return max(len(Z) // 10, 1)


PEERS: dict[str, Callable[[Floats], Answer]] = {
    FOREST: _forest,
    MAHALANOBIS: _mahalanobis,
    "KNN, k = 5": lambda Z: _pyod(knn.KNN(n_neighbors=5), Z),
    "KNN, k = n / 10": lambda Z: _pyod(knn.KNN(n_neighbors=_tenth(Z)), Z),
    "LOF, k = 20": lambda Z: _pyod(lof.LOF(n_neighbors=20), Z),
    "LOF, k = n / 10": lambda Z: _pyod(lof.LOF(n_neighbors=_tenth(Z)), Z),
    "ECOD": partial(_pyod, ecod.ECOD()),
    "COPOD": partial(_pyod, copod.COPOD()),
    "HBOS": partial(_pyod, hbos.HBOS()),
    # A component without variance would make every score infinite.
    "PCA": lambda Z: _pyod(pca.PCA(_components(Z).shape[1], random_state=0), Z),
    "LODA": lambda Z: _pyod(loda.LODA(random_state=0), Z),
    "OCSVM": partial(_pyod, ocsvm.OCSVM()),
}
# The last ranks as MAHALANOBIS does, but its cut-off aims at no flag in 95% of Gaussian tables.
CUT_OFFS = PEERS | {BONFERRONI: lambda Z: _mahalanobis(Z, 0.05 / len(Z))}


def answers(table: pd.DataFrame, names: Collection[str], cache: Path | None) -> dict[str, Answer]:
    """The cache knows a table by its values and a peer by its name, so empty it if one changes."""
    with warnings.catch_warnings(action="ignore"):
        Z = prepared(table)
        key = hashlib.sha256(repr(Z.shape).encode() + Z.tobytes()).hexdigest()[:20]
        file = cache / f"{key}.npz" if cache else None
        known = dict(np.load(file)) if file and file.exists() else {}
        new = {name: np.array(CUT_OFFS[name](Z)) for name in names if name not in known}
    known |= new
    if file and new:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(file, **known)
    return {name: Answer(known[name][0], known[name][1] == 1) for name in names}
