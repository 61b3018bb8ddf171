"""What an exercise is made of."""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Vector
from .answers import Answer, close, first_difference, read_like

Arguments = Mapping[str, Any]  # by name, in the order of the signature


class Case(NamedTuple):
    name: str  # it follows "On"
    arguments: Arguments
    steps: int = 1  # how often the function is called, each time where its last answer led
    loss: Callable[[Vector], float] | None = None  # what the steps descend


class Slip(NamedTuple):
    """A classic mistake, and how to tell that an answer comes from it."""

    advice: str
    shows: Callable[[Arguments, Answer], bool]


def like(mistaken: Callable[..., Any]) -> Callable[[Arguments, Answer], bool]:
    """Whether an answer is the one that this function gives. Of a tuple, it may give only the first parts."""

    def shows(arguments: Arguments, answer: Answer) -> bool:
        given = mistaken(**arguments)
        parts = given if isinstance(given, tuple) else (given,)
        return all(close(mine, np.asarray(theirs)).all() for mine, theirs in zip(answer.values(), parts, strict=False))

    return shows


@dataclass(frozen=True, repr=False)
class Exercise:
    name: str
    topic: str
    reference: Callable[..., Any]  # its parameters are the exercise's, and its docstring is the statement
    returns: Sequence[str]  # a name for each part of the answer
    cases: Callable[[np.random.Generator], Iterable[Case]]  # the worked ones first
    _: KW_ONLY
    slips: Sequence[Slip] = ()
    # From the arguments, the answer and the reference's: where the answer is first wrong, if anywhere.
    judge: Callable[[Arguments, Answer, Answer], str | None] = lambda _, answer, right: first_difference(answer, right)
    advance: Callable[[Arguments, Answer], Arguments] = lambda *_: {}  # the arguments that change for the next step
    read: Callable[[Any, Arguments], Answer] | None = None  # for an answer that is not arrays of known shapes

    def answer_in(self, returned: Any, arguments: Arguments, right: Answer | None = None) -> Answer:
        """What a function returned, as arrays shaped like the `right` ones. Without them it is the reference's."""
        if self.read:
            return self.read(returned, arguments)
        if right is not None:
            return read_like(returned, right)
        parts: Sequence[Array] = returned if len(self.returns) > 1 else [returned]
        return {name: np.array(part, float) for name, part in zip(self.returns, parts, strict=True)}

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(inspect.signature(self.reference).parameters)})"

    @property
    def statement(self) -> str:
        return inspect.getdoc(self.reference) or ""

    @property
    def starter(self) -> str:
        """Code to fill in."""
        body = f'"""{self.statement}\n"""\nraise NotImplementedError  # replace this line with your code'
        return f"def {self.signature}:\n{textwrap.indent(body, '    ')}\n"

    def __repr__(self) -> str:
        return self.starter
