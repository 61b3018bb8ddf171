"""Recorded runs as compressed pieces, which assets/site/runs.js reads. An array that runs share is stored once."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from ...engine.arrays import Array
from ..scene.packing import framed

SMALL = 1500  # compressed bytes: a smaller array is repeated, since a request for it would cost more
_END = b"\x03\x00"  # deflate's empty last block


def _deflated(content: Any, level: int = 4) -> bytes:
    """Blocks that can be joined to others in any order."""
    packer = zlib.compressobj(level, wbits=-15)
    return packer.compress(content) + packer.flush(zlib.Z_FULL_FLUSH)


def piece_of(content: bytes, level: int = 6) -> bytes:
    return _deflated(content, level) + _END


class _Stored(NamedTuple):
    form: list[Any]  # its type, its shape, its length in bytes, and the `back` of `_stored`
    blocks: bytes


def _stored(array: Array) -> _Stored:
    """Like bytes go together, each less the byte `back` places before it. That loses nothing, and packs far better."""
    planes = np.ascontiguousarray(array.reshape(-1).view(np.uint8).reshape(-1, array.itemsize).T).reshape(-1)

    def differences(back: int, of: Array = planes) -> Array:
        return np.concatenate([of[:back], of[back:] - of[:-back]]) if back else of

    def trial(back: int) -> int:
        start = max(len(planes) - 8192 - back, 0) * 3 // 4
        return len(zlib.compress(differences(back, planes[start : start + back + 8192])[back:].tobytes(), 1))

    steps = [int(np.prod(array.shape[axis:])) for axis in range(1, array.ndim + 1)]
    back = min([0, *steps], key=trial) if len(planes) > 16384 and len(array) > 1 else 0
    return _Stored([array.dtype.name, array.shape, array.nbytes, back], _deflated(differences(back)))


class Full(Exception):
    pass


class Store:
    def __init__(self) -> None:
        self.size = 0  # bytes, once compressed
        self._arrays: dict[str, _Stored] = {}
        self._runs: dict[str, tuple[bytes, list[str]]] = {}

    def add(self, message: Mapping[str, Any], arrays: Mapping[str, Array]) -> str:
        """Keep a message and the arrays that it names. This gives the name of its piece."""
        text = framed(message, [])
        name = hashlib.sha256(text).hexdigest()[:12]
        if name not in self._runs:
            for key, array in arrays.items():
                new = key not in self._arrays
                if new:
                    self._arrays[key] = _stored(array)
                if new or not self._is_large(key):
                    self.size += len(self._arrays[key].blocks) + 40
            self._runs[name] = _deflated(text, 6), list(arrays)
            self.size += len(self._runs[name][0])
        return name

    @contextmanager
    def within(self, most: float) -> Iterator[None]:
        """Forget what is added in the block, and raise Full, if it takes the size past `most`."""
        before = self.size, dict(self._arrays), dict(self._runs)
        yield
        if self.size > most:
            self.size, self._arrays, self._runs = before
            raise Full

    def pieces(self, runs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """A piece for each run, and one for each set of arrays that the same several runs use."""
        runs = list(dict.fromkeys(runs))
        users: dict[str, list[str]] = defaultdict(list)
        for run in runs:
            for key in filter(self._is_large, self._runs[run][1]):
                users[key].append(run)
        together: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for key, using in users.items():
            if len(using) > 1:
                together[tuple(using)].append(key)
        homes: dict[str, str] = {}
        for keys in together.values():
            name = hashlib.sha256("".join(keys).encode()).hexdigest()[:12]
            homes |= dict.fromkeys(keys, name)
            yield name, self._piece(keys, [], b"")
        for run in runs:
            message, keys = self._runs[run]
            needs = sorted({homes[key] for key in keys if key in homes})
            yield run, self._piece([key for key in keys if key not in homes], needs, message)

    def _is_large(self, key: str) -> bool:
        return len(self._arrays[key].blocks) > SMALL

    def _piece(self, keys: list[str], needs: list[str], message: bytes) -> bytes:
        contents = {"needs": needs, "arrays": [[key, *self._arrays[key].form] for key in keys]}
        blocks = (self._arrays[key].blocks for key in keys)
        return b"".join([_deflated(framed(contents, [])), *blocks, message, _END])
