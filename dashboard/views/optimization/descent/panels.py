"""Which pictures each way of showing the race has, and where they go."""

from dataclasses import replace

from ....scene import Panel
from .contours import MOST_NAMED, contour_plot, small_map, surface_plot
from .curve import curve_plot, slope_plot, step_table
from .loss import loss_plot
from .replay import Replay
from .survey import Survey
from .words import standings_grid


def arrange(race: Replay, survey: Survey) -> tuple[list[Panel], list[str], list[str]]:
    """The panels, their layout, and the layout of those that are not details."""
    show, is_curve = race.settings.show, race.terrain.is_curve
    loss, standings = loss_plot(race), replace(standings_grid(race), detail=True)
    if show == "basins":
        return [*survey.panels, replace(loss, detail=True)], [], []
    if show == "sweep":
        inset = curve_plot(race) if is_curve else small_map(race, draggable=False)
        return [*survey.panels, inset, standings], [], []
    if is_curve:
        curve = curve_plot(race)
        curve = replace(curve, x=replace(curve.x, title=""))  # the slope below names the axis that they share
        panels = [curve, slope_plot(race), step_table(race), replace(loss, detail=True)]
        left = ["curve"] * 6 + ["slope"] * 4
        simple = _columns(left, ["table"] * 10)
        if len(race.racers) == 1:
            return panels, _columns(left, ["table"] * 6 + ["loss"] * 4), simple
        return [*panels, standings], _columns(left, ["standings"] * 3 + ["table"] * 4 + ["loss"] * 3), simple
    if show == "surface":
        return [surface_plot(race), small_map(race), loss], [], []
    rows = (len(race.racers) + 3) // 2
    layout = _columns(["map"] * 10, ["loss"] * (10 - rows) + ["standings"] * rows)
    return [contour_plot(race), loss, replace(standings, detail=len(race.racers) <= MOST_NAMED)], layout, []


def _columns(left: list[str], right: list[str]) -> list[str]:
    return [" ".join([wide] * 5 + [narrow] * 3) for wide, narrow in zip(left, right, strict=True)]
