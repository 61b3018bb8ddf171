"""Recording runs over grids of settings, as far as a budget allows.

Grids grow by one stop at a time, and the one that has had least of the budget goes next.
"""

import heapq
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from ...engine import progress
from ...engine.errors import InputError
from ..lessons.cards import blanks, written
from ..lessons.lesson import Lesson
from ..scene import Scene
from ..session.controls import describe
from ..session.playlists import filled_card
from ..session.state import State
from ..session.workspace import Workspace
from ..views.settings import Settings
from ..views.view import PICTURE_KEYS
from .dials import HANDLE, Dial, dial_of, handle_dial
from .disclosure import Disclosure, own_data
from .grids import EXPERIMENT, LESSON, OPENING, PICTURE, Grid, new_cells
from .pieces import Full, Store
from .takes import Take, keep


class Budget(NamedTuple):
    bytes: float  # of compressed runs
    seconds: float  # of processor time


class Recorder:
    def __init__(
        self, workspace: Workspace, budget: Budget, identifiers: bool = False, for_views: Workspace | None = None
    ) -> None:
        """Lessons are run in `workspace`, and so are views unless they have their own."""
        self.workspace, self.budget, self._for_views = workspace, budget, for_views or workspace
        self.store, self.disclosure = Store(), Disclosure(identifiers)
        self._started = time.thread_time()
        self._jobs: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    @property
    def used(self) -> float:
        """The share of the budget that is gone."""
        return max(self._shares())

    def view(self, state: State, weight: float = OPENING) -> list[Grid]:
        """The grid of this state. `fill` adds the view's other pictures, and their experiments, to the same list."""
        grids: list[Grid] = []
        self._picture(state, grids, weight)
        return grids

    def lesson(self, lesson: Lesson) -> list[Grid | None]:
        """A grid for each step that has a picture. Steps with the same run and the same controls share one."""
        places: dict[str, list[int]] = {}
        for place, step in enumerate(lesson.steps):
            if lesson.has_picture(step):
                places.setdefault(repr([sorted(lesson.settings_at(step).items()), step.controls]), []).append(place)
        grids: dict[int, Grid] = {}
        for steps in places.values():
            grid = Grid(self.workspace.step_state(lesson, lesson.steps[steps[0]]), LESSON, lesson, steps)
            self._open(grid)
            grids |= dict.fromkeys(steps, grid)
        return [grids.get(place) for place in range(len(lesson.steps))]

    def fill(self, watch: Callable[[float], object] = lambda _: None) -> None:
        """Spend what is left of the budget."""
        while self._jobs and self.used < 1:
            heapq.heappop(self._jobs)[2]()
            progress.checkpoint()
            watch(min(self.used, 1.0))

    def _shares(self) -> tuple[float, float]:
        return self.store.size / self.budget.bytes, (time.thread_time() - self._started) / self.budget.seconds

    def _run(self, grid: Grid, state: State) -> tuple[Settings, Scene]:
        workspace = self.workspace if grid.lesson else self._for_views
        return workspace.settings(state), workspace.scene(state)

    def _later(self, price: float, job: Callable[[], object]) -> None:
        heapq.heappush(self._jobs, (price, next(self._order), job))

    def _picture(self, state: State, grids: list[Grid], weight: float) -> None:
        settings = self.workspace.settings(state)
        applying = [key for key in PICTURE_KEYS if key in settings.declared and settings.applies(key)]
        if any(
            all(grid.picture.get(key) == settings[key] for key in applying)
            for grid in grids
            if grid.weight > EXPERIMENT
        ):
            return
        grid = Grid(state, weight)
        scene, controls = self._open(grid)
        grids.append(grid)
        # Another picture could show more of the user's data than they have seen.
        for key in grid.picture if own_data(settings) is None else ():
            for option, _ in controls[key]["options"]:
                other = state.changed({key: option})
                self._later(
                    0.3 * grid.each, partial(self._if_it_fits, grids, partial(self._picture, other, grids, PICTURE))
                )
        for experiment in scene.guide.experiments if scene.guide else ():
            tried = Grid(state.changed(experiment.changes), EXPERIMENT)

            def add(tried: Grid = tried, label: str = experiment.label) -> None:
                self._open(tried)
                grid.experiments[label] = tried
                grids.append(tried)

            self._later(grid.each / weight, partial(self._if_it_fits, grids, add))

    def _if_it_fits(self, grids: list[Grid], add: Callable[[], object]) -> None:
        before = len(grids), list(self._jobs)
        try:
            with self.store.within(self.budget.bytes):
                add()
        except (InputError, Full):
            del grids[before[0] :]
            self._jobs = before[1]

    def _open(self, grid: Grid) -> tuple[Scene, dict[str, Any]]:
        """Record the grid's own state, and choose its dials."""
        size, seconds = self._shares()
        state, workspace = grid.state, self.workspace
        settings, scene = self._run(grid, state)
        about = describe(state, settings, scene.chosen, workspace)
        controls = {control["key"]: control for control in about["controls"]}
        self._choose_dials(grid, scene, settings, controls)
        grid.takes[(0,) * len(grid.dials)] = self._keep(grid, state, settings, scene)
        if ghost := state.ghost:
            grid.ghost = keep(self.store, self.disclosure, workspace.scene(ghost), workspace.settings(ghost), {})
        now = self._shares()
        # A first run also pays for imports and for compiling.
        grid.each = now[0] - size + min(now[1] - seconds, 0.1 / self.budget.seconds)
        self._queue(grid)
        return scene, controls

    def _choose_dials(self, grid: Grid, scene: Scene, settings: Settings, controls: Mapping[str, Any]) -> None:
        lesson, words, wants_handle = grid.lesson, "", grid.weight > EXPERIMENT
        if lesson:
            keys = list(lesson.steps[grid.steps[0]].controls)
            words = " ".join(text for place in grid.steps for text in written(lesson.steps[place]))
            wants_handle = bool(re.search(r"(?i)\b(drag|click)", words))
            if scene.sweep and any(blanks(lesson, place) for place in grid.steps):
                keys.append(scene.sweep.key)  # resting on another frame changes the step's numbers
        else:
            keys = list(scene.guide.controls if scene.guide else ())
            grid.picture = {key: controls[key]["value"] for key in PICTURE_KEYS if key in controls and key not in keys}
            if grid.weight == EXPERIMENT:
                keys = [key for key in keys if controls.get(key, {}).get("widget") == "slider"][:1]
        kept_back = self.disclosure.kept_back(settings)
        for key in filter(controls.get, dict.fromkeys(keys)):
            values = [text for step in lesson.steps if (text := lesson.settings_at(step).get(key))] if lesson else []
            dial = dial_of(controls[key], scene, values, words)
            # Only a lesson's author has said which other columns of a file may be shown.
            private = own_data(settings) is not None and settings.declared[key].of_data and not lesson
            if private and controls[key]["widget"] != "slider":
                continue
            dial.waiting = [stop for stop in dial.waiting if stop.text not in kept_back]
            grid.dials.append(dial)
        if places := handle_dial(scene):
            turned = next((dial for dial in grid.dials if dial.key in places.waiting[0].changes), None)
            if turned and controls[turned.key]["widget"] == "text":  # a typed place has no values of its own to offer
                turned.waiting, turned.appetite = [*turned.waiting, *places.waiting], places.appetite
            if turned or wants_handle:
                grid.handle = turned.key if turned else HANDLE
                grid.dials += [places] * (not turned)

    def _keep(self, grid: Grid, state: State, settings: Settings, scene: Scene) -> Take:
        about = describe(state, settings, scene.chosen, self.workspace)
        keys = {*grid.picture, *(dial.key for dial in grid.dials)}
        parts = "key", "label", "help", "widget", "value", *("options",) * (not grid.lesson)
        header = {name: about[name] for name in ("subject", "difference")}
        header["controls"] = [
            {
                name: control[name]
                for name in parts
                if name in control and (name != "options" or control["key"] in grid.picture)
            }
            for control in about["controls"]
            if control["key"] in keys
        ]
        if grid.lesson and (worded := [place for place in grid.steps if blanks(grid.lesson, place)]):
            header["cards"] = {
                place: filled_card(self.workspace, grid.lesson, place, scene, settings) for place in worded
            }
        return keep(self.store, self.disclosure, scene, settings, header, grid.handle is not None)

    def _queue(self, grid: Grid) -> None:
        if dial := grid.next_dial():
            price = (grid.spent + grid.each * len(grid.takes) / len(dial.stops)) / grid.weight
            self._later(price / 8 if dial.waiting[0].mentioned else price, partial(self._grow, grid, dial))

    def _grow(self, grid: Grid, dial: Dial) -> None:
        """Give a dial one more stop, unless the view refuses it in some combination or the budget runs out."""
        stop, before = dial.waiting.pop(0), sum(self._shares())
        takes: dict[tuple[int, ...], Take] = {}
        with suppress(InputError):
            for cell, state in new_cells(grid, dial, stop):
                takes[cell] = self._keep(grid, state, *self._run(grid, state))
                if self.used > 1:
                    return
            dial.stops.append(stop)
            grid.takes |= takes
        cost = sum(self._shares()) - before
        grid.spent += cost
        grid.each = cost / len(takes) if takes else grid.each
        self._queue(grid)
