"""A view: a pure function from settings, which carry the data, to a Scene."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from ...engine.errors import InputError
from ..scene import Guide, Panel, Plot, Scene
from .links import READ
from .own import texts_and_own
from .settings import Settings
from .spelling import spell

S = TypeVar("S", bound=Settings)

PICTURE_KEYS = ("show", "model", "method")  # the settings that choose among a view's pictures


def stages(built: Scene | Iterator[Scene]) -> Iterable[Scene]:
    """What a `build` gives, as scenes in turn."""
    return [built] if isinstance(built, Scene) else built


@dataclass(frozen=True)
class View(Generic[S]):
    summary: str  # one sentence: what there is to see
    settings: type[S]
    build: Callable[[S], Scene | Iterator[Scene]]  # long work yields early scenes first; the last one counts

    def scenes(self, settings: S) -> Iterator[Scene]:
        if settings.faults:
            raise settings.faults[0]
        for scene in stages(self.build(settings)):
            notes = dict.fromkeys([*scene.notes, *settings.notes(), settings.credit()])
            yield replace(
                scene,
                panels=[_dated(panel, settings.dates()) for panel in scene.panels],
                guide=scene.guide and _from_defaults(scene.guide, settings),
                notes=[note for note in notes if note],
                credit=settings.credit(),
                chosen={**settings.chosen(), **scene.chosen},
            )

    def finished(self, settings: S) -> Scene:
        *_, last = self.scenes(settings)
        return last

    def scene(self, values: Mapping[str, Any], data: Any = None) -> Scene:
        """The finished scene for settings given as text, as in a link, or as Python values."""
        return self.finished(self.given(values, data))

    def given(self, values: Mapping[str, Any], data: Any = None) -> S:
        """Settings from a command or a program. Data that is given is used: a table, a photo, or a file's path."""
        texts, own = texts_and_own(values, self.settings.declared)
        if data is None:
            return self.settings(texts, own=own).in_script()
        # A view without data should not wait for pandas.
        from ...engine.data.given import as_data
        from .sources import UPLOAD

        source: Any = self.settings.declared.get("sample")
        if source is None:
            raise InputError("This view takes no data.")
        if texts.setdefault("sample", UPLOAD) != UPLOAD:
            raise InputError("Give either sample= or your own data, not both.")
        options = {key.removeprefix(READ): texts.pop(key) for key in list(texts) if key.startswith(READ)}
        path = Path(data).absolute() if isinstance(data, str | PathLike) else None
        settings = self.settings(texts, as_data(data, options, grey_photo="table" not in source.kinds), path, own)
        if not settings.faults and not settings.applies("sample"):
            raise InputError(f"With these settings the view is a simulation, and would not use {settings.upload.name}.")
        return settings.in_script()


def _dated(panel: Panel, dates: Sequence[str]) -> Panel:
    """An axis that is named after a column of dates shows dates."""
    axes = {"x": panel.x, "y": panel.y, "z": panel.z} if isinstance(panel, Plot) else {}
    dated = {name: replace(axis, date=True) for name, axis in axes.items() if axis and axis.title in dates}
    return replace(panel, **dated) if dated else panel


def _from_defaults(guide: Guide, settings: Settings) -> Guide:
    """The guide with each experiment's changes spelled out in full: every other setting returns to its default.

    It keeps those of its controls that apply.
    """
    defaults = {key: None for key in settings.declared if key not in PICTURE_KEYS}
    experiments = [
        replace(
            each, changes=defaults | {key: spell(value) for key, value in each.changes.items() if value is not None}
        )
        for each in guide.experiments
    ]
    return replace(guide, experiments=experiments, controls=[*filter(settings.applies, guide.controls)])
