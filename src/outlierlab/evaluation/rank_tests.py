"""Compares detectors over many data sets, with the data set as the unit (Demsar 2006).

Each function takes `scores` with a row for each data set and a column for each detector. Higher is
better, and NaN marks a detector that failed.
"""

import itertools
import math
from collections.abc import Iterator, Sequence

import pandas as pd
from scipy import stats

from outlierlab.evaluation.statistics import holm, mean_of

ALPHA = 0.05  # the level of the diagram, and of the answer of `compare_detectors`
TIE_DECIMALS = 10  # scores that agree to this many decimals are tied


def rank_detectors(scores: pd.DataFrame) -> pd.DataFrame:
    """Each detector's mean rank and mean score, and Friedman's test that all ranks are equal.

    Rank 1 is the best. A detector that failed on a data set ranks last on it.
    """
    ranks = scores.round(TIE_DECIMALS).rank(axis=1, ascending=False, na_option="bottom")
    is_testable = len(ranks) > 1 and ranks.shape[1] > 2 and ranks.nunique(axis=1).max() > 1
    friedman_p = stats.friedmanchisquare(*ranks.T.to_numpy()).pvalue if is_testable else math.nan
    return pd.DataFrame(
        {"detector": name, "dataset_count": scores[name].count(), "mean_rank": ranks[name].mean()}
        | mean_of(scores[name]).interval(0, 1)
        | {"friedman_p": friedman_p}
        for name in scores
    )


def compare_pairs(scores: pd.DataFrame) -> pd.DataFrame:
    """Each pair's mean difference with its 95% t interval, and Wilcoxon's signed-rank test.

    A pair uses the data sets on which both have a score. `p_holm` is adjusted over all pairs.
    `rank_biserial` is the test's effect size, from -1 to 1. Its sign can differ from the mean's.
    """
    records = []
    for name, other in itertools.combinations(scores, 2):
        differences = (scores[name] - scores[other]).dropna().round(TIE_DECIMALS)
        nonzero = differences[differences != 0]
        signed_ranks = nonzero.abs().rank() * nonzero.gt(0).map({True: 1, False: -1})
        records.append(
            {"detector": name, "against": other, "dataset_count": len(differences)}
            | mean_of(differences).interval(-1, 1)
            | {"wins": (differences > 0).sum(), "losses": (differences < 0).sum()}
            | {"rank_biserial": signed_ranks.sum() / max(signed_ranks.abs().sum(), 1)}
            | {"p_value": stats.wilcoxon(nonzero).pvalue if len(nonzero) else 1.0}
        )
    pairs = pd.DataFrame(records)
    return pairs.assign(p_holm=holm(pairs.p_value))


def count_required_datasets(pair_count: int) -> int:
    """The fewest data sets with which a pair can be significant after Holm's adjustment.

    With n data sets, Wilcoxon's smallest two-sided p-value is 2 / 2^n.
    """
    return math.floor(math.log2(2 * pair_count / ALPHA)) + 1


def find_indistinguishable_groups(detectors: Sequence[str], pairs: pd.DataFrame) -> list[list[str]]:
    """The maximal groups in which no pair differs significantly, in the order of `detectors`.

    Pairwise tests need not follow the order of mean ranks, so a group may skip a detector.
    """
    similar: dict[str, set[str]] = {name: set() for name in detectors}
    for pair in pairs[pairs.p_holm >= ALPHA].itertuples():
        similar[pair.detector].add(pair.against)
        similar[pair.against].add(pair.detector)

    def extend_group(group: list[str], candidates: set[str]) -> Iterator[list[str]]:
        if not candidates:
            yield group
        start = detectors.index(group[-1]) + 1 if group else 0
        for name in detectors[start:]:
            if name in candidates:
                yield from extend_group([*group, name], candidates & similar[name])

    return [group for group in extend_group([], set(detectors)) if len(group) > 1]
