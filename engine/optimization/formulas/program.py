"""Turns expressions into a list of NumPy operations, so that typed text is never executed."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from ...errors import InputError
from .expression import CONSTANTS, EXTREMES, FUNCTIONS, Call, Expression, Extreme, Power, Product, Sum, Symbol

MAX_OPERATIONS = 1500
LARGEST_FLOAT = Fraction(np.finfo(float).max)


class Program:
    """Computes several expressions at once, on numbers or arrays. A part they share is computed once."""

    def __init__(self, expressions: Sequence[Expression], variables: Sequence[str] = ()) -> None:
        # Every input, number and intermediate result has a numbered slot. The inputs come first.
        self._slots: list[Any] = [None] * len(variables)
        self._known: dict[Expression, int] = {Symbol(name): slot for slot, name in enumerate(variables)}
        self._operations: list[tuple[int, Callable[..., Any], int, int | None]] = []
        self._outputs = [self._slot_of(expression) for expression in expressions]

    def __call__(self, *inputs: Any) -> list[Any]:
        slots = self._slots.copy()
        slots[: len(inputs)] = inputs
        for result, operation, left, right in self._operations:
            slots[result] = operation(slots[left]) if right is None else operation(slots[left], slots[right])
        return [slots[output] for output in self._outputs]

    def _slot_of(self, expression: Expression) -> int:
        if expression not in self._known:
            self._known[expression] = self._compile(expression)
        return self._known[expression]

    def _compile(self, expression: Expression) -> int:
        match expression:
            case Fraction():
                if abs(expression) > LARGEST_FLOAT:
                    raise InputError("The formula or its derivative holds a number too large for a computer.")
                return self._store(np.float64(expression))
            case Symbol(name):
                return self._store(np.float64(CONSTANTS[name]))
            case Sum(terms):
                return reduce(lambda a, b: self._emit(operator.add, a, b), map(self._slot_of, terms))
            case Product(factors):
                return reduce(lambda a, b: self._emit(operator.mul, a, b), map(self._slot_of, factors))
            case Call(name, argument):
                return self._emit(FUNCTIONS[name].compute, self._slot_of(argument))
            case Extreme(name, first, second):
                return self._emit(EXTREMES[name], self._slot_of(first), self._slot_of(second))
            case Power(base, Fraction() as exponent) if exponent in range(2, 9):
                # Multiplying is many times faster than NumPy's general power.
                lower = base if exponent == 2 else Power(base, exponent - 1)
                return self._emit(operator.mul, self._slot_of(lower), self._slot_of(base))
            case Power(base, Fraction() as exponent) if exponent.denominator > 1 and exponent.denominator % 2:
                # An odd root of a negative number is real: (-8)^(1/3) is -2.
                size = self._slot_of(Call("abs", base))
                root = self._emit(operator.pow, size, self._slot_of(exponent))
                return self._emit(np.copysign, root, self._slot_of(base)) if exponent.numerator % 2 else root
            case Power(base, exponent):
                return self._emit(operator.pow, self._slot_of(base), self._slot_of(exponent))

    def _store(self, value: Any) -> int:
        self._slots.append(value)
        return len(self._slots) - 1

    def _emit(self, operation: Callable[..., Any], left: int, right: int | None = None) -> int:
        if len(self._operations) >= MAX_OPERATIONS:
            raise InputError(f"The formula's derivatives take over {MAX_OPERATIONS:,} operations. Try a simpler one.")
        result = self._store(None)
        self._operations.append((result, operation, left, right))
        return result
