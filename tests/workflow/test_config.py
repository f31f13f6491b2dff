"""Validation of config.yaml, and the profiles."""

import os
import sys

import pytest
import yaml
from snakemake import cli

from outlierlab.replication.prose import format_provenance_note
from outlierlab.workflow import DEFAULT_CONFIG
from outlierlab.workflow.config_schema import (
    list_changed_settings,
    validate_config,
)
from tests.conftest import ROOT
from tests.workflow.projects import CONFIG


def update_section(name, **values):
    return {name: CONFIG[name] | values}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ofline": True}, "ofline is not a setting. The choices are .*offline,"),
        ({"seed": "abc"}, "seed should be a valid integer.*not 'abc'"),
        ({"seed": True}, "seed should be a value other than yes"),
        (update_section("protocol", repeats=True), "protocol.repeats should be a value other"),
        (update_section("timing", columns=[3, True]), "timing.columns should be a value other"),
        (update_section("protocol", missing="mean"), "protocol.missing should be 'drop',"),
        (update_section("protocol", fold=5), "protocol.fold is not a setting.*folds,"),
        (update_section("synthetic", rows=100), "synthetic should have more rows"),
        (update_section("tasks", neighbors=[5000]), "tasks.neighbors should be less than"),
        (update_section("extensions", models={}), "extensions.models is not a setting.*designs"),
        (update_section("extensions", classifiers={"a": "svm.SVC"}), "classifiers.a .*module:Name"),
        (update_section("extensions", selectors={"=1+1": "a:b"}), "starts with a letter"),
    ],
)
def test_invalid_setting_gets_one_message(change, message):
    with pytest.raises(SystemExit, match=message):
        validate_config(CONFIG | change)


@pytest.mark.parametrize("section", [None, dict.fromkeys(CONFIG["extensions"])])
def test_extensions_may_have_no_entries(section):
    assert validate_config(CONFIG | {"extensions": section})["extensions"] == CONFIG["extensions"]


def test_defaults_equal_the_config_file():
    assert yaml.safe_load(DEFAULT_CONFIG.read_bytes()) == CONFIG


def test_provenance_note_names_only_changes_to_the_replication():
    unrelated = {"offline": True} | update_section("extensions", classifiers={"a": "b:C"})
    assert list_changed_settings(validate_config(CONFIG | unrelated)) == []
    config = validate_config(CONFIG | {"seed": 2} | update_section("protocol", n_features=7))
    assert format_provenance_note(list_changed_settings(config)).endswith(
        "settings: seed = 2; protocol.n_features = 7."
    )


@pytest.mark.parametrize(
    ("arguments", "variables", "expected_cores"),
    [
        ([], {}, os.cpu_count()),
        (["--profile", "profiles/slurm"], {}, 64),
        ([], {"SNAKEMAKE_PROFILE": "profiles/slurm"}, 64),
    ],
)
def test_named_profile_keeps_its_cores(arguments, variables, expected_cores, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "argv", ["snakemake", *arguments])
    monkeypatch.setattr(cli, "available_cpu_count", os.cpu_count)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    options = cli.parse_args([*arguments, "--executor", "local"])[1]
    assert (options.cores, options.scheduler) == (expected_cores, "greedy")
