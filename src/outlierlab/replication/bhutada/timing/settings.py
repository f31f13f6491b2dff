"""The `timing` section of config.yaml."""

from typing import Annotated

from outlierlab.evaluation.protocol import Count, Distinct, Section, Several


class TimingSettings(Section):
    """The row and column counts at which the detectors are timed."""

    rows: Annotated[list[Several], Distinct]
    columns: Annotated[list[Count], Distinct]
    repeats: Several
