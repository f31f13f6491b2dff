"""The section `rarity` of config.yaml."""

from typing import Annotated

from pydantic import Field

from outlierlab.evaluation.protocol import Distinct, Section, Several


class RaritySettings(Section):
    shares: Annotated[list[Annotated[float, Field(ge=0.005, le=0.35)]], Distinct]
    draws: Several
