"""Optimizers race over any function of one or two variables."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ....engine.optimization.descent import SCHEDULES
from ....engine.run import Ending
from ...scene import Button, Code, Download, Frames, Metric, Panel, Scene
from ...scene.frames import pace
from ...scene.words import number
from ..view import View
from . import descent_words as words
from .descent_curve import curve_plot, slope_plot, step_table, table_rows
from .descent_map import contour_plot, small_map, surface_plot
from .descent_settings import DescentSettings
from .descent_surveys import Survey, basin_map, basins_are_slow, rate_sweep
from .drawing import thinning_notes
from .race import Race, Racer, run_race
from .terrain import MOST_MARKED

if TYPE_CHECKING:
    from pandas import DataFrame

QUICK_STEPS = 1000  # shared by the racers: as many as can be shown during a drag
TABLE_ROWS = 25  # in the results; the download has them all

_HINTS = {
    "paths": "Drag the start, or click anywhere to move it. Click a path to follow that optimizer.",
    "surface": "Drag the surface to turn it. Drag the start on the small map.",
    "basins": "Drag the start across a border. Click a loss curve to map that optimizer's basins.",
    "sweep": "Drag the handle along the bottom to try a rate. Click the small picture to move the start.",
}


def build(s: DescentSettings) -> Iterator[Scene]:
    quick = max(QUICK_STEPS // len(s.optimizer), 150)
    race = run_race(s, quick)
    unfinished = s.steps > quick and any(racer.ending == Ending.OUT_OF_STEPS for racer in race.racers)
    if unfinished or (s.show == "basins" and basins_are_slow(race)):
        yield _scene(race, draft=True)
    yield _scene(run_race(s, s.steps) if unfinished else race, draft=False)


def _scene(race: Race, *, draft: bool) -> Scene:
    s, followed = race.settings, race.followed
    survey = basin_map(race, draft=draft) if s.show == "basins" else rate_sweep(race) if s.show == "sweep" else Survey()
    panels, layout = _panels(race, survey)
    rates = {f"{racer.name}.learning_rate": racer.trail.plan.learning_rate for racer in race.racers}
    captions, notices = words.captions(race), words.notices(race)
    return Scene(
        panels,
        [*captions[:-1], survey.verdict or captions[-1]],
        results=lambda: {**_results(race), **survey.results},
        layout=layout,
        seconds=pace(len(race.numbers), 8, 0.6),
        hint=_HINTS["paths" if s.show == "surface" and race.terrain.is_curve else s.show],
        metrics=_metrics(race),
        notes=[note for note in (*_notes(race), *survey.notes) if not any(note == each.text for each in notices)],
        notices=notices,
        buttons=[*survey.buttons, *_bolder_rates(race)],
        chosen={
            "function": s.function_name,
            "formula": s.landscape.formula,
            "learning_rate": s.shared_rate,
            "start": race.start,
            "window": race.terrain.window,
            "follow": followed.name,
            **rates,
        },
        formula=[*race.terrain.typeset, *_rule(followed)],
        arithmetic=words.arithmetic(race),
        code=Code.following(followed.trail.run, steps=followed.shown.tolist()),
        script=lambda: _script(race),
        downloads=[Download("Every step", "descent.csv", lambda: _every_step(race))],
    )


def _panels(race: Race, survey: Survey) -> tuple[list[Panel], list[str]]:
    show, is_curve = race.settings.show, race.terrain.is_curve
    loss, standings = race.loss_plot(), words.standings(race)
    if show == "basins":
        return [*survey.panels, loss], []
    if show == "sweep":
        inset = curve_plot(race) if is_curve else small_map(race, draggable=False)
        return [*survey.panels, inset, standings], []
    if is_curve:
        curve = curve_plot(race)
        curve = replace(curve, x=replace(curve.x, title=""))  # the slope below names the axis that they share
        panels, left = [curve, slope_plot(race), step_table(race), loss], ["curve"] * 6 + ["slope"] * 4
        if len(race.racers) == 1:
            return panels, _columns(left, ["table"] * 6 + ["loss"] * 4)
        return [*panels, standings], _columns(left, ["standings"] * 3 + ["table"] * 4 + ["loss"] * 3)
    if show == "surface":
        return [surface_plot(race), small_map(race), loss], []
    rows = (len(race.racers) + 3) // 2
    return [contour_plot(race), loss, standings], _columns(["map"] * 10, ["loss"] * (10 - rows) + ["standings"] * rows)


def _columns(left: list[str], right: list[str]) -> list[str]:
    return [" ".join([wide] * 5 + [narrow] * 3) for wide, narrow in zip(left, right, strict=True)]


def _bolder_rates(race: Race) -> list[Button]:
    """A rate that is safe for plain descent on steep ground leaves those that rescale the gradient crawling."""
    s, stride = race.settings, race.settings.landscape.stride
    crawling = [racer for racer in race.racers if racer.optimizer.rescales and s.shares_rate(racer.name)]
    if not crawling or stride is None or stride < 4 * s.shared_rate:
        return []
    whom = f"{crawling[0].title} its" if len(crawling) == 1 else "the slow ones their"
    changes = {f"{racer.name}.learning_rate": stride for racer in crawling}
    return [Button.setting(f"Give {whom} own rate, {number(stride)}", changes)]


def _metrics(race: Race) -> list[Metric]:
    step = Metric("Step", Frames([f"{step:,}" for step in race.numbers.tolist()]))
    racers = race.racers if len(race.racers) <= 4 else [race.followed]
    return [step] + [
        Metric(racer.title, Frames([f"f = {number(value, 3)}" for value in racer.trail.values[racer.shown].tolist()]))
        for racer in racers
    ]


def _rule(racer: Racer) -> list[str]:
    plan = racer.trail.plan
    sign = "-" if plan.maximise else ""
    gradient = rf"g = {sign}\nabla f(x{racer.optimizer.looks_ahead})"
    if plan.noise:
        gradient += r" + \text{noise}"
    if racer.optimizer.needs_hessian:
        gradient += rf", \quad H = {sign}\nabla^2 f(x)"
    schedule = SCHEDULES[plan.schedule].latex
    update = r"x \leftarrow x - \eta d" + (rf", \quad \eta = \eta_0 \cdot {schedule}" if schedule else "")
    return [rf"\text{{{racer.title}:}} \quad {gradient}, \quad {racer.optimizer.direction}", update]


def _notes(race: Race) -> Iterator[str]:
    terrain, s = race.terrain, race.settings
    yield from (words.cause_of(racer) for racer in race.racers if words.in_trouble(racer))
    yield from thinning_notes(race.numbers[-1])
    if len(terrain.visible.values) == MOST_MARKED:
        yield f"Only the lowest {MOST_MARKED} stationary points are marked."
    if terrain.is_curve and s.show == "surface":
        yield "A function of one variable has no surface, so its curve is shown."


def _results(race: Race) -> dict[str, Any]:
    visible = race.terrain.visible
    results: dict[str, Any] = {
        "runs": [_run_results(racer) for racer in race.racers],
        "stationary_points": [
            {"kind": kind, "position": position, "value": value} for position, value, kind in zip(*visible, strict=True)
        ],
        "positions": {racer.name: racer.trail.positions[-1] for racer in race.racers},
    }
    if race.terrain.is_curve:
        rows = table_rows(race, np.arange(min(race.followed.trail.length + 1, TABLE_ROWS)))
        results["table"] = [dict(zip(("step", "x", "f", "slope", "direction"), row, strict=True)) for row in rows]
    return results


def _run_results(racer: Racer) -> dict[str, Any]:
    return {
        "optimizer": racer.name,
        "status": racer.ending.value,
        "position": racer.trail.positions[-1],
        "value": racer.trail.values[-1],
        "steps": racer.trail.length,
        "learning_rate": racer.trail.plan.learning_rate,
        "ended_at": racer.landmark.kinds[0] if racer.landmark else None,
        "steps_to_arrive": racer.arrival,
        "rate_limit": racer.rate_limit,
        "suggested_rate": words.suggested_rate(racer),
    }


def _script(race: Race) -> str:
    plans = "".join(f"    {racer.trail.plan!r},\n" for racer in race.racers)
    return f"""from mlscope.engine.optimization.descent import Plan, descend
from mlscope.engine.optimization.formula import read_formula

formula = read_formula({race.settings.landscape.formula!r})
plans = [
{plans}]
trails = [descend(formula, {race.start.tolist()!r}, plan) for plan in plans]
results = {{"positions": {{trail.plan.optimizer: trail.positions[-1].tolist() for trail in trails}}}}
"""


def _every_step(race: Race) -> "DataFrame":
    import pandas as pd

    formula = race.terrain.formula

    def steps_of(racer: Racer) -> "DataFrame":
        positions = racer.trail.positions
        with np.errstate(all="ignore"):
            numbers = np.column_stack([formula.graph(positions), formula.gradient(positions)])
        names = [*formula.variables, "f", *(f"df/d{name}" for name in formula.variables)]
        columns = dict(zip(names, numbers.T, strict=True))
        return pd.DataFrame({"optimizer": racer.name, "step": range(len(positions)), **columns})

    return pd.concat(map(steps_of, race.racers), ignore_index=True)


VIEW = View("Drag the start and watch optimizers race downhill, on any function you type.", DescentSettings, build)
