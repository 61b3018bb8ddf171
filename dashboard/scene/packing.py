"""Scenes as bytes for the player: a JSON outline, followed by the arrays that it points to."""

import hashlib
import json
import math
import re
import struct
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Any

import numpy as np

from ...engine.arrays import Array
from .frames import Frames, Lazy
from .gestures import Action, Button
from .panels import Axis
from .scene import Scene
from .tracks import Raster

_SERVER_ONLY = {"results", "chosen", "make", "formula", "trained"}
_TYPED_ARRAYS = {"uint8", "int8", "uint16", "int16", "int32", "float32", "float64"}
_CELLS = {"values", "winner", "margin", "pixels", "palette"}  # of a raster: no axis depends on them
_MOST_BYTES_AT_ONCE = 100_000


@dataclass
class Packed:
    """A scene ready to send. Arrays are named by their content, so that an unchanged one is sent once."""

    outline: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)  # by their place, which is the same from run to run
    held: list[Frames] = field(default_factory=list)  # pictures of which only some frames are here
    _first: Collection[int] = ()  # those frames
    _place: list[str] = field(default_factory=list)
    _main: object = None

    def message(self, header: Mapping[str, Any], known: Container[str] = ()) -> bytes:
        """The outline, then each array that the player does not have, aligned to 8 bytes."""
        places: dict[str, Any] = {}
        parts: list[Any] = []
        offset = 0
        for name, array in self.arrays.items():
            if name not in known:
                places[name] = [_dtype_name(array.dtype), array.shape, offset]
                padding = bytes(-array.nbytes % 8)
                parts += [array.data, padding]
                offset += array.nbytes + len(padding)
        return framed({**header, "scene": self.outline, "arrays": places}, parts)

    def rest(self) -> "Packed":
        """Every frame of the pictures that were held back."""
        rest = Packed()
        rest.outline = {"held": [rest._record(frames) for frames in self.held]}
        return rest

    def _pack(self, value: Any) -> Any:
        if value is None or isinstance(value, str | bool | int):
            return value
        if isinstance(value, float):
            return value if math.isfinite(value) else {"number": json.dumps(value)}
        if isinstance(value, np.ndarray | np.generic):
            if value.ndim == 0 or value.dtype.kind not in "biuf":
                return self._pack(value.tolist())
            return self._array(np.asarray(value))
        if isinstance(value, list | tuple):
            return [item if type(item) is str else self._pack(item) for item in value]
        if is_dataclass(value):
            return self._record(value)
        if isinstance(value, Mapping):
            return {str(key): self._pack(item) for key, item in value.items()}
        if callable(value):
            return self._action(value)
        return self._pack(np.asarray(value))

    def _record(self, record: Any) -> dict[str, Any]:
        outline: dict[str, Any] = {"kind": "Frames" if isinstance(record, Frames) else type(record).__name__}
        # The main panel is the same one whatever it is called, so strokes that began on a bare canvas carry on.
        called = (
            "" if record is self._main else record.label if isinstance(record, Button) else getattr(record, "name", "")
        )
        for name, numeric in _fields(type(record)):
            value = getattr(record, name)
            if value is None:
                continue
            if name == "hover" or (isinstance(record, Axis) and name == "ticks"):
                value = list(value.items())  # a user's column name is data, never a key
            elif numeric and isinstance(value, list | tuple | range):
                value = _as_array(value)
            elif self._first and _can_wait(value, cells=name in _CELLS and isinstance(record, Raster)):
                outline[name] = self._hold(value)
                continue
            self._place.append(f"{called} {name}")
            outline[name] = self._pack(value)
            self._place.pop()
        return outline

    def _hold(self, frames: Frames) -> dict[str, Any]:
        """The first frames alone. An index of -1 marks one that is still to come."""
        lazy = frames if isinstance(frames, Lazy) else Lazy(len(frames.values), np.asarray(frames.values).__getitem__)
        order = np.arange(lazy.count) if frames.index is None else np.minimum(frames.index, lazy.count - 1)
        wanted = sorted({int(order[min(frame, len(order) - 1)]) for frame in self._first})
        places = np.full(lazy.count, -1)
        places[wanted] = range(len(wanted))
        values = np.concatenate([lazy.make(slice(place, place + 1)) for place in wanted])
        self.held.append(frames)
        return {**self._record(Frames(values, places[order])), "held": len(self.held) - 1}

    def _action(self, action: Any) -> dict[str, str]:
        place = "/".join(self._place[1:])
        name = next(name for repeat in count() if (name := f"{place} {repeat}") not in self.actions)
        self.actions[name] = action
        return {"action": name}

    def _array(self, array: Array) -> dict[str, str]:
        array = np.ascontiguousarray(array, _narrowest(array))
        digest = hashlib.sha1(f"{array.dtype.char}{array.shape}".encode(), usedforsecurity=False)
        digest.update(array.data if array.size else b"")
        name = digest.hexdigest()[:16]
        self.arrays[name] = array
        return {"array": name}


