"""Why a run failed or stopped short, and the button that mends it."""

from itertools import chain

import numpy as np

from .....engine.data.wording import counted
from .....engine.optimization.descent import Fault
from .....engine.optimization.formulas.expression import Call
from .....engine.optimization.studies.race import Race, Racer, mended
from .....engine.run import Ending
from ....scene import Button, Notice
from ....scene.words import number
from ...step_size import check_update, take, too_large
from ..shared.terrain import where
from .replay import Replay
from .words import ended_when


def cause_of(racer: Racer) -> str:
    plan, when = racer.trail.plan, ended_when(racer)
    rate = number(plan.learning_rate)
    if racer.stopped_short:
        end = where(racer.trail.positions[-1], 3)
        return f"{racer.title} stopped short of a {plan.sought}: after {counted(plan.steps, 'step')} it is at {end}."
    if racer.trail.fault:
        return f"{racer.title} left the domain {when}: {_undefined(racer.trail.fault)}."
    if racer.fell_off:
        return f"{racer.title} diverged {when}: f {'rises' if plan.maximise else 'falls'} without end that way."
    lead = f"{racer.title} diverged {when}" if racer.ending == Ending.DIVERGED else f"{racer.title} cannot settle"
    if racer.rate_limit and racer.is_unstable:
        return f"{lead}: {too_large(plan.learning_rate, racer.rate_limit)}."
    if racer.optimizer.is_own:
        if np.isnan(racer.trail.run.last.direction).any():
            return f"{lead}: it yielded NaN. Look for 0/0, or the root or logarithm of a negative number."
        return f"{lead}: {check_update(racer.title, plan.learning_rate)}."
    if racer.optimizer.needs_hessian:
        return f"{lead}: it divides by the curvature, which is close to zero on its way."
    return f"{lead}: with a step size of {rate}, each step overshot onto steeper ground."


def _undefined(fault: Fault) -> str:
    given = number(fault.given)
    what = f"{fault.part.name}({given}) is undefined" if isinstance(fault.part, Call) else None
    what = what or ("the formula divides by zero" if fault.given == 0 else f"this power of {given} is not real")
    return f"at {where(fault.point)}, {what}"


def noticed(race: Race) -> Racer | None:
    """The first racer in trouble or, failing that, the first that stopped short. The others are in the notes."""
    racers = race.followed, *race.racers
    return next(
        chain((each for each in racers if each.in_trouble), (each for each in racers if each.stopped_short)), None
    )


def notices(race: Replay, *, draft: bool) -> list[Notice]:
    racer = noticed(race)
    if racer is None:
        return []
    return [Notice(cause_of(racer), None if draft else _remedy(race))]


def _remedy(race: Replay) -> Button | None:
    plans = [racer.trail.plan for racer in race.racers]
    better = mended(race.terrain, race.start, plans)
    rates = {racer.name: plan.learning_rate for racer, plan in zip(race.racers, better, strict=True)}
    new = {
        plan.learning_rate for plan, old in zip(better, plans, strict=True) if plan.learning_rate != old.learning_rate
    }
    steps = {} if better[0].steps == plans[0].steps else {"steps": better[0].steps}
    if not new:
        return Button.setting(take(better[0].steps), steps) if steps else None
    if len(set(rates.values())) > 1:
        label = "Give each a step size that works"
    else:
        label = take(better[0].steps, number(min(new))) if steps else f"Use {number(min(new))}"
    return Button.setting(label, {**race.settings.changes_for(rates), **steps})
