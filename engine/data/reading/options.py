"""The `read.*` overrides, and the account that a reader gives of what it assumed."""

import csv
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args

from ...errors import InputError, Remedy
from ..roles import Kind, Role
from ..wording import quoted

T = TypeVar("T")

SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "comma-space": ", ",
    "spaces": " ",
    "wide-spaces": "  ",
    "none": "",
}
DATE_ORDERS: tuple[str, ...] = ("day-first", "month-first", "year-first")
NO_HEADER = 0
COMMA_PAIR = re.compile(r"-?\d+,\d+")


@dataclass(frozen=True)
class Options:
    """None leaves a choice to the reader. The mappings are by column name; "" stands for every column."""

    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None  # the line of the names, counted from 1, or NO_HEADER
    footer: int | None = None  # how many rows to skip at the end
    decimal: str | None = None
    dates: str | None = None  # one of DATE_ORDERS
    case: str | None = None  # "merge" or "keep"
    missing: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    keep: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    type: Mapping[str, Kind] = field(default_factory=dict)
    role: Mapping[str, Role] = field(default_factory=dict)


@dataclass
class Account:
    """What was skipped or assumed, and the other readings that the user may prefer."""

    notes: list[str] = field(default_factory=list)
    doubts: dict[str, tuple[Remedy, ...]] = field(default_factory=dict)
    doubted: dict[str, str] = field(default_factory=dict)  # for each option in doubt, its note
    reading: dict[str, str] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    given: Collection[str] = ()  # the keys of the user's overrides

    def note(self, text: str) -> None:
        self.notes.append(text)

    def add(self, other: "Account") -> None:
        """Take in another account, but for its doubts about options that are in doubt already."""
        repeated = {note for key, note in other.doubted.items() if key in self.doubted}
        self.notes += [note for note in other.notes if note not in repeated]
        self.doubts |= {note: offers for note, offers in other.doubts.items() if note not in repeated}
        self.doubted |= {key: note for key, note in other.doubted.items() if note not in repeated}
        self.reading |= other.reading

    def doubt(self, text: str, key: str, others: Mapping[str, str]) -> None:
        """Note a guess, once for each option `key`. `others` maps the option's other values to button labels."""
        if key not in self.doubted:
            self.doubted[key] = text
            self.notes.append(text)
            undone = {f"read.{option}": None for option in outdated_by(key, self.given)}
            self.doubts[text] = tuple(
                Remedy(label, {f"read.{key}": value, **undone}) for value, label in others.items()
            )


def parse_options(texts: Mapping[str, str]) -> Options:
    """Read overrides given as text, without their `read.` prefix. An empty text is no override."""
    values: dict[str, Any] = {}
    for key, text in texts.items():
        name, _, column = key.partition(".")
        if key not in _PLAIN and name not in _BY_COLUMN:
            known = ", ".join([*_PLAIN, "missing", "keep", "type.COLUMN", "role.COLUMN"])
            raise InputError(f"There is no reader option {quoted('read.' + key)}. The options are {known}.")
        try:
            if text and key in _PLAIN:
                values[key] = _PLAIN[key](text)
            elif text:
                values.setdefault(name, {})[column] = _BY_COLUMN[name](text)
        except (ValueError, csv.Error) as expected:
            automatic = Remedy("Leave it to the reader", {f"read.{key}": None})
            raise InputError(f"{_CALLED[name]} cannot be {quoted(text)}: it must be {expected}.", automatic) from None
    return Options(**values)


def _one_of(text: str, choices: Mapping[str, T] | tuple[T, ...]) -> T:
    named = choices if isinstance(choices, Mapping) else {str(choice): choice for choice in choices}
    if text.strip().lower() not in named:
        raise ValueError(" or ".join(name for name in named if name[0].isalpha()))
    return named[text.strip().lower()]


def _separator(text: str) -> str:
    spellings = {**SEPARATORS, r"\t": "\t", "space": " ", "whitespace": " ", r"\s+": " ", "pipe": "|"}
    if text.lower() in spellings:
        return spellings[text.lower()]
    if text in SEPARATORS.values() or (len(text) == 1 and text.isascii() and text not in '"\r\n\0'):
        return text
    raise ValueError(f"one character, or one of {', '.join(SEPARATORS)}")


def _encoding(text: str) -> str:
    try:
        "a".encode(text)
    except (LookupError, ValueError):
        raise ValueError("the name of a text encoding, such as utf-8, cp1250 or big5") from None
    return text


def _header(text: str) -> int:
    if text.strip().lower() in ("none", "no", "false"):
        return NO_HEADER
    if not text.strip().isdecimal() or int(text) < 1:
        raise ValueError("a line number, counted from 1, or none")
    return int(text)


def _footer(text: str) -> int:
    if not text.strip().isdecimal():
        raise ValueError("a whole number")
    return int(text)


def _list(text: str) -> tuple[str, ...]:
    if "\n" in text or "\r" in text:
        raise ValueError("values between commas, on one line")
    return tuple(item.strip() for item in next(csv.reader([text], skipinitialspace=True)))


def _codes(text: str) -> tuple[str, ...]:
    """A list in which -99,9 stays one item, as only the table can tell whether it is one number."""
    text = re.sub(r"(?<=\d) *; *(?=-?\d)", ", ", text.strip())
    return _list(re.sub(rf"(?:^|(?<=, )|(?<=\D,)|(?<=,)(?=-))({COMMA_PAIR.pattern})(?=$|,\D)", r'"\1"', text))


def outdated_by(key: str, options: Collection[str]) -> list[str]:
    """The overrides that no longer hold once `key` changes, because the columns or the rows are then others."""
    by_column = [option for option in options if "." in option]
    if key == "sheet":
        return [*by_column, *(option for option in options if option in ("header", "footer"))]
    return by_column if key in ("separator", "encoding", "header") else []


_CALLED = {
    "separator": "The separator",
    "encoding": "The encoding",
    "header": "The line of the column names",
    "footer": "The number of rows to skip",
    "decimal": "The decimal mark",
    "dates": "The order of dates",
    "case": "The rule for letter case",
    "missing": "The list of missing values",
    "keep": "The list of values to keep",
    "type": "A column's type",
    "role": "A column's role",
}
_PLAIN = {
    "separator": _separator,
    "encoding": _encoding,
    "sheet": str,
    "header": _header,
    "footer": _footer,
    "decimal": lambda text: _one_of(text, {"point": ".", "comma": ",", ".": ".", ",": ","}),
    "dates": lambda text: _one_of(text, DATE_ORDERS),
    "case": lambda text: _one_of(text, ("merge", "keep")),
}
_BY_COLUMN = {
    "missing": _codes,
    "keep": _list,
    "type": lambda text: _one_of(text, get_args(Kind)),
    "role": lambda text: _one_of(text, get_args(Role)),
}
