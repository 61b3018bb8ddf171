import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from mlscope.engine.data import limits
from mlscope.engine.data.files import read_file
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
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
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


def test_another_sheet_is_offered_without_the_edits_to_this_one():
    content, edits = book(A=MARKS, B=[["x", "y"], [1, 2], [3, 4]]), {"type.mark": "category", "footer": "1"}
    (offer,) = read_file(content, "a.xlsx", edits).offers
    changes = {key.removeprefix("read."): value or "" for key, value in offer.changes.items()}
    assert read_file(content, "a.xlsx", edits | changes).frame["x"].tolist() == [1, 3]


def test_durations_become_seconds():
    rows = [["lap", "x"], [datetime.time(0, 1, 30), 1], [datetime.timedelta(days=2, seconds=1.5), 2]]
    assert read_file(book(a=rows), "a.xlsx").frame["lap"].tolist() == [90, 172_801.5]


def test_a_number_too_large_for_its_format_names_the_cause():
    made, file = openpyxl.load_workbook(io.BytesIO(book(a=[["lap"], [1e10], [1]]))), io.BytesIO()
    made["a"]["A2"].number_format = "[h]:mm:ss"
    made.save(file)
    with pytest.raises(InputError, match="Format its column as numbers"):
        read_file(file.getvalue(), "a.xlsx")


def test_xls():
    made, file = xlwt.Workbook(), io.BytesIO()
    sheet = made.add_sheet("Marks")
    for place, row in enumerate(MARKS):
        for column, cell in enumerate(row):
            sheet.write(place, column, cell)
    made.save(file)
    assert read_file(file.getvalue(), "a.xls").frame.to_dict("list") == {"who": ["Ann", "Bo"], "mark": [1.234, 3]}


def ods(repeats):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        stored = f'office:value="{value}"' * (kind == "float")
        return f'<table:table-cell office:value-type="{kind}" {stored}><text:p>{value}</text:p></table:table-cell>'

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = "".join(
        f'<table:table-row table:number-rows-repeated="{count}">{"".join(map(cell, row))}{padding}</table:table-row>'
        for row, count in zip([*MARKS, []], [1, 1, repeats, 1_000_000], strict=True)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<office:body><table:table table:name="A">{rows}</table:table></office:body>')
    return file.getvalue()


def test_ods_and_its_limit():
    assert read_file(ods(2), "a.ods").frame.to_dict("list") == {"who": ["Ann", "Bo", "Bo"], "mark": [1.234, 3, 3]}
    with pytest.raises(InputError, match="25,000,000 cells"):
        read_file(ods(20_000_000), "a.ods")
