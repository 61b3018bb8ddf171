"""Writes an expression as LaTeX, with the brackets it needs and no more."""

from fractions import Fraction

from .expression import ONE, Call, Expression, Extreme, Power, Product, Sum, Symbol, split_coefficient

_ENCLOSING = {"exp": "e^{%s}", "sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|"}
_NAMES = {"log2": r"\log_{2}", "log10": r"\log_{10}", "sign": r"\operatorname{sign}"}


def latex(expression: Expression) -> str:
    match expression:
        case Fraction():
            return _number(expression)
        case Symbol(name):
            return r"\pi" if name == "pi" else name
        case Sum(terms):
            return " + ".join(map(latex, terms)).replace("+ -", "- ")
        case Call(name, argument) if name in _ENCLOSING:
            return _ENCLOSING[name] % latex(argument)
        case Call(name, argument):
            return _NAMES.get(name, "\\" + name) + _bracketed(latex(argument))
        case Extreme(name, first, second):
            return "\\" + name + _bracketed(f"{latex(first)}, {latex(second)}")
        case Power(base, exponent) if _divides(expression) is None:
            bare = isinstance(base, Symbol) or latex(base).isdigit() or (isinstance(base, Call) and base.name != "exp")
            return f"{latex(base) if bare else _bracketed(latex(base))}^{{{latex(exponent)}}}"
        case _:
            return _product(expression)


def _number(number: Fraction) -> str:
    decimal = f"{float(number):.15g}"
    if Fraction(decimal) != number and number.denominator < 10_000:
        return rf"{'-' if number < 0 else ''}\frac{{{abs(number.numerator)}}}{{{number.denominator}}}"
    digits, _, exponent = decimal.partition("e")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits


def _product(expression: Product | Power) -> str:
    coefficient, factors = split_coefficient(expression)
    above: list[Expression] = []
    below: list[Expression] = []
    for factor in factors:
        divisor = _divides(factor)
        (above if divisor is None else below).append(factor if divisor is None else divisor)
    size = abs(coefficient)
    if below and size.denominator in range(2, 10):
        size, below = Fraction(size.numerator), [Fraction(size.denominator), *below]
    if size != 1 or not above:
        above.insert(0, size)
    sign = "-" if coefficient < 0 else ""
    if not below:
        return sign + _side_by_side(above)
    top, bottom = (latex(row[0]) if len(row) == 1 else _side_by_side(row) for row in (above, below))
    return rf"{sign}\frac{{{top}}}{{{bottom}}}"


def _divides(factor: Expression) -> Expression | None:
    """What goes under the fraction bar, if this factor is a negative power."""
    if isinstance(factor, Power) and isinstance(factor.exponent, Fraction) and factor.exponent < 0:
        return factor.base if factor.exponent == -ONE else Power(factor.base, -factor.exponent)
    return None


def _side_by_side(factors: list[Expression]) -> str:
    pieces: list[str] = []
    for factor in factors:
        piece = latex(factor)
        if isinstance(factor, Sum) or piece.startswith("-"):
            piece = _bracketed(piece)
        needs_dot = pieces and (piece[0].isdigit() or piece.startswith(r"\frac"))
        pieces.append(rf"\cdot {piece}" if needs_dot else piece)
    return " ".join(pieces)


def _bracketed(inside: str) -> str:
    return rf"\left({inside}\right)"
