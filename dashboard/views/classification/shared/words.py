"""What is said of a model that is trained by descent, alike in every view."""

import numpy as np

from .....engine.arrays import Vector
from .....engine.data.encoder import Encoder
from .....engine.data.wording import counted, quoted, significant
from .....engine.own.optimizer import optimizer_named
from ....scene import Button, Notice
from ....scene.words import number, short
from .descent import LEARNING_RATE

NETWORK_FORMULA = [
    r"\text{forward: } z = W a_{\text{before}} + b, \quad a = f(z)",
    r"\text{backward: } \delta_{\text{output}} = \text{prediction} - y, \quad "
    r"\delta = f'(z) \, W_{\text{after}}^{\top} \delta_{\text{after}}, \quad "
    r"\frac{\partial L}{\partial W} = \delta \, a_{\text{before}}^{\top}",
]


PENALTY_SLOPES = {"l2": r" + 2 \lambda w", "l1": r" + \lambda \operatorname{sign}(w)", "none": ""}


def update_formula(optimizer: str) -> str:
    return optimizer_named(optimizer).rule("w") + r", \qquad w \leftarrow w - \eta \, d"


def network_formula(optimizer: str, penalty: str) -> list[str]:
    gradient = r"g = \text{the batch's mean of } \frac{\partial L}{\partial w}" + PENALTY_SLOPES[penalty]
    return [*NETWORK_FORMULA, gradient, update_formula(optimizer)]


def update_title(update: int, optimizer: str, batch_size: int, rows: int) -> str:
    """An epoch's last batch may be short, so no one update's rows are counted."""
    batches = f"all {counted(rows, 'row')}" if batch_size >= rows else f"batches of {batch_size:,}"
    return f"Step {update:,} ({optimizer_named(optimizer).title}, {batches})"


def rate_notices(optimizer: str, rate: float, losses: Vector, diverged_after: int | None) -> list[Notice]:
    """A word and a remedy, if the learning rate has ruined the run."""
    if diverged_after is not None:
        trouble = f"Diverged after step {diverged_after:,}"
    elif losses[-1] > 1.5 * losses[0]:
        trouble = "The training loss ends higher than it began"
    else:
        return []
    if optimizer_named(optimizer).is_own:
        return [Notice(f"{trouble}: check the sign of the update in {optimizer}, or try a rate below {number(rate)}.")]
    slower = significant(min(rate / 10, 0.1), 2)
    remedy = Button.setting(f"Use {number(slower)}", {"learning_rate": slower})
    text = f"{trouble}: a learning rate of {number(rate)} overshoots."
    return [Notice(text, remedy if slower >= LEARNING_RATE.range[0] else None)]


def at_most(encoder: Encoder, feature: int, threshold: float, reach: float, longest: int) -> str:
    """A tree's question about an input whose values span `reach`."""
    column = encoder.sources[feature]
    if not encoder.numeric[feature]:
        return f"{short(column, longest)} ≠ {quoted(encoder.names[feature].removeprefix(f'{column} = '), longest)}"
    # A column far from zero, such as years, needs more digits to say where the cut is.
    digits = 3 + int(np.clip(np.ceil(np.log10(max(abs(threshold), 1e-300) / (reach or np.inf) + 1e-9)), 0, 12))
    return f"{short(column, longest)} ≤ {number(threshold, digits)}"
