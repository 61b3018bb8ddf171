"""Holding a step against its run, so that a mistake shows when the lesson is written and not in the lecture."""

from collections.abc import Iterable, Sequence

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ..scene import Plot, Scene
from ..views.settings import Settings
from .cards import blanks
from .lesson import Lesson
from .numbers import facts_of, spelled
from .question import PLACE


def check_step(lesson: Lesson, place: int, scene: Scene, settings: Settings) -> None:
    step = lesson.steps[place]
    _check_names("panel", step.panels or (), [panel.name for panel in scene.panels])
    tracks = track_names(scene)
    short = [name.partition("/")[2] for name in tracks]
    _check_names(
        "track", [name for name in (*(step.tracks or ()), *step.hide, *step.spotlight) if name not in short], tracks
    )
    if step.ask and step.ask.kind == PLACE and (step.ask.panel or step.ask.answers):
        flat = [name for name in flat_plots(scene) if step.panels is None or name in step.panels]
        if not step.ask.panel and len(flat) != 1:
            raise InputError("Say in which panel the place is to be marked.")
        _check_names("flat plot on show called", filter(None, [step.ask.panel]), flat)
    if (step.frame or 0) >= len(scene.captions):
        raise InputError(f"There is no frame {step.frame}: the run's frames go from 0 to {len(scene.captions) - 1}.")
    if found := blanks(lesson, place, earlier_lines=False):
        facts = facts_of(scene, settings)
        for blank in found:
            spelled(blank, facts)


def track_names(scene: Scene) -> list[str]:
    plots = (panel for panel in scene.panels if isinstance(panel, Plot))
    return list(dict.fromkeys(f"{plot.name}/{track.name}" for plot in plots for track in plot.tracks if track.name))


def flat_plots(scene: Scene) -> list[str]:
    return [panel.name for panel in scene.panels if isinstance(panel, Plot) and panel.z is None]


def _check_names(kind: str, names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"The picture has no {kind} {quoted(name)}. It has {', '.join(known) or 'none'}.")
