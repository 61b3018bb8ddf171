"""A typed function of one or two variables, with its exact first and second derivatives."""

from functools import lru_cache

import numpy as np

from ...arrays import Array, Vector
from ...errors import InputError
from .expression import Call, Expression, Power, Symbol, derivative, parts, variables_in
from .parsing import parse
from .program import Program


class Formula:
    """Each method takes points of shape (..., variables). Outside the domain the value is NaN."""

    def __init__(self, expression: Expression, variables: tuple[str, ...]) -> None:
        self.expression, self.variables = expression, variables
        self.partials = [derivative(expression, name) for name in variables]
        self._gradient = Program(self.partials, variables)
        self._graph = Program([*map(Symbol, variables), expression], variables)
        self._hessian = Program([derivative(slope, name) for slope in self.partials for name in variables], variables)

    def value(self, points: Array) -> Array:
        with np.errstate(all="ignore"):
            return self.graph(points)[..., -1]

    def graph(self, points: Array) -> Array:
        """Each point followed by its value, shape (..., variables + 1)."""
        return _apply(self._graph, points)

    def gradient(self, points: Array) -> Array:
        return _apply(self._gradient, points)

    def hessian(self, points: Array) -> Array:
        return _apply(self._hessian, points).reshape(*points.shape, points.shape[-1])

    def curvature(self, point: Vector) -> float:
        """How sharply the function bends at one point, up or down, in the direction where it bends most."""
        with np.errstate(all="ignore"):
            return float(np.abs(np.linalg.eigvalsh(np.nan_to_num(self.hessian(point)))).max())

    def is_smooth_at(self, points: Array) -> Array:
        """Whether there is a finite value and slope to start from."""
        with np.errstate(all="ignore"):
            return np.isfinite(self.value(points)) & np.isfinite(self.gradient(points)).all(axis=-1)

    def undefined_part(self, point: Vector) -> tuple[Expression, float] | None:
        """The innermost function or power that is handed a number outside its domain, and that number.

        None if nothing is: a value that is not finite there has merely overflowed.
        """
        for part in (part for whole in (self.expression, *self.partials) for part in parts(whole)):
            if isinstance(part, Call | Power):
                inner = part.argument if isinstance(part, Call) else part.base
                with np.errstate(all="ignore"):
                    given, result = Program([inner, part], self.variables)(*point)
                if np.isfinite(given) and (np.isnan(result) or (np.isinf(result) and given == 0)):
                    return part, float(given)
        return None


@lru_cache(maxsize=128)
def read_formula(text: str) -> Formula:
    """For example `read_formula("2x^2 + .5x - 2")` or `read_formula("sin(x) cos(y)")`."""
    expression = parse(text)
    variables = variables_in(expression)
    if not variables:
        raise InputError("The formula has no variable. Write it in x, or in x and y.")
    return Formula(expression, variables)


def _apply(program: Program, points: Array) -> Array:
    if points.ndim == 1:
        return np.array(program(*[points[axis] for axis in range(len(points))]))
    results = program(*points.T)
    # Each variable is kept contiguous in memory, which makes the next step on many points faster.
    stacked = np.empty((len(results), *points.T.shape[1:]))
    for row, result in enumerate(results):
        stacked[row] = result
    return stacked.T
