"""A plot as phones get it: the marks that the projector shows, at one frame. The rest of the run stays behind."""

import gzip
from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any, TypeVar

import numpy as np

from ..scene import Lines, Plot, Points, Scene, Text, Track
from ..scene.frames import at
from ..scene.packing import pack

T = TypeVar("T", bound=Track)


def still(plot: Plot, frame: int, tracks: Collection[int] | None = None, ranges: Sequence[Any] = ()) -> bytes:
    """`tracks` are places in the plot. `ranges` are the projector's, with a log axis in powers of ten."""
    chosen = [track for place, track in enumerate(plot.tracks) if tracks is None or place in tracks]
    shown = [_frozen(track, frame) for track in chosen if not track.only_hovered and _alive(track, frame).any()]
    colours = {colour for track in shown for colour in _colours(track)}
    x, y = (
        replace(axis, range=tuple(10.0**end if axis.log else float(end) for end in ends)) if ends else axis
        for axis, ends in zip_longest((plot.x, plot.y), ranges)
    )
    legend = [key for key in plot.legend if (key.given or tracks is None) and key.colour in colours]
    bare = Plot(plot.name, "", shown, x=x, y=y, equal=plot.equal, legend=legend)
    return gzip.compress(pack(Scene([bare], [""], results=dict)).message({}), mtime=0)


def _alive(track: Track, frame: int) -> Any:
    born = np.asarray(0 if track.born is None else track.born)
    dies = np.asarray(np.inf if track.dies is None else track.dies)
    return (born <= frame) & (frame < dies) & (np.asarray(at(track.opacity, frame)) > 0)


def _colours(track: Any) -> Sequence[str]:
    return track.palette if getattr(track, "group", None) is not None else [getattr(track, "colour", "")]


def _frozen(track: T, frame: int) -> T:
    alive = _alive(track, frame)
    now: dict[str, Any] = {each.name: at(getattr(track, each.name), frame) for each in fields(track)}
    now |= {name: None for name in ("born", "dies", "hover", "ids", "link", "on_click", "on_drag") if name in now}
    now |= {"given": True, "opacity": np.asarray(now["opacity"]) * alive}
    if isinstance(track, Points | Lines | Text):
        xy = np.array(now["xy"], dtype=float)
        xy = xy[None] if isinstance(track, Lines) and xy.ndim == 2 else xy
        xy[~np.broadcast_to(alive, len(xy))] = np.nan
        if now.get("reveal") is not None:
            xy[np.arange(xy.shape[1]) >= np.ceil(np.broadcast_to(now["reveal"], len(xy)))[:, None]] = np.nan
        if isinstance(track, Text) and not isinstance(now["text"], str):
            now["text"] = np.where(alive, now["text"], "").tolist()
        now["xy"] = xy
    return type(track)(**now)
