"""Optimizers race over any function of one or two variables."""

from collections.abc import Iterator
from functools import partial

from .....engine.data.wording import counted
from .....engine.optimization.landscapes import holding
from .....engine.optimization.studies.race import Race, mended, run_race
from .....engine.optimization.studies.rates import rate_sweep
from .....engine.optimization.terrain import MOST_MARKED, terrain_of
from .....engine.own.optimizer import optimizer_named
from .....engine.run import Ending
from ....scene import Code, Counter, Download, Frames, Metric, Scene
from ....scene.frames import pace
from ....scene.words import number
from ...view import View
from ..shared.paths import thinning_notes
from ..shared.terrain import typeset
from . import trouble, words
from .basins import basin_map, basins_are_slow
from .guide import guide_to
from .panels import arrange
from .replay import Replay
from .settings import DescentSettings
from .survey import Survey
from .sweep import sweep_plot

QUICK_STEPS = 1000  # shared by the racers: as many as can be shown during a drag

_HINTS = {
    "paths": "Drag the start, or click anywhere to move it. Click a path to follow that optimizer.",
    "surface": "Drag the surface to turn it. Drag the start on the small map.",
    "basins": "Drag the start across a border. Under More, Follow picks the optimizer that is mapped.",
    "sweep": "Drag the handle along the bottom to try a step size. Click the small picture to move the start.",
}


def build(s: DescentSettings) -> Iterator[Scene]:
    start, plans = s.origin, [s.plan(name) for name in s.optimizer]
    terrain = terrain_of(s.landscape.formula, holding(s.region, start))
    run = partial(run_race, terrain, start, plans, follow=s.optimizer.index(s.followed))
    quick = max(QUICK_STEPS // len(plans), 150)
    first = run(most_steps=quick)
    unfinished = s.budget > quick and any(racer.trail.run.ending == Ending.OUT_OF_STEPS for racer in first.racers)
    must_search = trouble.noticed(first) and not mended.known(terrain, start, plans)
    if unfinished or must_search or (s.show == "basins" and basins_are_slow(first)):
        yield _scene(s, first, draft=True).as_draft()
    yield _scene(s, run() if unfinished else first, draft=False)


def _scene(s: DescentSettings, study: Race, *, draft: bool) -> Scene:
    race, followed, survey = Replay.of(study, s), study.followed, Survey()
    if s.show == "basins":
        survey = basin_map(race, draft=draft)
    elif s.show == "sweep":
        survey = sweep_plot(race, rate_sweep(study, s.landscape.rate))
    panels, layout, simple_layout = arrange(race, survey)
    rates = {f"{racer.name}.learning_rate": racer.trail.plan.learning_rate for racer in race.racers}
    captions, notices = words.captions(race), trouble.notices(race, draft=draft)
    return Scene(
        panels,
        [*captions[:-1], survey.verdict or captions[-1]],
        results=lambda: {**study.results(), **survey.results},
        guide=guide_to(race),
        layout=layout,
        simple_layout=simple_layout,
        counter=Counter("Step", race.numbers),
        seconds=pace(len(race.numbers), 8, 0.6),
        hint=_HINTS["paths" if s.show == "surface" and race.terrain.is_curve else s.show],
        metrics=_metrics(race),
        notes=[
            note for note in (*_notes(race, draft), *survey.notes) if not any(note == each.text for each in notices)
        ],
        notices=notices,
        buttons=survey.buttons,
        chosen={
            "function": s.function_name,
            "formula": s.landscape.formula,
            "learning_rate": s.shared_rate,
            "steps": s.budget,
            "start": race.start,
            "window": race.terrain.window,
            "follow": followed.name,
            **rates,
        },
        formula=[*typeset(race.terrain), *words.rule(followed)],
        arithmetic=words.arithmetic(race),
        code=Code.following(followed.trail.run, steps=race.shown(followed).tolist()),
        downloads=[Download.table("Every step", "descent.csv", study.every_step)],
    )


def _metrics(race: Replay) -> list[Metric]:
    racers = race.racers if len(race.racers) <= 3 and race.settings.show != "basins" else [race.followed]
    return [
        Metric(
            racer.title,
            Frames([f"f = {number(value, 3)}" for value in racer.trail.values[race.shown(racer)].tolist()]),
            f"The loss f where this optimizer is. Its step size is {number(racer.trail.plan.learning_rate)}.",
        )
        for racer in racers
    ]


def _notes(race: Replay, draft: bool) -> Iterator[str]:
    terrain, s = race.terrain, race.settings
    yield from (trouble.cause_of(racer) for racer in race.racers if racer.in_trouble or racer.stopped_short)
    yield from thinning_notes(race.numbers[-1])
    for name in s.strides:
        yield f"{optimizer_named(name).title} rescales the gradient, so on steep ground it has its own step size."
    for racer in (racer for racer in race.racers if racer.optimizer.is_own):
        if s.schedule != "constant":
            yield f"{racer.title} is given one constant step size: the schedule applies to the built-in optimizers."
        if racer.ending == Ending.OUT_OF_STEPS and racer.trail.length < s.budget and not draft:
            yield f"{racer.title} ended by itself after {counted(racer.trail.length, 'step')}."
    if len(terrain.visible.values) == MOST_MARKED:
        yield f"Only the lowest {MOST_MARKED} stationary points are marked."
    if terrain.is_curve and s.show == "surface":
        yield "A function of one variable has no surface, so its curve is shown."


VIEW = View("Drag the start and watch optimizers race downhill, on any function you type.", DescentSettings, build)
