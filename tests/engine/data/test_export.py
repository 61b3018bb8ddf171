"""What goes out is the user's own file, plus our columns."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from mlscope.engine.data.export import to_csv, with_columns
from mlscope.engine.data.files import read_file
from mlscope.engine.data.table import Table


def written(content, ours, rows=None):
    table = read_file(content.encode() if isinstance(content, str) else content, "a.csv")
    return list(csv.reader(io.StringIO(to_csv(with_columns(table, ours, rows)).decode("utf-8-sig"))))


def test_cells_stay_as_typed_and_blank_rows_in_place():
    text = "id,ticket,x\n0200,20230000101,-1.40\n,,\n0202,20230000102,NA\n\n0203,20230000103, 7 \n\n"
    lines = [line.split(",") if line else [""] * 3 for line in text.splitlines()[:-1]]
    ours = ["cluster", "2", "", "", "", "1"]
    assert written(text, {"cluster": np.array([1, 2])}, np.array([2, 0])) == [
        [*line, cell] for line, cell in zip(lines, ours, strict=True)
    ]


def test_units_totals_and_notes_keep_their_rows():
    text = "My title\n\nwho;mass\n;kg\nAnn;-1,5\nBo;2,5\nCy;3\nDi;1\nTotal;5\n\nSource: us; and; them\n"
    assert written(text, {"k": [1, 2, 3, 4]}) == [
        ["who", "mass", "k"], ["", "kg", ""], ["Ann", "-1,5", "1"], ["Bo", "2,5", "2"], ["Cy", "3", "3"],
        ["Di", "1", "4"], ["Total", "5", ""], ["", "", ""], ["Source: us", " and, them", ""],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("x,x,Cluster,cluster_2\n1,2,3,4\n", ["x", "x", "Cluster", "cluster_2", "cluster_3"]),
        ("1.5,,a,\n", ["column_1", "", "column_2", "cluster"]),
        (",x\na,1\n", ["", "x", "cluster"]),
    ],
)
def test_the_users_names_stay_and_ours_gives_way(text, header):
    assert written(text, {"cluster": [0]})[0] == header


def test_formulas_stay_text():
    rows = written("=a,x\n=1+1,1\n-2+3,2\n@b,3\n-,4\n", {"label": ["=c", "d", "d", "d"]})
    assert [row[0] for row in rows] == ["'=a", "'=1+1", "'-2+3", "'@b", "-"]
    assert rows[1][2] == "'=c"


def test_a_workbooks_numbers_are_written_in_full():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["ticket", "x", "code"], [20230000101, 1.234, "1.2340"], [], [20230000102, 2, "007"]]:
        book.active.append(row)
    book.save(file)
    assert written(file.getvalue(), {"k": [1, 2]})[1:] == [
        ["20230000101", "1.234", "1.2340", "1"], [""] * 4, ["20230000102", "2", "007", "2"],
    ]  # fmt: skip
    assert to_csv(pd.DataFrame({"a": [20230000101.0, np.nan], "b": 1})) == b"a,b\n20230000101,1\n,1\n"


def test_a_data_frame_keeps_its_index_and_values():
    frame = pd.DataFrame({"n": [2**60 + 1, 2, 3], 7: [True, False, True]}, index=pd.Index(list("aab"), name="who"))
    table = Table.from_frame(frame)
    joined = with_columns(table, {"k": np.array([5, 6])}, np.array([0, 2]))
    pd.testing.assert_frame_equal(joined.iloc[:, :2], frame)
    assert joined["k"].tolist() == [5, pd.NA, 6]
    assert to_csv(joined).startswith(b"who,n,7,k\na,1152921504606846977,True,5\n")
    assert table.digest != Table.from_frame(frame.set_axis(list("xyz"))).digest
