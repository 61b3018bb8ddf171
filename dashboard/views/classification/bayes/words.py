"""One query to naive Bayes, in words and numbers.

The timeline has the question, then one frame for each factor (the prior first), then the normalising.
"""

import math
from fractions import Fraction
from typing import SupportsIndex

from .....engine.classification.bayes.categorical import MISSING, Evidence
from .....engine.classification.studies.bayes import Reasoning
from .....engine.data.wording import listed, quoted
from ....scene.words import from_logarithm, number, percent


def frame_count(story: Reasoning) -> int:
    return len(story.steps) + 2


def exact_score(story: Reasoning, group: int) -> str:
    """A class's final product as a fraction, where that is short."""
    exact = math.prod(Fraction(int(step.matches[group]), math.ceil(step.totals[group])) for step in story.steps)
    return str(exact) if story.smoothing % 1 == 0 and exact.denominator < 10_000 else ""


def captions(story: Reasoning) -> list[str]:
    known = [text for text, code in zip(story.data.spell(story.query), story.query, strict=True) if code != MISSING]
    hidden = [name for name, code in zip(story.data.columns, story.query, strict=True) if code == MISSING]
    question = f"What is “{story.labels.name}” for {listed(known) or 'a row about which nothing is known'}?"
    if hidden:
        question += f" With no value for {listed(hidden, 3)}, that factor is left out; the rest still give an answer."
    return [question, *(_counting(story, step) for step in story.steps), _normalising(story)]


def phases(story: Reasoning) -> list[str]:
    counting = [f"Count {'classes' if step.feature is None else story.name(step.feature)}" for step in story.steps]
    return [*counting, "Normalise", ""]


def arithmetic(story: Reasoning) -> list[str]:
    lines = ["score(class) = P(class) × P(value | class) × …"]
    for done, last in enumerate(story.steps, start=1):
        products = (
            f"{story.labels.classes[group]}: {' × '.join(fraction(step, group) for step in story.steps[:done])}"
            f" = {from_logarithm(last.log_scores[group])}"
            for group in _leaders(story)
        )
        lines.append("\n".join(products))
    if story.answer is None:
        return [*lines, "0 / 0 has no value"]
    scores = [from_logarithm(each) for each in story.steps[-1].log_scores]
    shares = (
        f"P({story.labels.classes[group]} | query) = {scores[group]} / ({' + '.join(scores)})"
        f" = {number(story.answer[group], 6)}"
        for group in _leaders(story)
    )
    return [*lines, "\n".join(shares)]


def _leaders(story: Reasoning) -> list[int]:
    """The classes that there is room to talk about."""
    return sorted((-story.steps[-1].log_scores).argsort(kind="stable")[:3].tolist())


def _called(story: Reasoning, group: SupportsIndex) -> str:
    return quoted(story.labels.classes[group], 18)


def _counting(story: Reasoning, step: Evidence) -> str:
    if step.feature is None:
        shares = ", ".join(f"{step.matches[group]:,} are {_called(story, group)}" for group in _leaders(story))
        return f"Start from the prior: of {step.totals[0]:,} examples, {shares}."
    shares = ", ".join(f"{fraction(step, group)} of {_called(story, group)}" for group in _leaders(story))
    if not step.matches.all():
        effect = f"One empty count rules {_called(story, step.matches.argmin())} out, whatever else is known."
    elif step.feature >= len(story.query):
        effect = "The copy tells nothing new, yet naive Bayes multiplies by the same shares again."
    else:
        effect = "Each class's score is multiplied by this likelihood."
    smoothing = f", counting {number(story.smoothing)} extra for every value" if story.smoothing else ""
    return f"{story.condition(step)} in {shares} examples{smoothing}. {effect}"


def _normalising(story: Reasoning) -> str:
    if story.answer is None:
        return "Every score is 0, so there is nothing to divide by. Smoothing keeps the scores above 0."
    shares = ", ".join(f"{_called(story, group)} {percent(story.answer[group])}" for group in _leaders(story))
    return f"Divided by their sum, the scores become posterior probabilities: {shares}."


def fraction(step: Evidence, group: int) -> str:
    return f"{number(step.matches[group])}/{number(step.totals[group])}"
