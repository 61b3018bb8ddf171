"""Every exercise, by name."""

from ..data.wording import did_you_mean
from ..errors import InputError
from . import classification, clustering, dimensionality, estimation, optimization
from .exercise import Exercise

_TOPICS = optimization, classification, clustering, estimation, dimensionality


class Exercises(dict[str, Exercise]):
    def __repr__(self) -> str:
        return "\n".join(f"{each.signature}\n    {each.statement.splitlines()[0]}" for each in self.values())


def exercises() -> Exercises:
    """Every exercise that `check` knows, by name."""
    return Exercises({each.name: each for topic in _TOPICS for each in topic.EXERCISES})


def exercise(name: str) -> Exercise:
    """One exercise, with its `statement` and its `starter` code."""
    known = exercises()
    if not isinstance(name, str):
        raise InputError('Give the exercise\'s name first, as text: "softmax", for example.')
    if name not in known:
        raise InputError(
            f"There is no exercise {name!r}.{did_you_mean(name, list(known))} Choose from {', '.join(known)}."
        )
    return known[name]
