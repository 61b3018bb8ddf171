"""One query to naive Bayes, in words and numbers.

The timeline has the question, then one frame for each factor (the prior first), then the normalising.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import SupportsIndex

from .....engine.arrays import Vector
from .....engine.classification.bayes.categorical import MISSING, Evidence, posterior
from .....engine.classification.bayes.categories import Categories
from .....engine.data.targets import Labels
from .....engine.data.wording import listed, quoted
from ....scene.words import from_logarithm, number, percent


@dataclass(frozen=True)
class Reasoning:
    labels: Labels
    data: Categories
    used: list[int]  # the column behind each feature; copies come last
    query: list[int]  # one code a column
    steps: list[Evidence]
    smoothing: float

    @cached_property
    def answer(self) -> Vector | None:
        return posterior(self.steps[-1].log_scores)

    @property
    def frames(self) -> int:
        return len(self.steps) + 2

    def name(self, feature: int) -> str:
        column = self.data.columns[self.used[feature]]
        return column if feature < len(self.query) else f"{column} (copy)"

    def condition(self, step: Evidence) -> str:
        if step.feature is None:
            return "prior"
        place = self.used[step.feature]
        value = self.data.values[place][self.query[place]]
        return f"{self.name(step.feature)} {'' if value.startswith(('≤ ', '> ')) else '= '}{value}"

    def score(self, group: int) -> str:
        """A class's final product, as a fraction too where that is short."""
        decimal = from_logarithm(self.steps[-1].log_scores[group])
        exact = math.prod(Fraction(int(step.matches[group]), math.ceil(step.totals[group])) for step in self.steps)
        return f"{exact} = {decimal}" if self.smoothing % 1 == 0 and 1 < exact.denominator < 10_000 else decimal

    def captions(self) -> list[str]:
        known = [text for text, code in zip(self.data.spell(self.query), self.query, strict=True) if code != MISSING]
        hidden = [name for name, code in zip(self.data.columns, self.query, strict=True) if code == MISSING]
        question = f"What is “{self.labels.name}” for {listed(known) or 'a row about which nothing is known'}?"
        if hidden:
            question += (
                f" With no value for {listed(hidden, 3)}, that factor is left out; the rest still give an answer."
            )
        return [question, *map(self._counting, self.steps), self._normalising()]

    def phases(self) -> list[str]:
        counting = [f"Count {'classes' if step.feature is None else self.name(step.feature)}" for step in self.steps]
        return [*counting, "Normalise", ""]

    def arithmetic(self) -> list[str]:
        lines = ["score(class) = P(class) × P(value | class) × …"]
        for done, last in enumerate(self.steps, start=1):
            products = (
                f"{self.labels.classes[group]}: {' × '.join(fraction(step, group) for step in self.steps[:done])}"
                f" = {from_logarithm(last.log_scores[group])}"
                for group in self._leaders
            )
            lines.append("\n".join(products))
        if self.answer is None:
            return [*lines, "0 / 0 has no value"]
        scores = [from_logarithm(each) for each in self.steps[-1].log_scores]
        shares = (
            f"P({self.labels.classes[group]} | query) = {scores[group]} / ({' + '.join(scores)})"
            f" = {number(self.answer[group], 6)}"
            for group in self._leaders
        )
        return [*lines, "\n".join(shares)]

    @cached_property
    def _leaders(self) -> list[int]:
        """The classes that there is room to talk about."""
        return sorted((-self.steps[-1].log_scores).argsort(kind="stable")[:3].tolist())

    def _called(self, group: SupportsIndex) -> str:
        return quoted(self.labels.classes[group], 18)

    def _counting(self, step: Evidence) -> str:
        if step.feature is None:
            shares = ", ".join(f"{step.matches[group]:,} are {self._called(group)}" for group in self._leaders)
            return f"Start from the prior: of {step.totals[0]:,} rows, {shares}."
        shares = ", ".join(f"{fraction(step, group)} of {self._called(group)}" for group in self._leaders)
        if not step.matches.all():
            effect = f"One empty count rules {self._called(step.matches.argmin())} out, whatever else is known."
        elif step.feature >= len(self.query):
            effect = "The copy tells nothing new, yet naive Bayes multiplies by the same shares again."
        else:
            effect = "Each class's score is multiplied by its share."
        smoothing = f", counting {number(self.smoothing)} extra for every value" if self.smoothing else ""
        return f"{self.condition(step)} in {shares} rows{smoothing}. {effect}"

    def _normalising(self) -> str:
        if self.answer is None:
            return "Every score is 0, so there is nothing to divide by. Smoothing keeps the scores above 0."
        shares = ", ".join(f"{self._called(group)} {percent(self.answer[group])}" for group in self._leaders)
        return f"Divided by their sum, the scores become probabilities, which add up to 1: {shares}."


def fraction(step: Evidence, group: int) -> str:
    return f"{number(step.matches[group])}/{number(step.totals[group])}"
