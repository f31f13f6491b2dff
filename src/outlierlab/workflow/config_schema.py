"""The keys of config.yaml. Each experiment's package defines its own section."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from pydantic import ValidationError, field_validator

from outlierlab.evaluation.protocol import Evaluation, Positive, Protocol, Several
from outlierlab.replication.bhutada.hubness.settings import HubnessSettings
from outlierlab.replication.bhutada.real_detection.settings import TaskSettings
from outlierlab.replication.bhutada.synthetic_detection.settings import SyntheticSettings
from outlierlab.replication.bhutada.timing.settings import TimingSettings
from outlierlab.replication.extensions.settings import ExtensionSettings
from outlierlab.replication.kurian.feature_selection.settings import (
    OpenQuestionsSettings,
    WideSelectionSettings,
)
from outlierlab.replication.kurian.novelty.settings import NoveltySettings
from outlierlab.replication.kurian.rarity.settings import RaritySettings
from outlierlab.replication.kurian.single_columns.settings import SingleColumnsSettings
from outlierlab.workflow import DEFAULT_CONFIG

WBCD_FEATURE_COUNT = 9
NON_REPLICATION_KEYS = ("offline", "download_timeout", "extensions")
"""These keys change no result of the replication."""


class Settings(Evaluation):
    offline: bool
    download_timeout: Positive
    seeds: Several
    open_questions: OpenQuestionsSettings
    wide_selection: WideSelectionSettings
    rarity: RaritySettings
    novelty: NoveltySettings
    single_columns: SingleColumnsSettings
    tasks: TaskSettings
    synthetic: SyntheticSettings
    hubness: HubnessSettings
    timing: TimingSettings
    extensions: ExtensionSettings

    @field_validator("protocol")
    @classmethod
    def _check_feature_count(cls, protocol: Protocol) -> Protocol:
        if protocol.n_features > WBCD_FEATURE_COUNT:
            raise ValueError(f"should have an n_features of at most {WBCD_FEATURE_COUNT}")
        return protocol


def validate_config(config: Mapping[str, Any]) -> dict[str, Any]:
    """The settings with their proper types. An invalid one ends the run with one message."""
    try:
        return Settings.model_validate(config).model_dump()
    except ValidationError as errors:
        error = errors.errors()[0]
    path = [part for part in error["loc"] if isinstance(part, str) and part != "[key]"]
    if error["type"] == "extra_forbidden":
        section: Any = Settings.model_fields[path[0]].annotation if len(path) > 1 else Settings
        problem = f"is not a setting. The choices are {', '.join(section.model_fields)}"
    else:
        problem = error["msg"].removeprefix("Input ").removeprefix("Value error, ")
        if not isinstance(error["input"], dict):
            problem += f", not {error['input']!r}"
    message = f"{'.'.join(path)} {problem}" if path else problem
    sys.exit(f"Configuration error: {message}.")


def select_replication_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in config.items() if key not in NON_REPLICATION_KEYS}


def list_changed_settings(config: Mapping[str, Any]) -> list[str]:
    """The settings that differ from the defaults, as in "protocol.folds = 5"."""
    defaults = dict(_flatten_settings(yaml.safe_load(DEFAULT_CONFIG.read_bytes())))
    settings = _flatten_settings(config)
    return [f"{name} = {value}" for name, value in settings if value != defaults[name]]


def _flatten_settings(config: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in select_replication_settings(config).items():
        if isinstance(value, dict):
            yield from ((f"{name}.{key}", item) for key, item in value.items())
        else:
            yield name, value
