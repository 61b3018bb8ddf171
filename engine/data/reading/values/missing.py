"""The values that the user calls missing."""

import re
from collections.abc import Collection, Mapping

from ..arrow import Cells, any_matches
from ..options import COMMA_PAIR, Account


def missing_codes(
    typed: Mapping[str, tuple[str, ...]], columns: Mapping[str, Cells], account: Account
) -> dict[str, tuple[str, ...]]:
    """The codes by column, with each such as -99,9 settled as one number or as two."""
    return {
        name: tuple(
            code for item in items for code in _settled(item, [columns[name]] if name else columns.values(), account)
        )
        for name, items in typed.items()
    }


def _settled(item: str, columns: Collection[Cells], account: Account) -> list[str]:
    """The table's own cells tell which is meant. If it has both or neither, its decimal mark does."""
    if not COMMA_PAIR.fullmatch(item):
        return [item]
    key, (whole, decimals) = f"code.{item}", item.split(",")
    if key not in account.reading:
        as_one, as_two = _occurs(rf"{whole}[.,]{decimals}0*", columns), _occurs(rf"{whole}([.,]0+)?", columns)
        one = as_one if as_one != as_two else account.reading["decimal"] == "comma"
        account.reading[key] = f"{whole}.{decimals}" if one else item
        if one:
            account.note(f"Took {item} as one missing value. For two, put a space after the comma.")
    return account.reading[key].split(",")


def _occurs(number: str, columns: Collection[Cells]) -> bool:
    pattern = rf"^\s*{re.sub('^-', '[-−]', number)}([^\d.,].*)?$"
    return any(any_matches(cells, pattern) for cells in columns)
