"""A chord tests convexity; a window tells local minima from the global one."""

import numpy as np

from ....engine.data.wording import significant
from ....engine.errors import InputError, Remedy
from ....engine.optimization.convexity import Chord, chord, lowest_between
from ....engine.optimization.landscapes import LANDSCAPES
from ....engine.optimization.studies.convexity import Neighbourhood, convexity
from ....engine.optimization.terrain import Terrain, terrain_of
from ...scene import (
    Changes,
    Code,
    Counter,
    Download,
    Experiment,
    Frames,
    Gesture,
    Guide,
    Lines,
    Metric,
    Plot,
    Pointer,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ...scene.words import number, percent
from ..settings import Auto, Number, Numbers
from ..view import View
from .shared.settings import WINDOW, FunctionSettings, formula_box, function_choice
from .shared.terrain import axes_of, graph, typeset

_TIED_TO_FUNCTION = ("chord", "centre", "epsilon", "window")
_ANYWHERE = (-1e12, 1e12)
SAMPLES_A_FRAME = 10  # along the chord

_GUIDE = Guide(
    "Convexity",
    "On a convex function every local minimum is global, so descent finds no wrong valley.",
    reading=[
        Pointer(["chord/chord", "chord/ends"], "A chord is a straight line between two points of the curve."),
        Pointer(["chord/above", "chord/under"], "f is convex if no chord runs under it. Orange marks where one does."),
        Pointer(["window/neighbourhood", "window/nearby"], "A local minimum is the lowest point of its neighbourhood."),
        Pointer("window/lowest", "The ring is the lowest point in view. A global minimum is the lowest of all."),
    ],
    experiments=[
        Experiment("Test a parabola", {"function": "parabola"},
                   "The chord stays above the curve wherever you drag its ends: a parabola that opens upwards is "
                   "convex."),
        Experiment("Keep the chord in one valley", {"chord": (-1.8, -0.8)},
                   "This chord passes the test, though f is not convex. One good chord proves nothing."),
        Experiment("Widen the neighbourhood", {"epsilon": 2.6},
                   "The neighbourhood now reaches the deeper valley, so its lowest point jumps to the global minimum."),
    ],
    controls=["function", "epsilon"],
)  # fmt: skip


class ConvexitySettings(FunctionSettings):
    own_example = "x^2/4 + sin(2x)"

    function = function_choice(
        "two_valleys", [name for name, each in LANDSCAPES.items() if len(each.start) == 1], _TIED_TO_FUNCTION
    )
    formula = formula_box(_TIED_TO_FUNCTION)
    epsilon = Auto(
        Number(
            0.5, "Neighbourhood, ε", "How far to each side of the centre counts as nearby.",
            range=(1e-6, 1e6), slider=(0.02, 10), log=True, live=True,
        )
    )  # fmt: skip
    chord = Auto(Numbers((), "Chord", "The x of its two ends.", count=(2, 2), range=_ANYWHERE, more=True))
    centre = Auto(
        Numbers((), "Centre", "The x at the centre of the neighbourhood.", count=(1, 1), range=_ANYWHERE, more=True)
    )
    window = WINDOW


def build(s: ConvexitySettings) -> Scene:
    if len(s.landscape.start) != 1:
        raise InputError("This view needs a function of one variable.", Remedy("Use a built-in one", {"formula": None}))
    terrain = terrain_of(s.landscape.formula, s.region)
    study = convexity(terrain, s.chord, s.centre[0] if s.centre else None, s.epsilon)
    test, near = study.chord, study.near
    stops = Chord(*(part[::SAMPLES_A_FRAME] for part in test))
    return Scene(
        [_chord_plot(terrain, test, stops), _window_plot(terrain, near)],
        [*map(_comparison, zip(*(part[:-1].tolist() for part in stops), strict=True)), _chord_verdict(test)],
        results=study.results,
        guide=_GUIDE,
        counter=Counter("Point", np.arange(1, len(stops.x) + 1)),
        layout=["chord window"],
        seconds=0.07,
        hint="Drag the ends of the chord. Drag the neighbourhood by its centre, and its edges to change ε.",
        metrics=[
            Metric("Chord under the curve", percent(test.under.mean(), 0), "The share of the chord's length."),
            Metric("Lowest nearby", number(near.nearby[1]), "The least value of f within ε of the centre."),
            Metric("Lowest in view", number(near.overall[1]), "The least value of f in the whole picture."),
        ],
        chosen={
            "function": s.function_name,
            "formula": s.landscape.formula,
            "chord": study.ends,
            "centre": (near.centre,),
            "epsilon": near.epsilon,
            "window": terrain.window,
        },
        formula=[
            typeset(terrain)[0],
            r"\text{convex:} \quad f((1 - t) a + t b) \le (1 - t) f(a) + t f(b), \quad 0 \le t \le 1",
            r"\text{local minimum:} \quad f(x^*) \le f(x), \quad |x - x^*| < \epsilon",
        ],
        code=Code.of(chord, lowest_between),
        downloads=[Download.table("Along the chord", "chord.csv", test._asdict)],
    )


def _chord_plot(terrain: Terrain, test: Chord, stops: Chord) -> Plot:
    ends = marks.xy(test.x, test.line)[[0, -1]]

    def move_end(gesture: Gesture) -> Changes:
        moved, place = ends[:, 0].copy(), terrain.snapped(gesture.x)
        moved[gesture.item] = place[0]
        return {"chord": moved} if np.isfinite(terrain.formula.value(place)) else {}

    lift = np.array([0, 0.012 * (terrain.relief.high - terrain.relief.low)])
    on_curve, on_chord = marks.xy(stops.x, stops.curve), marks.xy(stops.x, stops.line)
    side = Frames(stops.under[:, None].astype(int))
    ceiling = np.where(test.under, test.curve.clip(max=2 * terrain.relief.high - terrain.relief.low), test.line)
    floor = np.fmin(test.curve, test.line).clip(min=2 * terrain.relief.low - terrain.relief.high)
    tracks = [
        Lines(marks.band(test.x, floor, test.line), colour=theme.GREEN, fill=0.14, width=0, name="above"),
        Lines(marks.band(test.x, test.line, ceiling), colour=theme.RED, fill=0.3, width=0, name="under"),
        graph(terrain, terrain.values, name="function"),
        Lines(ends, name="chord", colour=theme.ACCENT, width=2.5, given=True),
        Lines(Frames(marks.segments(on_curve, on_chord)), name="gap", group=side, palette=(theme.GREEN, theme.RED)),
        Points(Frames(np.stack([on_curve, on_chord], axis=1)), name="gap", size=7),
        marks.handles(ends, move_end, name="ends"),
        Text(ends + lift, ["a", "b"], place="above", colour=theme.ACCENT, bold=True, given=True),
    ]
    if test.under.any():
        worst = np.argmax(np.where(test.under, ceiling - test.line, 0))
        tracks.append(Text([[test.x[worst], ceiling[worst]]], ["chord under curve"], place="above", colour=theme.RED))
    x, y = axes_of(terrain)
    return Plot("chord", "Is it convex? Try a chord", tracks, x=x, y=y)


def _window_plot(terrain: Terrain, near: Neighbourhood) -> Plot:
    x, y = axes_of(terrain)
    left, right = near.centre - near.epsilon, near.centre + near.epsilon
    level = terrain.relief.high + 0.07 * (terrain.relief.high - terrain.relief.low)

    def move(gesture: Gesture) -> Changes:
        place = float(terrain.snapped(gesture.x)[0])
        if gesture.item == 1:
            return {"centre": (place,)}
        return {"epsilon": significant(np.clip(abs(place - near.centre), terrain.width / 200, 1e6), 3)}

    grips = marks.xy([left, near.centre, right], level)
    inside = np.abs(terrain.cells[:, 0] - near.centre) <= near.epsilon
    tracks = [
        Lines(
            marks.boxes(left, right, -np.inf, np.inf),
            colour=theme.ACCENT,
            fill=0.1,
            width=0,
            name="neighbourhood",
            given=True,
        ),
        graph(terrain, terrain.values, colour=theme.MUTED, name="function"),
        graph(terrain, terrain.values, keep=inside, width=3, name="neighbourhood"),
        Lines(grips[[0, 2]], colour=theme.ACCENT, given=True),
        marks.handles(grips, move, name="window", size=np.array([12, 17, 12])),
        Text(
            [[near.centre, terrain.relief.high]],
            [f"ε = {number(near.epsilon)}"],
            colour=theme.ACCENT,
            bold=True,
            given=True,
        ),
        Lines(marks.horizontal(near.overall[1]), colour=theme.MUTED, dash="dot", width=1),
        Points([near.overall], hollow=True, size=15, name="lowest"),
        Text([[np.inf, near.overall[1]]], ["lowest in view"], place="below left", colour=theme.MUTED),
        Points([near.nearby], colour=theme.BLUE, size=11, edge=theme.PAPER, name="nearby"),
        Text([near.nearby], [f"x = {number(near.nearby[0])}"], place="below", colour=theme.BLUE, bold=True),
    ]
    return Plot("window", f"Lowest nearby: {near.verdict}", tracks, x=x, y=y)


def _comparison(stop: tuple[float, float, float, bool]) -> str:
    x, curve, line, under = stop
    if np.isnan(curve):
        return f"At x = {number(x, 3)} the function has no value, so the chord spans a gap in its domain."
    verdict = "under the curve, which convexity forbids" if under else "on or above the curve, as convexity demands"
    return f"At x = {number(x, 3)}, f is {number(curve)} and the chord is {number(line)}: {verdict}."


def _chord_verdict(test: Chord) -> str:
    if test.under.any():
        share = percent(test.under.mean(), 0)
        return f"The chord runs under the curve for {share} of its length. One such chord proves that f is not convex."
    if np.isnan(test.curve).any():
        return "The chord spans a gap in the domain. A convex function has no such gap."
    return "This chord never cuts under the curve. f is convex only if that holds for every chord: try another."


VIEW = View(
    "Drag a chord to test convexity, and a neighbourhood to tell local minima from global.", ConvexitySettings, build
)
