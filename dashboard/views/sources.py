"""Settings that say where a view's data comes from, and which of its columns to use."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...engine.data.dependence import NO_GROUP
from ...engine.data.features import USUAL_KINDS
from ...engine.data.photo import Photo
from ...engine.data.pixels import are_pixels
from ...engine.data.roles import Kind
from ...engine.data.samples import SAMPLES, load_sample
from ...engine.data.table import Table
from ...engine.data.task import Goal, Task, task_for
from ...engine.errors import InputError, Remedy
from ...engine.once import cached_property
from .settings import SEED, Auto, Choice, Integer, Number, Setting, Settings

UPLOAD, PAINTED = "upload", "painted"
NO_COLUMN = NO_GROUP


def kind_of(data: Table | Photo) -> str:
    return "photo" if isinstance(data, Photo) else "table"


def title_of(data: Table | Photo) -> str:
    """A sample's title, or a file's name."""
    return SAMPLES[data.name].title if data.name in SAMPLES else data.name


@dataclass(eq=False, kw_only=True)
class Source(Setting[str]):
    """The data picker: a built-in sample, the user's upload, or painted points."""

    kinds: tuple[str, ...] = ("table",)
    suggested: Sequence[str] = ()  # the samples that suit this view, shown first
    paintable: bool = False

    def names(self) -> list[str]:
        fitting = [name for name, sample in SAMPLES.items() if sample.kind in self.kinds]
        return list(dict.fromkeys([self.default, *self.suggested, *fitting]))

    def parse(self, text: str, settings: Any) -> str:
        options = dict.fromkeys([*self.names(), UPLOAD, *[PAINTED] * self.paintable], "")
        return Choice(self.default, "", "", options=options).parse(text, settings)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "choices": self.names()}

    def control(self, settings: Any) -> dict[str, Any]:
        suggested = len({self.default, *self.suggested})
        shelf = {"samples": self.names(), "suggested": suggested, "kinds": self.kinds, "paintable": self.paintable}
        return {"widget": "source", **shelf}


def source(default: str, *suggested: str, kinds: tuple[str, ...] = ("table",), **flags: Any) -> Source:
    about = "A built-in sample, or your own file."
    return Source(default, "Data", about, key="sample", kinds=kinds, suggested=suggested, subject=True, **flags)


def _generated(s: "DataSettings") -> bool:
    return s.applies("sample") and s.sample in SAMPLES and SAMPLES[s.sample].generated


