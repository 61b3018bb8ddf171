"""Runs a student's function beside the reference, and says where they first part."""

import copy
import inspect
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..data.wording import clipped
from ..errors import InputError
from ..own.time_limit import OutOfTime, within
from .answers import Answer, Unreadable
from .calling import Printout, students_line
from .exercise import Arguments, Case, Exercise

SECONDS = 5.0
_FAR = 1e12  # a run that gets here has blown up, and is not followed further


class Fault(NamedTuple):
    step: int  # the call at fault, the first being 0
    text: str
    printed: str


@dataclass
class Attempt:
    """One function's run through one case."""

    states: list[Arguments]  # the arguments of each call, and then those that would come next
    answers: list[Answer] = field(default_factory=list[Answer])
    fault: Fault | None = None  # the first
    broke: bool = False  # a call gave no answer at all


class Trial(NamedTuple):
    case: Case
    yours: Attempt
    reference: Attempt


@dataclass(frozen=True)
class Verdict:
    exercise: Exercise
    trials: Sequence[Trial]

    @property
    def shown(self) -> Trial:
        """The first trial that went wrong; or else the first of those with the most steps."""
        failed = (trial for trial in self.trials if trial.yours.fault)
        return next(failed, max(self.trials, key=lambda trial: trial.case.steps))

    @property
    def passed(self) -> bool:
        return self.shown.yours.fault is None

    @property
    def advice(self) -> str:
        """The slip that explains the first wrong answer, and nearly all the other answers too."""
        yours = self.shown.yours
        if not yours.fault or yours.fault.step >= len(yours.answers):
            return ""
        first = yours.states[yours.fault.step], yours.answers[yours.fault.step]
        calls = [call for trial in self.trials for call in zip(trial.yours.states, trial.yours.answers, strict=False)]
        with np.errstate(all="ignore"):
            suspects = [slip for slip in self.exercise.slips if slip.shows(*first)]
            shares = {slip: np.mean([slip.shows(*call) for call in calls]) for slip in suspects}
        likely = [slip for slip in suspects if shares[slip] >= 0.8]
        return max(likely, key=shares.__getitem__).advice if likely else ""

    @property
    def message(self) -> str:
        case, yours, _ = self.shown
        if not yours.fault:
            return f"{self.exercise.name} is right in all {len(self.trials)} cases."
        step, text, printed = yours.fault
        place = f"{case.name}, at step {step + 1}" if case.steps > 1 else case.name
        given = [f"    {name} = {_written(value)}" for name, value in yours.states[step].items() if not callable(value)]
        lines = [f"{self.exercise.name} is not right yet. It first goes wrong on {place}.", text, self.advice]
        lines += ["That call was given:", *given, *(["It printed:", printed.rstrip()] if printed else [])]
        return "\n".join(filter(None, lines))


def verdict_on(exercise: Exercise, function: Callable[..., Any], seconds: float = SECONDS, seed: int = 0) -> Verdict:
    """Try every case, unless a call gives no answer: the next would only fail, or hang, in the same way."""
    if not callable(function):
        raise InputError(f"Pass the function itself, without brackets: check({exercise.name!r}, {exercise.name}).")
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise InputError(f"The time limit must be a number of seconds above 0, not {seconds!r}.")
    trials: list[Trial] = []
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        for case in exercise.cases(np.random.default_rng(seed)):
            reference = _reference_run(exercise, case)
            trials.append(Trial(case, _students_run(exercise, case, function, reference, seconds), reference))
            if trials[-1].yours.broke:
                break
    return Verdict(exercise, trials)


def _reference_run(exercise: Exercise, case: Case) -> Attempt:
    run = Attempt([case.arguments])
    for _ in range(case.steps):
        _extend(run, exercise, exercise.answer_in(exercise.reference(**run.states[-1]), run.states[-1]))
    return run


def _students_run(
    exercise: Exercise, case: Case, function: Callable[..., Any], reference: Attempt, seconds: float
) -> Attempt:
    run = Attempt([case.arguments])
    for step, right in enumerate(reference.answers):
        arguments, printout = run.states[-1], Printout()
        try:
            with redirect_stdout(printout):
                answer = _ask(exercise, function, arguments, right, seconds)
        except (Exception, SystemExit, OutOfTime) as error:
            run.fault = run.fault or Fault(step, _trouble(error, exercise, function, seconds), printout.getvalue())
            run.broke = True
            break
        if not run.fault and (difference := exercise.judge(arguments, answer, right)):
            run.fault = Fault(step, difference, printout.getvalue())
        _extend(run, exercise, answer)
        if run.fault and not all((np.abs(part) < _FAR).all() for part in answer.values()):
            break
    return run


def _ask(
    exercise: Exercise, function: Callable[..., Any], arguments: Arguments, right: Answer, seconds: float
) -> Answer:
    copies = [copy.copy(value) for value in arguments.values()]  # the function may change them in place

    def call() -> Answer:
        if (returned := function(*copies)) is None:
            raise Unreadable(f"It returned nothing. End it with: return {', '.join(exercise.returns)}")
        return exercise.answer_in(returned, arguments, right)  # a generator runs only now

    return within(seconds, call)


def _extend(run: Attempt, exercise: Exercise, answer: Answer) -> None:
    run.answers.append(answer)
    run.states.append({**run.states[-1], **exercise.advance(run.states[-1], answer)})


def _trouble(error: BaseException, exercise: Exercise, function: Callable[..., Any], seconds: float) -> str:
    line = students_line(error)
    where = f" at {line}" if line else "."
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, NotImplementedError):
        return f"It is not written yet: put your code in place of the `raise`{where}"
    if isinstance(error, OutOfTime):
        return f"It had not returned after {seconds:g} s, so it may be in a loop that never ends. It was stopped{where}"
    text = f"It raised {type(error).__name__} ({clipped(str(error), 300)}){where}"
    if isinstance(error, TypeError) and not line and inspect.isfunction(function):
        return f"{text}\nIt is called as {exercise.signature}."
    if isinstance(error, OverflowError):
        return f"{text}\nThat is overflow: eᶻ is too large for a float once z passes 709.78."
    return text


def _written(value: Any) -> str:
    text = np.array2string(np.asarray(value), separator=", ", precision=6, threshold=24, suppress_small=True)
    return " ".join(text.split()).replace("[ ", "[").replace(" ,", ",").replace(" ]", "]")
