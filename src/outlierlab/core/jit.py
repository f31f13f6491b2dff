"""Compilation by numba."""

import threading
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

_handing_over = threading.RLock()


class _Waiting:
    """A function that is handed to numba on first use, since importing numba takes a while."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options
        self._compiled: Any = None

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.compiled()(*arguments, **keywords)

    def compiled(self) -> Any:
        with _handing_over:
            if self._compiled is None:
                self._compiled = _to_numba(self._function, self._options)
                names = self._function.__globals__  # where numba looks for the functions it calls
                for name, value in list(names.items()):
                    if isinstance(value, _Waiting):
                        names[name] = value.compiled()
            return self._compiled


def _to_numba(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    import numba

    compiled = partial(numba.njit, nogil=True, error_model="numpy", **options)
    try:
        return compiled(cache=True)(function)
    except RuntimeError:  # no folder can be written to
        return compiled()(function)


def jit(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use and keep the result on disk. The GIL is released, so threads help.

    The result is typed as Any because compiled code mixes numpy's scalars with Python's freely.
    """
    return _Waiting(function, options | {"no_cfunc_wrapper": True})  # C has no use for an entry


inner = partial(jit, no_cpython_wrapper=True)  # compiles sooner, but Python must not call it
inlined = partial(jit, inline="always")
reordered = partial(jit, fastmath={"reassoc"})  # for sums whose last digit does not matter
