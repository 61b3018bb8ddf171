"""The network as a picture to play with: a map of what each unit responds to, and buttons that reshape it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from .....engine.arrays import Array
from .....engine.classification.lifting import FEATURES, lift
from .....engine.classification.linear import probabilities
from .....engine.classification.neural.history import History
from .....engine.classification.studies.network import NetworkFit
from .....engine.data.wording import counted
from ....scene import Changes, Field, Frames, Gesture, Lazy, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.frames import Values
from ..shared.descent import MOST_LAYERS
from ..shared.diagram import HEIGHT, MOST_DRAWN, SIGN_KEYS, Diagram
from ..shared.picture import palette_of
from .layout import diagram_of
from .map import NUMBER_SCALE, as_bytes, inputs_at
from .settings import INPUTS, MOST_UNITS, RELEASE, Settings

_BYTES_OF_MAPS = 900_000


def unit_pictures(study: NetworkFit, s: Settings) -> tuple[Plot, list[Track]]:
    """The diagram, and the tracks that enlarge a hovered unit's map on the main picture."""
    diagram, history, extent = diagram_of(study, with_unused=True), study.history, s.plane.extent
    squares, units = diagram.squares(), np.arange(len(diagram.layer))
    inputs, responses = _responses(study, s, diagram)
    # The hidden units' maps come as one array, and each output's as its own.
    ends = np.arange(-diagram.counts[-1], 0)
    hidden, *last = Lazy.together(len(history.updates), lambda at: np.split(responses(at), ends, 1), len(ends) + 1)
    used = np.isin(units[: diagram.slots], diagram.fed)

    # Each part is some units, their maps, their colours, and the value at the low end of those.
    parts: list[tuple[Array, Values, Sequence[str], int]] = [(units[: diagram.slots], inputs, theme.DIVERGING, -127)]
    # Hidden units have the colours of a sign, and outputs those of what they predict.
    plain, palette = len(units) - diagram.counts[-1], palette_of(s.plane)
    if plain > diagram.slots:
        parts.append((units[diagram.slots : plain], hidden, theme.DIVERGING, -127))
    if diagram.counts[-1] == 1:
        sides = NUMBER_SCALE if study.problem.quantity else (palette[0], theme.PAPER, palette[1])
        parts.append((units[plain:], last[0], sides, -127))
    else:
        for colour, unit, output in zip(palette, units[plain:], last, strict=False):
            parts.append((units[[unit]], output, (theme.PAPER, colour), 0))

    def toggle(g: Gesture) -> Changes:
        return {"features": sorted(set(study.feed.hand_made) ^ {INPUTS[g.item]}, key=INPUTS.index) or None, **RELEASE}

    tiles: list[Track] = []
    enlarged: list[Track] = []
    for ids, values, scale, low in parts:
        maps = Field(values, extent=squares[ids], limits=(low, 127), scale=scale, link="unit", ids=ids)
        if ids[0] == 0:
            tile = replace(
                maps, opacity=np.where(used, 1, 0.3), on_click=toggle if study.feed.hand_made else None, given=True
            )
        else:
            tile = replace(maps, hover={"bias": Frames(history.parameters[:, diagram.biases[ids - diagram.slots]])})
        name = "inputs" if ids[0] == 0 else "units" if ids[0] < plain else "output"
        tiles.append(replace(tile, edge=theme.MUTED, name=name))
        # Wider limits make the enlarged map pale enough for the rows to show on it.
        backdrop = np.tile(extent, (len(ids), 1))
        enlarged.append(replace(maps, extent=backdrop, limits=(2.4 * low, 2.4 * 127), only_hovered=True))

    labels = (
        [FEATURES[name].label for name in INPUTS] if study.feed.hand_made else study.feed.input_names[: diagram.slots]
    )
    outputs = study.feed.output_names[:MOST_DRAWN]
    inner = zip(diagram.layer[diagram.slots : -len(outputs)], diagram.place[diagram.slots :], strict=False)
    names = [
        *(f"Input {label}" for label in labels),
        *(f"Layer {layer}, unit {place + 1}" for layer, place in inner),
        *(f"Output for {name}" for name in outputs),
    ]
    corner = np.tile([extent[0], extent[3]], (len(names), 1))
    enlarged.append(Text(corner, names, place="below right", bold=True, size=1.2, link="unit", only_hovered=True))

    tracks = [*_links(s, diagram, history), *tiles, *diagram.end_labels(labels, outputs), *_buttons(study, diagram)]
    return diagram.plot("network", "Each unit's activation over the plane", tracks, SIGN_KEYS), enlarged


