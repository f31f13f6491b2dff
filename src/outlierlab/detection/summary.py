"""The sentences on a whole run: what stands out, and how the scores and flags came about."""

import numpy as np

from outlierlab.core.ties import TIE_TOLERANCE
from outlierlab.core.version import __version__
from outlierlab.detection.explanation import find_suspect_columns
from outlierlab.detection.methods import get_method_label
from outlierlab.detection.result import DetectionResult
from outlierlab.detection.wording import counted, listed
from outlierlab.detectors.base import top_share
from outlierlab.evaluation.preparation import NOMINAL, Numbers

MAX_NAMED_COLUMNS = 12  # in a note, so that it stays readable
MAX_EXPLAINED_ROWS = 2000  # flagged rows that are explained to learn which columns stand out


def format_headline(result: DetectionResult) -> str:
    """Whether anything stands out, and in which columns."""
    row_count, count = len(result.scores), int(result.flagged.sum())
    text = f"No row stands out among the {row_count:,}"
    if result.by_share:
        rule = _describe_threshold(result)
        if result.train is not None:
            rule = f"those that score like {rule}"
        if len(result.cells):
            rule += " and those with a faulty cell"
        verb = "is" if count == 1 else "are"
        text = f"{count:,} of {counted(row_count, 'row')} {verb} flagged: {rule}"
    elif count:
        verb = "stands" if count == 1 else "stand"
        text = f"{count:,} of {counted(row_count, 'row')} {verb} out"
    rows = result.get_top_rows(min(count, MAX_EXPLAINED_ROWS))
    counts = find_suspect_columns(result, rows)["column"].value_counts()
    if columns := counts.sort_index().sort_values(ascending=False, kind="stable").index.tolist():
        where = "most unusual in" if result.by_share else "in"
        text += f", {where} {'column' if len(columns) == 1 else 'columns'} {listed(columns)}"
    if changed := result.changed_columns:
        verb = "has" if len(changed) == 1 else "have"
        text += f". As a whole, {listed(changed)} {verb} changed since training"
    return text + "."


def format_methods_sentence(result: DetectionResult) -> str:
    """A sentence that a user can quote in a methods section."""
    label = get_method_label(result.method)
    flags = "cells were flagged by its column, rule, context and relation checks"
    if result.by_share:
        flags = f"flagged were {_describe_threshold(result)}"
    return (
        f"The data were screened with outlierlab {__version__}: rows were ranked by {label}, and "
        f"{flags}. All random sampling used seed 0."
    )


def list_notes(result: DetectionResult) -> list[str]:
    """What was read, and how it was scored and flagged."""
    notes = [*(result.train.summary() if result.train else []), *result.table.summary()]
    notes += _describe_method(result)
    if result.by_share:
        scores, threshold = result.ranking.training_scores, result.ranking.detector.threshold_
        ties = np.isclose(scores, threshold, rtol=3 * TIE_TOLERANCE)
        comparison = "of at least" if (scores[ties] > threshold).any() else "above"
        notes.append(
            f"Cut-off: a score {comparison} {threshold:z.4g}, which marks "
            f"{_describe_threshold(result)}. That share is a choice (`contamination`): a ranking "
            "is not proof that outliers exist."
        )
    else:
        notes.append(
            "Flags: a row scores above 1 if a cell is faulty, or fails the column, rule, context "
            "or relation check."
        )
    if result.false_alarm_rate is not None:
        notes.append(
            f"False alarms: at most about {100 * result.false_alarm_rate:.2g}% of new rows that "
            f"are like the {len(result.ranking.reference):,} training rows will be flagged."
        )
    return notes


def _describe_method(result: DetectionResult) -> list[str]:
    ranking = result.ranking
    k = getattr(ranking.detector, "n_neighbors_", None)
    sentences = [f"Method: {get_method_label(result.method)}" + (f" with k = {k}." if k else ".")]
    if ranking.sample_size < len(ranking.reference):
        sentences.append(
            f"Rows are ranked against a seeded sample of {ranking.sample_size:,} rows."
        )
    if ranking.preparation.numbers is not Numbers.RAW:
        sentences.append(ranking.preparation.numbers.value)
        if any(dtype == "category" for dtype in ranking.features.dtypes):
            sentences.append(NOMINAL)
    notes = [" ".join(sentences)]
    if degenerate := getattr(ranking.detector, "degenerate_columns_", None):
        positions = ranking.preparation.owners[degenerate[:MAX_NAMED_COLUMNS]]
        names = ", ".join(map(repr, ranking.features.columns[positions]))
        notes.append(
            f"Degenerate, with an IQR of 0: {names}. Their mean deviation is used instead."
        )
    return notes


def _describe_threshold(result: DetectionResult) -> str:
    """Which training rows pass the threshold. Ties can make them more or fewer than asked."""
    scores, detector = result.ranking.training_scores, result.ranking.detector
    fraction = float(detector.contamination)
    cut, expected_count = top_share(scores, fraction)
    count = np.count_nonzero(scores > detector.threshold_)
    top = f"the top {100 * fraction:g}%"
    if result.train is not None:
        top += f" of {result.train.path.name}"
    tie_count = np.count_nonzero(np.isclose(scores, cut, rtol=TIE_TOLERANCE, atol=0))
    if count > expected_count:
        return f"{top}, and {count - expected_count:,} more with a tied score"
    if count < expected_count and tie_count > 1:
        return f"{top}, except for {tie_count:,} rows that share one score at its boundary"
    return top
