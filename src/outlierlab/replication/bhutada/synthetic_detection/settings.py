"""The `synthetic` section of config.yaml."""

from typing import Annotated, Self

from pydantic import model_validator

from outlierlab.evaluation.protocol import Count, Distinct, Section, Several, Share


class SyntheticSettings(Section):
    """The size of the synthetic data sets, and the values that each experiment varies."""

    rows: Several
    share: Share
    repeats: Several
    dimensions: Annotated[list[Several], Distinct]
    fixed_dimension: Several
    neighbors: Annotated[list[Count], Distinct]
    shares: Annotated[list[Share], Distinct]
    entropy_neighbors: Annotated[list[Count], Distinct]

    @model_validator(mode="after")
    def _check_row_count(self) -> Self:
        if max(*self.neighbors, *self.entropy_neighbors) >= self.rows:
            raise ValueError("should have more rows than the largest number of neighbors")
        if min(self.share, *self.shares) * self.rows < 1:
            raise ValueError("should have enough rows for every share to give one outlier")
        return self
