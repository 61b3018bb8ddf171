"""The settings that say which rows are held out, for every view that scores a model on some."""

from typing import Any

from ...engine.data.dependence import Copies, Scheme
from ..scene import Button, Notice
from .settings import Auto, Choice
from .sources import NO_COLUMN, column

USED_UP = "Tuning by it uses those rows up: Estimation › Folds keeps a final test."


def split_setting(shuffled: str) -> Auto[str]:
    """`shuffled` is this view's name for a random split: with classes, it is "stratified"."""
    options = {shuffled: "At random", "grouped": "In groups", "in_order": "In order"}
    about = "At random, unless an identifier repeats (in groups) or the rows follow a date (in order)."
    return Auto(Choice(shuffled, "Rows held out", about, options=options, more=True, of_data=True))


def group_setting(**flags: Any) -> Auto[str]:
    about = "Rows that share this value, such as one patient's visits, stay together. With none, identical rows do."
    usual = {"more": True, "when": lambda s: s.split in (None, "grouped")}
    return column("Keep together", about, optional=True, **usual | flags)


def asked_split(s: Any) -> dict[str, str | None]:
    """The engine's arguments for these two settings."""
    return {"split": s.split, "group": s.group if s.applies("group") else None}


def chosen_split(scheme: Scheme) -> dict[str, str]:
    """For `Scene.chosen`. A random split is the control's usual value."""
    return {"group": scheme.group or NO_COLUMN} | ({} if scheme.name == "shuffled" else {"split": scheme.name})


def copies_notices(copies: Copies, scheme: str, key: str = "split") -> list[Notice]:
    if not copies.glaring or scheme == "grouped":
        return []
    text = f"{copies.rows:,} held-out rows repeat a training row, which gives their answers away."
    return [Notice(text, Button.setting("Keep copies together", {key: "grouped", "group": NO_COLUMN}))]
