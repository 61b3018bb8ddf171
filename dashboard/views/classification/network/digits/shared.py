"""What both pictures of digits draw and say."""

import numpy as np

from ......engine.arrays import Array
from ......engine.classification.neural import convolution
from ......engine.classification.neural.network import Network
from ......engine.classification.studies.digits.images import DIGIT, SIDE, TEST_DIGITS
from ......engine.classification.studies.digits.readers import Plan, Reader
from .....scene import Button, Code, Field, Notice, theme
from .....scene.words import number
from ...shared.words import NETWORK_FORMULA

DATA_NOTE = (
    f"The 1,797 digits are the UCI set that scikit-learn ships: {DIGIT} × {DIGIT} pixels, here in a blank frame of "
    f"{SIDE} × {SIDE}. {TEST_DIGITS} of them are the test set."
)
_CONVOLUTION = [
    r"\text{convolution: } z_{f,p} = w_f \cdot \text{patch}_p + b_f, \quad \text{at every place } p",
    r"\text{max pooling: } a_f = \max(0, \max_p z_{f,p}), \quad \text{scores} = W a + b",
    r"\text{backward: } \frac{\partial L}{\partial w_f} = \delta_f \, \text{patch}_{\text{best}}",
]


def formula_of(reader: Reader) -> list[str]:
    return _CONVOLUTION if reader.plan.convolutional else NETWORK_FORMULA


def code_of(reader: Reader) -> Code:
    passes = convolution if reader.plan.convolutional else Network
    return Code.of_run(reader.run, passes.forward, passes.backward)


def digit_images(images: Array, extent: Array, name: str) -> Field:
    """Flat images, in ink that follows the theme. The question of a lesson may show them."""
    squares = images.reshape(*images.shape[:-1], SIDE, SIDE)[..., ::-1, :]
    scale = (theme.PAPER, theme.INK)
    return Field(
        np.ascontiguousarray(squares), extent=extent, limits=(0, 1), scale=scale, smooth=False, edge=theme.FAINT,
        name=name, given=True,
    )  # fmt: skip


def trouble(plan: Plan, diverged: bool, accuracy: float) -> list[Notice]:
    """Long steps seldom overflow here. They switch the ReLU units off for good, and the network only guesses."""
    if plan.learning_rate <= 5 * Plan.learning_rate or not (diverged or accuracy < 0.25):
        return [Notice("Training diverged.", Button.setting("Use Adam", {"optimizer": None}))] * diverged
    what = "diverged" if diverged else "has learned little"
    text = f"The network {what}: the step size {number(plan.learning_rate)} may be too large."
    return [Notice(text, Button.setting(f"Use {Plan.learning_rate}", {"learning_rate": None}))]
