"""Formats that declare their columns' types: Parquet, ARFF and Orange's."""

import pandas as pd
import pytest

from mlscope.engine.data.export import to_csv, with_columns
from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError


def cells(table):
    return {name: [None if pd.isna(cell) else cell for cell in column] for name, column in table.frame.items()}


def test_parquet():
    frame = pd.DataFrame(
        {
            "x": [1.234, None, 3.0],
            "n": pd.array([20230000101, None, 7], "Int64"),
            "kind": pd.Categorical(["1", "2", "1"]),
            "who": ["Ann", None, "Total"],
            "ok": [True, False, True],
            "day": pd.to_datetime(["2024-01-31", None, "2024-02-01"]),
            "lap": pd.to_timedelta([90, 1.5, None], "s"),
            "tags": [["a"], [], ["b"]],
        }
    )
    table = read_file(frame.to_parquet(), "a.parquet")
    assert cells(table) == {
        "x": [1.234, None, 3],
        "n": [20230000101, None, 7],
        "kind": ["1", "2", "1"],
        "who": ["Ann", None, "Total"],
        "ok": ["True", "False", "True"],
        "day": [pd.Timestamp(2024, 1, 31), None, pd.Timestamp(2024, 2, 1)],
        "lap": [90, 1.5, None],
    }
    assert "“tags”" in table.notes[0]
    out = to_csv(with_columns(table, {"k": [0, 1, 2]})).splitlines()
    assert out[1:3] == [b"1.234,20230000101,1,Ann,True,2024-01-31,90,0", b",,2,,False,,1.5,1"]
    changed = read_file(frame.to_parquet(), "a.parquet", {"type.x": "category", "missing": "7"})
    assert (cells(changed)["x"], cells(changed)["n"][2]) == (["1.234", None, "3"], None)


def test_a_small_parquet_file_of_too_many_rows_is_refused():
    with pytest.raises(InputError, match="2,000,000 rows"):
        read_file(pd.DataFrame({"x": pd.Series(0, range(2_000_001), "int8")}).to_parquet(), "a.parquet")


def test_arff():
    text = """% A comment

@RELATION weather
@ATTRIBUTE 'air temp'\treal
@attribute town string
@attribute day date "yyyy-MM-dd"
@attribute grade {0, 1, 'très bien'}
@data
1.234, 'New York, NY', 2024-01-31, 1
% Another
?,Zürich,?,'très bien'
{1 Oslo, 2 2024-02-01}
"""
    assert cells(read_file(text.encode(), "a.arff")) == {
        "air temp": [1.234, None, 0],
        "town": ["New York, NY", "Zürich", "Oslo"],
        "day": [pd.Timestamp(2024, 1, 31), None, pd.Timestamp(2024, 2, 1)],
        "grade": ["1", "très bien", "0"],
    }


@pytest.mark.parametrize("types", ["c\tc\td\ts", "continuous\tcontinuous\t0 1\tstring"])
def test_orange(types):
    content = f"len\twid\tkind\twho\n{types}\n\t\tclass\tmeta\n1.0\t0.5\t0\tAnn\n1.7\t?\t1\tBo\n".encode()
    table = read_file(content, "a.tab")
    assert cells(table) == {"len": [1, 1.7], "wid": [0.5, None], "kind": ["0", "1"], "who": ["Ann", "Bo"]}
    assert (table.target, table.roles["who"]) == ("kind", "ignore")
    assert read_file(content, "a.tab", {"role.len": "target"}).target == "len"


def test_the_role_of_an_unnamed_orange_column_is_not_every_columns():
    table = read_file(b"len\t\tkind\nc\tc\td\n\tignore\tclass\n1.5\t2\tp\n2.5\t3\tq\n", "a.tab")
    assert "len" not in table.roles and table.target == "kind"
