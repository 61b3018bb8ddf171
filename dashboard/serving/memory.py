"""Giving memory back while the server runs."""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PAUSE_SECONDS = 3
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


@contextmanager
def lasting_imports() -> Iterator[None]:
    """What is imported here is never garbage. Searching it would slow the start, and pause every student later."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def tidy_in_background(release: Callable[[], object]) -> None:
    """Every few seconds, `release` what is no longer needed, and hand free memory to the system."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 2)  # otherwise each thread's heap stays as large as its largest job
    # Left to itself, glibc raises these two after one large array, and then holds on to tens of megabytes.
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, 6 * 2**20)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, 12 * 2**20)

    # A full collection stops every tab for 0.2 s, and a busy class would start one every few seconds.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)

    def tidy() -> None:
        while True:
            time.sleep(PAUSE_SECONDS)
            release()
            trim()

    threading.Thread(target=tidy, name="tidying", daemon=True).start()


def trim() -> None:
    """glibc keeps what has been freed, gigabytes of it after a class's photos, until it is asked for it."""
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
