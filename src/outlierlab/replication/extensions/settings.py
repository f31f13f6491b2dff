"""The section `extensions` of config.yaml."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, model_validator

from outlierlab.evaluation.protocol import Section

MAX_NAME_LENGTH = 30  # so that it fits in a legend


def _check_name(name: str) -> str:
    """A name becomes a cell in CSV, Markdown and LaTeX, so it may not contain markup."""
    if not re.fullmatch(r"[^\W\d_][\w .+()-]*", name) or len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            f"should be a name of at most {MAX_NAME_LENGTH} characters that starts with a letter "
            "and has only letters, digits, spaces and _ . + - ( )"
        )
    return name


def _check_reference(reference: str) -> str:
    if not re.fullmatch(r"\w+(\.\w+)*:\w+(\.\w+)*", reference):
        raise ValueError('should have the form "module:Name", as in "sklearn.svm:SVC"')
    return reference


def _replace_none(value: Any) -> Any:
    """YAML parses a key without entries as None."""
    return {} if value is None else value


Methods = Annotated[
    dict[
        Annotated[str, AfterValidator(_check_name)],
        Annotated[str, AfterValidator(_check_reference)],
    ],
    BeforeValidator(_replace_none),
]


class ExtensionSettings(Section):
    """Each field maps names to "module:Name" references."""

    classifiers: Methods
    selectors: Methods
    detectors: Methods
    designs: Methods

    @model_validator(mode="before")
    @classmethod
    def _accept_empty_section(cls, section: Any) -> Any:
        return dict.fromkeys(cls.model_fields) if section is None else section
