"""Numbers that a step takes from its run, so that its words stay true: @{runs.0.value}, @{2 * slope : .3f}."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from ...engine.data.wording import did_you_mean, quoted
from ...engine.errors import InputError
from ..scene import Scene
from ..scene.files import plain
from ..scene.words import number
from ..views.settings import Settings

BLANK = re.compile(r"(?<!\\)@\{([^{}:]{1,200})(?::([^{}]*))?\}")
UNKNOWN = "…"

_PATH = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:\.(?:\w+|-\d+))*")
_STYLE = re.compile(r"\+?,?(\.\d[fg%])?")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: operator.pow, ast.USub: operator.neg,
}  # fmt: skip


def facts_of(scene: Scene, settings: Settings) -> dict[str, Any]:
    """What a blank can name: the results that `mlscope run` prints, and `settings.KEY`."""
    return {**plain(scene.results()), "settings": settings}


def spelled(blank: re.Match[str], facts: Mapping[str, Any]) -> str:
    source, style = blank[1].strip(), (blank[2] or "").strip()
    try:
        if not _STYLE.fullmatch(style):
            raise InputError("After the colon comes a style such as .2f, .3g, .1% or a comma.")
        value = _look_up(source, facts) if _PATH.fullmatch(source) else _calculate(source, facts)
        if not isinstance(value, str | int | float):
            raise InputError("It is not one number or word in this run.")
        if isinstance(value, str):
            return value
        return format(float(value), _full(style)).replace("-", "−") if style else number(value)
    except InputError as fault:
        raise InputError(f"{blank[0]} cannot be filled in. {fault}") from None


def _full(style: str) -> str:
    """With z, a small negative number does not round to −0."""
    sign, rest = ("+", style[1:]) if style.startswith("+") else ("", style)
    return f"{sign}z{rest}{'' if '.' in rest else '.12g'}"


def _look_up(path: str, facts: Mapping[str, Any]) -> Any:
    value: Any = facts
    names = path.split(".")
    while names:
        name = names.pop(0)
        if isinstance(value, Settings):
            while name not in value.declared and names:  # adam.learning_rate is one key
                name += "." + names.pop(0)
            value = {key: plain(value[key]) for key in value.declared if key == name}
        elif isinstance(value, list) and re.fullmatch(r"-?\d+", name) and -len(value) <= int(name) < len(value):
            value = {name: value[int(name)]}
        if not isinstance(value, Mapping) or name not in value:
            known = list(value) if isinstance(value, Mapping) else []
            raise InputError(f"The run has no {quoted(name)} there. {did_you_mean(name, known).strip()}".strip())
        value = value[name]
    return value


def _calculate(source: str, facts: Mapping[str, Any]) -> float:
    def value_of(node: ast.expr) -> float:
        match node:
            case ast.Constant(int(value) | float(value)):
                return float(value)
            case ast.BinOp(left, operation, right) if type(operation) in _OPERATORS:
                return float(_OPERATORS[type(operation)](value_of(left), value_of(right)))
            case ast.UnaryOp(operation, operand) if type(operation) in _OPERATORS:
                return _OPERATORS[type(operation)](value_of(operand))
        raise SyntaxError

    try:
        sum_of_numbers = _PATH.sub(lambda path: f"({float(_look_up(path[0], facts))})", source).replace("^", "**")
        return value_of(ast.parse(sum_of_numbers, mode="eval").body)
    except InputError:
        raise
    except (SyntaxError, ArithmeticError, TypeError, ValueError):
        raise InputError("It must come to a number, by + - * / ^ and brackets.") from None
