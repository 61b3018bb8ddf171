"""What a table is for. It is decided here, once, and every study takes it from here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..cache import cached
from ..errors import InputError, Remedy
from .dependence import NO_GROUP, Scheme, choose_scheme, subject_of
from .features import USUAL_KINDS, notes_on, sort_columns
from .guessing import Predicted, guesses, holds_classes
from .roles import Kind
from .table import Table
from .targets import can_predict, class_labels, guess_target, numeric_target
from .wording import listed, quoted

# What a study does with the target. One that predicts "nothing" keeps it out of sight, and may be judged by it.
Goal = Predicted | Literal["either", "nothing"]

NO_TARGET = NO_GROUP
_MOST_OFFERED = 4


@dataclass(frozen=True)
class Task:
    target: str | None
    classes: bool  # whether the target holds classes, rather than amounts
    guessed: bool
    others: list[str]  # that could be the target instead of a guessed one, the likeliest first
    features: list[str]
    left_out: Mapping[str, str]  # why, for each column that is neither the target nor a feature by default
    scheme: Scheme  # how rows are held out

    @property
    def columns(self) -> list[str]:
        """All that a model sees, its answers included."""
        return [*self.features, self.target] if self.target else self.features

    @property
    def guess(self) -> list[str]:
        """The note that calls a guessed target a guess."""
        others = f" It could also be {listed(self.others, _MOST_OFFERED)}." if self.others else ""
        return [f"The target, {quoted(self.target)}, is a guess.{others}"] if self.guessed else []

    @property
    def notes(self) -> list[str]:
        """On the target and the features. Those of the scheme matter only where rows are held out."""
        return [*self.guess, *notes_on(self.left_out)]


@cached
def task_for(
    table: Table,
    goal: Goal = "either",
    target: str | None = None,
    columns: Sequence[str] = (),
    split: str | None = None,
    group: str | None = None,
    kinds: Collection[Kind] = USUAL_KINDS,
) -> Task:
    """The table's task. Whatever is given is kept, and the rest is decided by the table's values.

    `split` is "shuffled" (or "stratified"), "grouped" or "in_order". `group` is the column whose equal values stay
    together, or NO_GROUP for identical rows. `kinds` are those of the columns that the study can learn from.
    """
    named = [table.require(name) for name in columns]
    own = table.target if table.target not in named else None
    if target is None and own and table.roles.get(own) == "target":
        target = own
    name, classes = _target(table, goal, target, named)
    guessed = name is not None and target is None and name != own
    ranked = guesses(table).classes if classes else guesses(table).numbers if guessed else []
    asked = bool(split) or group not in (None, NO_GROUP)
    if group is None:
        subject = subject_of(table, name, classes)
        group = None if subject in named else subject
    elif group != NO_GROUP:
        group = table.require(group)
    others = [each for each in ranked if guessed and each not in (name, group, *named)]
    # Without a prediction there is no answer to give away, so only the target itself is hidden.
    features, left_out = sort_columns(table, named, name, classes and goal != "nothing", group, kinds)
    scheme = choose_scheme(table, features, name, classes, split, group)._replace(asked=asked)
    return Task(name, classes, guessed, others, features, left_out, scheme)


def _target(table: Table, goal: Goal, target: str | None, named: list[str]) -> tuple[str | None, bool]:
    """Its name, and whether it holds classes."""
    if goal == "nothing":
        name = None if target == NO_TARGET else table.require(target) if target else _hidden_target(table, named)
        if name in named:
            raise InputError(
                f"{quoted(name)} holds the known labels, so it cannot also be one of the columns.",
                Remedy("Use no labels", {"target": NO_TARGET}),
            )
        return name, name is not None and _has_labels(table, name, chosen=bool(target))
    if goal == "either":
        target = target or (table.target if table.target not in named else None)
        likelier = guesses(table).likelier if target is None else None
        classes = holds_classes(table, table.require(target)) if target else likelier == "classes"
        goal = "classes" if classes else "number"
    target = target or guess_target(table, goal, named)
    if target is None and named and (only := guess_target(table, goal)):
        raise InputError(f"{quoted(only)} is the target, so it cannot also be one of the columns to learn from.")
    return (class_labels(table, target) if goal == "classes" else numeric_target(table, target)).name, goal == "classes"


def _hidden_target(table: Table, named: list[str]) -> str | None:
    """The table's own target, or the classes that would be predicted, as long as enough is left to look at."""
    unused = {*table.identifiers, *table.constants}
    numbers = {name for name, kind in table.kinds.items() if kind == "number" and name not in unused}
    if table.target and table.target not in named:
        return table.target if named or len(numbers - {table.target}) >= 2 or table.target not in numbers else None
    name = guesses(table).labels
    if name is None or name in named:
        return None
    return name if named or len(numbers - {name}) >= (2 if name in numbers else 1) else None


def _has_labels(table: Table, name: str, chosen: bool) -> bool:
    if table.kinds[name] != "number":
        return True
    return can_predict(table, name, "classes") and (chosen or name in guesses(table).classes or name == table.target)
