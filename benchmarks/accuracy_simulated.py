"""Accuracy on simulated tables: false alarms, gross outliers, five designs and a long table."""

from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import outlierlab
from benchmarks import peers, simulated
from benchmarks.accuracy_real import OURS, short
from benchmarks.tasks import named
from outlierlab.core.seeds import generator
from outlierlab.detectors import Consensus
from outlierlab.replication.datasets import synthetic

# The number of clean tables of each kind, by shape. Large ones are few because they are slow.
CLEAN_TABLES = {
    (25, 5): 10,
    (100, 2): 10,
    (100, 30): 10,
    (1000, 5): 10,
    (1000, 50): 4,
    (200, 1000): 2,
    (10_000, 10): 2,
    (300_000, 3): 1,
}
PEER_CELLS, PEER_REPEATS = 5000, 4  # the peers see the first few clean tables of the small shapes
ALARM_PEERS = [peers.FOREST, peers.MAHALANOBIS, peers.BONFERRONI]
GROSS_ROWS, GROSS_COLUMNS, GROSS_COUNTS = 400, [2, 10, 50], [1, 4, 20, 40, 100]
DESIGN_ROWS, DESIGN_COLUMNS, DESIGN_REPEATS, SHARE = 1000, [10, 100, 1000], 2, 0.05
DESIGN_PEERS = [peers.FOREST, "KNN, k = 5", "KNN, k = n / 10", "LOF, k = 20", peers.MAHALANOBIS]
LONG, LARGE_SAMPLE = (200_000, 50), 5000


def false_alarms(cache: Path | None) -> pd.DataFrame:
    """How many clean tables have any flag."""
    alarms = defaultdict(lambda: defaultdict(list))
    for (kind, draw), (shape, repeats) in product(simulated.CLEAN.items(), CLEAN_TABLES.items()):
        for repeat in range(repeats):
            table = draw(shape, generator(0, kind, shape, repeat))
            alarm = outlierlab.detect(table)["is_outlier"].any()
            seen = {"{:,} x {:,}".format(*shape): alarm, "All": alarm}
            if repeat < PEER_REPEATS and shape[0] * shape[1] <= PEER_CELLS:
                answers = peers.answers(table, ALARM_PEERS, cache)
                seen |= {name: answer.flags.any() for name, answer in answers.items()}
            for heading, flagged in seen.items():
                alarms[heading][kind].append(flagged)
                alarms[heading]["all"].append(flagged)
    counts = pd.DataFrame(alarms).map(lambda each: f"{sum(each)}/{len(each)}")
    last = ["All", *ALARM_PEERS]
    columns = [*counts.columns.drop(last), *last]
    return counts.loc[[*simulated.CLEAN, "all"], columns].rename_axis("Tables with a flag")


def gross_outliers() -> pd.DataFrame:
    """The share of the outliers that is flagged, and the number of other rows that are."""
    table = {}
    for skewed, clumped, one_cell in product([False, True], repeat=3):
        name = ", ".join(
            [
                "Log-normal" if skewed else "Gaussian",
                "clumped" if clumped else "scattered",
                "one cell" if one_cell else "all cells",
            ]
        )
        recalls, others = defaultdict(list), []
        for count, d in product(GROSS_COUNTS, GROSS_COLUMNS):
            rng = generator(0, name, count, d)
            X = simulated.gross((GROSS_ROWS, d), count, clumped, one_cell, rng)
            flags = outlierlab.detect(named(np.exp(X / 2) if skewed else X))["is_outlier"]
            recalls[f"{count} of {GROSS_ROWS}"].append(flags.iloc[:count].mean())
            others.extend(flags.iloc[count:])
        table[name] = {
            heading: " / ".join(f"{100 * recall:.0f}" for recall in each)
            for heading, each in recalls.items()
        } | {"Other rows flagged": f"{sum(others)} of {len(others):,}"}
    return pd.DataFrame(table).T.rename_axis("Recall, %")


def designs(cache: Path | None) -> pd.DataFrame:
    """ROC AUC, with the numbers of columns side by side."""
    runs = []
    for design, d, repeat in product(synthetic.DESIGNS, DESIGN_COLUMNS, range(DESIGN_REPEATS)):
        X, y = synthetic.generate_replicate(design, DESIGN_ROWS, d, SHARE, repeat, seed=0)
        answers = peers.answers(named(X), DESIGN_PEERS, cache)
        scores = {OURS: outlierlab.detect(named(X))["score"]}
        scores |= {name: answer.scores for name, answer in answers.items()}
        runs += [(name, design, d, roc_auc_score(y, each)) for name, each in scores.items()]
    aucs = pd.DataFrame(runs, columns=["name", "design", "d", "auc"])
    means = aucs.groupby(["name", "design", "d"])["auc"].mean().map(short)
    table = means.groupby(["name", "design"]).agg(" / ".join).unstack()
    return table.loc[[OURS, *DESIGN_PEERS], list(synthetic.DESIGNS)].rename_axis("ROC AUC")


def long_table() -> pd.DataFrame:
    """ROC AUC on the same rows: scored within a long table, and by learning from all of them."""
    table = {}
    for design in synthetic.DESIGNS:
        rng = generator(0, design)
        X, y = synthetic.generate_dataset(design, *LONG, SHARE, rng)
        rows = rng.choice(len(X), LARGE_SAMPLE, replace=False)
        default, large = Consensus().fit(X), Consensus(max_samples=LARGE_SAMPLE).fit(X[rows])
        scores = {
            f"Default sample of {default.n_sampled_:,}": default.outlier_scores_[rows],
            f"Larger sample of {large.n_sampled_:,}": large.outlier_scores_,
        }
        table[design] = {name: short(roc_auc_score(y[rows], each)) for name, each in scores.items()}
    return pd.DataFrame(table).rename_axis("ROC AUC")
