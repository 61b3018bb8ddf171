"""The settings that turn a table into points."""

from collections.abc import Mapping
from functools import cached_property

from .....engine.clustering.studies.space import roles
from .....engine.data.table import Table
from ...painting import PaintedSettings
from ...settings import Auto, Flag
from ...sources import NO_COLUMN, PAINTED, column, columns, source


class TableSettings(PaintedSettings):
    paints_classes = False

    sample = source(
        "blobs", "stretched", "unequal", "circles", "spirals", "moons", "penguins", "wine", "uniform", "four_corners",
        paintable=True,
    )  # fmt: skip
    columns = columns("Columns", "The columns to cluster on.", when=lambda s: s.sample != PAINTED)
    scale = Auto(
        Flag(
            True, "Standardise", "Give every column mean 0 and standard deviation 1, so that units do not decide.",
            more=True, of_data=True,
        )
    )  # fmt: skip
    target = column(
        "Known labels", "A column to compare the clusters with. It is never clustered on.",
        optional=True, more=True, when=lambda s: s.sample != PAINTED,
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """With their usual noise these shapes touch, and no method could find them without labels."""
        return {"noise": "0.06"} if texts.get("sample") in ("moons", "circles") else {}

    @cached_property
    def posed(self) -> tuple[Table, tuple[str, ...], str | None, bool]:
        """The arguments of `space_of`."""
        table, named = self.table, self.columns if self.applies("columns") and self.columns else ()
        target, candidates = roles(table, named, self.target if self.applies("target") else NO_COLUMN)
        scale = not (self.worked or self.shares_one_unit(candidates)) if self.scale is None else self.scale
        return table, tuple(table.columns) if self.window else named, target, scale
