"""Reads a formula as people type it. Only the listed numbers, names and signs get through."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple, NoReturn

import numpy as np

from ...errors import InputError
from .expression import (
    CONSTANTS,
    EXTREMES,
    FUNCTIONS,
    MINUS_ONE,
    VARIABLES,
    Call,
    Expression,
    Extreme,
    Power,
    Product,
    Sum,
    Symbol,
    multiply,
    variables_in,
)
from .program import Program

MAX_LENGTH = 200
MAX_DEPTH = 14

_SPELLINGS = {
    **{"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": "pi", "√": "sqrt"},
    **{"log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan", "sgn": "sign"},
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_KNOWN = [*VARIABLES, *CONSTANTS, *FUNCTIONS, *EXTREMES]
_NAMES = sorted([*_KNOWN, *filter(str.isalpha, _SPELLINGS)], key=len, reverse=True)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)|(?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ˣʸ]+)"
    rf"|(?:(?:np|numpy|math)\.)?(?P<name>{'|'.join(_NAMES)})|\*\*|[-+*/^,()\[\]{{}}|−–×·⋅÷√]|(?P<stray>\S)",
    re.IGNORECASE | re.ASCII,
)
_LEFT_SIDE = re.compile(r"\s*[a-z]\s*(\([xy,\s]*\))?\s*=", re.IGNORECASE)


class Token(NamedTuple):
    text: str  # in its standard spelling; empty at the end of the formula
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text[:1] in set("0123456789.")


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    if not text.strip():
        raise InputError("The formula is empty. Type one such as x^2 + sin(x).")
    return _Parser(re.sub(r"\s", " ", text)).formula()


def _tokens(text: str, start: int) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text, start):
        if found["stray"]:
            raise InputError(_explain_stray(text, found.start()))
        if found["raised"]:
            lowered = _tokens(unicodedata.normalize("NFKC", found[0]), 0)
            tokens += [Token(piece, *found.span()) for piece in ("^", "(", *(token.text for token in lowered), ")")]
        else:
            spelling = (found["name"] or found[0]).lower()
            tokens.append(Token(_SPELLINGS.get(spelling, spelling), *found.span()))
    return tokens


def _explain_stray(text: str, place: int) -> str:
    for word in re.finditer(r"[^\W\d]+", text):
        if word.start() <= place < word.end():
            return (
                f"The formula has an unknown name, “{word[0]}”, at character {word.start() + 1}. "
                f"It can use {', '.join(_KNOWN)}."
            )
    return f"The formula cannot hold “{text[place]}” (character {place + 1})."


class _Parser:
    """Recursive descent, with one method for each level of precedence from loosest to tightest."""

    def __init__(self, text: str) -> None:
        left_side = _LEFT_SIDE.match(text)
        self.text = text
        self.tokens = [*_tokens(text, left_side.end() if left_side else 0), Token("", len(text), len(text))]
        self.place = 0
        self.depth = 0
        self.brackets: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    def take(self, *texts: str) -> str:
        """Pass over the next token and return it if it is one of `texts`."""
        if self.next.text not in texts:
            return ""
        self.place += 1
        return self.tokens[self.place - 1].text

    def formula(self) -> Expression:
        expression = self.sum()
        if self.next.text:
            self.unexpected()
        return expression

    def sum(self) -> Expression:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else _minus(self.product()))
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def product(self) -> Expression:
        factors = [self.signed()]
        while (sign := self.take("*", "/")) or self.multiplies_unwritten():
            first, factor = self.next, self.signed()
            if sign == "/":
                factor = self.checked(Power(factor, MINUS_ONE), first, "is a division by zero")
            factors.append(factor)
        return _product(factors)

    def multiplies_unwritten(self) -> bool:
        """As in 2x, x(x + 1) and (x + 1)2. In x2 or 2 3 a sign is more likely to be missing."""
        if self.next.is_number:
            return self.tokens[self.place - 1].text == ")"
        if self.next.text == "|":
            return self.brackets[-1:] != ["|"]
        return self.next.text in _CLOSERS or self.next.text.isalnum()

    def signed(self) -> Expression:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError(f"The formula is nested more than {MAX_DEPTH} deep at character {self.next.start + 1}.")
        sign = self.take("+", "-")
        expression = self.signed() if sign else self.power()
        self.depth -= 1
        return _minus(expression) if sign == "-" else expression

    def power(self) -> Expression:
        first = self.next
        base = self.checked(self.atom(), first)
        if not self.take("^"):
            return base
        exponent = self.signed()
        if isinstance(number := multiply(exponent), Fraction):
            exponent = number
        return self.checked(Call("exp", exponent) if base == Symbol("e") else Power(base, exponent), first)

    def atom(self) -> Expression:
        token = self.next
        if token.is_number:
            self.place += 1
            if math.isinf(float(token.text)):
                self.refuse(token, "is too large for a computer")
            return Fraction(repr(float(token.text)))
        if name := self.take(*VARIABLES, *CONSTANTS):
            return Symbol(name)
        if name := self.take(*FUNCTIONS):
            return self.call(name, token)
        if name := self.take(*EXTREMES):
            return self.extreme(name, token)
        if opener := self.take(*_CLOSERS):
            self.brackets.append(opener)
            inside = self.sum()
            if not self.next.text:
                raise InputError(f"The formula never closes the “{opener}” at character {token.start + 1}.")
            if not self.take(_CLOSERS[self.brackets.pop()]):
                self.unexpected()
            return Call("abs", inside) if opener == "|" else inside
        self.unexpected()

    def call(self, name: str, first: Token) -> Expression:
        """sin(x), sin 2x or sin^2 x. Without brackets the argument runs up to the next sign or function."""
        exponent = self.signed() if self.take("^") else None
        if exponent is not None and not (isinstance(exponent, Fraction) and exponent > 0):
            self.refuse(first, "is ambiguous; put the power after the bracket, or use arcsin, arccos or arctan")
        if self.next.text in _CLOSERS:
            argument = self.atom()
        else:
            factors = [self.signed()]
            while self.next.text in (*VARIABLES, *CONSTANTS):
                factors.append(self.signed())
            argument = _product(factors)
        return Call(name, argument) if exponent is None else Power(Call(name, argument), exponent)

    def extreme(self, name: str, first: Token) -> Expression:
        self.brackets.append("(")
        arguments: list[Expression] = []
        while self.take("," if arguments else "("):
            arguments.append(self.sum())
        if len(arguments) != 2 or not self.take(_CLOSERS[self.brackets.pop()]):
            self.refuse(first, f"needs two arguments in brackets, as in {name}(0, x)")
        return Extreme(name, *arguments)

    def checked(self, expression: Expression, first: Token, fault: str = "") -> Expression:
        """Refuse a part without variables that has no value, such as 9^9^9^9, before anything works it out exactly."""
        if not variables_in(expression):
            with np.errstate(all="ignore"):
                [value] = Program([expression])()
            if not np.isfinite(value):
                self.refuse(first, fault or ("is not a real number" if np.isnan(value) else "is infinite or too large"))
        return expression

    def refuse(self, first: Token, fault: str) -> NoReturn:
        part = self.text[first.start : self.tokens[self.place - 1].end]
        raise InputError(f"In the formula, “{part}” (character {first.start + 1}) {fault}.")

    def unexpected(self) -> NoReturn:
        token = self.next
        if not token.text:
            raise InputError(f"The formula stops too soon: something must follow “{self.text.rstrip()[-12:]}”.")
        advice = " Put * before it to multiply, or ^ for a power." if token.is_number else ""
        if token.text == ",":
            advice = " Write decimals with a point; only min and max take two arguments."
        typed = self.text[token.start : token.end]
        raise InputError(f"The formula has an unexpected “{typed}” at character {token.start + 1}.{advice}")


def _product(factors: list[Expression]) -> Expression:
    flat = [inner for factor in factors for inner in (factor.factors if isinstance(factor, Product) else [factor])]
    return Product(tuple(flat)) if len(flat) > 1 else flat[0]


def _minus(expression: Expression) -> Expression:
    first, *others = expression.factors if isinstance(expression, Product) else [expression]
    return _product([-first, *others] if isinstance(first, Fraction) else [MINUS_ONE, first, *others])
