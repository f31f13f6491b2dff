"""The command line. It imports nothing heavy until a command runs, so --help is instant."""

import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from outlierlab.cli.arguments import parser
from outlierlab.cli.console import note
from outlierlab.core.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    options = parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that temporary files are removed
    try:
        _command(options.command).run(options)
    except (InputError, OSError) as error:
        note(f"outlierlab: error: {error}")
        return 2
    except MemoryError:
        note("outlierlab: error: out of memory. Use fewer rows, or --ignore some columns.")
        return 2
    except KeyboardInterrupt:
        note("outlierlab: interrupted. Run the command again to carry on.")
        return 130
    return 0


def _command(name: str) -> ModuleType:
    """The libraries make no garbage, and searching them for it costs a tenth of a short run."""
    gc.disable()
    try:
        return importlib.import_module(f"outlierlab.cli.{name}")
    finally:
        gc.freeze()
        gc.enable()
