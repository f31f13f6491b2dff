"""What a study found: the best combination and its features, a tree, and the misclassified rows."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from outlierlab.classifiers import C45Classifier
from outlierlab.display.names import display
from outlierlab.evaluation.folds import features_and_labels, table_selectors
from outlierlab.evaluation.metrics import Scores, scores_by
from outlierlab.evaluation.protocol import Protocol
from outlierlab.evaluation.statistics import holm
from outlierlab.evaluation.summaries import KEYS

Combination = tuple[str, str]  # a classifier and a selector
MAX_REPORT_LINES = {"features": 50, "tree": 200, "rows": 20}
MAX_TERMINAL_LINES = {"features": 10, "tree": 20, "rows": 5}
"""Line limits for each list. The CSV tables are not truncated."""
MAX_LISTED_COMBINATIONS = 3  # keeps the sentence readable
FALLBACK_SELECTOR = "gini_index"  # ranks the features if the best combination has no selector


def summarize_study(
    data: pd.DataFrame,
    about: Mapping[str, Any],
    folds: pd.DataFrame,
    rankings: pd.DataFrame,
    mistakes: pd.DataFrame,
    protocol: Protocol,
    alpha: float,
) -> dict[str, Any]:
    """Two tables, the tree's rules, and the `answer` in words for the terminal and the page."""
    scores = scores_by(folds, KEYS, about["positive"], protocol.averaging)
    table = rank_combinations(scores)
    order: list[Combination] = list(zip(table.classifier, table.selector, strict=True))
    best, best_tree = order[0], next(each for each in order if each[0] == "c45")
    X, y = features_and_labels(data, protocol.missing)

    def get_top_features(selector: str) -> pd.DataFrame:
        rows = rankings[rankings.selector == table_selectors(protocol.gini)[selector]]
        return rows.nsmallest(protocol.n_features, "rank")

    classes = [about["normal"], about["outlier"]]
    if classes[0] == classes[1]:
        classes[0] = f"not {classes[1]}"
    labels = pd.Categorical.from_codes(y.astype(int), classes)
    used = (
        X
        if best_tree[1] == "none"
        else X.iloc[:, np.sort(get_top_features(best_tree[1]).position) - 1]
    )
    rules = C45Classifier().fit(used, labels).rules().splitlines()
    wrong = list_misclassified_rows(mistakes, best, labels, about, protocol.repeats)
    answer = {
        "best": _describe_best(best, scores[best], about),
        "lead": _describe_lead(table, alpha),
        **_describe_features(
            best, get_top_features(FALLBACK_SELECTOR if best[1] == "none" else best[1]), X.shape[1]
        ),
        "tree_title": (
            f"The tree of {_format_combination(best_tree)}, fitted on all rows. Its F-score in "
            f"cross-validation is {scores[best_tree].estimate('f_score'):.1f}%. A leaf shows its "
            "class and (rows) or (rows/errors)."
        ),
        "tree": rules[: MAX_REPORT_LINES["tree"]],
        "tree_lines": len(rules),
        **_describe_misclassified_rows(
            wrong[wrong.wrong_repeats > 0], best, about["unit"], protocol.repeats
        ),
    }
    tree = "\n".join(rules) + "\n"
    return {"standings": table, "misclassified": wrong, "tree": tree, "answer": answer}


def rank_combinations(scores: Mapping[Any, Scores]) -> pd.DataFrame:
    """The combinations by F-score, each tested against the first.

    Any could have come first, so Holm's adjustment counts all pairs. Combinations with the same
    F-score in every fold count once.
    """
    f_score = {key: each.estimate("f_score") for key, each in scores.items()}
    order = sorted(scores, key=lambda key: -round(f_score[key], 9))
    folds = {key: scores[key].values["f_score"].tobytes() for key in order}
    distinct = {folds[key]: scores[key] for key in order}
    pairs = list(itertools.combinations(distinct, 2))
    raw = [distinct[a].mean("f_score", minus=distinct[b]).p_differs() for a, b in pairs]
    adjusted = dict(zip(pairs, holm(raw), strict=True))
    table = pd.DataFrame(order, columns=KEYS).assign(f_score=[f_score[key] for key in order])
    p_values = [adjusted.get((folds[order[0]], folds[key]), 1.0) for key in order[1:]]
    return table.assign(behind=table.f_score[0] - table.f_score, p_differs=[np.nan, *p_values])


