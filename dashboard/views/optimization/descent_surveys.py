"""Pictures of many runs at once: where every start ends, and how every learning rate fares."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ....engine.arrays import Vector
from ....engine.optimization.landscapes import grid
from ....engine.optimization.surveys import round_rates, survey, sweep
from ...scene import Axis, Changes, Gesture, Grid, Lines, Panel, Plot, Points, Regions, Text, Track, marks, theme
from ...scene.words import counted, number, percent
from ..memo import remember
from .descent_curve import curve_plot
from .descent_map import contour_plot
from .descent_settings import RATES
from .race import NEAR, Race, Racer
from .terrain import where

MOST_STEPS = 2000
FEWEST_SWEEP_STEPS = 500
BASIN_COLUMNS = 112
MOST_LISTED = 8


class Survey(NamedTuple):
    panels: list[Panel]
    results: dict[str, Any]
    notes: list[str]


def basin_map(race: Race) -> Survey:
    terrain, racer = race.terrain, race.followed
    plan, landmarks = racer.trail.plan, terrain.landmarks
    budget, columns = min(plan.steps, MOST_STEPS), 800 if terrain.is_curve else BASIN_COLUMNS
    moving, failed = len(landmarks.values), len(landmarks.values) + 1

    def destinations() -> Vector:
        starts = grid(terrain.window, columns)
        outcomes = survey(terrain.formula, starts, plan.learning_rate, plan, budget)
        nearest = landmarks.nearest(outcomes.ends, NEAR * terrain.width)
        outside = ~terrain.formula.is_smooth_at(starts)
        return np.select([outside, outcomes.failed, nearest < 0], [-1, failed, moving], nearest)

    fates = remember((terrain.formula.expression, terrain.window, plan), destinations)
    found, counts = np.unique(fates[fates >= 0], return_counts=True)
    names = [f"{kind} {where(place, 3)}" for kind, place in zip(landmarks.kinds, landmarks.positions, strict=True)]
    names += ["elsewhere, or still moving", "diverged or left the domain"]
    # Colours go to the lowest destinations first, so that they stay put while a slider moves.
    palette = [
        theme.MUTED if fate == moving else theme.INK if fate == failed else theme.colour_of(fate) for fate in found
    ]
    winner = np.where(fates < 0, -1, np.searchsorted(found, fates)).reshape(-1, columns)
    title = f"Where {racer.title} is after {counted(budget, 'step')}, from every start"
    alone = replace(race, racers=[racer])
    if terrain.is_curve:
        extent = (*terrain.window, *terrain.value_span)
        bands = Regions(np.repeat(winner, 2, axis=0), extent=extent, palette=palette, strength=0.25, line=None)
        plot = curve_plot(alone, [bands], title)
    else:
        regions = Regions(winner, extent=terrain.window, palette=palette, strength=0.35, line=theme.PAPER, width=1)
        plot = contour_plot(alone, [regions, replace(terrain.contours, scale=(), opacity=0.6)], title)
    shares, largest = counts / max(counts.sum(), 1), np.argsort(-counts, kind="stable")
    listed = np.sort(largest[:MOST_LISTED])
    rows = [[names[found[place]], percent(shares[place])] for place in listed]
    key = Grid("basins", "", ["Ends at", "Starts"], rows, swatches=[palette[place] for place in listed])
    notes = [f"The basin map follows each start for {MOST_STEPS:,} steps only."] * (budget < plan.steps)
    notes += [f"The table lists the {MOST_LISTED} largest of {len(found):,} basins."] * (len(found) > MOST_LISTED)
    basins = [{"ends_at": names[found[place]], "share": shares[place]} for place in largest]
    return Survey([plot, key], {"basins": basins}, notes)


def rate_sweep(race: Race) -> Survey:
    terrain, s = race.terrain, race.settings
    budget = min(max(s.steps, FEWEST_SWEEP_STEPS), MOST_STEPS)
    usual = s.landscape.rate
    highest = max(20 * usual, 2.5 * any(map(_is_bold, race.racers)))
    rates = round_rates(max(usual / 30, RATES[0]), highest, fine=True)
    tracks: list[Track] = []
    results: list[dict[str, Any]] = []
    for place, racer in enumerate(race.racers):
        plan = replace(racer.trail.plan, learning_rate=1.0)
        key = terrain.formula.expression, tuple(race.start), plan, tuple(rates)
        outcomes = remember(key, lambda plan=plan: sweep(terrain.formula, race.start, rates, plan, budget))
        steps = outcomes.steps.clip(1)
        tracks += _limit_marks(racer, place)
        tracks.append(Lines(marks.xy(rates, steps), colour=racer.colour, width=2.2, dots=4, link="racer", ids=[place]))
        best = int(np.nanargmin(steps)) if np.isfinite(steps).any() else None
        if best is not None:
            spot, label = [[rates[best], steps[best]]], f"{racer.title}\n{steps[best]:.0f} at {number(rates[best])}"
            tracks.append(Points(spot, colour=racer.colour, size=10, edge=theme.PAPER))
            tracks.append(Text(spot, [label], place="below left", colour=racer.colour, bold=True))
        fastest = None if best is None else rates[best]
        results.append({"optimizer": racer.name, "fastest_rate": fastest, "rates": rates, "steps": outcomes.steps})

    followed = race.followed
    setting = "learning_rate" if s.shares_rate(followed.name) else f"{followed.name}.learning_rate"

    def set_rate(gesture: Gesture) -> Changes:
        return {setting: float(f"{np.clip(gesture.x, rates[0], rates[-1]):.2g}")}

    rate = followed.trail.plan.learning_rate
    tracks.append(Lines(marks.vertical(rate), colour=theme.ACCENT, width=1.5, given=True))
    tracks.append(marks.handles([[np.clip(rate, rates[0], rates[-1]), 0.6]], set_rate))
    x, y = Axis("learning rate η", (rates[0], rates[-1]), log=True), Axis("steps", (0.45, 1.6 * budget), log=True)
    plot = Plot("sweep", "Steps to converge at each learning rate", tracks, x=x, y=y, on_click=set_rate)
    never = [result["optimizer"] for result in results if result["fastest_rate"] is None]
    notes = [f"A gap in a curve is a rate that did not converge within {budget:,} steps."]
    notes += [f"{racer.title} converged at no rate." for racer in race.racers if racer.name in never]
    return Survey([plot], {"sweep": results}, notes)


def _is_bold(racer: Racer) -> bool:
    """Whether it rescales the slope, and so can use rates near 1 on any function."""
    return racer.optimizer.rate_limit is None or racer.optimizer.needs_hessian


def _limit_marks(racer: Racer, place: int) -> list[Track]:
    if racer.rate_limit is None:
        return []
    label = "\n" * place + f"limit {number(racer.rate_limit)}"
    return [
        Lines(marks.vertical(racer.rate_limit), colour=racer.colour, width=1.5, dash="dash"),
        Text([[racer.rate_limit, np.inf]], [label], place="below right", colour=racer.colour),
    ]
