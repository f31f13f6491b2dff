"""Timing in turns, and the rows of the resulting table."""

import compileall
import ctypes
import re
import statistics
import sysconfig
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Row:
    """One piece of work: our median seconds, and those of the peers."""

    group: str
    work: str
    threads: int
    seconds: float
    peers: dict[str, float] = field(default_factory=dict)
    megabytes: float | None = None
    floor: float | None = None
    inexact: tuple[str, ...] = ()  # peers whose answer was wrong

    def ratio(self, peer: str | None = None) -> float:
        """How many times faster we are than a peer, or than the fastest that was right."""
        right = [seconds for name, seconds in self.peers.items() if name not in self.inexact]
        return (self.peers[peer] if peer else min(right)) / self.seconds


def in_turns(
    contenders: dict[str, Callable[[], Any]], rounds: int = 5, patience: float = 6
) -> tuple[dict[str, float], dict[str, Any]]:
    """(median seconds, answers). Each runs once untimed, and then they take turns.

    A contender whose first run takes longer than `patience` seconds is timed by that run alone.
    """
    times: dict[str, list[float]] = {name: [] for name in contenders}
    answers, first = {}, {}
    for name, run in contenders.items():
        start = time.perf_counter()
        answers[name] = run()
        first[name] = time.perf_counter() - start
    for turn in range(rounds):
        for name, run in contenders.items():
            if name == "ours" or (first[name] < patience and (turn < 3 or first[name] < 2)):
                time.sleep(0.15)  # the last contender's idle threads spin for a while
                for _ in range(10 if first[name] < 0.03 else 1):
                    start = time.perf_counter()
                    run()
                    times[name].append(time.perf_counter() - start)
    return {name: statistics.median(times[name] or [first[name]]) for name in times}, answers


def peak_megabytes(run: Callable[[], Any]) -> float:
    """How far a call raises this process's resident memory. Needs Linux."""

    def status(key: str) -> float:
        return int(re.findall(rf"{key}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1000

    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS")
    run()
    return status("VmHWM") - before


def compile_libraries() -> None:
    """pip does this and uv does not. Without it, whoever imports more often would seem slower."""
    for folder in (sysconfig.get_path("purelib"), Path(__file__).parents[1] / "src"):
        compileall.compile_dir(folder, quiet=2, workers=0)


def agree(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"The answers disagree: {what}.")
