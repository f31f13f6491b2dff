"""Failed, interrupted and concurrent runs."""

import threading

import psutil
import pytest

from outlierlab.core.errors import InputError
from outlierlab.core.replacing import replacing
from outlierlab.workflow.launcher import LaunchOptions, run_snakemake
from outlierlab.workflow.output_directory import OutputDirectory
from tests.workflow.projects import wait_until


@pytest.fixture
def paused_run(project):
    """A run whose first job waits until the file `pause` is deleted."""
    (project.path / "pause").touch()
    process = project.start("--config", "second=3")
    wait_until((project.path / "paused").exists)
    yield process
    (project.path / "pause").unlink(missing_ok=True)
    process.communicate(timeout=60)


@pytest.mark.slow
def test_failed_job_prints_cause_and_log_and_keeps_outputs(project):
    for _ in range(2):  # the restored outputs must not pass for new ones
        output = project.run("--config", "first=0", succeeds=False)
        assert "ZeroDivisionError" in output
        assert f"Its log is {project.path.resolve() / 'results/logs/compute.log'}" in output
        assert project.read("tables/value.csv") == "value\n120\n"


@pytest.mark.slow
def test_launcher_reports_an_error_outside_any_job(project):
    messages = []
    with pytest.raises(InputError, match="workflow stopped"):
        run_snakemake(project.path, ["absent.txt"], LaunchOptions(notify=messages.append))
    assert "No rule to produce absent.txt" in "".join(messages)


@pytest.mark.slow
def test_interrupt_stops_a_running_job(project, monkeypatch):
    def interrupt_when_paused(finished_job_count):
        if (project.path / "paused").exists():
            raise KeyboardInterrupt

    monkeypatch.setenv("PYTHONPATH", project.environment["PYTHONPATH"])
    (project.path / "pause").touch()
    options = LaunchOptions(report_progress=interrupt_when_paused)
    with pytest.raises(KeyboardInterrupt):
        run_snakemake(project.path, ["--config", "second=3"], options)
    commands = [" ".join(child.cmdline()) for child in psutil.Process().children(recursive=True)]
    assert not [command for command in commands if "run_job" in command]
    assert project.read("tables/value.csv") == "value\n120\n"


@pytest.mark.slow
def test_second_run_is_refused_and_does_not_affect_the_first(project, paused_run):
    assert "another run is using it" in project.run("--config", "second=4", succeeds=False)
    directory = OutputDirectory(project.path, "study")
    with pytest.raises(InputError, match="another run"), directory.lock_workflow():
        pass
    (project.path / "pause").unlink()
    assert paused_run.wait(timeout=60) == 0
    assert project.read("tables/value.md") == "130"


@pytest.mark.slow
def test_lock_waits_for_the_job_of_a_killed_run(project, paused_run):
    paused_run.kill()
    paused_run.wait()
    threading.Timer(0.5, (project.path / "pause").unlink).start()
    with OutputDirectory(project.path, "study").lock_workflow():
        assert project.read("tables/value.csv") == "value\n130\n"
    project.run()
    assert project.read("tables/value.md") == "120"


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "comm'])
def test_damaged_marker_is_rebuilt(content, tmp_path):
    (tmp_path / ".outlierlab.json").write_text(content)
    assert OutputDirectory(tmp_path, "study").read_marker() == {"command": "study"}
    (tmp_path / "Snakefile").touch()
    assert OutputDirectory(tmp_path, "reproduce").read_marker() == {"command": "reproduce"}
    with pytest.raises(InputError, match="did not make it"):
        OutputDirectory(tmp_path, "study").read_marker()


def test_failed_write_keeps_the_previous_file(tmp_path):
    (tmp_path / "figure.png").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "figure.png") as temporary_path:
        temporary_path.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
