"""C4.5 on a label that alternates along a column, which makes a tree as deep as it is large."""

import _thread
import signal
import threading
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose

from outlierlab.classifiers import C45Classifier


def stripes(n):
    return np.arange(n, dtype=float)[:, None], np.arange(n) // 30 % 2


def test_pruning_a_deep_tree_costs_about_as_much_as_growing_it():
    def seconds(model):
        start = time.process_time()
        model.fit(*stripes(15_000))
        return time.process_time() - start

    C45Classifier().fit(*stripes(100))  # compiles
    # Walking the subtree again from each level would take 40 times as long.
    assert seconds(C45Classifier()) < 8 * seconds(C45Classifier(prune=False))


@pytest.mark.parametrize("gaps", [0, 0.02])
def test_a_deep_noisy_tree_is_pruned_as_weka_prunes_it(gaps, weka):
    rng, (X, y) = np.random.default_rng(0), stripes(1500)
    X = np.column_stack([X, rng.normal(size=(len(y), 2))])
    X[rng.random(X.shape) < gaps] = np.nan
    y, test = y ^ (rng.random(len(y)) < 0.03), rng.random(len(y)) < 0.1
    weka.load(X, y, test - 1)
    expected = weka.ask("proba", "trees.J48").reshape(-1, 3)[:, 1:]
    model = C45Classifier().fit(X[~test], y[~test])
    assert len(model.rules().splitlines()) > 40
    assert_allclose(model.predict_proba(X[test]), expected, atol=1e-9)


def test_an_interrupt_stops_a_long_fit():
    C45Classifier().fit(*stripes(100))  # compiles
    X, y = stripes(200_000)
    model, timer = C45Classifier(prune=False), threading.Timer(0.3, _thread.interrupt_main)
    start = time.process_time()
    # A background job starts with SIGINT ignored.
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            model.fit(np.tile(X, 3), y)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous_handler)
    assert time.process_time() - start < 3
    assert not hasattr(model, "classes_")
