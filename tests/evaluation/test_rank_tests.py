"""The tests across data sets, and the diagram's bars against their p-values."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from outlierlab.display.style import canvas
from outlierlab.evaluation.rank_plot import draw_critical_difference
from outlierlab.evaluation.rank_tests import compare_pairs, count_required_datasets, rank_detectors
from tests.display.readers import read_joined_pairs


def test_ranks_and_tests_match_scipy():
    values = np.random.default_rng(0).random((15, 3)) * 0.5 + [0.3, 0.1, 0]
    scores = pd.DataFrame(values, columns=list("abc"))
    ranks, pairs = rank_detectors(scores), compare_pairs(scores)
    assert list(ranks.mean_rank) == pytest.approx(stats.rankdata(-values, axis=1).mean(axis=0))
    assert ranks.friedman_p[0] == pytest.approx(stats.friedmanchisquare(*values.T).pvalue)
    for pair in pairs.itertuples():
        first, second = scores[pair.detector], scores[pair.against]
        assert pair.p_value == pytest.approx(stats.wilcoxon(first, second).pvalue)
        interval = stats.ttest_rel(first, second).confidence_interval()
        assert (pair.low, pair.high) == pytest.approx(interval)
    assert pairs.p_holm.min() == pytest.approx(3 * pairs.p_value.min())


def test_failure_ranks_last_and_ties_are_neither_wins_nor_losses():
    scores = pd.DataFrame({"a": [0.9, np.nan, 0.3], "b": [0.5, 0.1, 0.1 + 0.2]})
    assert list(rank_detectors(scores).mean_rank) == [1.5, 1.5]
    assert compare_pairs(scores)[["dataset_count", "wins", "losses"]].values.tolist() == [[2, 1, 0]]


@pytest.mark.parametrize("detector_count", [2, 5])
def test_required_count_is_the_fewest_that_can_be_significant(detector_count):
    required_count = count_required_datasets(detector_count * (detector_count - 1) // 2)
    for count in (required_count - 1, required_count):
        scores = pd.DataFrame(np.outer(np.arange(1, count + 1), np.arange(detector_count)) / 100)
        assert (compare_pairs(scores).p_holm < 0.05).any() == (count == required_count)


@pytest.mark.parametrize("seed", range(10))
def test_bars_join_exactly_the_pairs_that_do_not_differ(seed):
    """The p-values are random, so they seldom follow the order of the mean ranks."""
    rng, names = np.random.default_rng(seed), list("ABCDEFG")
    ranks = pd.DataFrame({"detector": names, "mean_rank": rng.uniform(1, 7, 7)})
    pairs = pd.DataFrame(itertools.combinations(names, 2), columns=["detector", "against"])
    pairs["p_holm"] = rng.uniform(0, 0.12, len(pairs))
    _, (rank_axes, group_axes) = canvas(5, 3, 1, 2)
    draw_critical_difference(rank_axes, group_axes, ranks, pairs)
    expected = pairs[pairs.p_holm >= 0.05][["detector", "against"]].values
    assert read_joined_pairs(group_axes) == set(map(frozenset, expected))
