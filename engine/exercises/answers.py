"""Reading what a student's function returned, and comparing it."""

import reprlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..arrays import Array

Answer = Mapping[str, Array]  # each part by name

TOLERANCE = 1e-4  # a share of an array's largest number: it leaves room for twenty steps in float32


class Unreadable(Exception):
    """An answer of the wrong kind or shape. The message is a sentence for the student."""


def read_like(returned: Any, right: Answer) -> Answer:
    """Lists, tuples, arrays and generators are all welcome, and so are spare axes of length 1."""
    # One flat array can hold several numbers, such as two slopes, but not several arrays.
    is_one = isinstance(returned, np.ndarray) and returned.ndim == 1 and any(part.size > 1 for part in right.values())
    parts = [returned] if len(right) == 1 or (is_one and returned.dtype != object) else items_of(returned)
    if len(parts) != len(right):
        raise Unreadable(f"It should return {len(right)} things, ({', '.join(right)}), but returned {len(parts)}.")
    return {name: _shaped(name, numbers_in(part), right[name].shape) for name, part in zip(right, parts, strict=True)}


def items_of(returned: Any) -> list[Any]:
    return list(returned) if np.iterable(returned) else [returned]


def numbers_in(part: Any) -> Array:
    """A copy, so that the function is free to use its own array again."""
    part = list(part) if isinstance(part, Iterator | set) else part
    try:
        numbers = np.real_if_close(np.array(part))  # np.linalg.eig can give real numbers a complex type
    except ValueError:
        numbers = np.array(None)
    if numbers.dtype.kind not in "biuf":
        raise Unreadable(f"It returned {reprlib.repr(part)} where an array of real numbers should be.")
    return numbers


def _shaped(name: str, numbers: Array, shape: tuple[int, ...]) -> Array:
    if numbers.squeeze().shape != tuple(length for length in shape if length != 1):
        wanted = f"have shape {shape}" if shape else "be one number"
        turned = " Rows and columns have changed places." if numbers.shape[::-1] == shape else ""
        raise Unreadable(f"The {name} that it returned should {wanted}, but the shape is {numbers.shape}.{turned}")
    return numbers.astype(float).reshape(shape)


def close(mine: Array, right: Array) -> Array:
    size = np.abs(right[np.isfinite(right)]).max(initial=0)
    return np.isclose(mine, right, rtol=0, atol=TOLERANCE * (size + 0.1), equal_nan=True)


def first_difference(answer: Answer, right: Answer) -> str | None:
    """The first number that is wrong, among the parts that `right` has."""
    for name, numbers in right.items():
        for place in map(tuple, np.argwhere(~close(answer[name], numbers))):
            label = f"{name}[{', '.join(map(str, place))}]" if place else name
            return f"Your {label} is {answer[name][place]:.6g}, but it should be {numbers[place]:.6g}."
    return None


def written(numbers: Any, digits: int = 4) -> str:
    """One number, or a few in brackets."""
    texts = [f"{number + 0:.{digits}g}" for number in np.ravel(numbers)]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"
