"""Which values of a control, and which places of a handle, are worth recording, the most wanted first."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ...engine.data.samples import SAMPLES
from ..scene import Changes, Frames, Gesture, Plot, Points, Scene, theme
from ..views.spelling import spell, split

HANDLE = "handle"  # the key of the dial whose stops are places on the main panel
MOST_STOPS = 16
MOST_MENTIONED = 6

_NUMBER = re.compile(r"(?<![\w.^{])-?\d+(?:\.\d+)?(?:e-?\d+)?(?![\w%]|\.\d)")


class Stop(NamedTuple):
    text: str
    changes: Changes
    label: str = ""
    mentioned: bool = False


@dataclass
class Dial:
    key: str
    stops: list[Stop]  # those that are recorded. The first changes nothing
    waiting: list[Stop] = field(default_factory=list)
    appetite: float = 1.0  # a slider needs more stops than a menu does before it feels alive


def dial_of(control: Mapping[str, Any], scene: Scene, values: Sequence[str] = (), words: str = "") -> Dial:
    """`values` are those that a lesson's other steps give this setting, and `words` are what the lesson says."""
    key, home, labels = control["key"], control["value"], _labels(control)
    mentioned, others = list(values), list(labels)
    if control["widget"] == "text" and scene.guide:  # only the experiments know of other texts that make sense
        others = [spell(each.changes[key]) for each in scene.guide.experiments if each.changes.get(key)]
    elif control["widget"] == "slider":
        low, high = control["span"]
        numbers = map(float, _NUMBER.findall(re.sub(r"@\{.*?\}", "", words).replace("−", "-")))
        fitting = (each for each in numbers if low <= each <= high and (each.is_integer() or not control.get("whole")))
        mentioned += map(spell, fitting)
        swept = scene.sweep.values if scene.sweep and scene.sweep.key == key else None
        scale = _scale(control) if swept is None else sorted({each for each in swept if each is not None})
        others = [spell(each) for each in _spread(scale, float(home or low))]
    mentioned = [text for text in dict.fromkeys(mentioned) if text != home][:MOST_MENTIONED]
    texts = [text for text in dict.fromkeys([*mentioned, *others]) if text != home][: MOST_STOPS + len(mentioned)]

    def label(text: str) -> str:
        items = split(text) if control["widget"] == "choices" else [text]
        return ", ".join(labels.get(item, item) for item in items)

    waiting = [Stop(text, {key: text}, label(text), text in mentioned) for text in texts]
    return Dial(
        key,
        [Stop(home, {}, control.get("upload") or label(home))],
        waiting,
        1 if control["widget"] == "slider" else 0.3,
    )


def _labels(control: Mapping[str, Any]) -> dict[str, str]:
    if control["widget"] == "source":
        return {name: SAMPLES[name].title for name in control["samples"][: control["suggested"]]}
    return {"true": "On", "false": "Off"} if control["widget"] == "switch" else dict(control.get("options", ()))


def _scale(control: Mapping[str, Any]) -> list[float]:
    """Round numbers along a slider."""
    (low, high), whole = control["span"], control.get("whole")
    if control["log"]:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        digits = (1, 3) if high / low > 2e4 else (1, 2, 5) if high / low > 300 else (1, 1.5, 2, 3, 5, 7)
        values = [0.0] * control["zero"] + [float(f"{digit}e{power}") for power in powers for digit in digits]
    else:
        least = max((high - low) / MOST_STOPS, 1 if whole else 0)
        step = next(each for digit in (1, 2, 5, 10) if (each := digit * 10 ** math.floor(math.log10(least))) >= least)
        values = [float(f"{step * count:.10g}") for count in range(math.ceil(low / step), int(high // step) + 1)]
    kept = (
        each for each in values if (low < each < high or (each == 0 and control["zero"])) and not (whole and each % 1)
    )
    return sorted({low, high, *kept})


def _spread(scale: Sequence[float], home: float) -> list[float]:
    """First some values on either side of `home`, and then always the one farthest from all that are taken."""
    if not scale:
        return []
    start, reach = float(np.interp(home, scale, range(len(scale)))), max(len(scale) / 14, 1)
    near = [int(np.clip(round(start + by * reach), 0, len(scale) - 1)) for by in (2, -2, 4, -4, 1, -1)]
    order = _farthest_first([(place,) for place in range(len(scale))], [(start,), *((each,) for each in near)])
    return [scale[place] for place in [*near, *order]]


def _farthest_first(places: Sequence[Sequence[float]], taken: Iterable[Sequence[float]]) -> list[int]:
    order, spots = [], np.array(places, dtype=float)
    gaps = np.min([np.linalg.norm(spots - np.array(each), axis=1) for each in taken], axis=0)
    while len(order) < min(len(spots), MOST_STOPS):
        order.append(chosen := int(gaps.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(spots - spots[chosen], axis=1))
        gaps[order] = -1
    return order


def handle_of(scene: Scene) -> tuple[Points, list[float]] | None:
    """The one point of the main panel that is made to be dragged, and where it is at first."""
    main = scene.panels[0]
    for track in main.tracks if isinstance(main, Plot) and main.z is None else ():
        if isinstance(track, Points) and track.on_drag and track.colour == theme.ACCENT:
            xy: Any = track.xy
            at = np.ravel(xy.values[0] if isinstance(xy, Frames) else xy)
            if len(at) == 2 and np.isfinite(at).all():
                return track, at.tolist()
    return None


def handle_dial(scene: Scene) -> Dial | None:
    """A lattice of places for the main handle."""
    main, found = scene.panels[0], handle_of(scene)
    if (
        not (found and (drag := found[0].on_drag) and isinstance(main, Plot) and main.x.range)
        or main.x.log
        or main.y.log
    ):
        return None
    at, ranges = found[1], np.array([main.x.range, main.y.range or (found[1][1], found[1][1] + 1)])
    low, size = ranges[:, 0], ranges[:, 1] - ranges[:, 0]
    decimals = [2 - math.floor(math.log10(abs(span))) for span in size]
    lattice = list(product((0.14, 0.38, 0.62, 0.86), (0.18, 0.5, 0.82)))
    stops: dict[str, Stop] = {}
    for place in _farthest_first(lattice, [((at - low) / size).tolist()]):
        x, y = (round(float(each), places) for each, places in zip(low + size * lattice[place], decimals, strict=True))
        with suppress(LookupError):
            changes = {key: each for key, each in drag(Gesture(x, y)).items() if key != "frame"}
            text = ";".join(map(spell, changes.values()))
            stops.setdefault(text, Stop(text, changes, text))
    return Dial(HANDLE, [Stop("", {})], list(stops.values()), 0.6) if stops else None
