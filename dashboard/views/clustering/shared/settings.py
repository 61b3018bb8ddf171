"""The settings that turn a table into points."""

from collections.abc import Mapping

from .....engine.data.table import Table
from .....engine.data.task import Task
from .....engine.once import cached_property
from ...painting import PaintedSettings
from ...settings import Auto, Flag
from ...sources import PAINTED, source
from ...task import features_setting, labels_setting


class TableSettings(PaintedSettings):
    goal = "nothing"
    paints_classes = False

    sample = source(
        "blobs", "stretched", "unequal", "circles", "spirals", "moons", "penguins", "wine", "uniform", "four_corners",
        paintable=True,
    )  # fmt: skip
    columns = features_setting("The columns to cluster on.", when=lambda s: s.sample != PAINTED)
    scale = Auto(
        Flag(
            True, "Standardise", "Give every column mean 0 and standard deviation 1, so that units do not decide.",
            more=True, of_data=True,
        )
    )  # fmt: skip
    target = labels_setting(
        "A column to compare the clusters with. It is never clustered on.", when=lambda s: s.sample != PAINTED
    )

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """With their usual noise these shapes touch, and no method could find them without labels."""
        return {"noise": "0.06"} if texts.get("sample") in ("moons", "circles") else {}

    @property
    def keeps_units(self) -> bool:
        """Unless the user asks for standardised columns."""
        return self.worked or self.shares_one_unit(self.table_task.features)

    @cached_property
    def posed(self) -> tuple[Table, Task, bool]:
        """The arguments of `space_of`."""
        return self.table, self.table_task, not self.keeps_units if self.scale is None else self.scale
