"""The source files and library versions that a job depends on, found by following imports."""

import ast
import platform
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from outlierlab.core.checksum import compute_checksum

IMPORT_STATEMENT = re.compile(r"^\s*(import .+|from \S+ import (?:\([^)]*\)|.+))", re.MULTILINE)
LIBRARY_DIRECTORIES = {"site-packages", "dist-packages"}

_map_packages_to_distributions = cache(metadata.packages_distributions)
_compute_source_checksum = cache(compute_checksum)


def compute_fingerprint(modules: Iterable[str]) -> dict[str, Any]:
    """Identify `modules` and all that they import, directly or not.

    Our own modules and the user's are identified by checksum, and installed libraries by version.
    """
    pending = list(dict.fromkeys(modules))
    sources = {}
    libraries: dict[str, str] = {}
    for module in pending:
        package = module.partition(".")[0]
        if package in sys.stdlib_module_names:
            continue
        if _is_installed_library(package):
            libraries |= _collect_library_versions(package)
        elif source_file := find_source_file(module):
            sources[module] = _compute_source_checksum(source_file)
            imported = _list_module_imports(module, source_file)
            pending += [name for name in imported if name not in pending]
    return {
        "python": platform.python_version(),
        "sources": dict(sorted(sources.items())),
        "libraries": dict(sorted(libraries.items())),
    }


def find_source_file(module: str) -> Path | None:
    """The module's file, or None if there is no such module. Nothing is imported."""
    spec = _find_module_spec(module)
    return Path(spec.origin) if spec and spec.origin and spec.has_location else None


def list_script_imports(text: str) -> list[str]:
    """The modules imported in a text that mixes prose with code, such as a notebook's source."""
    modules: list[str] = []
    for statement in IMPORT_STATEMENT.findall(text):
        with suppress(SyntaxError):  # a line of prose
            modules += list_imports(statement, package="")
    return modules


def list_imports(source: str | bytes, package: str) -> Iterator[str]:
    """Each name that an import statement may refer to. Some are attributes, not modules."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            yield parent
            yield from (f"{parent}.{alias.name}" for alias in node.names)


@cache
def _list_module_imports(module: str, source_file: Path) -> list[str]:
    package = module if source_file.stem == "__init__" else module.rpartition(".")[0]
    try:
        return list(dict.fromkeys(list_imports(source_file.read_bytes(), package)))
    except (SyntaxError, ValueError):  # a compiled module, or an error that the job will report
        return []


@cache
def _find_module_spec(module: str) -> ModuleSpec | None:
    parent, _, name = module.rpartition(".")
    if not parent:
        return None if module == "__main__" else find_spec(module)
    parent_spec = _find_module_spec(parent)
    if parent_spec is None or not parent_spec.submodule_search_locations:
        return None
    return PathFinder.find_spec(name, list(parent_spec.submodule_search_locations))


@cache
def _is_installed_library(package: str) -> bool:
    spec = _find_module_spec(package)
    if spec is None or package == "outlierlab":
        return False
    locations = spec.submodule_search_locations or [spec.origin or ""]
    return any(LIBRARY_DIRECTORIES & set(Path(location).parts) for location in locations)


@cache
def _collect_library_versions(package: str) -> dict[str, str]:
    """The versions of the package's distribution and of all that it requires."""
    pending = list(_map_packages_to_distributions().get(package, []))
    versions = {}
    for name in pending:
        with suppress(metadata.PackageNotFoundError):
            version, requirements = _read_distribution(name)
            versions[name.lower()] = version
            pending += [required for required in requirements if required not in pending]
    return versions


@cache
def _read_distribution(name: str) -> tuple[str, list[str]]:
    """A distribution's version, and its requirements on this platform without extras."""
    distribution = metadata.distribution(name)
    requirements = [
        requirement.name
        for requirement in map(Requirement, distribution.requires or [])
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""})
    ]
    return distribution.version, requirements
