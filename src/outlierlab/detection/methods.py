"""The detector that a user names, with the settings that they give."""

from pkgutil import resolve_name

from outlierlab.core.errors import InputError
from outlierlab.detectors import DETECTORS, Consensus, Detector, make_detector
from outlierlab.detectors.adapter import Adapter
from outlierlab.display.names import display

YARDSTICKS = {
    "isolation_forest": "sklearn.ensemble:IsolationForest",
    "one_class_svm": "sklearn.svm:OneClassSVM",
}
USUAL_SHARE = 0.05  # what "auto" means to a method that has no cut-off of its own


def method_named(name: str) -> str:
    """The key in DETECTORS or YARDSTICKS, whatever the letter case and punctuation."""
    plain = "".join(filter(str.isalnum, str(name).lower()))
    keys = list(DETECTORS | YARDSTICKS)
    known = {key.replace("_", ""): key for key in keys}
    for key, kind in DETECTORS.items():
        for alias in vars(kind).get("aliases", ()):
            known.setdefault(alias, key)
    if plain not in known:
        raise InputError(f"there is no method {name!r}. Choose from {', '.join(keys)}.")
    return known[plain]


def get_method_label(method: str) -> str:
    """The detector's own `display_name`, or else the usual label for its key."""
    attributes = vars(DETECTORS[method]) if method in DETECTORS else {}
    return attributes.get("display_name", display(method))


def configured(method: str, contamination: float | str, n_neighbors: int | None) -> Detector:
    """A new detector, for a key from `method_named`."""
    if method in DETECTORS:
        detector = make_detector(method)
    else:
        detector = Adapter(resolve_name(YARDSTICKS[method])())
    if contamination == "auto" and not isinstance(detector, Consensus):
        contamination = USUAL_SHARE
    detector.set_params(contamination=contamination)
    if n_neighbors is not None:
        options = detector.get_params()
        keys = [key for key in ("n_neighbors", "estimator__n_neighbors") if key in options]
        if not keys:
            raise InputError(f"`n_neighbors` does not apply to the method {method}.")
        detector.set_params(**{keys[0]: n_neighbors})
    return detector
