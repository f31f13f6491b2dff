"""How a labelled table is cross-validated. The replication and `study` use the same types."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)

Count = Annotated[int, Field(ge=1)]
Several = Annotated[int, Field(ge=2)]
Share = Annotated[float, Field(gt=0, le=0.5)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Folds = Annotated[int, Field(ge=2, le=100)]
Averaging = Literal["per_fold", "pooled"]
Side = Literal["normal", "outlier"]
GINI_READINGS = {
    "coefficient": "gini_index",
    "impurity": "gini_impurity",
    "inequality": "gini_inequality",
}
"""The selector for each value of the protocol's `gini`."""


def _require_distinct(values: list[Any]) -> list[Any]:
    if not values or len(set(values)) < len(values):
        raise ValueError("should list at least one value, and none twice")
    return values


Distinct = AfterValidator(_require_distinct)


class Section(BaseModel):
    """Settings that are checked when they are made, and cannot be altered afterwards."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator("*", mode="before")
    @classmethod
    def _reject_boolean_numbers(cls, value: Any, info: ValidationInfo) -> Any:
        """YAML parses `yes` as True, which pydantic would convert to the number 1."""
        expects_boolean = cls.model_fields[str(info.field_name)].annotation is bool
        items = value if isinstance(value, list) else [value]
        if not expects_boolean and any(isinstance(item, bool) for item in items):
            raise ValueError("should be a value other than yes, no, true or false")
        return value

    def but(self, **changes: Any) -> Self:
        """A checked copy with other values."""
        return self.model_validate(dict(self) | changes)


class Protocol(Section):
    """The choices behind Table 1. config.yaml explains each."""

    folds: Folds
    repeats: Count
    n_features: Count
    missing: Literal["drop", "keep", "zero"]
    stratified: bool
    averaging: Averaging
    decision_table: Annotated[Literal["3.4", "3.6"], BeforeValidator(str)]
    ranking: Literal["inside", "outside"]
    gini: Literal["coefficient", "impurity", "inequality"]


class Comparison(Section):
    """How much of Table 1's folds the detectors see."""

    repeats: Count
    max_rows: Several


class Evaluation(Section):
    """All that the rules for a labelled table need."""

    seed: Annotated[int, Field(ge=0, lt=2**31)]
    margin: Positive
    alpha: Share
    protocol: Protocol
    comparison: Comparison
