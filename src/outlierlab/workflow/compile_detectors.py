"""Runs the detectors once, so that parallel jobs find them in numba's cache."""

import numpy as np

from outlierlab.detectors import AntiHub, make_detector
from outlierlab.evaluation.detector_set import PAPER_DETECTORS


def compile_detectors() -> str:
    rng = np.random.default_rng(0)
    for n, d in [(3000, 2), (100, 30)]:  # for the tree and for the tiles
        for name in PAPER_DETECTORS:
            make_detector(name).fit(rng.normal(size=(n, d))).predict(rng.normal(size=(5, d)))
    AntiHub(250).fit(rng.normal(size=(300, 2)))  # the scan for a large k
    AntiHub(90).fit(rng.normal(size=(100, 2)))  # the exhaustive search
    return "The detectors are compiled.\n"
