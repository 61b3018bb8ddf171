"""What every picture of a descent says in the same way."""

from ....scene.words import number


def too_large(rate: float, limit: float) -> str:
    given, most = number(rate), number(limit)
    return f"the step size must be below {most} here, and it is {'exactly ' * (given == most)}{given}"
