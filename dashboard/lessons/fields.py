"""Strict reading of the records in lesson and playlist files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ...engine.data.wording import quoted
from ...engine.errors import InputError

_KINDS = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "a set of named values"}


def fields(record: Any, required: Mapping[str, type], optional: Mapping[str, type]) -> dict[str, Any]:
    """`record`, if it has all the required fields, no unknown ones, and each of the right type (`object` is any)."""
    if not isinstance(record, dict):
        raise InputError(f"It must be {_KINDS[dict]}.")
    kinds = {**required, **optional}
    for name, value in record.items():
        if name not in kinds:
            raise InputError(f"There is no field {quoted(name)}. The fields are {', '.join(kinds)}.")
        if kinds[name] is not object and type(value) is not kinds[name]:
            raise InputError(f"The field {name} must be {_KINDS[kinds[name]]}.")
    if missing := [name for name in required if name not in record]:
        raise InputError(f"The field {missing[0]} is missing.")
    return record


def texts(name: str, values: Any) -> Any:
    """The list or mapping `values`, if it holds only text."""
    if not all(isinstance(value, str) for value in (values.values() if isinstance(values, dict) else values)):
        raise InputError(f"Every value in {name} must be text, in quotes.")
    return values


def check_text(name: str, text: str, longest: int, required: bool = False) -> None:
    if required and not text.strip():
        raise InputError(f"The {name} is empty.")
    if len(text) > longest:
        raise InputError(f"The {name} has {len(text):,} characters, and the limit is {longest:,}.")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a fault lies."""
    try:
        yield
    except InputError as fault:
        raise InputError(f"{place}: {fault}") from None
