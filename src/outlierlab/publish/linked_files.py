"""Finds the files of code that Markdown pages link to, which the site shows as listings."""

import posixpath
import re
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parents[1]
PACKAGE_PREFIX = "src/outlierlab/"
OUTPUT_DIRECTORIES = ("tables/", "figures/", "article/", "notebooks/", "results/")


def find_linked_files(page_directory: str, text: str) -> list[str]:
    """Project paths of the existing files that `text` links to, other than pages and outputs."""
    links = re.findall(r"\]\(([\w./-]+)[#)]", text)
    names = (posixpath.normpath(posixpath.join(page_directory, link)) for link in links)
    return [
        name
        for name in dict.fromkeys(names)
        if not name.startswith(("..", "/", *OUTPUT_DIRECTORIES))
        and not name.endswith(".md")
        and locate_project_file(name).is_file()
    ]


def locate_project_file(name: str) -> Path:
    """A directory made by `reproduce` has no src/, so such paths refer to the installed package."""
    if name.startswith(PACKAGE_PREFIX):
        return PACKAGE_DIRECTORY / name.removeprefix(PACKAGE_PREFIX)
    return Path(name)
