"""The Scene: everything the player shows for one run, and everything that can be taken away from it.

All text in a Scene is plain text, and stays so on screen; `formula` alone is LaTeX.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from .code import Code
from .frames import Frames
from .gestures import Button
from .guide import Guide
from .panels import Panel

if TYPE_CHECKING:
    from pandas import DataFrame

    from ...engine.applying.trained import Trained


@dataclass(frozen=True)
class Metric:
    label: str
    value: str | Frames
    help: str = ""
    detail: bool = False  # it shows only while the Details switch is on


@dataclass(frozen=True)
class Counter:
    """What the timeline counts, in the algorithm's own steps: "Epoch 40 of 180", or in a sweep "k = 5"."""

    name: str
    values: ArrayLike  # one a frame


@dataclass(frozen=True)
class Notice:
    """Trouble, explained where it happens, with a way out if there is one."""

    text: str
    remedy: Button | None = None
    born: int = 0  # a verdict waits for this frame, or for the last


@dataclass(frozen=True)
class Download:
    """A file made on request. A table is saved as CSV."""

    label: str
    filename: str
    make: "Callable[[], bytes | DataFrame]"

    @classmethod
    def table(cls, label: str, filename: str, columns: Callable[[], Mapping[str, Any]]) -> "Download":
        """A CSV file of named columns."""

        def make() -> "DataFrame":
            import pandas as pd  # the first picture should not wait for it

            return pd.DataFrame(dict(columns()))

        return cls(label, filename, make)


@dataclass(frozen=True)
class Sweep:
    """The timeline runs through values of one setting, and `Scene.focus` is the frame of its present value.

    There is one current model: resting on another frame changes the setting, so the link and the downloads follow.
    """

    key: str
    values: Sequence[float | None]  # one a frame; None for a step on the way that the setting cannot name


@dataclass(frozen=True, repr=False)
class Scene:
    panels: Sequence[Panel]
    captions: Sequence[str]  # one a frame, saying what it did; their number is the timeline's length
    _: KW_ONLY
    results: Callable[[], Mapping[str, Any]]  # what `mlscope run` prints
    guide: Guide | None = None
    layout: Sequence[str] = ()  # rows of panel names, as CSS grid areas; by default the first panel is large
    simple_layout: Sequence[str] = ()  # the same, without the panels that are details
    counter: Counter | None = None
    seconds: float = 0.08  # how long a frame lasts at normal speed
    focus: int | None = None  # the frame that playback stops on, and that shows when this number changes
    sweep: Sweep | None = None
    phases: Sequence[str] = ()  # for each frame, the name of the step that follows: it labels the step button
    hint: str = ""  # one line on what can be clicked or dragged
    metrics: Sequence[Metric] = ()
    notes: Sequence[str] = ()  # what was dropped, capped, filled or sampled
    notices: Sequence[Notice] = ()
    credit: str = ""  # whose photo it shows: PNG, SVG and GIF pictures of the stage carry this
    buttons: Sequence[Button] = ()
    chosen: Mapping[str, object] = field(default_factory=dict)  # the values taken for automatic settings
    formula: Sequence[str] = ()  # lines of LaTeX, which may wrap at each \quad: the rule that the engine runs
    arithmetic: Sequence[str] = ()  # for each frame, that rule with its numbers filled in
    code: Code | None = None
    downloads: Sequence[Download] = ()
    draft: bool = False  # a later scene will change its panels or numbers
    trained: "Callable[[], Trained] | None" = None  # the finished model, where it can answer for new rows

    def __repr__(self) -> str:
        method = f" of {self.guide.method}" if self.guide else ""
        return f"<Scene{method}: panels {', '.join(panel.name for panel in self.panels)}; frames {len(self.captions)}>"

    def as_draft(self) -> "Scene":
        return replace(self, draft=True)

    def without_details(self) -> "Scene":
        """What shows while the Details switch is off."""
        panels = [panel for panel in self.panels if not panel.detail]
        layout = self.layout if len(panels) == len(self.panels) else self.simple_layout
        return replace(self, panels=panels, layout=layout, metrics=[each for each in self.metrics if not each.detail])

    def panel(self, name: str) -> Panel:
        return {panel.name: panel for panel in self.panels}[name]
