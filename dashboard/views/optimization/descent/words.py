"""What the descent view says: a caption and the arithmetic for each frame, and how each run ended."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.optimization.descent import SCHEDULES
from .....engine.optimization.studies.race import Racer
from .....engine.run import Ending
from ....scene import Frames, Grid
from ....scene.words import number
from ..shared.terrain import where
from .replay import Replay

_ENDINGS = {Ending.CONVERGED: "converged", Ending.DIVERGED: "diverged", Ending.LEFT_DOMAIN: "left the domain"}


def _last_step(racer: Racer) -> int:
    """The step that ended the run. One that failed is not among those kept."""
    return racer.trail.length + racer.trail.run.ending.failed


def ended_when(racer: Racer) -> str:
    """A slow blow-up has no one step at which it happened."""
    return f"{'by' if racer.trail.run.ending == Ending.OUT_OF_STEPS else 'at'} step {_last_step(racer):,}"


def _destination(racer: Racer) -> str:
    landmark, end = racer.landmark, racer.trail.positions[-1]
    if landmark is None:
        lead = {Ending.CONVERGED: "where the gradient is zero, at", Ending.OUT_OF_STEPS: "at"}.get(
            racer.ending, "last seen at"
        )
        return f"{lead} {where(end)}"
    kind, place = landmark.kinds[0], where(landmark.positions[0])
    return f"at the {kind} {place}" if racer.ending == Ending.CONVERGED else f"near the {kind} at {place}"


def ending_of(racer: Racer) -> str:
    """For example "Adam converged at step 84, at the minimum (1, 1)"."""
    if racer.ending == Ending.OUT_OF_STEPS:
        return f"After {counted(racer.trail.length, 'step')}, {racer.title} is {_destination(racer)}"
    return f"{racer.title} {_ENDINGS[racer.ending]} {ended_when(racer)}, {_destination(racer)}"


def _brief_ending(racer: Racer) -> str:
    """Short enough for a side panel in lecture mode."""
    end = racer.trail.positions[-1] if racer.landmark is None else racer.landmark.positions[0]
    place = where(end, 4 if racer.terrain.is_curve else 2)
    if racer.ending == Ending.CONVERGED:
        return f"reached {place}"
    if racer.ending == Ending.OUT_OF_STEPS:
        return f"{'near' if racer.landmark else 'still at'} {place}"
    return _ENDINGS[racer.ending]


def standings_grid(race: Replay) -> Grid:
    """One row a racer: its rate while it runs, then how and where it ended."""
    ends = sorted({racer.trail.length for racer in race.racers})

    def row(racer: Racer, step: int) -> list[str]:
        if step < racer.trail.length:
            return [racer.title, f"running at η = {number(racer.trail.plan.learning_rate)}"]
        return [racer.title, _brief_ending(racer)]

    tables = [[row(racer, step) for racer in race.racers] for step in (-1, *ends)]
    return Grid(
        "standings",
        "",
        ["Optimizer", "Outcome"],
        Frames(tables, index=np.searchsorted(ends, race.numbers, side="right")),
        swatches=[race.colour_of(racer) for racer in race.racers],
        lit=[racer is race.followed for racer in race.racers],
        link="racer",
        on_click=lambda gesture: {"follow": race.racers[gesture.item].name},
    )


def captions(race: Replay) -> list[str]:
    followed, plan = race.followed, race.followed.trail.plan
    slope = race.terrain.formula.gradient(race.start)
    opening = f"Start at {where(race.start)}, where f = {number(followed.trail.values[0])} and the "
    way = "uphill" if plan.maximise else "downhill"
    if not slope.any():
        opening += "ground is flat."
    elif race.terrain.is_curve:
        opening += f"slope is {where(slope)}: the ground is {way} to the {_side(-plan.sign * slope[0])}."
    else:
        heading = "that way" if plan.maximise else "the opposite way"
        opening += f"gradient is {where(slope)}. Straight {way} is {heading}, at right angles to the contour."
    texts = [opening]
    for step in race.numbers[1:].tolist():
        ended = [racer for racer in race.racers if racer.trail.length == step]
        running = followed if step <= followed.trail.length else max(race.racers, key=lambda racer: racer.trail.length)
        texts.append(_verdict(ended) if ended else _move(running, step))
    if len(texts) > 1 or followed.ending != Ending.OUT_OF_STEPS:
        texts[-1] = _verdict(race.racers)
    return texts


def _side(move: float) -> str:
    return "right" if move > 0 else "left"


def _move(racer: Racer, step: int) -> str:
    before, after = racer.trail.positions[step - 1 : step + 1].tolist()
    old, new = racer.trail.values[step - 1 : step + 1].tolist()
    change = "fell to" if new < old else "rose to" if new > old else "stayed at"
    if len(after) == 2:
        distance = number(((after[0] - before[0]) ** 2 + (after[1] - before[1]) ** 2) ** 0.5, 2)
        text = f"{racer.title} moved {distance} to {where(after, 3)}, and f {change} {number(new)}."
    else:
        slope = number(racer.trail.plan.sign * racer.trail.run.steps[step - 1].gradient[0])
        went = "stayed at" if after == before else f"moved {_side(after[0] - before[0])} to"
        measured = "the slope ahead" if racer.optimizer.looks_ahead else "the slope"
        noise = ", with noise," if racer.trail.plan.noise else ""
        text = (
            f"{measured}{noise} was {slope}. {racer.title} {went} {where(after, 6)}, and f {change} {number(new, 6)}."
        )
    if step == racer.arrival:
        text += f" That is within {number(racer.trail.plan.tolerance)} of its destination."
    return f"Step {step:,}: {text}"


def _verdict(racers: list[Racer]) -> str:
    if len(racers) == 1:
        return _lone_verdict(racers[0])
    groups: dict[str, list[str]] = {}
    for racer in sorted(racers, key=lambda racer: (racer.trail.length, racer.trail.plan.sign * racer.trail.values[-1])):
        if racer.ending == Ending.OUT_OF_STEPS:
            state = _progress(racer)
            detail = f"f = {number(racer.trail.values[-1], 3)}"
        else:
            state, detail = _ENDINGS[racer.ending].capitalize(), f"step {_last_step(racer):,}"
        groups.setdefault(state, []).append(f"{racer.title} ({detail})" if len(racers) < 5 else racer.title)
    return " ".join(f"{state}: {', '.join(names)}." for state, names in groups.items())


def _progress(racer: Racer) -> str:
    """How far a run that is out of steps has come."""
    if racer.landmark is None:
        return "Still moving"
    kind = racer.landmark.kinds[0]
    return f"Near a local {kind}, not the best" if racer.is_merely_local else f"Almost at a {kind}"


def _lone_verdict(racer: Racer) -> str:
    trail = racer.trail
    if racer.ending != Ending.OUT_OF_STEPS:
        return f"{ending_of(racer)}, where f = {number(trail.values[-1], 6)}."
    if racer.bounce:
        ends = " and ".join(map(number, racer.bounce))
        return f"{racer.title} bounces between {ends} for ever. The slope changes sign, so zero lies between them."
    end = f"{racer.title} is at {where(trail.positions[-1], 6)}, where f = {number(trail.values[-1], 6)}"
    return f"After {counted(trail.length, 'step')}, {end}. It has not converged."


def arithmetic(race: Replay) -> list[str]:
    racer = race.followed
    trail, plan = racer.trail, racer.trail.plan
    needed = {step for shown in race.shown(racer).tolist() for step in range(max(shown - 2, 0), shown + 1)}
    texts = {step: [where(part.tolist()) for part in trail.run.steps[step]] for step in needed}

    def line(step: int) -> str:
        if step == 0:
            return f"{racer.title}: x = {texts[0][0]}"
        position, gradient, direction = texts[step - 1]
        made = f"d = {direction}"
        if racer.optimizer.has_velocity and step > 1:
            beta = number(racer.optimizer.settings["beta"])
            made = f"d ← β d + g = {beta} × {texts[step - 2][2]} + {gradient}\n= {direction}"
        rate = number(plan.learning_rate * plan.rate_factor(step - 1))
        update = f"x ← x − η d = {position} − {rate} × {direction}\n= {texts[step][0]}"
        return f"{racer.title}, step {step:,}: g = {gradient}\n{made}\n{update}"

    return [line(step) for step in race.shown(racer).tolist()]


def rule(racer: Racer) -> list[str]:
    plan = racer.trail.plan
    sign = "-" if plan.maximise else ""
    gradient = rf"g = {sign}\nabla f(x{racer.optimizer.looks_ahead})"
    if plan.noise:
        gradient += r" + \text{noise}"
    if racer.optimizer.needs_hessian:
        gradient += rf", \quad H = {sign}\nabla^2 f(x)"
    schedule = SCHEDULES[plan.schedule].latex
    update = r"x \leftarrow x - \eta d" + (rf", \quad \eta = \eta_0 \cdot {schedule}" if schedule else "")
    title = "Your rule" if racer.optimizer.is_own else racer.title  # a name may hold what LaTeX reads as commands
    return [rf"\text{{{title}:}} \quad {gradient}, \quad {racer.optimizer.direction}", update]
