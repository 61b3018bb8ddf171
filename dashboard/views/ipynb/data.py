"""The cells that hold a notebook's table and prepare its columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ....engine.arrays import Vector
from ....engine.data.encoder import Encoder
from ....engine.data.table import Table
from ....engine.errors import InputError
from .cells import Cell, Code, Words, literal

MOST_CELLS = 2_000_000
_MOST_LINES = 2000

_ABOUT = """## The data

The folded cell holds the columns that are used, as mlscope read them, so **whoever has this notebook has that data**.
Dates count days since 1970. To use another table, put `table = pd.read_csv(...)` in place of these lines."""


def data_cells(
    table: Table,
    features: Sequence[str],
    notes: Sequence[str],
    target: str | None = None,
    classes: bool = False,
    marks: Mapping[str, Vector] = {},
) -> list[Cell]:
    """They define `table`, NUMBERS, LABELS, TARGET, and one Series for each of the rows' `marks`."""
    columns = [*features, *filter(None, [target])]
    if table.rows * len(columns) > MOST_CELLS:
        raise InputError(
            f"A notebook carries its data, up to {MOST_CELLS:,} cells, and this analysis uses "
            f"{table.rows * len(columns):,}. Use fewer rows or columns, or save it as a script."
        )
    numbers = [name for name in features if table.is_numeric(name)]
    as_text = [name not in numbers and (name != target or classes) for name in columns]
    values = [
        _labels(table, name) if text else table.numbers(name) for name, text in zip(columns, as_text, strict=True)
    ]
    rows = pd.DataFrame(dict(enumerate([*values, *marks.values()])))
    csv = rows.to_csv(header=False, index=False, lineterminator="\r\n", float_format=_shortest)
    lines, step = csv.splitlines(keepends=True), table.rows // _MOST_LINES + 1
    held = "".join(f"    {''.join(lines[first : first + step])!r}\n" for first in range(0, len(lines), step))
    names = [f"NUMBERS = {literal(numbers)}", f"LABELS = {literal([each for each in features if each not in numbers])}"]
    reading = [
        *names,
        *[f"TARGET = {target!r}"] * bool(target),
        f"\nkinds = dict.fromkeys({literal(np.flatnonzero(as_text))}, object)  # the columns of labels, by their place",
        'table = pd.read_csv(io.StringIO(CSV), header=None, dtype=kinds, keep_default_na=False, na_values=[""])',
        *(f"{name} = table.pop({place})" for place, name in enumerate(marks, len(columns))),
        f"table.columns = {literal(columns)}",
        "table.head()",
    ]
    said = [Words("mlscope noted the following."), Code(f"notes = {literal([*notes])}")] if notes else []
    return [Words(_ABOUT), Code(f"CSV = (\n{held})", folded=True), Code("\n".join(reading)), *said]


def _labels(table: Table, name: str) -> Any:
    codes, names = table.levels(name)
    return np.array([*names, None], object)[codes]


def _shortest(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def preparation(scaled: bool, encoder: Encoder | None = None, degree: int = 1) -> list[Cell]:
    """They define `prepare`, which puts numbers before labels. With an `encoder`, the very same labels get columns."""
    codings = [each for each in encoder.codings if each.codes is not None] if encoder else []
    labels = [np.array(encoder.table.levels(name).names, object)[codes] for name, _, codes in codings if encoder]
    chosen = "categories=CATEGORIES, " if labels else ""
    steps = ["SimpleImputer(keep_empty_features=True)", *["StandardScaler()"] * scaled]
    steps += [f"PolynomialFeatures({degree}, include_bias=False)"] * (degree > 1)
    numbers = "*[(numbers, [name]) for name in NUMBERS]" if degree > 1 else "(numbers, NUMBERS)"
    lines = [
        *[f"CATEGORIES = {literal(labels)}"] * bool(labels),
        f"numbers = make_pipeline({', '.join(steps)})",
        f'one_hot = OneHotEncoder({chosen}handle_unknown="ignore", sparse_output=False)',
        'labels = make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot)',
        f"prepare = make_column_transformer({numbers}, (labels, LABELS))",
    ]
    imports = ["compose.make_column_transformer", "impute.SimpleImputer", "pipeline.make_pipeline"]
    imports += [f"preprocessing.{step.partition('(')[0]}" for step in ["OneHotEncoder", *steps[1:]]]
    words = "## Preparing the columns\n\nGaps get the mean or the commonest label, and labels are one-hot encoded."
    words += " Numbers are standardised." * scaled + f" Each gets its powers up to {degree}." * (degree > 1)
    return [Words(words), Code("\n".join(lines), [f"sklearn.{path}" for path in imports])]
