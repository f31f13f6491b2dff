"""The sections `open_questions` and `wide_selection` of config.yaml."""

from typing import Annotated

from pydantic import Field

from outlierlab.evaluation.protocol import Count, Distinct, Folds, Section


class OpenQuestionsSettings(Section):
    """`run_irrelevant_columns` uses the first field, and `run_future_work` the others."""

    irrelevant_columns: Annotated[list[Annotated[int, Field(ge=0)]], Distinct]
    neighbors: Annotated[list[Annotated[int, Field(ge=1, le=150)]], Distinct]
    inner_folds: Folds
    trees: Count


class WideSelectionSettings(Section):
    repeats: Count
    n_features: Annotated[list[Count], Distinct]
