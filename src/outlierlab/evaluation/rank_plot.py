"""The critical-difference diagram, turned upright so that each detector has a row of its own."""

import itertools
from collections.abc import Collection

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from outlierlab.display.names import display
from outlierlab.display.style import BLACK, BLUE, GREY, RED, name_rows, short
from outlierlab.evaluation.rank_tests import find_indistinguishable_groups


def draw_critical_difference(
    rank_axes: Axes,
    group_axes: Axes,
    ranks: pd.DataFrame,
    pairs: pd.DataFrame,
    user_names: Collection[str] = (),
) -> None:
    """Draw the mean ranks, and beside them a bar for each group that no test tells apart.

    `ranks` and `pairs` come from `rank_detectors` and `compare_pairs`. A bar has a marker at each
    member, and is dotted where it passes a detector that is not a member.
    """
    ranks = ranks.sort_values("mean_rank", kind="stable")
    names = ranks.detector.tolist()
    for index, row in enumerate(ranks.itertuples()):
        color = RED if row.detector in user_names else BLUE
        rank_axes.plot(row.mean_rank, index, "o", color=color, ms=5)
        rank_axes.annotate(
            f"{row.mean_rank:.1f}",
            (row.mean_rank, index),
            xytext=(5, 0),
            textcoords="offset points",
            va="center",
        )
    name_rows(rank_axes, [short(display(name, user_names)) for name in names])
    rank_axes.set(xlabel="Mean rank (1 is best)", xlim=(0.5, len(names) + 1.5))
    rank_axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))

    groups = find_indistinguishable_groups(names, pairs)
    for position, group in enumerate(groups):
        indices = [names.index(name) for name in group]
        group_axes.plot([position] * len(indices), indices, "s", color=BLACK, ms=4)
        for first, second in itertools.pairwise(indices):
            is_adjacent = second == first + 1
            color, line_style, width = (BLACK, "-", 2) if is_adjacent else (GREY, ":", 1)
            group_axes.vlines(position, first, second, color, ls=line_style, lw=width)
    group_axes.set(xlim=(-1, max(len(groups), 1)), ylim=rank_axes.get_ylim(), xticks=[])
    group_axes.set_yticks(range(len(names)), [""] * len(names))
    group_axes.tick_params(length=0)
    group_axes.spines[:].set_visible(False)
    group_axes.set_xlabel("No significant\ndifference")
    rank_axes.grid(True, axis="y")
