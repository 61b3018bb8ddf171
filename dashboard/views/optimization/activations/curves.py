"""Threshold, sigmoid, tanh and ReLU above their slopes, beside the nerve cell that inspired them."""

import numpy as np

from .....engine.arrays import Array
from .....engine.optimization.studies.activations import COMPARED, responses
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Download,
    Frames,
    Gesture,
    Grid,
    Lines,
    Plot,
    Points,
    Scene,
    Sweep,
    Text,
    marks,
    theme,
)
from ....scene.words import number
from .guide import FUNCTIONS

REACH = 6.0
_LABELS = [activation.label for activation in COMPARED.values()]
_GROUPS = np.arange(len(COMPARED))
_STOPS = np.linspace(-REACH, REACH, 61).round(1)
# NaN at zero breaks the curves that jump there; the points beside it close the gap in the others.
_Z = np.concatenate([np.linspace(-REACH, -1e-9, 150), [np.nan], np.linspace(1e-9, REACH, 150)])


def curves_scene(given: float) -> Scene:
    """The timeline sweeps the input, and rests on `given`."""
    z = np.union1d(_STOPS, [given])
    study, whole = responses(z), responses(_Z)
    outputs, slopes = study.outputs.T, study.slopes.T
    rows = [
        [[label, number(output), number(slope, 3)] for label, output, slope in zip(_LABELS, *frame, strict=True)]
        for frame in zip(outputs.tolist(), slopes.tolist(), strict=True)
    ]
    swatches = [theme.colour_of(group) for group in _GROUPS.tolist()]
    return Scene(
        [
            _curves("outputs", "The activation (the unit's output)", whole.outputs, z, outputs, (-1.25, 2.2)),
            _curves(
                "slopes", "Its derivative (slope): how much gradient passes back", whole.slopes, z, slopes, (-0.1, 1.15)
            ),
            _spike(z),
            Grid("values", "", ["Function", "Output", "Slope"], Frames(rows), swatches=swatches, link="function"),
        ],
        [_caption(*frame) for frame in zip(z.tolist(), slopes.tolist(), strict=True)],
        results=responses(np.array([given])).results,
        guide=FUNCTIONS,
        counter=Counter("z", z),
        focus=int(np.searchsorted(z, given)),
        sweep=Sweep("input", z.tolist()),
        simple_layout=["outputs outputs values", "slopes slopes values"],
        layout=["outputs outputs spike", "slopes slopes values"],
        seconds=0.06,
        hint="Drag the input along the axis.",
        formula=[
            r"\sigma(z) = \frac{1}{1 + e^{-z}}, \quad \sigma'(z) = \sigma(z) (1 - \sigma(z))",
            r"\tanh'(z) = 1 - \tanh(z)^2, \quad \text{ReLU}(z) = \max(0, z)",
        ],
        code=Code.of(*(COMPARED[name].function for name in ("threshold", "sigmoid", "relu"))),
        downloads=[
            Download.table("The curves", "activations.csv", responses(np.linspace(-REACH, REACH, 121).round(1)).curves)
        ],
    )


def _move_input(gesture: Gesture) -> Changes:
    return {"input": round(float(np.clip(gesture.x, -REACH, REACH)), 1)}


def _curves(name: str, title: str, curves: Array, z: Array, now: Array, span: tuple[float, float]) -> Plot:
    tracks = [
        Lines(
            marks.xy(_Z, curves),
            name="curves",
            group=_GROUPS,
            width=np.array([4.5, 2.5, 2.5, 2.5]),
            link="function",
            given=True,
        ),
        Lines(Frames(marks.vertical(z)), colour=theme.ACCENT, width=1.2),
        Points(Frames(marks.xy(z[:, None], now)), group=_GROUPS, size=11, edge=theme.PAPER, name="here"),
    ]
    if name == "outputs":
        spots = [[-4.4, 0.05], [-1.2, 0.27], [-1.2, -0.85], [1.2, 1.35]]
        tracks += [
            Text(spots, _LABELS, group=_GROUPS, place="above left", bold=True, given=True),
            marks.handles(Frames(marks.xy(z, span[0] + 0.2)[:, None]), _move_input, name="input"),
        ]
    return Plot(name, title, tracks, x=Axis("input z", (-REACH, REACH)), y=Axis("", span), on_click=_move_input)


def _spike(z: Array) -> Plot:
    """A sketch, not a model: below the threshold a nudge fades; above it the cell fires, always at full height."""
    time = np.linspace(0, 10, 120)

    def bump(centre: float, width: float) -> Array:
        return np.exp(-(((time - centre) / width) ** 2))

    rest, threshold = -70.0, -55.0
    nudge = rest + (threshold - rest) * (1 + z[:, None] / REACH).clip(max=1) * bump(3.2, 1.1)
    spike = 98 * bump(3.9, 0.42) - 13 * bump(5.5, 1.1)
    voltage = nudge + (z[:, None] > 0) * spike
    tracks = [
        marks.level(threshold, given=True),
        Text([[np.inf, threshold]], ["threshold"], place="above left", colour=theme.MUTED, given=True),
        Lines(Frames(marks.xy(time, voltage)), colour=theme.colour_of(0), width=2.5),
    ]
    x, y = Axis("time", (0, 10), ticks={}), Axis("mV", (-92, 48))
    return Plot("spike", "Only an analogy: a nerve's spike", tracks, x=x, y=y, detail=True)


def _caption(z: float, slopes: list[float]) -> str:
    _, sigmoid, tanh, relu = (number(slope, 3) for slope in slopes)
    if abs(z) > 2.5:
        moral = "Sigmoid and tanh are nearly flat here, so they pass almost no gradient back."
    else:
        moral = "The threshold's slope is 0 everywhere, so descent cannot train it."
    return f"At z = {number(round(z, 3))} the slopes are {sigmoid} (sigmoid), {tanh} (tanh) and {relu} (ReLU). {moral}"
