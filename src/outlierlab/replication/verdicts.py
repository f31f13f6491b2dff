"""The form of a claim, and how the intervals of its effect give a verdict."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
import pydantic

REPRODUCED, NOT_REPRODUCED = "reproduced", "not reproduced"
PARTLY, INCONCLUSIVE = "partly reproduced", "inconclusive"
VERDICT_LEGEND = """\
A claim is "reproduced" if the whole 95% interval of its effect meets the criterion, "not
reproduced" if none of the interval does, and "inconclusive" otherwise. A claim about several
methods is "partly reproduced" if it is reproduced for only some of them. Where several effects
decide a claim, the table shows the least favourable one. The papers state no thresholds, so the
criteria are ours."""


class Remark(pydantic.BaseModel, extra="forbid", frozen=True):
    """An erratum or a background remark. It gets a note, but no verdict."""

    where: str
    claim: str
    evidence: str
    """A template for `Prose`."""
    table: str


class Claim(Remark, frozen=True):
    """A conclusion that holds if its effect is `above` one limit and `below` another."""

    effect: str
    """What the estimate measures, with its unit."""
    rows: str
    """A pandas query for the rows of `table` that decide the claim."""
    columns: tuple[str, str, str] = ("estimate", "low", "high")
    above: float = -math.inf
    below: float = math.inf
    figure: str
    is_per_method: bool = False
    """Whether each row is a claim of its own, so that the verdict can be "partly reproduced"."""
    is_timed: bool = False
    """Times differ between runs, so only their estimates count, and only the verdict is stored."""

    def evaluate(self, table: pd.DataFrame) -> dict[str, Any]:
        """The `verdict`, the `criterion`, and the least favourable estimate with its interval."""
        rows = table.query(self.rows)[list(self.columns)].dropna().round(9).to_numpy().tolist()
        if self.is_timed:
            rows = [[estimate] * 3 for estimate, _, _ in rows]
        verdict = self._combine_verdicts([self._evaluate_interval(*row[1:]) for row in rows])
        limits = {"above": self.above, "below": self.below}
        criterion = " and ".join(f"{k} {v:g}" for k, v in limits.items() if math.isfinite(v))
        effect = [math.nan] * 3
        if rows and not self.is_timed:
            effect = min(rows, key=lambda row: self._rank_interval(*row[1:]))
        result = {"verdict": verdict, "criterion": criterion}
        return result | dict(zip(["estimate", "low", "high"], effect, strict=True))

    def _evaluate_interval(self, low: float, high: float) -> str:
        if self.above < low and high < self.below:
            return REPRODUCED
        return NOT_REPRODUCED if high <= self.above or low >= self.below else INCONCLUSIVE

    def _rank_interval(self, low: float, high: float) -> tuple[bool, float]:
        """A sort key that puts the least favourable interval first."""
        is_refuted = self._evaluate_interval(low, high) == NOT_REPRODUCED
        return not is_refuted, min(low - self.above, self.below - high)

    def _combine_verdicts(self, verdicts: Sequence[str]) -> str:
        if set(verdicts) == {REPRODUCED}:
            return REPRODUCED
        if self.is_per_method and REPRODUCED in verdicts:
            return PARTLY
        return NOT_REPRODUCED if NOT_REPRODUCED in verdicts else INCONCLUSIVE
