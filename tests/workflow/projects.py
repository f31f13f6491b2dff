"""Temporary projects to run Snakemake in."""

import os
import re
import shutil
import subprocess
import sys
import time

import yaml

from tests.conftest import ROOT, require

CONFIG = yaml.safe_load((ROOT / "config.yaml").read_text())
TINY_SETTINGS = yaml.safe_load((ROOT / "tests/tiny.yaml").read_text())
MINIMAL_SNAKEFILE = """
from outlierlab.workflow import RULES_DIRECTORY
include: RULES_DIRECTORY / "common.smk"
rule compute:
    input: job=describe_job("compute"), data=ancient("data.txt")
    output: value=update("tables/value.csv")
    log: "results/logs/compute.log"
    params:
        function="experiment:compute",
        first=config.get("first", 1),
        second=config.get("second", 2),
    shell: RUN_JOB
rule describe:
    default_target: True
    input: job=describe_job("describe"), value="tables/value.csv"
    output: text=update("tables/value.md")
    log: "results/logs/describe.log"
    params: function="presentation:describe"
    shell: RUN_JOB
"""
MINIMAL_FILES = {
    "Snakefile": MINIMAL_SNAKEFILE,
    "data.txt": "100",
    "constants.py": "FACTOR = 1\n",
    "experiment.py": """
import time
from pathlib import Path
import pandas as pd
import fake_library
from constants import FACTOR

def compute(data, first, second):
    while Path("pause").exists():
        Path("paused").touch()
        time.sleep(0.05)
    return pd.DataFrame({"value": [FACTOR * int(data.read_text()) + 10 // first * second]})
""",
    "presentation.py": "def describe(value):\n    return str(value.value[0])\n",
    "site-packages/fake_library.py": "",
    "site-packages/fake_library-1.dist-info/METADATA": "Name: fake-library\nVersion: 1\n"
    "Requires-Dist: fake-dependency\n",
    "site-packages/fake_library-1.dist-info/top_level.txt": "fake_library\n",
    "site-packages/fake_dependency-1.dist-info/METADATA": "Name: fake-dependency\nVersion: 1\n",
    "site-packages/unrelated-1.dist-info/METADATA": "Name: unrelated\nVersion: 1\n",
}


class Project:
    """`library_directory` is put first on Python's path."""

    def __init__(self, path, library_directory):
        self.path = path
        self.environment = os.environ | {"PYTHONPATH": str(path / library_directory)}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def start(self, *arguments, module="snakemake"):
        return subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=self.path,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, succeeds=True, module="snakemake"):
        process = self.start(*arguments, module=module)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def list_outdated_rules(self, *arguments):
        output = self.run(*arguments, "--dry-run", "--quiet", "host")
        return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE))

    def read(self, name):
        return (self.path / name).read_text("utf-8")

    def replace_text(self, name, old, new):
        """Edit a file and keep its modification time, as restoring a backup can."""
        path, text = self.path / name, self.read(name)
        assert old in text
        status = path.stat()
        path.write_text(text.replace(old, new), "utf-8")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def create_minimal_project(path):
    """Two quick jobs that use the real machinery. With the defaults, the result is 120."""
    write_files(path, MINIMAL_FILES)
    shutil.copytree(ROOT / "profiles", path / "profiles")
    return Project(path, "site-packages")


def copy_real_project(path, **settings):
    """The package is copied too, so that a test can edit it."""
    for name in ["src", "data", "profiles", "notebooks/source", "article", "docs"]:
        shutil.copytree(ROOT / name, path / name)
    for name in ["Snakefile", "references.bib"]:
        shutil.copy(ROOT / name, path)
    (path / "config.yaml").write_text(yaml.safe_dump({"offline": True} | settings))
    return Project(path, "src")


def write_files(directory, contents):
    for name, text in contents.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, "utf-8")


def commit_all_files(directory):
    require(shutil.which("git"), "git")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        subprocess.run(["git", *arguments], cwd=directory, check=True, capture_output=True)


def read_backups(directory):
    return {path.name: path.read_text("utf-8") for path in directory.glob("edited/*")}


def wait_until(condition, timeout=120):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
