"""One line for each column of a table: its type, role, gaps and spread."""

import numpy as np
import pandas as pd

from ...engine.data.features import sample_rows
from ...engine.data.table import Table
from ...engine.data.wording import counted
from ..scene.words import number

BARS = 16
_HISTOGRAM_ROWS = 50_000


def role_of(table: Table, name: str) -> str:
    """The role that the user gave a column, or the one that views give it by default."""
    if name in table.roles:
        return table.roles[name]
    if name == table.target:
        return "target"
    if name in table.identifiers:
        return "identifier"
    unusable = name in table.constants or table.kinds[name] in ("date", "text") or table.is_extreme(name)
    return "ignore" if unusable else "feature"


def summarise(table: Table) -> pd.DataFrame:
    marked = {key.casefold(): text for key, text in table.options.items()}
    lines = []
    for name, kind in table.kinds.items():
        missing, bars, values = _measures(table, name) if kind in ("number", "date") else _labels(table, name)
        line = {"name": name, "type": kind, "role": role_of(table, name), "gaps": missing, "spread": bars}
        lines.append(line | {"values": values, "missing": marked.get(f"missing.{name}".casefold(), "")})
    return pd.DataFrame(lines)


def _measures(table: Table, name: str) -> tuple[int, list[int], str]:
    values = table.unchecked_numbers(name)
    present = values[~np.isnan(values)]
    if not len(present):
        return table.rows, [], "none"
    low, high = present.min(), present.max()
    drawn = present[sample_rows(len(present), _HISTOGRAM_ROWS).rows]
    # Halves first, so that the width of the widest range of floats is still a float.
    shares = (drawn / 2 - low / 2) / (high / 2 - low / 2 or 1)
    bars = np.bincount(np.minimum(shares * BARS, BARS - 1).astype(int), minlength=BARS).tolist()
    if table.kinds[name] == "date":
        text = " to ".join(str(np.datetime64(int(np.floor(day)), "D")) for day in (low, high))
    else:
        text = f"{number(low)} to {number(high)}, mean {number((present / len(present)).sum())}"
    return table.rows - len(present), bars, text


def _labels(table: Table, name: str) -> tuple[int, list[int], str]:
    counts = table.frame[name].value_counts()
    commonest = ", ".join(str(label)[:30] for label in counts.index[:4]) + (", …" if len(counts) > 4 else "")
    return table.rows - int(counts.sum()), counts.tolist()[:BARS], f"{counted(len(counts), 'label')}: {commonest}"
