"""The step size of any descent: its control, and what is said when it is wrong."""

from ...engine.data.wording import counted
from ..scene.words import number
from .settings import Number

STEP_SIZE = Number(
    0.1, "Step size, η", "The learning rate: each step is η times the optimizer's direction.",
    range=(1e-6, 100), slider=(1e-5, 2), log=True, live=True,
)  # fmt: skip


def too_large(rate: float, limit: float) -> str:
    given, most = number(rate), number(limit)
    return f"the step size must be below {most} here, and it is {'exactly ' * (given == most)}{given}"


def check_update(optimizer: str, rate: float) -> str:
    """Advice on the user's own optimizer."""
    return f"check the sign of the update in {optimizer}, or try a step size below {number(rate)}"


def take(steps: int, size: str = "") -> str:
    """The label of a remedy."""
    return f"Take {counted(steps, 'step')}" + (f" of size {size}" if size else "")
