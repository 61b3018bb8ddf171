"""The race along a function of one variable: f above its slope, and the table of steps."""

import numpy as np

from .....engine.optimization.formulas.expression import balance
from .....engine.optimization.formulas.formula import Formula
from .....engine.optimization.terrain import Terrain, value_range
from ....scene import Axis, Frames, Grid, Key, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.words import fixed, number
from ..shared.terrain import axes_of, graph, landmark_tracks, value_span
from .replay import Replay


def curve_span(terrain: Terrain) -> tuple[float, float]:
    """With room below for the argmin."""
    low, high = value_span(terrain)
    return low - 0.05 * (high - low), high


def curve_plot(race: Replay, under: list[Track] | None = None, title: str = "") -> Plot:
    terrain, followed, plan = race.terrain, race.followed, race.followed.trail.plan
    visible, (x, y) = terrain.visible, axes_of(terrain)
    y = Axis(y.title, curve_span(terrain))
    here, height = followed.trail.positions[race.shown(followed)], followed.trail.values[race.shown(followed), None]
    reach = 0.11 * terrain.width * np.array([-1.0, 1.0])
    with np.errstate(all="ignore"):
        tangent = marks.xy(here + reach, height + terrain.formula.gradient(here) * reach)
    tracks: list[Track] = [*(under or []), graph(terrain, terrain.values, colour=theme.MUTED, name="function")]
    if len(visible.values) and not under:
        # A local minimum is not the argmin while the curve goes lower somewhere in view.
        best = -1 if plan.maximise else 0
        if plan.sign * visible.values[best] <= np.nanmin(plan.sign * terrain.values) + 1e-9 * abs(visible.values[best]):
            tracks += _argmin(float(visible.positions[best, 0]), float(visible.values[best]), plan.maximise)
    tracks += landmark_tracks(terrain, marks.xy(visible.positions[:, 0], visible.values))
    for place, racer in enumerate(race.racers):
        vertices = marks.xy(racer.trail.positions[:, 0], racer.trail.values)
        style = {"opacity": 1.0 if racer is followed else 0.6, "link": "racer", "ids": [place], "glide": False}
        tracks.append(race.path(racer, vertices, width=1.8, dots=7 if racer is followed else 4, **style))
    tracks += [
        Lines(Frames(tangent), colour=theme.INK, width=2, name="tangent"),
        marks.handles([[race.start[0], followed.trail.values[0]]], race.move_start, name="start"),
    ]
    legend = [] if under else [*race.keys, Key("tangent", theme.INK, dash="solid")]
    return Plot("curve", title or "The function", tracks, x=x, y=y, legend=legend, on_click=race.move_start)


def _argmin(x: float, value: float, maximise: bool) -> list[Track]:
    """Where the best point is belongs to one axis, and how good it is to the other."""
    word, muted = "max" if maximise else "min", theme.MUTED
    return [
        Lines([[-np.inf, value], [x, value], [x, -np.inf]], colour=muted, width=1, dash="dot", name="argmin"),
        Text([[-np.inf, value]], [f"{word} = {number(value, 6)}"], place="below right", colour=muted, name="argmin"),
        Text([[x, -np.inf]], [f"arg{word} = {number(x, 6)}"], place="above right", colour=muted, name="argmin"),
    ]


def slope_plot(race: Replay) -> Plot:
    terrain, racer = race.terrain, race.followed
    formula, (x, _) = terrain.formula, axes_of(terrain)
    here = racer.trail.positions[race.shown(racer)]
    with np.errstate(all="ignore"):
        slopes = np.where(np.isnan(terrain.values), np.nan, formula.gradient(terrain.cells)[:, 0])
        dot = marks.xy(here, formula.gradient(here))
    low, high = value_range(slopes)
    tracks: list[Track] = [
        Lines(marks.horizontal(0), colour=theme.MUTED, width=1, given=True, name="zero"),
        graph(terrain, slopes, colour=theme.MUTED, name="derivative"),
    ]
    if sides := race.settings.balance and balance(formula.partials[0]):
        for side, name, colour in zip(sides, ("positive terms", "negative terms"), (theme.SKY, theme.RED), strict=True):
            values = Formula(side, formula.variables).value(terrain.cells)
            tracks.append(graph(terrain, values, colour=colour, dash="dash", width=2, label=[name], name="terms"))
    tracks += [
        *landmark_tracks(terrain, marks.xy(terrain.visible.positions[:, 0], 0), named=False),
        Lines(Frames(marks.segments(marks.xy(here, 0), dot)), colour=theme.INK, width=2),
        Points(Frames(dot), colour=race.colour_of(racer), size=10, edge=theme.PAPER, name="here"),
    ]
    y = Axis(f"f′({x.title})", marks.padded([low, high, 0], 0.1))
    title = (
        "The derivative (slope): zero where the dashed curves cross"
        if sides
        else "The derivative (slope): zero wherever f is flat"
    )
    return Plot("slope", title, tracks, x=x, y=y, on_click=race.move_start)


def step_table(race: Replay) -> Grid:
    racer, name = race.followed, race.terrain.formula.variables[0]
    steps, born, current = np.unique(race.shown(racer), return_index=True, return_inverse=True)
    arrow = {"right": "→", "left": "←", "stay": "·"}
    rows = [[str(step), *map(_decimals, numbers), arrow[way]] for step, *numbers, way in racer.table_rows(steps)]
    lit = Frames(current[:, None] == np.arange(len(steps)))
    return Grid("table", racer.title, ["Step", name, "f", "f′", "Go"], rows, born=born, lit=lit)


def _decimals(value: float) -> str:
    """The same number of decimals in every row, so that the digits can be seen to settle."""
    return fixed(value, 6) if abs(value) < 1000 else number(value)
