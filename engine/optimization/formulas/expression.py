"""Formulas as trees, and the rules of differentiation.

A typed formula is never simplified, so it keeps its domain: e^(ln x) stays undefined below zero.
Only derivatives are tidied, by `add`, `multiply` and `power`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np


@dataclass(frozen=True)
class Symbol:
    name: str


@dataclass(frozen=True)
class Sum:
    terms: tuple["Expression", ...]


@dataclass(frozen=True)
class Product:
    """Minus a is the product of -1 and a; a over b is the product of a and b to the power -1."""

    factors: tuple["Expression", ...]


@dataclass(frozen=True)
class Power:
    base: "Expression"
    exponent: "Expression"


@dataclass(frozen=True)
class Call:
    name: str
    argument: "Expression"


@dataclass(frozen=True)
class Extreme:
    name: str  # "min" or "max"
    first: "Expression"
    second: "Expression"


Expression = Fraction | Symbol | Sum | Product | Power | Call | Extreme

ZERO, ONE, TWO, MINUS_ONE = map(Fraction, (0, 1, 2, -1))
VARIABLES = ("x", "y")
CONSTANTS = {"e": np.e, "pi": np.pi}
EXTREMES = {"min": np.minimum, "max": np.maximum}
EXACT_BITS = 256  # a power of numbers that would be longer than this is left as it is written


class Function(NamedTuple):
    compute: np.ufunc
    slope: Callable[[Expression], Expression]


FUNCTIONS: dict[str, Function] = {
    "sin": Function(np.sin, lambda u: Call("cos", u)),
    "cos": Function(np.cos, lambda u: negate(Call("sin", u))),
    "tan": Function(np.tan, lambda u: power(Call("cos", u), -TWO)),
    "arcsin": Function(np.arcsin, lambda u: _inverse(Call("sqrt", add(ONE, negate(power(u, TWO)))))),
    "arccos": Function(np.arccos, lambda u: negate(FUNCTIONS["arcsin"].slope(u))),
    "arctan": Function(np.arctan, lambda u: _inverse(add(ONE, power(u, TWO)))),
    "sinh": Function(np.sinh, lambda u: Call("cosh", u)),
    "cosh": Function(np.cosh, lambda u: Call("sinh", u)),
    "tanh": Function(np.tanh, lambda u: add(ONE, negate(power(Call("tanh", u), TWO)))),
    "exp": Function(np.exp, lambda u: Call("exp", u)),
    "ln": Function(np.log, lambda u: _inverse(u)),
    "log2": Function(np.log2, lambda u: _inverse(multiply(u, Call("ln", TWO)))),
    "log10": Function(np.log10, lambda u: _inverse(multiply(u, Call("ln", Fraction(10))))),
    "sqrt": Function(np.sqrt, lambda u: _inverse(multiply(TWO, Call("sqrt", u)))),
    "abs": Function(np.abs, lambda u: Call("sign", u)),
    "sign": Function(np.sign, lambda u: ZERO),
}


def derivative(expression: Expression, variable: str) -> Expression:
    """The exact partial derivative, by the sum, product, power and chain rules."""

    def d(part: Expression) -> Expression:
        match part:
            case Fraction():
                return ZERO
            case Symbol(name):
                return ONE if name == variable else ZERO
            case Sum(terms):
                return add(*map(d, terms))
            case Product(factors):
                return add(*(multiply(*factors[:i], d(u), *factors[i + 1 :]) for i, u in enumerate(factors)))
            case Power(u, v):
                base_part = multiply(v, power(u, add(v, MINUS_ONE)), d(u))
                return add(base_part, multiply(part, Call("ln", u), d(v)))
            case Call(name, u):
                return multiply(FUNCTIONS[name].slope(u), d(u))
            case Extreme(name, u, v):
                # The winner's slope counts twice and the loser's not at all; in a tie, each counts once.
                lead = Call("sign", add(u, negate(v)) if name == "max" else add(v, negate(u)))
                doubled = add(multiply(add(ONE, lead), d(u)), multiply(add(ONE, negate(lead)), d(v)))
                return multiply(1 / TWO, doubled)

    return d(expression)


def parts(expression: Expression) -> Iterator[Expression]:
    """Every sub-expression, the inner ones before those that hold them."""
    match expression:
        case Sum(children) | Product(children):
            pass
        case Power(base, exponent):
            children = (base, exponent)
        case Call(_, argument):
            children = (argument,)
        case Extreme(_, first, second):
            children = (first, second)
        case _:
            children = ()
    for child in children:
        yield from parts(child)
    yield expression


def variables_in(expression: Expression) -> tuple[str, ...]:
    names = {part.name for part in parts(expression) if isinstance(part, Symbol)}
    return tuple(name for name in VARIABLES if name in names)


def split_coefficient(term: Expression) -> tuple[Fraction, tuple[Expression, ...]]:
    """The number that a term starts with (1 if none), and its other factors."""
    factors = term.factors if isinstance(term, Product) else (term,)
    return (factors[0], factors[1:]) if isinstance(factors[0], Fraction) else (ONE, factors)


def balance(expression: Expression) -> tuple[Expression, Expression] | None:
    """The two sides of `expression` = 0 once its negative terms are moved across, if there are both kinds."""
    terms = expression.terms if isinstance(expression, Sum) else ()
    positive = [term for term in terms if split_coefficient(term)[0] > 0]
    negative = [negate(term) for term in terms if split_coefficient(term)[0] < 0]
    return (add(*positive), add(*negative)) if positive and negative else None


def add(*terms: Expression) -> Expression:
    """A sum with like terms collected."""
    coefficients: dict[tuple[Expression, ...], Fraction] = {}
    for term in terms:
        for inner in term.terms if isinstance(term, Sum) else (term,):
            coefficient, factors = split_coefficient(multiply(inner))
            coefficients[factors] = coefficients.get(factors, ZERO) + coefficient
    kept = tuple(multiply(number, *factors) for factors, number in coefficients.items() if number)
    return Sum(kept) if len(kept) > 1 else kept[0] if kept else ZERO


def multiply(*factors: Expression) -> Expression:
    """A product with its numbers multiplied out and powers of the same base joined."""
    coefficient, exponents, waiting = ONE, dict[Expression, Fraction](), list(reversed(factors))
    while waiting and coefficient:
        factor = waiting.pop()
        match power(factor.base, factor.exponent) if isinstance(factor, Power) else factor:
            case Fraction() as number:
                coefficient *= number
            case Product(inner):
                waiting.extend(reversed(inner))
            case Power(base, Fraction() as exponent):
                exponents[base] = exponents.get(base, ZERO) + exponent
            case base:
                exponents[base] = exponents.get(base, ZERO) + 1
    if not coefficient:
        return ZERO
    kept = [power(base, exponents[base]) for base in sorted(exponents, key=_writing_order) if exponents[base]]
    if coefficient != 1 or not kept:
        kept.insert(0, coefficient)
    return Product(tuple(kept)) if len(kept) > 1 else kept[0]


def power(base: Expression, exponent: Expression) -> Expression:
    if not isinstance(exponent, Fraction) or exponent.denominator != 1:
        return Power(base, exponent)
    if exponent in (0, 1):
        return base if exponent else ONE
    match base:
        case Fraction() if base and (base.numerator * base.denominator).bit_length() * abs(exponent) < EXACT_BITS:
            return base ** int(exponent)
        case Power(inner, Fraction() as first):
            return power(inner, first * exponent)
        case Product(factors):
            return multiply(*(power(factor, exponent) for factor in factors))
        case _:
            return Power(base, exponent)


def negate(expression: Expression) -> Expression:
    return multiply(MINUS_ONE, expression)


def _inverse(expression: Expression) -> Expression:
    return power(expression, MINUS_ONE)


def _writing_order(base: Expression) -> tuple[int, str]:
    """As in 2πx(x + 1)·sin x."""
    return [Fraction, Symbol, Sum, Product, Power, Call, Extreme].index(type(base)), getattr(base, "name", "")
