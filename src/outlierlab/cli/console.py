"""Results go to standard output; notes and progress go to standard error."""

import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from outlierlab.cli.arguments import OPTIONS

# Messages quote users' own text as `repr` does. An apostrophe inside a word opens no quotation.
QUOTED = r"""(?<!\w)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""


def with_options(message: str) -> str:
    """A library's message with each `keyword` spelt as its option, except inside quotes."""
    return re.sub(rf"{QUOTED}|`(\w+)`", lambda found: OPTIONS.get(found[1], found[0]), message)


def printable(text: object) -> str:
    """Text from a file, with no character that would move the cursor or recolour the terminal."""
    return re.sub(
        r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]", lambda found: repr(found[0])[1:-1], str(text)
    )


def _write(lines: Iterable[str], stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        for line in lines:
            text = printable(line).encode(encoding, "backslashreplace").decode(encoding)
            print(text, file=stream, flush=True)
    except OSError:  # Python would try again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def say(*lines: str) -> None:
    """Print results as they are, since they may hold the cells of a table."""
    with suppress(BrokenPipeError):  # the reader, such as `head`, has had enough
        _write(lines, sys.stdout)


def note(*lines: str) -> None:
    """Print messages, with Python keywords spelt as options. The work goes on if nobody listens."""
    with suppress(OSError):
        _write(map(with_options, lines), sys.stderr)


@contextmanager
def progress(title: str, total: int | None) -> Iterator[Any]:
    """A bar with a running clock, if standard error is a terminal."""
    from tqdm import tqdm

    done = threading.Event()
    layout = "{desc} {bar:20} {n_fmt}/{total_fmt} steps, {elapsed}"
    if total is None:
        layout = "{desc}: {n_fmt} steps done, {elapsed}"
    with tqdm(desc=title, total=total, disable=None, leave=False, bar_format=layout) as bar:

        def tick() -> None:
            while not done.wait(0.5):
                bar.refresh()

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield bar
        finally:
            done.set()
            clock.join()
