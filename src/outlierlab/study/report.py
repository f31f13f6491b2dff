"""The HTML report on a user's own labelled table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from outlierlab.core.files import load
from outlierlab.display.pages import render
from outlierlab.display.style import use_style
from outlierlab.evaluation.figures import shown_features
from outlierlab.evaluation.preparation import RULE


def build_report(
    about: Mapping[str, Any],
    answer: Mapping[str, Any],
    settings: Mapping[str, Any],
    catalog: Mapping[str, Any],
    files: Sequence[str],
) -> str:
    """The page, which links to the tables in `files` and to the figures of the `catalog`."""
    names = [
        "standings",
        "table1",
        "table1_intervals",
        "significance",
        "feature_rankings",
        "detectors_and_classifiers",
    ]
    tables = {name: load(Path(f"tables/{name}.csv")) for name in names}
    images = {name: Path(f"figures/{name}.png").read_bytes() for name in catalog}
    use_style()  # as when the figure was drawn, since its labels depend on the fonts
    shown = shown_features(tables["feature_rankings"])
    return render(
        "study.html",
        about=about,
        answer=answer,
        files=sorted(files),
        key=shown[shown.label != shown.feature],
        catalog=catalog,
        images=images,
        preparation=RULE,
        **tables,
        **settings,
    )
