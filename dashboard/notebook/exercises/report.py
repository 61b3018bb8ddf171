"""What `mlscope.check` returns."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....engine.exercises.catalogue import exercise
from ....engine.exercises.checking import SECONDS, Verdict, verdict_on
from ....engine.once import cached_property
from ...scene import Scene
from .pictures import scene_of

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from ..display.widget import SceneWidget


class Report:
    """Whether a function is right and, if not, where it first parts from the reference."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self.passed, self.message = verdict.passed, verdict.message

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of the first wrong call, or of a right one: `function(*report.arguments.values())` repeats it."""
        yours = self._verdict.shown.yours
        return copy.deepcopy(dict(yours.states[yours.fault.step if yours.fault else 0]))

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self._verdict)

    def figure(self) -> "Figure":
        """A Plotly figure of the function's run over the reference's."""
        from ...scene.figure import figure_of

        return figure_of(self.scene, title=self._verdict.exercise.signature)

    def _widget(self) -> "SceneWidget":
        from ..display.widget import SceneWidget

        return SceneWidget(self._verdict.exercise.signature, self.scene)

    def _ipython_display_(self) -> None:
        """The message, which any console shows, and under it the player."""
        print(self.message)
        self._widget().show("report.figure() draws this run.")

    def _display_(self) -> "SceneWidget":
        """What marimo shows."""
        print(self.message)
        return self._widget()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check(name: str, function: Callable[..., Any], *, seconds: float = SECONDS) -> Report:
    """Try your function on the worked and random cases of the exercise with this name.

    `mlscope.exercises()` lists the names. A call that has not returned after `seconds` is stopped.
    """
    return Report(verdict_on(exercise(name), function, seconds))
