"""What an export gives away of the user's own data, and what it keeps back."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...engine.data.table import Table
from ...engine.data.wording import counted, listed
from ..views.settings import Settings
from ..views.sources import UPLOAD
from ..views.spelling import split

LEFT_OUT = "…"
_WORDS = {"text", "label", "rows", "header", "ticks", "hover", "title", "captions", "arithmetic", "value", "notes"}


def own_data(settings: Settings) -> Any:
    """The user's table or photo, if these settings draw it."""
    drawn = "sample" in settings.declared and settings.applies("sample") and settings["sample"] == UPLOAD
    return settings.upload if drawn else None


@dataclass
class _Held:
    table: bool
    columns: dict[str, None] = field(default_factory=dict)
    left_out: dict[str, None] = field(default_factory=dict)


class Disclosure:
    def __init__(self, identifiers: bool = False) -> None:
        self._identifiers = identifiers
        self._files: dict[str, _Held] = {}
        self._names: dict[tuple[str, ...], frozenset[str]] = {}

    def kept_back(self, settings: Settings) -> list[str]:
        """The identifier columns, less any that the user has chosen to draw."""
        table = own_data(settings)
        if self._identifiers or not isinstance(table, Table):
            return []
        drawn = (text for key, text in settings.texts.items() if settings.declared[key].part != "group")
        named = {item for text in drawn for item in (text, *split(text))}
        return [column for column in table.identifiers if column not in named]

    def cleared(self, outline: dict[str, Any], settings: Settings, chosen: Mapping[str, object]) -> dict[str, Any]:
        """A scene's outline without identifiers. What it still shows is noted."""
        if (data := own_data(settings)) is None:
            return outline
        held = self._files.setdefault(data.name, _Held(isinstance(data, Table)))
        if isinstance(data, Table):
            columns = self.kept_back(settings)
            if (key := (data.digest, *columns)) not in self._names:
                cells = (data.frame[column].dropna() for column in columns if data.kinds[column] != "number")
                self._names[key] = frozenset(str(cell) for column in cells for cell in column.unique())
            outline = _without(outline, columns, self._names[key]) if columns else outline
            said = {*_texts(outline), *_texts(chosen), *_texts(settings.keywords())}
            held.columns |= {column: None for column in data.columns if column in said and column not in columns}
            held.left_out |= dict.fromkeys(columns)
        return outline

    def words(self) -> str:
        sentences = []
        for name, held in self._files.items():
            columns = f"values from {counted(len(held.columns), 'column')} of {name}: {listed(list(held.columns), 30)}"
            what = f"the photo {name}" if not held.table else columns if held.columns else f"results from {name}"
            sentences.append(f"It holds {what}.")
            if left_out := [column for column in held.left_out if column not in held.columns]:
                sentences.append(f"It leaves out the identifiers in {listed(left_out, 30)}.")
        return " ".join(sentences) or "It holds none of your own data."

    def __bool__(self) -> bool:
        return bool(self._files)


def _without(value: Any, columns: Collection[str], names: frozenset[str], words: bool = False) -> Any:
    if isinstance(value, str):
        return LEFT_OUT if words and value in names else value
    if isinstance(value, list):
        return [_without(item, columns, names, words) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "Grid" and isinstance(value["rows"], list):  # a row about a column quotes some of its cells
        rows = ([row[0], *[LEFT_OUT] * (len(row) - 1)] if row[0] in columns else row for row in value["rows"])
        value = value | {"rows": list(rows)}
    if "hover" in value:
        value = value | {"hover": [line for line in value["hover"] if line[0] not in columns]}
    return {
        key: _without(item, columns, names, key in _WORDS or (words and key == "values")) for key, item in value.items()
    }


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
