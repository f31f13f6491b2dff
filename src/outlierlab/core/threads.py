"""Threads, shared by every method."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

LEAST_FOR_THREADS = 6e7  # operations; a smaller job is over before new threads repay their start


@cache
def _blas() -> ThreadpoolController:
    import scipy.linalg.cython_blas  # noqa: F401  (loads the BLAS that compiled code calls)

    return ThreadpoolController().select(user_api="blas")


class _SharedBlasLimit:
    """Holds BLAS to one thread while any caller is inside.

    The limit is global. If overlapping callers each restored the value that they had found, the
    last one could restore another's temporary limit.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._n_callers = 0
        self._limits = ExitStack()

    def __enter__(self) -> int:
        """Returns the number of threads that BLAS was allowed."""
        with self._lock:
            allowed = [library.num_threads for library in _blas().lib_controllers]
            if max(allowed, default=1) > 1:
                self._limits.enter_context(_blas().limit(limits=1))
            self._n_callers += 1
        return min(allowed, default=os.cpu_count() or 1)  # Apple's BLAS does not say

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._n_callers -= 1
            if not self._n_callers:
                self._limits.close()


_blas_limit = _SharedBlasLimit()


class Workers:
    """A number of threads to spread independent tasks over."""

    def __init__(self, count: int, pool: ThreadPoolExecutor | None = None) -> None:
        self.count = count
        self._pool = pool

    def each(self, task: Callable[..., object], arguments: Sequence[tuple[object, ...]]) -> None:
        """Call `task` with each tuple of arguments. Threads take the next as they become free."""
        pending = iter(arguments)

        def work() -> None:
            try:
                for these in pending:
                    task(*these)
            finally:
                deque(pending, maxlen=0)  # after an error or an interrupt, the others stop too

        spare = min(self.count, len(arguments)) - 1
        helpers = [self._pool.submit(work) for _ in range(spare)] if self._pool else []
        work()
        for helper in helpers:
            helper.result()

    def over_rows(self, task: Callable[[int, int], object], n: int, most: int = 4096) -> None:
        """Call `task(start, stop)` on consecutive ranges of at most `most` of `n` rows."""
        step = max(1, min(most, math.ceil(n / self.count)))
        self.each(task, [(start, min(start + step, n)) for start in range(0, n, step)])


@contextmanager
def workers(operations: float) -> Iterator[Workers]:
    """Use as many threads as BLAS is allowed, or one for a job of few `operations`.

    So OMP_NUM_THREADS, threadpoolctl, joblib and Snakemake's `threads` all apply. BLAS itself
    runs on one thread meanwhile, which keeps the cores from being oversubscribed.
    """
    with _blas_limit as count:
        if operations < LEAST_FOR_THREADS or count == 1:
            yield Workers(1)
        else:
            with ThreadPoolExecutor(count - 1) as pool:
                yield Workers(count, pool)


@cache
def _find_openmp() -> ThreadpoolController:
    import sklearn  # noqa: F401  (loads OpenMP)

    return ThreadpoolController().select(user_api="openmp")


@contextmanager
def single_thread() -> Iterator[None]:
    """Hold BLAS and OpenMP to one thread, where the number of threads would change the rounding."""
    with _blas_limit, _find_openmp().limit(limits=1):
        yield
