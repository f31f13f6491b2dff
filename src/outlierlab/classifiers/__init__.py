"""The first paper's classifiers, as scikit-learn estimators that predict what Weka predicts."""

from outlierlab.classifiers.base import Classifier
from outlierlab.classifiers.c45 import C45Classifier
from outlierlab.classifiers.decision_table import DecisionTableClassifier
from outlierlab.classifiers.nearest_neighbor import NearestNeighborClassifier

__all__ = ["CLASSIFIERS", "C45Classifier", "DecisionTableClassifier", "NearestNeighborClassifier"]

CLASSIFIERS: dict[str, type[Classifier]] = {
    "c45": C45Classifier,
    "decision_table": DecisionTableClassifier,
    "knn": NearestNeighborClassifier,
}
