"""What the line view says."""

from .....engine.arrays import Vector
from .....engine.optimization.studies.line import NARROWEST_RAW, LineFit
from .....engine.run import Ending
from ....scene import Button, Frames, Metric, Notice
from ....scene.words import counted, number, point, signed
from .settings import LineSettings


def _equation(a: float, b: float) -> str:
    return f"y = {number(a)}x {signed(b)}"


def captions(fit: LineFit, shown: Vector) -> list[str]:
    reached, lines = fit.reached, fit.scaling.to_units(fit.positions[shown])
    texts: list[str] = []
    for step, (a, b) in zip(shown.tolist(), lines.tolist(), strict=True):
        line = f"{_equation(a, b)}, and the squares average {number(fit.losses[step])}"
        if step == 0:
            texts.append(f"The line starts as {line}. That average is the error to lower.")
            continue
        rows = fit.run.steps[step - 1].rows
        whom = f"all {len(fit.inputs):,} rows" if isinstance(rows, slice) else counted(len(rows), "row")
        too = "low" if fit.run.steps[step - 1].gradient[1] < 0 else "high"
        texts.append(f"Step {step:,}: the line ran too {too} on average for {whom}. It is now {line}.")
    if len(texts) > 1:
        last, ending = len(fit.losses) - 1, fit.run.ending
        lead = {Ending.CONVERGED: "Converged", Ending.OUT_OF_STEPS: "Stopped"}.get(ending, "Diverged")
        under = "" if reached is None else f" It was under {number(fit.target_loss)} after {counted(reached, 'step')}."
        error = f"with error {number(fit.losses[-1])} (the least possible is {number(fit.bowl.floor)})"
        texts[-1] = f"{lead} after {counted(last, 'step')} at {_equation(*fit.line)}, {error}.{under}"
    return texts


def metrics(fit: LineFit, shown: Vector) -> list[Metric]:
    steps, per_epoch = shown.tolist(), fit.per_epoch
    epoch_help = (
        f"Passes made over the {len(fit.inputs):,} rows. Each takes {counted(per_epoch, 'step')}, or iterations."
    )
    batch_help = f"The batch that decides the next step. Only its {counted(fit.batch_size, 'row')} need be in memory."
    return [
        Metric("Epoch", Frames([number(round(step / per_epoch, 2), 7) for step in steps]), epoch_help),
        Metric("Next batch", Frames([f"{step % per_epoch + 1:,} of {per_epoch:,}" for step in steps]), batch_help),
        Metric("Step", Frames([f"{step:,}" for step in steps]), "Also called an iteration: one update of a and b."),
        Metric("Mean squared error", Frames([number(loss) for loss in fit.losses[steps].tolist()])),
        Metric("Condition number", number(fit.bowl.condition), "The bowl's steepest curvature over its gentlest."),
    ]


def arithmetic(fit: LineFit, step: int) -> str:
    names = "(a, b) on standardised x" if fit.scaled else "(a, b)"
    now = point(fit.positions[step].tolist(), 4)
    if step == 0:
        return f"{names} = {now}\ng = {point(fit.run.steps[0].gradient.tolist(), 4)}"
    before, gradient, direction = (point(part.tolist(), 4) for part in fit.run.steps[step - 1][:3])
    return f"g = {gradient}\n{names} ← {before} − {number(fit.learning_rate)} × {direction} = {now}"


def notices(s: LineSettings, fit: LineFit) -> list[Notice]:
    limit, rate = fit.rate_limit, fit.learning_rate
    diverged = fit.run.ending in (Ending.DIVERGED, Ending.LEFT_DOMAIN)
    if diverged or (limit and rate >= limit and fit.run.ending != Ending.CONVERGED):
        lead = f"Diverged at step {len(fit.losses):,}" if diverged else "It cannot settle"
        why = f"is not below {number(limit)}, the limit here" if limit and rate >= limit else "is too large for a batch"
        remedy = Button.setting(f"Use {number(fit.suited_rate)}", {"learning_rate": None})
        return [Notice(f"{lead}: the rate {number(rate)} {why}.", remedy)]
    if fit.is_far and not fit.scaled and fit.bowl.condition > NARROWEST_RAW and s.steps != 0:
        text = f"This is not the best line yet: the bowl's condition number is {number(fit.bowl.condition, 3)}."
        return [Notice(text, Button.setting("Standardise x", {"scale": True, "learning_rate": None}))]
    return []