def _responses(study: NetworkFit, s: Settings, diagram: Diagram) -> tuple[Array, Callable[[slice], Array]]:
    """The maps of the input slots, (slots, side, side), and of the later units at some moments, one more axis."""
    moments, later = len(study.history.updates), len(diagram.layer) - diagram.slots
    side = int(np.clip(np.sqrt(_BYTES_OF_MAPS / moments / later), 12, 32))
    x, y = marks.cell_centres(s.plane.extent, side, side)
    places = marks.xy(x, y[:, None]).reshape(-1, 2)
    points = s.plane.lift(places)
    inputs = (lift(points, INPUTS) if study.feed.hand_made else points[:, : diagram.slots]).T
    fed = inputs_at(study, s, places)

    def responses(frames: slice) -> Array:
        signals = np.nan_to_num(study.history.during(frames).signals(fed), copy=False).swapaxes(1, 2)
        return _drawn_responses(study, diagram, signals).reshape(-1, later, side, side)

    return as_bytes(_within_one(inputs)).reshape(-1, side, side), responses


def _drawn_responses(study: NetworkFit, diagram: Diagram, signals: Array) -> Array:
    sizes = study.network.sizes
    starts = np.cumsum([0, *sizes[1:]])
    hidden = signals[:, starts[diagram.layer[diagram.slots :] - 1] + diagram.place[diagram.slots :]]
    hidden, scores = hidden[:, : -diagram.counts[-1]], signals[:, -sizes[-1] :]
    if study.problem.quantity:
        outputs = scores / 2
    else:
        outputs = np.tanh(scores / 2) if sizes[-1] == 1 else probabilities(scores)[:, :MOST_DRAWN]
    return np.concatenate([as_bytes(_within_one(hidden)), as_bytes(outputs)], axis=1)


def _within_one(maps: Array) -> Array:
    """Shrink each map that reaches beyond ±1, as a ReLU's can, so that its shape still shows."""
    return maps / np.maximum(maps.max(axis=-1, keepdims=True, initial=1), -maps.min(axis=-1, keepdims=True, initial=0))


def _links(s: Settings, diagram: Diagram, history: History) -> list[Track]:
    places = diagram.links.parameter

    def take(g: Gesture) -> Changes:
        weight = history.parameters[min(g.frame, len(history.updates) - 1), places[g.item]]
        return {"link": places[g.item], "weight": round(float(np.clip(weight, -100, 100)), 2)}

    taken = diagram.curves()[places == s.link]
    return [*diagram.weighted_links(history.parameters, take), Lines(taken, colour=theme.ACCENT, width=4)]


def _buttons(study: NetworkFit, diagram: Diagram) -> list[Track]:
    """Fewer and more units above each hidden layer; fewer and more layers in the last column."""
    hidden, columns = study.recipe.hidden, diagram.columns
    gap = columns[1] - columns[0]
    choices = [
        [(*hidden[:depth], units + change, *hidden[depth + 1 :]) for change in (-1, 1)]
        for depth, units in enumerate(hidden)
    ]
    choices.append([hidden[:-1], (*hidden, min([*hidden[-1:], 4]))])
    # A button keeps its id as others come and go, so that quick clicks on it add up.
    buttons = {
        2 * place + (side > 0): (x + side * min(3.6, 0.2 * gap), sign, sizes)
        for place, x, pair in zip([*range(len(hidden)), MOST_LAYERS], columns[1:], choices, strict=True)
        for side, sign, sizes in zip((-1, 1), "−+", pair, strict=True)
        if sizes != hidden and len(sizes) <= MOST_LAYERS and max(sizes, default=0) <= MOST_UNITS
    }

    def reshape(g: Gesture) -> Changes:
        if g.item not in buttons:
            return {}
        return {"hidden": [units for units in buttons[g.item][2] if units] or [0], **RELEASE}

    places = marks.xy([x for x, _, _ in buttons.values()], HEIGHT - 9.5)
    signs = [sign for _, sign, _ in buttons.values()]
    headings = ["Inputs", *(counted(units, "unit") if gap > 20 else str(units) for units in hidden)]
    return [
        Points(places, size=19, colour=theme.ACCENT, opacity=0.16, ids=list(buttons), on_click=reshape, name="buttons"),
        Text(places, signs, colour=theme.ACCENT, bold=True, size=1.15, halo=False, name="buttons"),
        Text(marks.xy(columns, HEIGHT - 3), [*headings, counted(len(hidden), "layer")], colour=theme.MUTED),
        Text(
            np.add(diagram.centres[-1:], [0, 0.35 * diagram.pitch]),
            "Output" if diagram.counts[-1] == 1 else "",
            colour=theme.MUTED,
            place="above",
        ),
    ]
