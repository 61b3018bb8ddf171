"""Any table, written in any supported dialect, reads back equal; any bytes give a table or a message."""

import csv
import datetime
import io
import random

import pandas as pd
import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError

NAMES = ["height", "mass kg", "año", "Größe", "score", "town", "when", "kind", "level", "cost"]
LABELS = ["red", "dark blue", "green, pale", "a;b", 'the "big" one', "Zürich", "None", "two\nlines"]


def random_column(rng, kind, rows, decimal):
    """The values, and how they are written."""
    if kind == "number":
        digits, grouped = rng.choice([0, 1, 2, 4]), rng.random() < 0.3
        values = [round(rng.uniform(-1, 1) * 10 ** rng.randint(1, 6), digits) for _ in range(rows)]
        marks = str.maketrans(".,", ",.") if decimal == "," else {}
        texts = [f"{value:{',' * (grouped and digits > 0)}.{digits}f}".translate(marks) for value in values]
    elif kind == "date":
        days = [
            datetime.datetime(2020, 1, 31) + datetime.timedelta(rng.randrange(900) * bool(row)) for row in range(rows)
        ]
        form = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"])
        values, texts = days, [day.strftime(form) for day in days]
    else:
        texts = rng.choices(rng.sample(LABELS, 3), k=rows)
        values = [" ".join(text.split()) for text in texts]
    return values, texts


def random_file(rng):
    rows, decimal = rng.randint(3, 30), rng.choice(".,")
    names = rng.sample(NAMES, rng.randint(2, 6))
    kinds = ["number", *rng.choices(["number", "date", "category"], k=len(names) - 1)]
    columns = [random_column(rng, kind, rows, decimal) for kind in kinds]
    separator = rng.choice([",", ";", "\t", "|", " ", ", "])
    for values, texts in columns[1:]:
        if rng.random() < 0.5:
            gap = rng.randrange(1, rows)
            values[gap], texts[gap] = None, rng.choice(["NA", "n/a", "?", "NaN", *[""] * (separator != " ")])
    quoting, end = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\n", "\r\n", "\r"])
    trailing = separator * (rng.random() < 0.2)

    def written(cell):
        record = io.StringIO()
        csv.writer(record, delimiter=separator[0], quoting=quoting).writerow([cell])
        return record.getvalue().removesuffix("\r\n") if cell else ""

    lines = [
        separator.join(map(written, row)) + trailing
        for row in [names, *zip(*(texts for _, texts in columns), strict=True)]
    ]
    if rng.random() < 0.3:
        lines.insert(rng.randint(2, rows), "")
    above = rng.choice([[], [], ["Survey of the class, May 2024", ""], ["Results"]])
    below = rng.choice([[], [], ["", "Source: our own survey"]])
    text = end.join([*above, *lines, *below]) + end * rng.randint(0, 2)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    options = {"encoding": encoding} if encoding == "cp1252" else {}  # a code page can only be guessed
    return text.encode(encoding), options, dict(zip(names, kinds, strict=True)), [values for values, _ in columns]


@pytest.mark.parametrize("first_seed", range(0, 300, 50))
def test_any_table_in_any_dialect_reads_back_equal(first_seed):
    for seed in range(first_seed, first_seed + 50):
        content, options, kinds, columns = random_file(random.Random(seed))
        table = read_file(content, "a.csv", options)
        assert table.kinds == kinds, (seed, content)
        read = [[None if pd.isna(cell) else cell for cell in table.frame[name]] for name in kinds]
        assert read == columns, (seed, content)


def damaged(rng):
    content = bytearray(random_file(rng)[0][: rng.choice([5, 30, 100, 2000])])
    for _ in range(rng.randint(1, 8)):
        place = rng.randrange(len(content) + 1)
        content[place : place + rng.randint(0, 9)] = bytes(
            rng.choices(b'",;\t \r\n\n#0-e.\0\xe9|', k=rng.randint(0, 4))
        )
    return bytes(content)


def test_damaged_text_gives_a_table_or_a_message():
    outcomes = set()
    for seed in range(300):
        try:
            outcomes.add(read_file(damaged(random.Random(seed)), "a.csv").describe()["kind"])
        except InputError as refusal:
            assert str(refusal).startswith("Cannot read a.csv: ")
            outcomes.add("message")
    assert outcomes == {"table", "message"}
