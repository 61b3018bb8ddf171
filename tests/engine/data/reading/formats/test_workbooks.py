import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.data.reading.formats import workbook
from mlscope.engine.errors import InputError

MARKS = [["who", "mark"], ["Ann", 1.234], ["Bo", 3]]


def book(far_cell=None, **sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for name, rows in sheets.items():
        sheet = made.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far_cell:
            sheet[far_cell] = 1
    file = io.BytesIO()
    made.save(file)
    return file.getvalue()


def test_a_sheet_is_read_like_a_text_table():
    rows = [
        ["Class list"],
        [],
        [None, "who", 2023, "born", "typed"],
        [None, "Ann", 1.234, datetime.date(2001, 2, 3), "1,5"],
        [None, "Bo", "#N/A", datetime.datetime(2002, 3, 4, 5, 6), 2.125],
        [None, "Cy", 0.1 + 0.2, None, "n/a"],
        [],
        [None, "Source: the office"],
    ]
    table = read_file(book(Marks=rows), "a.xlsx")
    assert table.kinds == {"who": "category", "2023": "number", "born": "date", "typed": "number"}
    assert table.frame["2023"].dropna().tolist() == pytest.approx([1.234, 0.3], rel=1e-15)
    assert table.frame["typed"].dropna().tolist() == [1.5, 2.125]
    assert table.frame["born"].dropna().tolist() == [pd.Timestamp(2001, 2, 3), pd.Timestamp(2002, 3, 4, 5, 6)]
    assert table.reading["header"] == "3"


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_offered():
    content = book(Intro=[["About these marks"]], Empty=[], Autumn=MARKS, Spring=[*MARKS, ["Cy", 2]])
    table = read_file(content, "a.xlsx")
    assert (table.reading["sheet"], table.rows) == ("Autumn", 2)
    assert [offer.changes["read.sheet"] for offer in table.offers] == ["Intro", "Spring"]
    assert (
        read_file(content, "a.xlsx", {"sheet": "spring"}).rows == read_file(content, "a.xlsx", {"sheet": "4"}).rows == 3
    )
    with pytest.raises(InputError, match=r"no sheet “Winter”.*“Spring”"):
        read_file(content, "a.xlsx", {"sheet": "Winter"})


def test_bad_workbooks_name_the_cause():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("marks.csv", "x\n1\n")
    for content, cause in [
        (book(Marks=MARKS)[:2000], "truncated"),
        (book(Empty=[]), "empty"),
        (archive.getvalue(), "zip archive"),
        (book("XFD3", Marks=MARKS), "5,000 columns"),
        (book("ZZ1000000", Marks=MARKS), "25,000,000 cells"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_file(content, "a.xlsx")


def test_the_unpacked_size_is_capped(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to"):
        read_file(book(Marks=MARKS), "a.xlsx")


def test_a_label_merged_down_a_column_belongs_to_each_row():
    made, file = (
        openpyxl.load_workbook(io.BytesIO(book(a=[["group", "mark"], ["A", 1], [None, 2], ["B", 3]]))),
        io.BytesIO(),
    )
    made["a"].merge_cells("A2:A3")
    made.save(file)
    assert read_file(file.getvalue(), "a.xlsx").frame["group"].tolist() == ["A", "A", "B"]


def test_a_csv_pasted_into_one_column_is_split():
    table = read_file(book(a=[["x,y"], ["1.5,oak"], ["2.5,elm"]]), "a.xlsx")
    assert table.frame.to_dict("list") == {"x": [1.5, 2.5], "y": ["oak", "elm"]}
