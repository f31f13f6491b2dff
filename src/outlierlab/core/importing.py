"""Imports the object that a "module:name" reference names."""

import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

MODULE_DIRECTORY_VARIABLE = "OUTLIERLAB_MODULE_DIRECTORY"
"""A command that runs the workflow elsewhere passes its own working directory in this variable."""


def extend_module_search_path() -> None:
    """Search the working directory last, so that a user's file cannot shadow a library."""
    for directory in (os.environ.get(MODULE_DIRECTORY_VARIABLE), str(Path.cwd())):
        if directory and directory not in sys.path:
            sys.path.append(directory)


def import_object(reference: str) -> Any:
    extend_module_search_path()
    return pkgutil.resolve_name(reference)
