"""The `hubness` section of config.yaml."""

from typing import Annotated, Self

from pydantic import model_validator

from outlierlab.evaluation.protocol import Count, Distinct, Section, Several


class HubnessSettings(Section):
    """The size of the uniform data, and the k at which its hubness is measured."""

    rows: Several
    neighbors: Count
    dimensions: Annotated[list[Count], Distinct]
    repeats: Several

    @model_validator(mode="after")
    def _check_row_count(self) -> Self:
        if self.neighbors >= self.rows:
            raise ValueError("should have more rows than neighbors")
        return self
