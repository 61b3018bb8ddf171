"""What the line view says."""

from .....engine.arrays import Vector
from .....engine.data.wording import counted
from .....engine.optimization.studies.line import NARROWEST_RAW, LineFit, way_there
from .....engine.run import Ending
from ....scene import Button, Frames, Metric, Notice
from ....scene.words import number, point, signed
from ...step_size import check_update, take, too_large

_LOSS_HELP = "The loss: the average of the squared residuals. A residual is an example's y minus the line's prediction."
_CONDITION_HELP = "The steepest curvature of the loss over its gentlest. The larger it is, the slower the descent."


def equation(a: float, b: float) -> str:
    return f"y = {number(a)}x {signed(b)}"


def captions(fit: LineFit, shown: Vector) -> list[str]:
    reached, lines = fit.reached, fit.scaling.to_units(fit.positions[shown])
    texts: list[str] = []
    for step, (a, b) in zip(shown.tolist(), lines.tolist(), strict=True):
        line = f"{equation(a, b)}, with a mean squared error of {number(fit.losses[step])}"
        if step == 0:
            texts.append(f"The line starts as {line}. That is the loss to lower.")
            continue
        rows = fit.run.steps[step - 1].rows
        whom = f"all {len(fit.inputs):,} examples" if isinstance(rows, slice) else counted(len(rows), "example")
        too = "low" if fit.run.steps[step - 1].gradient[1] < 0 else "high"
        texts.append(f"Step {step:,}: the line ran too {too} on average for {whom}. It is now {line}.")
    if len(texts) > 1:
        lead = {Ending.CONVERGED: "Converged", Ending.OUT_OF_STEPS: "Stopped"}.get(fit.ending, "Diverged")
        own = f"{equation(*fit.line)} (error {number(fit.losses[-1])})"
        best = f"{equation(*fit.pairs.raw.best)} (error {number(fit.bowl.floor)})"
        texts[-1] = f"{lead} after {counted(fit.steps, 'step')} at {own}. Least squares gives {best}."
        if reached is not None:
            texts[-1] += f" The error was under {number(fit.target_loss)} after {counted(reached, 'step')}."
    return texts


def metrics(fit: LineFit, shown: Vector) -> list[Metric]:
    steps, per_epoch = shown.tolist(), fit.per_epoch
    epoch_help = (
        f"Passes made over the {len(fit.inputs):,} examples. Each takes {counted(per_epoch, 'step')}, or iterations."
    )
    batch_help = (
        f"The batch that decides the next step. Only its {counted(fit.batch_size, 'example')} need be in memory."
    )
    return [
        Metric("Mean squared error", Frames.of(number, fit.losses[steps].tolist()), _LOSS_HELP),
        Metric("Epoch", Frames([number(round(step / per_epoch, 2), 7) for step in steps]), epoch_help, per_epoch == 1),
        Metric(
            "Next batch",
            Frames([f"{step % per_epoch + 1:,} of {per_epoch:,}" for step in steps]),
            batch_help,
            per_epoch == 1,
        ),
        Metric("Condition number", number(fit.bowl.condition), _CONDITION_HELP, detail=True),
    ]


def arithmetic(fit: LineFit, step: int) -> str:
    names = "(a, b) on standardised x" if fit.scaled else "(a, b)"
    now = point(fit.positions[step].tolist(), 4)
    if step == 0:
        return f"{names} = {now}\ng = {point(fit.run.steps[0].gradient.tolist(), 4)}"
    before, gradient, direction = (point(part.tolist(), 4) for part in fit.run.steps[step - 1][:3])
    return f"g = {gradient}\n{names} ← {before} − {number(fit.rate_at(step - 1))} × {direction} = {now}"


def notices(fit: LineFit) -> list[Notice]:
    if fit.is_cut or fit.budget == 0 or (fit.arrived and fit.ending != Ending.DIVERGED):
        return []
    better = way_there(fit)
    return [Notice(_cause(fit), _remedy(fit, better) if better else None)]


def _cause(fit: LineFit) -> str:
    rate, limit = number(fit.learning_rate), fit.rate_limit
    if fit.ending == Ending.DIVERGED or fit.is_unstable:
        when = f"by step {fit.steps:,}" if fit.run.ending == Ending.OUT_OF_STEPS else f"at step {fit.steps + 1:,}"
        lead = f"Diverged {when}" if fit.ending == Ending.DIVERGED else "It cannot settle"
        if limit and fit.learning_rate >= limit * (1 - 1e-9):
            return f"{lead}: {too_large(fit.learning_rate, limit)}."
        if fit.plan.optimizer.is_own:
            return f"{lead}: {check_update(fit.plan.optimizer.title, fit.learning_rate)}."
        return f"{lead}: the step size {rate} is too large for batches this small."
    lead = f"It stopped short of the least-squares line, {equation(*fit.pairs.raw.best)}"
    if fit.bowl.condition > NARROWEST_RAW:
        return f"{lead}: the loss is a narrow valley (condition number {number(fit.bowl.condition, 3)})."
    return f"{lead}."


def _remedy(fit: LineFit, better: LineFit) -> Button:
    old, new = fit.plan, better.plan
    keys = ("scale", "learning_rate", "schedule", "steps")
    changes = {key: getattr(new, key) for key in keys if getattr(new, key) != getattr(old, key)}
    rate = number(better.learning_rate) + ", falling" * (better.schedule != "constant")
    if better.batch_size != fit.batch_size:
        changes["batch"], label = "all", "Use all the examples in each step"
    elif new.optimizer != old.optimizer:
        label = f"Use {new.optimizer.title.lower()}"
    elif better.scaled != fit.scaled:
        label = "Standardise x"
    elif (better.learning_rate, better.schedule) == (fit.learning_rate, fit.schedule):
        label = take(better.steps)
    else:
        label = take(better.steps, rate) if better.steps > fit.budget else f"Use {rate}"
    if new.optimizer != old.optimizer:
        changes["optimizer"] = new.optimizer.name
    return Button.setting(label, changes)