class DataSettings(Settings):
    """The base for views that take data. Override `sample` with `source(default, *suggested)`."""

    goal: Goal | None = None  # what the view does with a table's target, if it takes the table's task
    learns_from: tuple[Kind, ...] = ()  # the kinds of feature, unless they are the usual ones for the goal
    aim = ""  # how the sentence about the user's table begins, in a view that has no target

    sample = source("penguins")
    size = Auto(
        Integer(
            300, "Points", "How many points to generate.",
            range=(10, 1_000_000), slider=(10, 5000), log=True, more=True, when=_generated, of_data=True,
        )
    )  # fmt: skip
    noise = Auto(
        Number(
            0.1, "Noise", "How far generated points scatter.",
            range=(0, 2), slider=(0, 1), more=True, live=True, when=_generated, of_data=True,
        )
    )  # fmt: skip
    seed = SEED

    @classmethod
    def key_of(cls, part: str) -> str | None:
        return next((key for key, setting in cls.declared.items() if setting.part == part), None)

    @classmethod
    def names_data(cls, texts: Mapping[str, str]) -> bool:
        """Whether these ask for some data, and so for a picture that uses it."""
        return bool(texts.get("column")) or texts.get("sample", cls.sample.default) != cls.sample.default

    def asked(self, part: str) -> Any:
        """What the user chose for a part of the task, if anything."""
        if part == "columns" and "column" in self.declared and self.applies("column") and self["column"]:
            return (self["column"],)
        key = self.key_of(part)
        return self[key] if key and self.applies(key) else None

    @cached_property
    def table_task(self) -> Task:
        target, columns, split, group = map(self.asked, ("target", "columns", "split", "group"))
        kinds = self.learns_from or (("number",) if self.goal == "nothing" else USUAL_KINDS)
        return task_for(self.table, self.goal or "either", target, columns or (), split, group, kinds)

    @property
    def drawing(self) -> dict[str, Any]:
        """How a generated sample is drawn, as `load_sample` takes it."""
        return {"size": self.size, "noise": self.noise, "seed": self.seed}

    @cached_property
    def data(self) -> Table | Photo:
        if self.sample != UPLOAD:
            return load_sample(self.sample, **self.drawing)
        kinds = type(self).sample.kinds
        if self.upload is None or kind_of(self.upload) not in kinds:
            given = "none is loaded" if self.upload is None else f"{self.upload.name} is a {kind_of(self.upload)}"
            remedy = Remedy("Use a sample", {"sample": type(self).sample.default})
            raise InputError(f"This view needs a {' or a '.join(kinds)}, but {given}.", remedy)
        return self.upload

    @property
    def table(self) -> Table:
        if not isinstance(self.data, Table):
            raise InputError(f"{self.data.name} is a photo, and has no columns.")
        return self.data

    @property
    def photo(self) -> Photo:
        if not isinstance(self.data, Photo):
            raise InputError(f"{self.data.name} is a table, not a photo.")
        return self.data

    @property
    def worked(self) -> bool:
        """Whether the data is a worked example, whose numbers a class can check by hand."""
        return self.sample in SAMPLES and SAMPLES[self.sample].group == "Worked examples"

    def shares_one_unit(self, columns: Sequence[str]) -> bool:
        """Whether distances mean something without standardising, as between made-up points or pixels."""
        made_up = self.sample in SAMPLES and SAMPLES[self.sample].group == "Shapes"
        return made_up or self.sample == PAINTED or are_pixels(columns)

    def chosen(self) -> Mapping[str, object]:
        """What the data settings take when the user sets none: a generated sample's size and noise, and the task."""
        chosen: dict[str, object] = {}
        if _generated(self):
            chosen |= {"size": SAMPLES[self.sample].size, "noise": SAMPLES[self.sample].noise}
        with suppress(InputError):
            if self.goal and self.applies("sample"):
                task = self.table_task
                parts = {"target": task.target or NO_COLUMN, "columns": task.features}
                parts |= {"group": task.scheme.group or NO_COLUMN}
                # A random split is its control's usual value, under whichever name.
                parts |= {} if task.scheme.name == "shuffled" else {"split": task.scheme.name}
                chosen |= {key: value for part, value in parts.items() if (key := self.key_of(part))}
        return chosen

    def notes(self) -> Sequence[str]:
        """What the reader skipped or guessed in the user's file."""
        return self.data.notes if self.applies("sample") and self.sample == UPLOAD else ()

    def dates(self) -> Sequence[str]:
        own = self.applies("sample") and self.sample == UPLOAD and isinstance(self.data, Table)
        return [name for name, kind in self.table.kinds.items() if kind == "date"] if own else ()

    def credit(self) -> str:
        sample = SAMPLES.get(self.sample) if self.applies("sample") else None
        return f"Photo: {sample.credit}" if sample and sample.kind == "photo" else ""


def columns_of(kinds: Sequence[str]) -> Any:
    return lambda s: {name: name for name, kind in s.table.kinds.items() if not kinds or kind in kinds}


def column(label: str, help: str, *, kinds: Sequence[str] = (), optional: bool = False, **flags: Any) -> Auto[str]:
    """One column of the table, of any of `kinds`. An optional one can also be NO_COLUMN."""
    names = columns_of(kinds)
    options = (lambda s: {NO_COLUMN: NO_COLUMN, **names(s)}) if optional else names
    return Auto(Choice("", label, help, options=options, of_data=True, **flags))
