"""One cache, bounded in bytes, for work that a change of setting should not repeat."""

import sys
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from ...engine import cache

T = TypeVar("T")

MAX_BYTES = 512 * 2**20

_lock = threading.Lock()
_cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry[1])


def remember(key: Hashable, make: Callable[[], T]) -> T:
    """The result of `make`, computed once for each `key`, which must name every input: data by its digest.

    Everyone who asks gets the same object, so treat it as read-only.
    """
    key = (getattr(make, "__code__", None), key)
    with _lock:
        entry = _cache.get(key)
    if entry is None:
        value = make()
        entry = value, 1024 + _size(value, set())
        if entry[1] <= MAX_BYTES:
            with _lock:
                _cache[key] = entry
    return entry[0]


def known(key: Hashable, make: Callable[[], Any]) -> bool:
    """Whether `remember` would answer at once, so that an early scene would only be a flash."""
    with _lock:
        return (getattr(make, "__code__", None), key) in _cache


def forget() -> None:
    with _lock:
        _cache.clear()
    cache.forget()


def _size(value: Any, seen: set[int]) -> int:
    """Roughly the bytes that `value` keeps alive."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return 128 + (_size(value.base, seen) if isinstance(value.base, np.ndarray) else value.nbytes)
    if hasattr(value, "memory_usage"):
        return int(np.sum(value.memory_usage()))
    if isinstance(value, Mapping):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = value
    elif closure := getattr(value, "__closure__", None):
        parts = [cell.cell_contents for cell in closure]
    else:
        parts = [] if callable(value) else list(getattr(value, "__dict__", {}).values())
    if len(parts) < 64:
        return sys.getsizeof(value) + sum(_size(part, seen) for part in parts)
    # Long lists hold alike items, so a few tell the size of all. The first also pays for what they share.
    first, *others = (_size(part, seen) for part in parts[:: len(parts) // 32])
    return sys.getsizeof(value) + first + (len(parts) - 1) * sum(others) // len(others)