def framed(header: Mapping[str, Any], parts: Sequence[Any]) -> bytes:
    """Four bytes of length, the header as JSON padded to a multiple of 8, then the parts."""
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return b"".join([struct.pack("<I", len(text)), text, *parts])


def pack(scene: Scene, first: Collection[int] = ()) -> Packed:
    """The whole scene, or with its large pictures cut down to the `first` frames: `rest()` then has the others."""
    packed = Packed(_main=next(iter(scene.panels), None), _first=first)
    packed.outline = packed._record(scene)
    packed.outline["formula"] = [_mathml(line) for line in scene.formula]
    packed.outline["trained"] = scene.trained is not None
    return packed


def _can_wait(value: Any, cells: bool) -> bool:
    if isinstance(value, Lazy):
        return value.count > 1
    values = value.values if cells and isinstance(value, Frames) else None
    return isinstance(values, np.ndarray) and len(values) > 2 and values.nbytes > _MOST_BYTES_AT_ONCE


@cache
def _fields(kind: type) -> list[tuple[str, bool]]:
    """The fields that the player needs, and whether each may hold numbers that should travel as an array."""
    numeric = {"xy", "xyz", "values", "index", "extent", "clip", "camera", "timeline", "born", "dies", "ids", "lit"}
    numeric |= {"opacity", "group", "rgb", "size", "marker", "hollow", "width", "fill", "reveal"}
    numeric |= {"winner", "margin", "pixels", "palette"}
    return [(each.name, each.name in numeric) for each in fields(kind) if each.name not in _SERVER_ONLY]


def _as_array(items: Any) -> Any:
    """Numbers as one array. Texts stay a list, and so do arrays of different sizes."""
    first = items
    while isinstance(first, list | tuple) and first:
        first = first[0]
    if isinstance(first, str | Frames):
        return items
    try:
        return np.asarray(items)
    except ValueError:
        return [_as_array(item) for item in items]


def _narrowest(array: Array) -> Any:
    """The smallest type that the browser has and that draws the same picture."""
    if array.dtype == np.float64 and array.size > 2048:
        flat = array.reshape(-1, array.shape[-1] if array.shape[-1] <= 3 else 1)
        sample = flat[:: len(flat) // 256 or 1].T.copy()
        low, high = np.fmin.reduce(sample, axis=1), np.fmax.reduce(sample, axis=1)
        size = np.maximum(-low, high)
        # Single precision would merge points that lie far from zero, such as years or timestamps.
        with np.errstate(invalid="ignore"):
            fine = (size <= 1e3 * (high - low)) & (size < 1e20) & ((size > 1e-20) | (size == 0))
        return np.float32 if fine.all() and not (np.abs(array) > 1e38).any() else np.float64
    if _dtype_name(array.dtype) in _TYPED_ARRAYS:
        return array.dtype
    if array.dtype.kind == "b":
        return np.uint8
    if array.dtype.kind == "f" or not array.size:
        return np.float64
    size = max(-int(array.min()), int(array.max()))
    return np.int8 if size < 2**7 else np.int16 if size < 2**15 else np.int32 if size < 2**31 else np.float64


@cache
def _dtype_name(dtype: np.dtype[Any]) -> str:
    return dtype.name


@lru_cache(maxsize=512)
def _mathml(latex: str) -> list[str]:
    """The statements of one line, which a wide space parts. MathML cannot wrap, so the line wraps between them."""
    from latex2mathml.converter import convert

    return [convert(part, display="block") for part in re.split(r"\\q?quad\b", latex) if part.strip()]