def list_misclassified_rows(
    mistakes: pd.DataFrame,
    best: Combination,
    labels: pd.Categorical,
    about: Mapping[str, Any],
    repeats: int,
) -> pd.DataFrame:
    """The rows that were ever misclassified: first by the best combination, then by them all."""
    table = pd.DataFrame(
        {
            about["unit"]: about["lines"],
            "class": pd.Series(labels).astype("str"),
            "wrong_repeats": mistakes[" ".join(best)],
            "wrong_share_of_all": mistakes.mean(axis=1) / repeats,
        }
    )
    by = ["wrong_repeats", "wrong_share_of_all"]
    return table[table.wrong_share_of_all > 0].sort_values(by, ascending=False, kind="stable")


def format_terminal_summary(answer: Mapping[str, Any]) -> list[str]:
    """The answer as plain text, with its lists cut short."""
    lines = [answer["best"], answer["lead"]]
    for part, max_lines in MAX_TERMINAL_LINES.items():
        lines += ["", answer[f"{part}_title"], *(f"  {line}" for line in answer[part][:max_lines])]
        if len(answer[part]) > max_lines:
            lines.append("  ... (more in the report)")
    return lines


def _format_combination(combination: Combination) -> str:
    classifier, selector = combination
    how = "all features" if selector == "none" else f"selection by {display(selector)}"
    return f"{display(classifier)} with {how}"


def _describe_best(best: Combination, scores: Scores, about: Mapping[str, Any]) -> str:
    f_score, share = scores.mean("f_score").interval(0, 100), about["n_outliers"] / about["n_rows"]
    return (
        f"{_format_combination(best)} has the highest F-score, {f_score['estimate']:.1f}% "
        f"(95% interval {f_score['low']:.1f} to {f_score['high']:.1f}). It finds "
        f"{scores.estimate('sensitivity'):.1f}% of the outliers, with an accuracy of "
        f"{scores.estimate('accuracy'):.1f}%. Always guessing the larger class would give an "
        f"accuracy of {max(share, 1 - share):.1%}, and flagging every row an F-score of "
        f"{2 * share / (1 + share):.1%}."
    )


def _describe_lead(table: pd.DataFrame, alpha: float) -> str:
    others = table.iloc[1:]
    close = others[others.p_differs >= alpha]
    caveat = "It was picked on the folds that score it, so its figures are a little optimistic."
    if close.empty:
        return f"It is significantly ahead of all {len(others)} other combinations. {caveat}"
    named = [
        f"{_format_combination((row.classifier, row.selector))} ({row.f_score:.1f}%)"
        for row in close.head(MAX_LISTED_COMBINATIONS).itertuples()
    ]
    more = f" and {len(close) - len(named)} more" if len(close) > len(named) else ""
    return (
        f"Its lead over {len(close)} of the {len(others)} other combinations is not significant, "
        f"so their order may be chance: {', '.join(named)}{more}. {caveat}"
    )


def _describe_features(best: Combination, top: pd.DataFrame, n_columns: int) -> dict[str, Any]:
    selects = best[1] != "none"
    title = f"Its features, the top {len(top)} of {n_columns:,} on all rows:"
    if not selects:
        title = f"It uses every feature. The top {len(top)} by {display(FALLBACK_SELECTOR)} are:"
    lines = []
    for row in top.head(MAX_REPORT_LINES["features"]).itertuples():
        line = f"{row.feature}: score {row.score:.3g}"
        if selects:
            line += f", kept in {row.kept_share:.0%} of folds"
        if not row.score:
            line += ". The selector sees nothing in it: it fills a place as an early column"
        lines.append(line)
    return {"features_title": title, "features": lines}


def _describe_misclassified_rows(
    wrong: pd.DataFrame, best: Combination, unit: str, repeats: int
) -> dict[str, Any]:
    name = _format_combination(best)
    title = f"{name} misclassified no row."
    if len(wrong):
        title = f"Rows that {name} misclassified most often, of {len(wrong):,} in all:"
    lines = [
        f"{unit.capitalize()} {line} ({label}): wrong in {count} of {repeats} "
        f"{'repeat' if repeats == 1 else 'repeats'}, and in {share:.0%} of all combinations' tries"
        for line, label, count, share in wrong.head(MAX_REPORT_LINES["rows"]).itertuples(
            index=False
        )
    ]
    return {"rows_title": title, "rows": lines}
