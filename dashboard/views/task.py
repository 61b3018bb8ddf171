"""The settings that correct a table's task. They are declared here alone, and follow the user from view to view."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...engine.data.dependence import Copies
from ...engine.errors import InputError
from ..scene import Button, Notice
from .settings import Auto, Choice, Choices, Number
from .sources import NO_COLUMN, DataSettings, column, columns_of
from .spelling import spell, split

USED_UP = "Tuning by it uses those rows up: Estimation › Predict keeps a final test."

OTHER_TARGET = "other target"  # one of the other kind, for the views that cannot predict the first

_AT_RANDOM = ("shuffled", "stratified")


@dataclass(eq=False, kw_only=True)
class _Features(Choices):
    def control(self, settings: Any) -> dict[str, Any]:
        """The target is not offered, so that picking all leaves it out."""
        control = super().control(settings)
        with suppress(InputError):
            control["options"] = [option for option in control["options"] if option[0] != settings.table_task.target]
        return control


def target_setting(help: str = "The column to predict.", **flags: Any) -> Auto[str]:
    return column("Predict", help, part="target", **flags)


def labels_setting(help: str, **flags: Any) -> Auto[str]:
    """The target, in a view that predicts nothing."""
    return column("Known labels", help, part="target", optional=True, more=True, **flags)


def features_setting(
    help: str = "The columns that the model sees: all that are usable, unless you pick.",
    *,
    kinds: tuple[str, ...] = (),
    **flags: Any,
) -> Auto[tuple[str, ...]]:
    return Auto(_Features((), "Features", help, options=columns_of(kinds), of_data=True, part="columns", **flags))


def split_setting(shuffled: str) -> Auto[str]:
    """`shuffled` is this view's name for a random split: with classes, it is "stratified"."""
    options = {shuffled: "At random", "grouped": "In groups", "in_order": "In order"}
    about = "At random, unless subjects or whole records repeat (in groups) or the rows follow a date (in order)."
    return Auto(Choice(shuffled, "Split", about, options=options, more=True, of_data=True, part="split"))


def group_setting(**flags: Any) -> Auto[str]:
    about = "Rows that share this value, such as one patient's visits, stay together. With none, identical rows do."
    usual = {"more": True, "when": lambda s: s.asked("split") in (None, "grouped")}
    return column("Keep together", about, optional=True, part="group", **usual | flags)


def share_setting(usual: float, about: str = "The share of examples in the test set.", **flags: Any) -> Number:
    limits = {"range": (0, 0.99), "slider": (0, 0.9), "more": True}
    return Number(usual, "Test share", about, part="share", **limits | flags)


def copies_notices(copies: Copies, key: str = "split") -> list[Notice]:
    if not copies.rows:
        return []
    text = f"{copies.rows:,} rows that are scored repeat a training row, which gives their answers away."
    return [Notice(text, Button.setting("Keep copies together", {key: "grouped", "group": NO_COLUMN}))]


def with_task(settings: DataSettings, parts: Mapping[str, str]) -> dict[str, str]:
    """The texts of `settings`, with those `parts` of a task that were chosen elsewhere and that this view can take."""
    for part in ("target", OTHER_TARGET, "columns", "split", "group", "share"):
        key = settings.key_of("target" if part == OTHER_TARGET else part)
        if key is None or part not in parts or key in settings.texts:
            continue
        # A view that cannot predict the chosen target, such as a line for classes, makes its own guess and says so.
        with suppress(InputError):
            text = _respelled(settings, key, parts[part])
            tried = type(settings)({**settings.texts, key: text}, settings.upload)
            if len(tried.faults) == len(settings.faults) and tried.applies(key) and tried.table_task:
                settings = tried
    return dict(settings.texts)


def _respelled(settings: DataSettings, key: str, text: str) -> str:
    setting = settings.declared[key]
    offered = [value for value, _ in setting.control(settings).get("options", ())]
    if setting.part == "columns":
        return spell([name for name in split(text) if name in offered])
    return next(name for name in (text, *_AT_RANDOM) if name in offered) if setting.part == "split" else text
