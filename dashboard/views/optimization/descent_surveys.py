"""Pictures of many runs at once: where every start ends, and how every learning rate fares."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from ....engine.arrays import Vector
from ....engine.data.wording import significant
from ....engine.optimization.landscapes import grid
from ....engine.optimization.surveys import round_rates, rounded_down, survey, sweep
from ...scene import (
    Axis,
    Button,
    Changes,
    Gesture,
    Grid,
    Lines,
    Panel,
    Plot,
    Points,
    Regions,
    Text,
    Track,
    marks,
    theme,
)
from ...scene.words import counted, number, percent
from ..memo import known, remember
from .descent_curve import curve_plot, curve_span
from .descent_map import contour_plot
from .descent_settings import RATES, TIED_TO_FUNCTION
from .descent_words import ending_of
from .race import NEAR, Race, Racer
from .terrain import where

MOST_STEPS = 2000
FEWEST_SWEEP_STEPS = 1000
BASIN_COLUMNS, DRAFT_COLUMNS = 160, 48
MOST_LISTED = 8
_FOUR_MINIMA = {"function": "himmelblau", "formula": None}


class Survey(NamedTuple):
    """What a picture of many runs adds to the scene."""

    panels: Sequence[Panel] = ()
    results: Mapping[str, Any] = MappingProxyType({})
    notes: Sequence[str] = ()
    verdict: str = ""  # the last frame's caption
    buttons: Sequence[Button] = ()


def _fates(race: Race, columns: int) -> tuple[Hashable, Callable[[], Vector]]:
    """A cache key, and the work of finding each start's landmark. Two more numbers mean "moving" and "failed"."""
    terrain, plan, landmarks = race.terrain, race.followed.trail.plan, race.terrain.landmarks

    def find() -> Vector:
        starts, count = grid(terrain.window, columns), len(landmarks.values)
        outcomes = survey(terrain.formula, starts, plan.learning_rate, plan, min(plan.steps, MOST_STEPS))
        nearest = landmarks.nearest(outcomes.ends, NEAR * terrain.width)
        outside = ~terrain.formula.is_smooth_at(starts)
        return np.select([outside, outcomes.failed, nearest < 0], [-1, count + 1, count], nearest)

    return (terrain.formula.expression, terrain.window, plan, columns), find


def basins_are_slow(race: Race) -> bool:
    return not race.terrain.is_curve and not known(*_fates(race, BASIN_COLUMNS))


def basin_map(race: Race, *, draft: bool) -> Survey:
    terrain, racer = race.terrain, race.followed
    plan, landmarks = racer.trail.plan, terrain.landmarks
    budget, moving, failed = min(plan.steps, MOST_STEPS), len(landmarks.values), len(landmarks.values) + 1
    columns = 800 if terrain.is_curve else DRAFT_COLUMNS if draft and basins_are_slow(race) else BASIN_COLUMNS
    fates = remember(*_fates(race, columns))
    found, counts = np.unique(fates[fates >= 0], return_counts=True)
    names = [f"{kind} {where(place, 3)}" for kind, place in zip(landmarks.kinds, landmarks.positions, strict=True)]
    names += ["elsewhere, or still moving", "diverged or left the domain"]
    # Colours go to the lowest destinations first, so that they stay put while a slider moves.
    palette = [
        theme.FAINT if fate == moving else theme.INK if fate == failed else theme.colour_of(fate) for fate in found
    ]
    winner = np.where(fates < 0, -1, np.searchsorted(found, fates)).reshape(-1, columns)
    title = f"Where {racer.title} is after {counted(budget, 'step')}, from every start"
    alone = replace(race, racers=[racer])
    if terrain.is_curve:
        extent = (*terrain.window, *curve_span(terrain))
        bands = Regions(np.repeat(winner, 2, axis=0), extent=extent, palette=palette, strength=0.25, line=None)
        plot = curve_plot(alone, [bands], title)
    else:
        regions = Regions(winner, extent=terrain.window, palette=palette, strength=0.35, line=theme.PAPER, width=1)
        plot = contour_plot(alone, [regions, replace(terrain.contours, scale=(), line=theme.MUTED, opacity=0.3)], title)
    shares, largest = counts / max(counts.sum(), 1), np.argsort(-counts, kind="stable")
    listed = np.sort(largest[:MOST_LISTED])
    rows = [[names[found[place]], percent(shares[place])] for place in listed]
    key = Grid("basins", "", ["Ends at", "Starts"], rows, swatches=[palette[place] for place in listed])
    notes: list[str] = []
    if budget < plan.steps:
        notes.append(f"The basin map follows each start for {MOST_STEPS:,} steps only.")
    if len(found) > MOST_LISTED:
        notes.append(f"The table lists the {MOST_LISTED} largest of {len(found):,} basins.")
    basins = [{"ends_at": names[found[place]], "share": shares[place]} for place in largest]
    settled = percent(shares[found < moving].sum())
    verdict = f"{ending_of(racer)}. From {settled} of the starts it is next to a stationary point by now."
    lonely = not terrain.is_curve and np.count_nonzero(landmarks.kinds != "saddle") < 2
    buttons = [Button.setting("Try four minima", {**dict.fromkeys(TIED_TO_FUNCTION), **_FOUR_MINIMA})] if lonely else []
    return Survey([plot, key], {"basins": basins}, notes, verdict, buttons)


