"""The clock that times the methods."""

import sys
import time


def cpu_seconds() -> float:
    """The CPU time used so far. Only the difference between two readings has a meaning.

    Windows counts CPU time in steps of 15.6 ms, and a classifier fits in under 1 ms. So there this
    is elapsed time, which is the same for work on one thread unless it has to wait for a core.
    """
    if sys.platform == "win32":
        return time.perf_counter()
    return time.process_time()
