"""What the commands print when something is wrong."""

import signal

import pytest

from outlierlab.cli import main
from outlierlab.cli.arguments import OPTIONS
from outlierlab.cli.console import note, say
from outlierlab.core.errors import InputError


@pytest.fixture(autouse=True)
def restore_the_signal_handler():
    handler = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, handler)


def fail_with(error, monkeypatch):
    def run(options):
        raise error

    monkeypatch.setattr("outlierlab.cli.reproduce.run", run)
    return main(["reproduce"])


@pytest.mark.parametrize("kind", [InputError, PermissionError])
def test_bad_input_is_one_line(kind, monkeypatch, capsys):
    assert fail_with(kind("Give `decimal`."), monkeypatch) == 2
    assert capsys.readouterr() == ("", "outlierlab: error: Give --decimal.\n")


def test_a_bug_keeps_its_traceback(monkeypatch):
    with pytest.raises(ValueError, match="a bug"):
        fail_with(ValueError("a bug"), monkeypatch)


def test_the_readers_advice_names_options_and_keeps_the_users_text(tmp_path, capsys):
    path = tmp_path / "t.csv"
    path.write_text("`keep`;b\n1,234;1\n2,500;2\n")
    assert main(["detect", str(path)]) == 2
    message = capsys.readouterr().err
    assert "column '`keep`' has '1,234'" in message
    assert "Give --decimal" in message


@pytest.mark.parametrize(
    ("message", "printed"),
    [
        ("`n_neighbors`, `scale`, `n_features`", "--neighbors, --no-scale, --features"),
        ("the file's `label` isn't `other`", "the file's --label isn't `other`"),
        ("'a `keep`' and \"it's `out`\": `ignore`", "'a `keep`' and \"it's `out`\": --ignore"),
    ],
)
def test_notes_spell_keywords_as_options_and_results_do_not(message, printed, capsys):
    note(message)
    say(message)
    assert capsys.readouterr() == (f"{message}\n", f"{printed}\n")


def test_every_option_that_a_note_may_name_exists(capsys):
    for command in ["detect", "study"]:
        with pytest.raises(SystemExit):
            main([command, "--help"])
    assert set(OPTIONS.values()) <= set(capsys.readouterr().out.replace(",", " ").split())
