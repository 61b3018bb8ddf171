"""A file's task as one sentence with menus: Predict [Survived] from [7 columns], testing on [a random quarter]."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.data.dependence import Scheme
from ...engine.data.wording import counted
from ...engine.errors import InputError
from ..views.settings import Settings
from ..views.sources import UPLOAD, DataSettings

Control = dict[str, Any]

_SHARES = {0.1: "tenth", 0.2: "fifth", 0.25: "quarter", 0.5: "half"}
_MOST_EXPLAINED = 12


def with_sentence(controls: list[Control], settings: Settings) -> list[Control]:
    """The controls, with the sentence after the choice of data. Those that it speaks for move under "More"."""
    if not isinstance(settings, DataSettings) or settings.sample != UPLOAD:
        return controls
    by_key = {control["key"]: control for control in controls}
    target, columns, *held = (
        by_key.get(settings.key_of(part)) for part in ("target", "columns", "split", "group", "share")
    )
    if "sample" not in by_key:
        return controls
    try:
        held = _held([control for control in held if control], settings)
        if target is None:
            return _placed(controls, [settings.aim, *_used(by_key), *held, "."]) if settings.aim else controls
        task = settings.table_task
    except InputError:
        return controls
    predicted: list[Any] = [{"select": target, "likely": [task.target, *task.others[:4]] if task.guessed else []}]
    predicted += [" (a guess)"] * task.guessed
    features: list[Any] = [{"select": by_key["column"], "likely": []}] if "column" in by_key else []
    if columns and not features:
        unused = [(name, why) for name, why in task.left_out.items() if name in dict(columns["options"])]
        features = [_columns(columns) | {"unused": unused[:_MOST_EXPLAINED]}]
    if settings.goal == "nothing":
        pieces = [*(["Use ", *features, ", and set aside "] if features else ["Set aside "]), *predicted]
    else:
        pieces = ["Predict ", *predicted, *([" from ", *features] if features else [])]
    return _placed(controls, [*pieces, *held, "."])


def _columns(control: Control) -> dict[str, Any]:
    used = control["list"]
    return {
        "menu": "columns",
        "text": used[0] if len(used) == 1 else counted(len(used), "column"),
        "controls": [control],
    }


def _used(by_key: Mapping[str, Control]) -> list[Any]:
    """The columns of a view that has no target."""
    if "column" in by_key:
        return [" ", {"select": by_key["column"], "likely": []}]
    return [" ", _columns(by_key["columns"])] if "columns" in by_key else []


def _held(controls: list[Control], settings: DataSettings) -> list[Any]:
    if not controls:
        return []
    share = next((float(control["value"]) for control in controls if control["key"] == settings.key_of("share")), None)
    return [
        ", testing on ",
        {"menu": "held", "text": tested_on(settings.table_task.scheme, share), "controls": controls},
    ]


def _placed(controls: Sequence[Control], pieces: list[Any]) -> list[Control]:
    menus = [piece for piece in pieces if isinstance(piece, dict)]
    said = [piece["select"]["key"] for piece in menus if "select" in piece]
    moved = [control["key"] for piece in menus for control in piece.get("controls", ())]
    placed: list[Control] = []
    for control in controls:
        key = control["key"]
        placed.append(control | {"more": control["more"] or key in moved, "said": key in said})
        if key == "sample":
            placed.append({"key": "", "widget": "sentence", "more": False, "value": pieces})
    return placed


def tested_on(scheme: Scheme, share: float | None) -> str:
    """`share` is None where every row is tested in turn, in folds."""
    if share == 0:
        return "no rows"
    part = "folds" if share is None else _SHARES.get(share, f"{100 * share:.3g}%")
    article = "a " if share in _SHARES else ""
    if scheme.name == "grouped":
        return f"{article}{part}, " + (f"grouped by {scheme.group}" if scheme.group else "copies together")
    if scheme.name == "in_order":
        return (
            "folds in order" if share is None else f"the {'newest' if scheme.newest_first else 'last'} {part}"
        ) + " of each class" * scheme.by_class
    return f"random {part}" if share is None else f"a random {part}"
