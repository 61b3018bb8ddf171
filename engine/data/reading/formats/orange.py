"""Orange's tab-separated files: a line of names, a line of types and a line of roles."""

from collections.abc import Sequence

from ...roles import Kind, Role
from ..header import Layout
from ..rows import Pattern, Row, filled

_KINDS: dict[str, Kind | None] = {"c": "number", "continuous": "number", "d": "category", "discrete": "category"}
_KINDS |= {"s": "text", "string": "text", "text": "text", "t": None, "time": None}
_ROLES: dict[str, Role] = {"c": "target", "class": "target", "m": "ignore", "meta": "ignore"}
_ROLES |= {"i": "ignore", "ignore": "ignore", "w": "ignore", "weight": "ignore"}


def orange_layout(rows: Sequence[Row]) -> Layout | None:
    if len(rows) < 4 or not any(map(filled, rows[3:])) or len(rows[1]) != len(rows[0]) or len(rows[2]) > len(rows[0]):
        return None
    names, types, flags = ([cell.strip() for cell in row] for row in rows[:3])
    # A type may also be the list of a category's values, and a flag a note such as unit=cm.
    typed = any(kind in _KINDS for kind in types) and all(kind in _KINDS or not kind or " " in kind for kind in types)
    flagged = all(word in _ROLES or "=" in word for flag in flags for word in flag.split())
    if not (typed and flagged and (filled(flags) < len(names) or "class" in flags)):
        return None
    roles: dict[str, Role] = {
        name: _ROLES[word] for name, flag in zip(names, flags, strict=False) for word in flag.split() if word in _ROLES
    }
    for name in [name for name, role in roles.items() if role == "target"][1:]:
        roles[name] = "ignore"
    kinds: dict[str, Kind] = {
        name: kind for name, said in zip(names, types, strict=True) if said and (kind := _KINDS.get(said, "category"))
    }
    return Layout(names, 3, len(names), Pattern.of([row for row in rows[3:] if filled(row)]), rows[1:3], kinds, roles)
