"""The section `single_columns` of config.yaml."""

from typing import Annotated

from pydantic import Field

from outlierlab.evaluation.protocol import Count, Distinct, Section, Several


class SingleColumnsSettings(Section):
    sizes: Annotated[list[Annotated[int, Field(ge=10)]], Distinct]
    samples: Count
    draws: Several
