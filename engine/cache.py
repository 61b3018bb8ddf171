"""One cache, bounded in bytes, for every study. A study's arguments are its key, so no key is written by hand."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import update_wrapper
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from .progress import checkpoint, idle

P = ParamSpec("P")
T = TypeVar("T")

MAX_BYTES = 512 * 2**20
_PATIENCE_SECONDS = 0.05


class _Entry(NamedTuple):
    value: Any
    size: int  # in bytes, without the shared parts
    shared: Mapping[Hashable, Any]  # the tables, photos and other studies in it, which have entries of their own


_lock = threading.Lock()
_cache: LRUCache[Hashable, _Entry] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry.size)
_in_progress: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()


class Cached(Generic[P, T]):
    """A pure function that runs once for the same arguments, however many threads ask at the same time.

    Everyone who asks gets the same object, so treat it as read-only.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        if getattr(inspect.unwrap(function), "__closure__", None):
            raise TypeError(f"{function.__qualname__} must take all its inputs as arguments, or its key misses some.")
        update_wrapper(self, function)
        self._function, self._signature = function, inspect.signature(function)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = self._key(arguments, keywords)
        if entry := _stored(key):
            return entry.value
        with _turn_for(key):
            if entry := _stored(key):
                return entry.value
            value = self._function(*arguments, **keywords)
            if is_dataclass(value) and hasattr(value, "__dict__"):
                vars(value).setdefault("_made_by", key)  # so that passing it to another study hashes no array
            with _lock:
                _keep(key, value)
            return value

    def known(self, *arguments: P.args, **keywords: P.kwargs) -> bool:
        """Whether this call would answer at once, so that an early picture would only be a flash."""
        return _stored(self._key(arguments, keywords)) is not None

    def _key(self, arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Hashable:
        bound = self._signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        return self, *map(key_of, bound.arguments.values())


def cached(function: Callable[P, T]) -> Cached[P, T]:
    return Cached(function)


def forget() -> None:
    with _lock:
        _cache.clear()


def forget_about(digests: Collection[str]) -> None:
    """Drop these tables and photos, and every study that was made from one."""

    def mentions(key: Hashable) -> bool:
        if isinstance(key, tuple):
            return any(map(mentions, key))
        return isinstance(key, str) and key[:32] in digests  # a reduced copy's digest starts with its original's

    with _lock:
        keys = list(_cache)
    for key in filter(mentions, keys):
        with _lock:
            _cache.pop(key, None)


def key_of(value: Any) -> Hashable:
    """Equal keys mean equal content. Tables and photos go by their `digest`, and a study by the call that made it."""
    if isinstance(digest := getattr(value, "digest", None), str):
        return type(value), digest
    if value is None or isinstance(value, str | bytes):
        return value
    if isinstance(value, int | float | np.generic | range | slice):
        return (repr(value),)  # 1, 1.0 and True are equal, and NaN is not
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return value.shape, value.dtype.str, hashlib.sha256(np.ascontiguousarray(value).view(np.uint8).data).digest()
    if isinstance(value, tuple | list):
        return tuple if isinstance(value, list) else type(value), *map(key_of, value)
    if isinstance(value, Mapping):
        return dict, *((key, key_of(item)) for key, item in value.items())
    if isinstance(value, frozenset | type | Cached) or (inspect.isfunction(value) and not value.__closure__):
        return value
    if is_dataclass(value):
        made_by = getattr(value, "_made_by", None)
        return made_by or (type(value), *(key_of(getattr(value, each.name)) for each in fields(value)))
    raise TypeError(f"A study cannot take a {type(value).__name__}: pass plain values, or give it a `digest`.")


def _stored(key: Hashable) -> _Entry | None:
    with _lock:
        if entry := _cache.get(key):
            _keep(key, entry.value)
        return entry


def _keep(key: Hashable, value: Any) -> None:
    """Store or refresh an entry, then its shared parts: used later, they stay as long as it does, counted once."""
    entry = _cache.get(key)
    if entry is None:
        shared: dict[Hashable, Any] = {}
        entry = _Entry(value, 1024 + _own_size(value, {id(value)}, shared), shared)
        if entry.size > MAX_BYTES:
            return
        _cache[key] = entry
    for part_key, part in entry.shared.items():
        _keep(part_key, part)


@contextmanager
def _turn_for(key: Hashable) -> Iterator[None]:
    """Wait for whoever is doing the same work. If that is cancelled or fails, the next in line does it."""
    with _lock:
        turn = _in_progress.setdefault(key, threading.Semaphore())
    held = turn.acquire(blocking=False)
    try:
        if not held:
            with idle():
                while not (held := turn.acquire(timeout=_PATIENCE_SECONDS)):
                    checkpoint()
        yield
    finally:
        if held:
            turn.release()


def _size(value: Any, seen: set[int], shared: dict[Hashable, Any]) -> int:
    """Roughly the bytes that a part of an entry keeps alive. One that others can share goes into `shared` instead."""
    if value is None or isinstance(value, str | int | float):
        return sys.getsizeof(value)
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if not callable(value) and {"digest", "_made_by"} & getattr(value, "__dict__", {}).keys():
        shared[key_of(value)] = value
        return 0
    return _own_size(value, seen, shared)


def _own_size(value: Any, seen: set[int], shared: dict[Hashable, Any]) -> int:
    if isinstance(value, np.ndarray):
        return 128 + (_size(value.base, seen, shared) if isinstance(value.base, np.ndarray) else value.nbytes)
    if hasattr(value, "memory_usage"):  # from pandas. A frame's own count would cost more than a small study
        return sum(column.nbytes for _, column in value.items()) if value.ndim == 2 else value.nbytes
    if isinstance(value, Mapping):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = value
    elif closure := getattr(value, "__closure__", None):
        parts = [cell.cell_contents for cell in closure]
    else:
        parts = (
            []
            if callable(value)
            else [part for name, part in getattr(value, "__dict__", {}).items() if name != "_made_by"]
        )
    if len(parts) < 32:
        return sys.getsizeof(value) + sum(_size(part, seen, shared) for part in parts)
    # Long lists hold alike items, so a few tell the size of all. The first also pays for what they share.
    first, *others = (_size(part, seen, shared) for part in parts[:: len(parts) // 8])
    return sys.getsizeof(value) + first + (len(parts) - 1) * sum(others) // len(others)
