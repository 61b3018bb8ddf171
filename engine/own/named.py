"""A Python object of the user's that stands where a catalogue's name does."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, Self
from uuid import uuid4


class Own(str):
    """A name, such as "mine" or "SVC", that holds the object itself. No text can be turned into one."""

    thing: Any
    digest: str

    def __new__(cls, name: str, thing: Any = None) -> Self:
        own = super().__new__(cls, name)
        # Never the same twice: a function may read a global that has changed, and no digest of its content shows that.
        own.thing, own.digest = thing, uuid4().hex
        return own


class Kind(NamedTuple):
    """What a setting takes besides its named options."""

    words: str  # such as "a scikit-learn classifier"
    adopt: Callable[[Any], Any]  # gives the object to keep, or raises a TypeError that says what is wrong with it


def name_of(thing: Any, taken: Collection[str]) -> str:
    """What its author calls it, with a number if that name is `taken`."""
    if isinstance(thing, functools.partial):
        return name_of(thing.func, taken)
    if isinstance(thing, str):
        name = thing
    elif steps := getattr(thing, "named_steps", None):  # a pipeline is known by its last step
        name = f"{name_of(list(steps.values())[-1], ())} pipeline"
    else:
        name = thing.__name__.strip("<>") if inspect.isroutine(thing) else type(thing).__name__
    names = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)
