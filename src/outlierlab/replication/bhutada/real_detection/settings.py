"""The `tasks` section of config.yaml."""

from typing import Annotated

from pydantic import Field

from outlierlab.evaluation.protocol import Count, Distinct, Section, Several

MAX_ROW_COUNT = 1000  # of a task


class TaskSettings(Section):
    """The outlier tasks made from the real data sets, and the values of k that are tried."""

    share: Annotated[float, Field(ge=0.01, le=0.25)]
    draws: Several
    neighbors: Annotated[list[Annotated[Count, Field(lt=MAX_ROW_COUNT)]], Distinct]
    neighbor_fractions: Annotated[list[Annotated[float, Field(gt=0, lt=1)]], Distinct]
