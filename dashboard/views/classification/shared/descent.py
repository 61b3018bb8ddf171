"""The settings of a model that is trained by descent. Each view takes them with its own flags, through `but`."""

from collections.abc import Sequence

from .....engine.classification.activations import ACTIVATIONS
from .....engine.errors import InputError
from .....engine.optimization.optimizers import FIRST_ORDER
from .....engine.own.optimizer import GENERATOR
from ...settings import Auto, Choice, Integer, Number, Numbers
from ...step_size import STEP_SIZE

MOST_LAYERS = 6

# fmt: off
OPTIMIZER = Choice(
    "adam", "Optimizer", "The rule that turns gradients into steps.",
    options={name: entry.title for name, entry in FIRST_ORDER.items()}, takes=GENERATOR, more=True,
)
LEARNING_RATE = STEP_SIZE.but(slider=(1e-3, 10))
BATCH_SIZE = Auto(Integer(
    64, "Batch size", "Examples for each step; all of them, if there are fewer.",
    range=(1, 1_000_000), slider=(1, 4096), log=True, more=True,
))
PENALTY = Choice(
    "l2", "Regularisation",
    "A penalty added to the mean loss: λ Σw² (L2) or λ Σ|w| (L1). Biases are not penalised. "
    "L1 follows its subgradient, so weights come close to 0 without reaching it.",
    options={"l2": "Ridge, L2", "l1": "Lasso, L1", "none": "None"}, more=True,
)
STRENGTH = Auto(Number(
    0.001, "Regularisation strength, λ",
    "How much large weights cost. Unless set, it falls as the training set grows: "
    "for logistic regression it is 1/(2n), which is scikit-learn's C = 1.",
    range=(0, 100), slider=(1e-6, 1), log=True, live=True, more=True,
))
HIDDEN = Numbers(
    (32,), "Hidden layers", "The units in each hidden layer, such as 7,5; or 0 for no hidden layer.",
    count=(1, MOST_LAYERS), range=(0, 256),
)
ACTIVATION = Choice(
    "tanh", "Activation", "What each hidden unit does to its weighted sum.",
    options={name: entry.label for name, entry in ACTIVATIONS.items() if name != "threshold"},
)
# fmt: on


def layer_sizes(hidden: Sequence[float]) -> tuple[int, ...]:
    """The value of HIDDEN as the engine takes it. A layer of no units is no layer."""
    if any(units % 1 for units in hidden):
        raise InputError("hidden counts units, so it must be whole numbers, such as 7,5.")
    return tuple(int(units) for units in hidden if units)
