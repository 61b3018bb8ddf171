"""What is said of a model that is trained by descent, alike in every view."""

import numpy as np

from .....engine.data.encoder import Encoder
from .....engine.data.wording import counted, quoted
from .....engine.own.optimizer import optimizer_named
from ....scene.words import number, short

NETWORK_FORMULA = [
    r"\text{forward: } z = W a_{\text{before}} + b, \quad a = f(z)",
    r"\text{backward: } \delta_{\text{output}} = \text{prediction} - y, \quad "
    r"\delta = f'(z) \, W_{\text{after}}^{\top} \delta_{\text{after}}, \quad "
    r"\frac{\partial L}{\partial W} = \delta \, a_{\text{before}}^{\top}",
]


PENALTY_SLOPES = {"l2": r" + 2 \lambda w", "l1": r" + \lambda \operatorname{sign}(w)", "none": ""}


def update_formula(optimizer: str) -> str:
    return optimizer_named(optimizer).rule("w") + r", \qquad w \leftarrow w - \eta \, d"


def network_formula(penalty: str) -> list[str]:
    gradient = r"g = \text{the batch's mean of } \frac{\partial L}{\partial w}" + PENALTY_SLOPES[penalty]
    return [*NETWORK_FORMULA, gradient + r", \qquad \text{and the optimizer steps against } g"]


def update_title(update: int, optimizer: str, batch_size: int, rows: int) -> str:
    """An epoch's last batch may be short, so no one update's examples are counted."""
    batches = f"all {counted(rows, 'example')}" if batch_size >= rows else f"batches of {batch_size:,}"
    return f"Step {update:,} ({optimizer_named(optimizer).title}, {batches})"


def at_most(encoder: Encoder, feature: int, threshold: float, reach: float, longest: int) -> str:
    """A tree's question about an input whose values span `reach`."""
    column = encoder.sources[feature]
    if not encoder.numeric[feature]:
        return f"{short(column, longest)} ≠ {quoted(encoder.names[feature].removeprefix(f'{column} = '), longest)}"
    # A column far from zero, such as years, needs more digits to say where the cut is.
    digits = 3 + int(np.clip(np.ceil(np.log10(max(abs(threshold), 1e-300) / (reach or np.inf) + 1e-9)), 0, 12))
    return f"{short(column, longest)} ≤ {number(threshold, digits)}"
