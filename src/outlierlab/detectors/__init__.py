"""Outlier detectors that need no labels, as scikit-learn estimators."""

from pkgutil import resolve_name  # noqa: F401 (for new lines of DETECTORS; see docs/extending.md)

from sklearn.base import BaseEstimator

from outlierlab.detectors.adapter import Adapter
from outlierlab.detectors.angle import AngleBased
from outlierlab.detectors.antihub import AntiHub, AntiHub2, EntropyAntiHub
from outlierlab.detectors.base import Detector
from outlierlab.detectors.cluster import ClusterDistance
from outlierlab.detectors.consensus import Consensus
from outlierlab.detectors.density import RelativeDensity
from outlierlab.detectors.distance import DistanceThreshold, KNNDistance
from outlierlab.detectors.fuzzy_art import FuzzyART
from outlierlab.detectors.iqr import IQR
from outlierlab.detectors.neighbor import fit_together
from outlierlab.detectors.sparsity import SparsityCoefficient

__all__ = [
    "DETECTORS",
    "IQR",
    "AngleBased",
    "AntiHub",
    "AntiHub2",
    "ClusterDistance",
    "Consensus",
    "Detector",
    "DistanceThreshold",
    "EntropyAntiHub",
    "FuzzyART",
    "KNNDistance",
    "RelativeDensity",
    "SparsityCoefficient",
    "fit_together",
    "make_detector",
]

DETECTORS: dict[str, type[BaseEstimator]] = {
    "iqr": IQR,
    "knn_distance": KNNDistance,
    "distance_threshold": DistanceThreshold,
    "antihub": AntiHub,
    "antihub2": AntiHub2,
    "entropy_antihub": EntropyAntiHub,
    "relative_density": RelativeDensity,
    "cluster_distance": ClusterDistance,
    "angle_based": AngleBased,
    "sparsity_coefficient": SparsityCoefficient,
    "fuzzy_art": FuzzyART,
    "consensus": Consensus,
}


def make_detector(name: str) -> Detector:
    """A new detector with default settings.

    Parameters
    ----------
    name : str
        A key of `DETECTORS`.

    Returns
    -------
    Detector
        Not yet fitted. A plain scikit-learn detector comes inside an `Adapter`.
    """
    model = DETECTORS[name]()
    return model if isinstance(model, Detector) else Adapter(model)
