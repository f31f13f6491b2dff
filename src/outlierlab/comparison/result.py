"""The outcome of a comparison: its tables, its figure, and its answer in words."""

from collections.abc import Iterator, Sequence

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.detection.wording import counted
from outlierlab.display.style import NARROW, canvas, use_style
from outlierlab.evaluation.rank_plot import draw_critical_difference
from outlierlab.evaluation.rank_tests import (
    ALPHA,
    compare_pairs,
    count_required_datasets,
    rank_detectors,
)


class ComparisonResult:
    """What `compare_detectors` returns. Ranks and tests use ROC AUC.

    Attributes
    ----------
    scores : DataFrame
        One row for each `dataset` and `detector`, with the means of `roc_auc`, `average_precision`
        and `seconds` over the replicates. If the detector failed, `error` says why.
    ranks : DataFrame
        One row for each detector, the best first. A detector ranks last where it failed.
    pairwise_tests : DataFrame
        One row for each pair, over the data sets on which both detectors have a score.
    answer : str
        How each of the user's detectors compares with the reference detectors.
    """

    def __init__(self, scores: pd.DataFrame, user_names: Sequence[str]) -> None:
        self.scores, self._user_names = scores, list(user_names)
        auc = scores.pivot(index="dataset", columns="detector", values="roc_auc")
        auc = auc[scores.detector.unique()]  # the user's detectors come first in each pair
        ranks = rank_detectors(auc).rename(columns={"estimate": "roc_auc"})
        precision = scores.groupby("detector").average_precision.mean()
        ranks["average_precision"] = ranks.detector.map(precision)
        self.ranks = ranks.sort_values("mean_rank", kind="stable", ignore_index=True)
        self.pairwise_tests = compare_pairs(auc)
        self.answer = "\n".join([*self._describe_ranking(), *self._describe_failures()])

    def __repr__(self) -> str:
        return self.answer

    def plot_ranks(self) -> Figure:
        """Return the critical-difference diagram, with the user's detectors in red."""
        with mpl.rc_context():
            use_style()
            height = 1.1 + 0.22 * len(self.ranks)
            figure, subplots = canvas(NARROW + 0.6, height, 1, 2, width_ratios=[5, 2])
            rank_axes, group_axes = subplots
            tables = self.ranks, self.pairwise_tests
            draw_critical_difference(rank_axes, group_axes, *tables, self._user_names)
            dataset_count = counted(self.scores.dataset.nunique(), "data set")
            rank_axes.set_title(f"ROC AUC on {dataset_count}")
        return figure

    def _describe_ranking(self) -> Iterator[str]:
        best = self.ranks[~self.ranks.detector.isin(self._user_names)].iloc[0]
        yield (
            f"The best reference detector by mean rank is {best.detector}, with a mean ROC AUC of "
            f"{best.roc_auc:.3f} on {counted(best.dataset_count, 'data set')}."
        )
        for position, row in enumerate(self.ranks.itertuples(), start=1):
            if row.detector in self._user_names and row.dataset_count:
                yield (
                    f"{row.detector} ranks {position} of {len(self.ranks)}, with a mean ROC AUC of "
                    f"{row.roc_auc:.3f}. {self._describe_tests(row.detector, best.detector)}"
                )

    def _describe_tests(self, name: str, best_reference: str) -> str:
        tests = self.pairwise_tests
        pairs = tests[(tests.detector == name) & ~tests.against.isin(self._user_names)]
        pairs = pairs.set_index("against")
        required_count = count_required_datasets(len(tests))
        if pairs.dataset_count.max() < required_count:
            return (
                "There are too few data sets to test whether it is better: a significant "
                f"difference needs at least {required_count}."
            )
        outcomes = pairs.rank_biserial.gt(0).map({True: "better", False: "worse"})
        outcomes = outcomes[pairs.p_holm < ALPHA]
        sentences = [
            f"It is significantly {outcome} than {_join_names(names)}."
            for outcome, names in outcomes.groupby(outcomes).groups.items()
        ]
        if best_reference not in outcomes:
            sentences.insert(0, f"It does not differ significantly from {best_reference}.")
        return " ".join(sentences)

    def _describe_failures(self) -> Iterator[str]:
        for name, rows in self.scores.dropna(subset="error").groupby("detector", sort=False):
            first = rows.iloc[0]
            yield (
                f"{name} failed on {counted(len(rows), 'data set')}, where it ranks last. "
                f"On {first.dataset}, the error was: {first.error}"
            )


def _join_names(names: Sequence[str]) -> str:
    *first_names, last_name = names
    return f"{', '.join(first_names)} and {last_name}" if first_names else last_name
