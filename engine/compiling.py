"""How the inner loops are compiled.

A kernel is the only implementation of its job. It is serial, since parallel ones are unsafe under a threaded server.
It sits in the same file as the kernels that it calls, since Numba's cache misses edits to other files.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[F], F]:
    """Numba's `njit`, without the interpreter's lock. The machine code is kept on disk where that is possible."""

    def compiled(function: F) -> F:
        try:
            return cast(F, njit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # the installation and the home folder are both read-only
            return cast(F, njit(nogil=True, **options)(function))

    return compiled
