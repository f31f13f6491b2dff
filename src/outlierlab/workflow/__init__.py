"""The Snakemake workflow's rules, and the Python code that tracks and runs their jobs."""

from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parents[1]
RULES_DIRECTORY = PACKAGE_DIRECTORY / "workflow/rules"
DEFAULT_CONFIG = PACKAGE_DIRECTORY / "workflow/defaults.yaml"
# A wheel ships the project's files inside the package. A checkout has them at its root.
PROJECT_DIRECTORY = PACKAGE_DIRECTORY / "project"
if not PROJECT_DIRECTORY.is_dir():
    PROJECT_DIRECTORY = PACKAGE_DIRECTORY.parents[1]