def rate_sweep(race: Race) -> Survey:
    terrain, s, followed = race.terrain, race.settings, race.followed
    scheduled = followed.trail.plan.schedule != "constant"
    budget = min(s.steps if scheduled else max(s.steps, FEWEST_SWEEP_STEPS), MOST_STEPS)
    usual = s.landscape.rate
    highest = max(30 * usual, 2.5 if any(racer.optimizer.rescales for racer in race.racers) else 0)
    rates = round_rates(max(usual / 20, RATES[0]), highest, fine=True)

    def steps_at_each_rate(racer: Racer) -> Vector:
        plan = replace(racer.trail.plan, learning_rate=1.0)
        key = terrain.formula.expression, tuple(race.start), plan, tuple(rates)
        return remember(key, lambda: sweep(terrain.formula, race.start, rates, plan, budget).steps)

    setting = "learning_rate" if s.shares_rate(followed.name) else f"{followed.name}.learning_rate"

    def set_rate(gesture: Gesture) -> Changes:
        return {setting: significant(np.clip(gesture.x, rates[0], rates[-1]), 2)}

    curves = [steps_at_each_rate(racer) for racer in race.racers]
    tracks: list[Track] = []
    results: list[dict[str, Any]] = []
    records: list[str] = []
    for place, (racer, steps) in enumerate(zip(race.racers, curves, strict=True)):
        points = marks.xy(rates, steps.clip(1))
        tracks += _limit_marks(racer, place)
        tracks.append(Lines(points, colour=racer.colour, width=2.2, dots=4, link="racer", ids=[place]))
        best = int(np.nanargmin(steps)) if np.isfinite(steps).any() else None
        if best is not None:
            tracks.append(Points(points[[best]], colour=racer.colour, size=12, edge=theme.PAPER))
            records.append(f"{racer.title}, {counted(int(steps[best]), 'step')} at {number(rates[best])}")
        fastest = None if best is None else rates[best]
        results.append({"optimizer": racer.name, "fastest_rate": fastest, "rates": rates, "steps": steps})
    fewest = float(np.nan_to_num(curves, nan=budget).min().clip(1))
    rate, floor = followed.trail.plan.learning_rate, rounded_down(fewest / 1.6)
    tracks.append(Lines(marks.vertical(rate), colour=theme.ACCENT, width=1.5, given=True))
    tracks.append(marks.handles([[np.clip(rate, rates[0], rates[-1]), floor * (budget / floor) ** 0.04]], set_rate))
    x, y = Axis("learning rate η", (rates[0], rates[-1]), log=True), Axis("steps", (floor, 1.5 * budget), log=True)
    plot = Plot("sweep", "Steps to converge at each learning rate", tracks, x=x, y=y, on_click=set_rate)
    notes = [f"Where a curve is missing, the run did not converge within {budget:,} steps."]
    verdict = f"Fastest: {'; '.join(records[:4])}." if records else f"No rate converges within {budget:,} steps."
    return Survey([plot], {"sweep": results}, notes, verdict)


def _limit_marks(racer: Racer, place: int) -> list[Track]:
    if racer.rate_limit is None:
        return []
    label = "\n" * place + f"limit {number(racer.rate_limit)}"
    return [
        Lines(marks.vertical(racer.rate_limit), colour=racer.colour, width=1.5, dash="dash"),
        Text([[racer.rate_limit, np.inf]], [label], place="below left", colour=racer.colour),
    ]
