"""From a chapter's source to an executed notebook that has the same bytes on every run.

A source is Markdown with fenced Python cells. It is first filled in from the tables, as `Prose`. A
cell that draws a picture gives its alternative text after the language: ```python alt="...".
"""

import inspect
import json
import os
import pkgutil
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupytext
import nbformat
from ipykernel.kernelspec import KERNEL_NAME
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from outlierlab.core.errors import InputError
from outlierlab.display.catalog import Entry
from outlierlab.publish.results import Results
from outlierlab.replication.datasets import WBCD_CLASSES
from outlierlab.replication.prose import FAILED_CHECK_WARNING, format_provenance_note

SETUP_CODE = """\
%matplotlib inline
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

from outlierlab.display.style import use_style
from outlierlab.publish.results import Results, show

results = Results("..")
use_style()
plt.rcParams.update({"figure.dpi": 115, "text.parse_math": True})"""
SETUP_METADATA = {"tags": ["remove-cell"], "jupyter": {"source_hidden": True}}
ANSI_COLOR = re.compile(r"\x1b\[[0-9;]*m")
METADATA = {
    "kernelspec": {"name": KERNEL_NAME, "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def build_notebook(
    source: Path,
    settings: Mapping[str, Any],
    changed_settings: Sequence[str],
    catalog: Mapping[str, Entry],
) -> str:
    """The executed notebook as JSON. `source` lies in a project's notebooks/source/."""
    prose = Results(".").make_prose(settings, changed_settings)
    text = prose.render(
        source.read_text("utf-8"),
        source.as_posix(),
        figure=lambda name: format_figure_cell(name, catalog[name]),
    )
    title, body = (
        text.replace(FAILED_CHECK_WARNING, f"**{FAILED_CHECK_WARNING}**").strip().split("\n", 1)
    )
    notebook = jupytext.reads(
        f"{title}\n\n*{format_provenance_note(changed_settings)}*\n{body}", "md"
    )
    notebook.cells.insert(1, nbformat.v4.new_code_cell(SETUP_CODE))
    _execute_notebook(notebook, source.parents[1])
    notebook.metadata = METADATA
    for index, cell in enumerate(notebook.cells):
        alt = cell.metadata.get("alt")
        cell.id, cell.metadata = f"cell-{index}", {"mystnb": {"image": {"alt": alt}}} if alt else {}
    notebook.cells[1].metadata = SETUP_METADATA
    return nbformat.writes(notebook) + "\n"


def format_figure_cell(name: str, entry: Entry) -> str:
    """A cell that draws a figure of the catalog from its tables, and its caption, as Markdown."""
    module, _, function = entry.draw.partition(":")
    options = dict(entry.options)
    if "about" in inspect.signature(pkgutil.resolve_name(entry.draw)).parameters:
        options["about"] = WBCD_CLASSES
    arguments = [f'pd.read_csv("../tables/{table}.csv")' for table in entry.data]
    arguments += [f"{key}={value!r}".replace("'", '"') for key, value in options.items()]
    lines = [
        f"```python alt={json.dumps(entry.alt)}",
        f"from {module} import {function}\n",
        f"{function}(",
        *(f"    {argument}," for argument in arguments),
        ")\n```\n",
        f"**{entry.heading}.** *{entry.caption}* [PDF](../figures/{name}.pdf)",
    ]
    return "\n".join(lines)


def _execute_notebook(notebook: nbformat.NotebookNode, directory: Path) -> None:
    """Run the cells in a kernel of this interpreter, without the user's own configuration."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch_directory:
        Path(scratch_directory, "matplotlibrc").touch()
        environment = os.environ | {
            "IPYTHONDIR": scratch_directory,
            "MATPLOTLIBRC": scratch_directory,
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        }
        manager = AsyncKernelManager(
            kernel_name=KERNEL_NAME,
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(scratch_directory, "kernel.json")),
            # Unix sockets need no network, and parallel jobs cannot pick the same port.
            transport="ipc" if os.name == "posix" else "tcp",
        )
        client = NotebookClient(notebook, manager, record_timing=False, coalesce_streams=True)
        try:
            client.execute(cwd=str(directory.resolve()), env=environment, cleanup_kc=True)
        except CellExecutionError as error:
            raise InputError(ANSI_COLOR.sub("", str(error))) from None
    for cell in notebook.cells:
        if cell.cell_type == "code":  # warnings depend on the machine, as with a cold font cache
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
