"""Three update rules, the line's gradient and softmax."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Matrix, Vector
from ..classification import activations
from ..optimization import line
from ..optimization.floats import naive_softmax
from ..optimization.optimizers import EPSILON, Gradient
from .answers import Answer, first_difference
from .exercise import Arguments, Case, Exercise, Slip, like

STEPS = 20
_UPHILL = "The sign is wrong: the gradient points uphill, so subtract the step."


def descent_step(gradient: Gradient, x: Vector, learning_rate: float) -> Vector:
    """Take one step of gradient descent.

    x is an array of parameters, and gradient(x) gives the slope along each of them.
    Return the new position, x - learning_rate * gradient(x).
    """
    return x - learning_rate * gradient(x)


def momentum_step(
    gradient: Gradient, x: Vector, velocity: Vector, learning_rate: float, beta: float
) -> tuple[Vector, Vector]:
    """Take one step of gradient descent with momentum.

    The new velocity is beta times the old one, plus gradient(x). Move against it, by learning_rate times it.
    Return (x, velocity). The velocity starts as zeros, and each call gets the one that the last call returned.
    """
    velocity = beta * velocity + gradient(x)
    return x - learning_rate * velocity, velocity


def adam_step(
    gradient: Gradient, x: Vector, m: Vector, s: Vector, t: int, learning_rate: float
) -> tuple[Vector, Vector, Vector]:
    """Take step number t of Adam, counting from 1.

    With g = gradient(x), update the averages: m = 0.9 m + 0.1 g, and s = 0.999 s + 0.001 g². Both start as zeros,
    so correct their bias: m_hat = m / (1 - 0.9^t), and s_hat = s / (1 - 0.999^t).
    Move against m_hat / (sqrt(s_hat) + 1e-8), by learning_rate times it.
    Return (x, m, s), with m and s uncorrected.
    """
    m, s = _averages(gradient(x), m, s)
    return x - learning_rate * m / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + EPSILON), m, s


def line_gradient(x: Vector, y: Vector, a: float, b: float) -> Vector:
    """Find the gradient of a line's mean squared error.

    The line predicts a * x + b for the arrays x and y, so its loss is the mean of (y - (a * x + b))².
    Return (slope_a, slope_b), the loss's derivatives with respect to a and b.
    """
    return line.line_gradient(x, y, np.array([a, b]))


def softmax(logits: Vector) -> Vector:
    """Turn an array of scores into probabilities.

    Each probability is exp(logit), divided by the sum of all those exponentials.
    Return the probabilities. They must be right for logits as large as 1000, or as small as -1000.
    """
    return activations.softmax(logits)


def _averages(slope: Vector, m: Vector, s: Vector) -> tuple[Vector, Vector]:
    return 0.9 * m + 0.1 * slope, 0.999 * s + 0.001 * slope**2


def _bowl(name: str, curvature: Matrix, lowest: Vector, start: Vector, **others: Any) -> Case:
    def gradient(x: Vector) -> Vector:
        return curvature @ (np.asarray(x, float) - lowest)

    arguments = {"gradient": gradient, "x": start} | others
    return Case(name, arguments, STEPS, lambda x: float((x - lowest) @ gradient(x)) / 2)


def _descents(rng: Generator, others: Callable[[Vector, float], dict[str, Any]]) -> Iterator[Case]:
    """`others` gives the arguments after x, from zeros of its shape and a safe learning rate."""
    zero, valley = np.zeros(2), np.diag([2.0, 10.0])
    yield _bowl("the valley x² + 5y²", valley, zero, np.array([-4.0, 1.5]), **others(zero, 0.08))
    yield _bowl("the valley's floor, where one slope is 0", valley, zero, np.array([3.0, 0.0]), **others(zero, 0.05))
    parabola = "the parabola 2x² + 0.5x − 2", np.array([[4.0]]), np.array([-0.125]), np.array([2.0])
    case = _bowl(*parabola, **others(np.zeros(1), 0.1))
    yield case._replace(loss=lambda x: 2 * x[0] ** 2 + 0.5 * x[0] - 2)
    for size in (2, 2, 3, 5):
        axes = np.linalg.qr(rng.normal(size=(size, size))).Q
        curvature = axes * rng.uniform(0.5, 6, size) @ axes.T
        lowest, start = rng.normal(0, 3, (2, size)).round(1)
        rest = others(np.zeros(size), round(rng.uniform(0.03, 0.2), 2))
        yield _bowl(f"a random bowl in {size} dimensions", curvature, lowest, start, **rest)


def _momentum_cases(rng: Generator) -> Iterator[Case]:
    betas = iter([0.8, 0.9, 0.5, *rng.uniform(0.3, 0.9, 9).round(2).tolist()])
    return _descents(rng, lambda zeros, rate: {"velocity": zeros, "learning_rate": rate, "beta": next(betas)})


def _same_position(_: Arguments, answer: Answer, right: Answer) -> str | None:
    """Only the path counts. Textbooks differ on the sign and the scale of what an optimizer remembers."""
    return first_difference(answer, {"x": right["x"]})


def _heavy_ball(move: Callable[[Vector, Vector, float], Vector]) -> Callable[[Arguments, Answer], bool]:
    """`move(slope, velocity, beta)` is the direction that a mistaken momentum moves against."""
    return like(
        lambda gradient, x, velocity, learning_rate, beta: x - learning_rate * move(gradient(x), velocity, beta)
    )


def _adam(move: Callable[[Vector, Vector, float, float], Vector]) -> Callable[[Arguments, Answer], bool]:
    """`move` gets the new averages, and the two numbers that they should be divided by."""

    def mistaken(gradient: Gradient, x: Vector, m: Vector, s: Vector, t: int, learning_rate: float) -> Vector:
        return x - learning_rate * move(*_averages(gradient(x), m, s), 1 - 0.9**t, 1 - 0.999**t)

    return like(mistaken)


def _ratio(m: Vector, s: Vector) -> Vector:
    return m / (np.sqrt(s) + EPSILON)


def _keeps_corrected(arguments: Arguments, answer: Answer) -> bool:
    right = adam_step(**arguments)
    return like(lambda t, **_: (right[0], right[1] / (1 - 0.9**t)))(arguments, answer)


def _line_cases(rng: Generator) -> Iterator[Case]:
    def case(name: str, x: Vector, y: Vector, a: float, b: float) -> Case:
        return Case(name, {"x": x, "y": y, "a": a, "b": b}, STEPS)

    yield case("three points on the line y = 2x", np.array([1.0, 2, 3]), np.array([2.0, 4, 6]), 0.0, 0.0)
    for count in (2, 5, 12, 30, 40):
        x, (a, b, true_a, true_b) = rng.uniform(-2, 3, count).round(2), rng.normal(0, 2, 4).round(1).tolist()
        yield case(f"{count} random points", x, (true_a * x + true_b + rng.normal(0, 1, count)).round(2), a, b)


def _line_descent(arguments: Arguments, answer: Answer) -> Arguments:
    return {name: float(arguments[name] - 0.03 * answer[f"slope_{name}"]) for name in "ab"}


def _line_slip(advice: str, change: Callable[[Vector, int], Vector]) -> Slip:
    return Slip(advice, like(lambda x, y, a, b: tuple(change(line_gradient(x, y, a, b), len(x)))))


def _softmax_cases(rng: Generator) -> Iterator[Case]:
    worked = np.array([0.0, 1, 2])
    yield Case("the logits 0, 1 and 2", {"logits": worked})
    for count in (1, 2, 4, 7, 10):
        yield Case(f"random logits, {count} of them", {"logits": rng.integers(-40, 40, count) / 8})
    yield Case("equal logits", {"logits": np.full(4, 3.0)})
    yield Case("large logits", {"logits": worked + 1000})
    yield Case("very negative logits", {"logits": worked - 1000})
    yield Case("logits that are far apart", {"logits": np.array([-1000.0, -999, 0, 999, 1000])})


def _shifted(by: Callable[[Vector], Any]) -> Callable[[Arguments, Answer], bool]:
    return like(lambda logits: naive_softmax(logits - by(logits)).probabilities)


EXERCISES = (
    Exercise(
        "descent_step",
        "optimization",
        descent_step,
        ["x"],
        lambda rng: _descents(rng, lambda _, rate: {"learning_rate": rate}),
        advance=lambda _, answer: answer,
        slips=[
            Slip(_UPHILL, like(lambda gradient, x, learning_rate: x + learning_rate * gradient(x))),
            Slip("The learning rate is not used.", like(lambda gradient, x, **_: x - gradient(x))),
            Slip("x has not moved. Return the new position.", like(lambda x, **_: x)),
            Slip(
                "That is the step alone. Return the position that it leads to.",
                like(lambda gradient, x, learning_rate: -learning_rate * gradient(x)),
            ),
        ],
    ),
    Exercise(
        "momentum_step",
        "optimization",
        momentum_step,
        ["x", "velocity"],
        _momentum_cases,
        judge=_same_position,
        advance=lambda _, answer: answer,
        slips=[
            Slip(_UPHILL, _heavy_ball(lambda g, v, beta: -beta * v - g)),
            Slip(_UPHILL, _heavy_ball(lambda g, v, beta: beta * v - g)),
            Slip("This is plain descent: the old velocity is lost, or never used.", _heavy_ball(lambda g, v, beta: g)),
            Slip("It moves by the old velocity. Update the velocity first.", _heavy_ball(lambda g, v, beta: v)),
            Slip("The velocity never fades. Multiply the old one by beta.", _heavy_ball(lambda g, v, beta: v + g)),
            Slip(
                "The gradient is scaled by 1 − beta, as in Adam's average. Here it is added whole.",
                _heavy_ball(lambda g, v, beta: beta * v + (1 - beta) * g),
            ),
        ],
    ),
    Exercise(
        "adam_step",
        "optimization",
        adam_step,
        ["x", "m", "s"],
        lambda rng: _descents(rng, lambda zeros, rate: {"m": zeros, "s": zeros, "t": 1, "learning_rate": 3 * rate}),
        judge=_same_position,
        advance=lambda arguments, answer: {**answer, "t": arguments["t"] + 1},
        slips=[
            Slip(_UPHILL, _adam(lambda m, s, one, two: -_ratio(m / one, s / two))),
            Slip(
                "There is no bias correction. Divide m by 1 − 0.9ᵗ and s by 1 − 0.999ᵗ before you use them.",
                _adam(lambda m, s, one, two: _ratio(m, s)),
            ),
            Slip("s has no bias correction.", _adam(lambda m, s, one, two: _ratio(m / one, s))),
            Slip("m has no bias correction.", _adam(lambda m, s, one, two: _ratio(m, s / two))),
            Slip("The bias correction lacks the power t.", _adam(lambda m, s, one, two: _ratio(m / 0.1, s / 0.001))),
            Slip("The square root of s is missing.", _adam(lambda m, s, one, two: m / one / (s / two + EPSILON))),
            Slip(
                "A slope of 0 gives 0 / 0. Add epsilon, 1e-8, to the divisor.",
                _adam(lambda m, s, one, two: m / one / np.sqrt(s / two)),
            ),
            Slip("It returns the corrected averages, so the next step corrects them again.", _keeps_corrected),
        ],
    ),
    Exercise(
        "line_gradient",
        "optimization",
        line_gradient,
        ["slope_a", "slope_b"],
        _line_cases,
        advance=_line_descent,
        slips=[
            _line_slip("The sign is wrong: where the line is too low, raising it lowers the loss.", lambda g, n: -g),
            _line_slip("That is a sum over the points, but the loss is their mean. Divide by n.", lambda g, n: g * n),
            _line_slip("The factor 2 is missing: the derivative of r² is 2r.", lambda g, n: g / 2),
            _line_slip("That is a sum in place of the mean, and the factor 2 is missing.", lambda g, n: g * n / 2),
            _line_slip("The two slopes are swapped. Return the one for a first.", lambda g, n: g[::-1]),
            _line_slip("For a, each residual must be multiplied by its x.", lambda g, n: g[[1, 1]]),
        ],
    ),
    Exercise(
        "softmax",
        "optimization",
        softmax,
        ["probabilities"],
        _softmax_cases,
        slips=[
            Slip(
                "That is overflow: eᶻ is infinite once z passes 709.78. Subtract the largest logit from each first.",
                _shifted(lambda _: 0),
            ),
            Slip("Subtracting the mean can still overflow. Subtract the largest logit.", _shifted(np.mean)),
            Slip("Subtracting the smallest logit can still overflow. Subtract the largest.", _shifted(np.min)),
            Slip(
                "The sign is wrong: the largest logit should be the most likely.", like(lambda logits: softmax(-logits))
            ),
            Slip("The exponential is missing.", like(lambda logits: logits / logits.sum())),
            Slip("Divide by the sum, so that they add up to 1.", like(lambda logits: np.exp(logits - logits.max()))),
        ],
    ),
)
