"""The steps that each learning rate needs."""

from collections.abc import Iterator

import numpy as np

from .....engine.data.wording import counted, significant
from .....engine.optimization.judgement import rounded_down
from .....engine.optimization.studies.rates import RateSweep
from ....scene import Axis, Changes, Gesture, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.words import number
from .replay import Replay
from .survey import Survey


def sweep_plot(race: Replay, study: RateSweep) -> Survey:
    followed, rates, curves, budget = race.followed, study.rates, study.curves, study.budget
    setting = race.settings.rate_key(followed.name)

    def set_rate(gesture: Gesture) -> Changes:
        return {setting: significant(np.clip(gesture.x, rates[0], rates[-1]), 2)}

    tracks: list[Track] = []
    records: list[str] = []
    for place, (racer, steps, best) in enumerate(zip(race.racers, curves, study.fastest, strict=True)):
        points = marks.xy(rates, steps.clip(1))
        tracks.append(
            Lines(points, colour=race.colour_of(racer), width=2.2, dots=4, name="steps", link="racer", ids=[place])
        )
        if best is not None:
            tracks.append(
                Points(points[[best]], colour=race.colour_of(racer), size=12, edge=theme.PAPER, name="fastest")
            )
            records.append(f"{racer.title}, {counted(int(steps[best]), 'step')} at {number(rates[best])}")
    fewest = float(np.nan_to_num(curves, nan=budget).min().clip(1))
    rate, floor = followed.trail.plan.learning_rate, rounded_down(fewest / 1.6)
    tracks[:0] = _limit_marks(race, floor, 1.5 * budget)
    tracks.append(Lines(marks.vertical(rate), colour=theme.ACCENT, width=1.5, given=True))
    tracks.append(
        marks.handles([[np.clip(rate, rates[0], rates[-1]), floor * (budget / floor) ** 0.04]], set_rate, name="rate")
    )
    x, y = Axis("step size η", (rates[0], rates[-1]), log=True), Axis("steps", (floor, 1.5 * budget), log=True)
    plot = Plot("sweep", "Steps to converge at each step size", tracks, x=x, y=y, legend=race.keys, on_click=set_rate)
    verdict = f"Fastest: {'; '.join(records[:4])}." if records else f"No step size converges within {budget:,} steps."
    return Survey([plot], study.results(), study.notes, verdict)


def _limit_marks(race: Replay, bottom: float, top: float) -> Iterator[Track]:
    """A lower limit has a shorter line, so that it passes under the labels of those to its right."""
    limits = sorted(
        ((racer.rate_limit, race.colour_of(racer)) for racer in race.racers if racer.rate_limit), reverse=True
    )
    for place, (limit, colour) in enumerate(limits):
        tip = [limit, top * (bottom / top) ** (0.08 * place)]
        yield Lines([[limit, -np.inf], tip], colour=colour, width=1.5, dash="dash", name="limit")
        yield Text([tip], [f"stable below {number(limit)}"], place="below left", colour=colour)
