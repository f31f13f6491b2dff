"""Accuracy on labelled tasks: the ranking, the flags and the named cells."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import outlierlab
from benchmarks import peers
from benchmarks.tasks import Task
from outlierlab.core.arrays import Floats
from outlierlab.core.seeds import generator
from outlierlab.evaluation.statistics import average_precision

OURS, OVERALL = "Consensus", "Families weighed equally"
RESAMPLES = 5000


def measure(tasks: Iterable[Task], cache: Path | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """(a row for each task and detector, a row for each planted error)."""
    runs, errors = [], []
    for task in tasks:
        y, found = task.is_outlier, outlierlab.detect(task.table)
        ours = peers.Answer(found["score"].to_numpy(), found["is_outlier"].to_numpy(bool))
        answers = {OURS: ours} | peers.answers(task.table, peers.PEERS, cache)
        runs += [
            {
                "family": task.family,
                "task": task.name,
                "detector": name,
                "planted": task.planted is not None,
                "ROC AUC": roc_auc_score(y, scores),
                "Average precision": average_precision(y, scores),
                "outliers": y.sum(),
                "flagged": flags.sum(),
                "caught": flags[y].sum(),
            }
            for name, (scores, flags) in answers.items()
        ]
        if task.planted is not None:
            right = found["column"].astype(str) == task.planted["fault_column"].astype(str)
            errors.append(task.planted.assign(caught=ours.flags, named=ours.flags & right)[y])
    return pd.DataFrame(runs), pd.concat(errors) if errors else pd.DataFrame()


def ranking(runs: pd.DataFrame, metric: str) -> pd.DataFrame:
    """Means by family, and our paired lead over the peer with the best mean in each."""
    values = runs.pivot(index=["family", "task"], columns="detector", values=metric)
    means = {f"{name} ({len(part)})": _resampled(part) for name, part in values.groupby("family")}
    means[OVERALL] = sum(means.values()) / len(means)
    order = means[OVERALL].iloc[0].sort_values(ascending=False).index
    table = {}
    for heading, draws in means.items():
        best = draws.iloc[0].drop(OURS).idxmax()
        table[heading] = {name: _interval(draws[name]) for name in order} | {
            "*Best peer*": best,
            "*Lead over it*": _interval(draws[OURS] - draws[best], sign="+"),
        }
    return pd.DataFrame(table).rename_axis(metric)


def flags(runs: pd.DataFrame) -> pd.DataFrame:
    """On the tasks with planted errors. F1 is a mean over tasks; the others pool their rows."""
    runs = runs[runs["planted"]]
    runs = runs.assign(f1=2 * runs["caught"] / (runs["flagged"] + runs["outliers"]))
    f1 = _resampled(runs.pivot(index=["family", "task"], columns="detector", values="f1"))
    total = runs.groupby("detector")[["caught", "flagged", "outliers"]].sum()
    table = pd.DataFrame(
        {
            "F1": f1.apply(_interval),
            "Precision": (total["caught"] / total["flagged"]).map(short),
            "Recall": (total["caught"] / total["outliers"]).map(short),
        }
    )
    return table.loc[f1.iloc[0].sort_values(ascending=False).index].rename_axis("Default flags")


def naming(errors: pd.DataFrame) -> pd.DataFrame:
    kinds = {str(fault): part for fault, part in errors.groupby("fault", observed=True)}
    table = {
        fault: {
            "Errors": f"{len(part):,}",
            "Caught": f"{part['caught'].mean():.1%}",
            "Of those, column named": f"{part['named'][part['caught']].mean():.1%}",
        }
        for fault, part in (kinds | {"all": errors}).items()
    }
    return pd.DataFrame(table).T.rename_axis("Fault")


def short(value: float, sign: str = "") -> str:
    return f"{value:{sign}.3f}".replace("0.", ".")


def _resampled(values: pd.DataFrame) -> pd.DataFrame:
    """The columns' means, and below them those of bootstrap samples of the rows."""
    n = len(values)
    rng = generator(0, *values.index)
    counts: Floats = np.vstack([np.ones(n), rng.multinomial(n, np.full(n, 1 / n), RESAMPLES)])
    return pd.DataFrame(counts @ values.to_numpy() / n, columns=values.columns)


def _interval(draws: pd.Series, sign: str = "") -> str:
    low, high = draws.iloc[1:].quantile([0.025, 0.975])
    return f"{short(draws.iloc[0], sign)} ({short(low, sign)}, {short(high, sign)})"
