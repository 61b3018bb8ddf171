"""The map of where every start ends."""

from dataclasses import replace

import numpy as np

from .....engine.data.wording import counted
from .....engine.optimization.studies.basins import basins
from .....engine.optimization.studies.race import Race
from ....scene import Button, Grid, Regions, theme
from ....scene.words import percent
from ..shared.terrain import contours_of, where
from .contours import contour_plot
from .curve import curve_plot, curve_span
from .replay import Replay
from .settings import TIED_TO_FUNCTION
from .survey import Survey
from .words import ending_of

BASIN_COLUMNS, DRAFT_COLUMNS = 160, 48
OWN_COLUMNS = 32  # the user's optimizer takes its starts one at a time
MOST_LISTED = 8
_FOUR_MINIMA = {"function": "himmelblau", "formula": None}


def basins_are_slow(race: Race) -> bool:
    plan = race.followed.trail.plan
    return not (race.terrain.is_curve or plan.optimizer.is_own or basins.known(race.terrain, plan, BASIN_COLUMNS))


def basin_map(race: Replay, *, draft: bool) -> Survey:
    terrain, racer = race.terrain, race.followed
    plan, landmarks = racer.trail.plan, terrain.landmarks
    moving, failed = len(landmarks.values), len(landmarks.values) + 1
    columns = 800 if terrain.is_curve else DRAFT_COLUMNS if draft and basins_are_slow(race) else BASIN_COLUMNS
    columns = OWN_COLUMNS if racer.optimizer.is_own and not terrain.is_curve else columns
    study = basins(terrain, plan, columns)
    found, winner = study.fates, study.cells
    names = [f"{kind} {where(place, 3)}" for kind, place in zip(landmarks.kinds, landmarks.positions, strict=True)]
    names += ["elsewhere, or still moving", "diverged or left the domain"]
    # Colours go to the lowest destinations first, so that they stay put while a slider moves.
    palette = [
        theme.FAINT if fate == moving else theme.INK if fate == failed else theme.colour_of(fate) for fate in found
    ]
    title = f"Where {racer.title} is after {counted(study.budget, 'step')}, from every start"
    alone = replace(race, racers=[racer])
    if terrain.is_curve:
        extent = (*terrain.window, *curve_span(terrain))
        bands = Regions(
            np.repeat(winner, 2, axis=0), extent=extent, palette=palette, strength=0.25, line=None, name="basins"
        )
        plot = curve_plot(alone, [bands], title)
    else:
        regions = Regions(
            winner, extent=terrain.window, palette=palette, strength=0.35, line=theme.PAPER, width=1, name="basins"
        )
        plot = contour_plot(
            alone, [regions, replace(contours_of(terrain), scale=(), line=theme.MUTED, opacity=0.3)], title
        )
    listed = np.sort(study.largest_first[:MOST_LISTED])
    rows = [[names[found[place]], percent(study.shares[place])] for place in listed]
    key = Grid("basins", "", ["Ends at", "Starts"], rows, swatches=[palette[place] for place in listed])
    notes = list(study.notes)
    if len(found) > MOST_LISTED:
        notes.append(f"The table lists the {MOST_LISTED} largest of {len(found):,} basins.")
    settled = percent(study.settled)
    verdict = f"{ending_of(racer)}. From {settled} of the starts it ends near a point of zero gradient."
    lonely = not terrain.is_curve and np.count_nonzero(landmarks.kinds != "saddle") < 2
    buttons = [Button.setting("Try four minima", {**dict.fromkeys(TIED_TO_FUNCTION), **_FOUR_MINIMA})] if lonely else []
    return Survey([plot, key], study.results(names), notes, verdict, buttons)
