"""What people and their programs add to a table, and the ways they spell its values."""

import pandas as pd
import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError

TABLE = "who,a,b\nAnn,1,2\nBo,3,4\nCy,5,6\nDi,7,1\nEd,2,2\n"
A = [1, 3, 5, 7, 2]


def read(text, **options):
    return read_file(text.encode(), "a.csv", options)


def column(name, cells, **options):
    return read(f"{name}\tother\n" + "".join(f"{cell}\t1\n" for cell in cells.split("|")), **options)


@pytest.mark.parametrize(
    "below",
    [
        "Total (all five),18,15\n",
        ",18,15\n",
        ",,\nEveryone,18,15\n",
        "Mean,3.6,3\nSD,2.4,2\nMin,1,1\nMax,7,6\n",
        "\nn =,5,5\n",
        "\ntown,size,age\nOslo,10,20\nRome,30,40\n",
    ],
)
def test_sums_statistics_and_a_second_table_are_not_data(below):
    table = read(TABLE + below)
    assert table.frame["a"].tolist() == A
    assert [offer.changes for offer in table.offers] == [{"read.footer": "0"}]


@pytest.mark.parametrize("last", ["Max,3,3", "Ann Marie de Souza,,", "Ann Marie de Souza,absent,absent", ",18,16"])
def test_a_last_row_that_only_resembles_a_footer_is_kept(last):
    assert read(f"{TABLE}{last}\n").rows == 6


def test_a_table_of_statistics_keeps_all_its_rows():
    assert read(pd.DataFrame({"a": A, "b": A[::-1]}).describe().to_csv()).rows == 8


@pytest.mark.parametrize(
    "text",
    [
        "".join(f'"{line}"\n' for line in TABLE.splitlines()),
        TABLE.replace("\n", ";;\n"),
        "Our class survey\n" + TABLE.replace(",", " "),
        TABLE.replace(",", " ") + "* provisional\n",
        TABLE.replace("b\n", 'b\nYour name?,How old?,How tall?\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n'),
    ],
    ids=["lines in one cell", "padded with semicolons", "title between spaces", "note between spaces", "survey"],
)
def test_these_read_as_the_plain_table(text):
    pd.testing.assert_frame_equal(read(text).frame, read(TABLE).frame)


def test_a_title_above_spaced_numbers_is_skipped_or_named():
    numbers = "1.5 2\n3 4\n5 6\n"
    assert read("Results of the first run\n\n" + numbers).rows == 3
    with pytest.raises(InputError, match="line 1 has 5 words"):
        read("Results of the first run\n" + numbers)
    assert read("Results of the first run\n" + numbers, header="none").frame["column_1"].tolist() == [1.5, 3, 5]


def test_lines_between_the_names_and_the_first_date_are_skipped():
    table = read("Price,Close,High\nTicker,XY,XY\nDate,,\n2024-01-02,1.5,2\n2024-01-03,2.5,3\n2024-01-04,3.5,4\n")
    assert (table.kinds["Price"], table.frame["Close"].tolist()) == ("date", [1.5, 2.5, 3.5])


@pytest.mark.parametrize(
    "text",
    ["sample,400,410,420\nA,0.1,0.2,0.3\nB,0.4,0.5,0.1\nC,0.2,0.2,0.3\n", "rat,0.5,1,2\n1,9,8,7\n2,6,5,4\n3,1,2,4\n"],
)
def test_wavelengths_and_doses_are_names(text):
    assert read(text).columns == text.splitlines()[0].split(",")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("CHF 12.–|CHF 5.50", [12, 5.5]),
        ("12,-|5,50|7,- €", [12, 5.5, 7]),
        ("$1,200.00|$ -|$(35.00)", [1200, 0, -35]),
        ("0012|0340", [12, 340]),
    ],
)
def test_numbers(cells, expected):
    assert column("x", cells).frame["x"].tolist() == expected


@pytest.mark.parametrize(
    "cells", ["02134|10001", "12345678901234567891|12345678901234567892", "12万|8000|3万|900", "5 mW|6 MW"]
)
def test_what_a_number_would_distort_stays_as_written(cells):
    assert column("x", cells).frame["x"].tolist() == cells.split("|")


def test_points_that_may_mark_thousands_are_pointed_out():
    assert [offer.changes for offer in column("x", "26.949|885|1.200").offers] == [{"read.decimal": "comma"}]
    assert not column("x", "26.949|885|1.201").offers


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("x", "Jan-24|Feb-24", "2024-01-01"),
        ("x", "20141013T063000|20141209T000000", "2014-10-13 06:30"),
        ("x", "2024/01/31 10:15:02 PM GMT+1|2024/02/01 3:15:02 PM GMT+1", "2024-01-31 21:15:02"),
        ("x", "15/03/55|25/12/85", "1955-03-15"),
        ("x", "85-03-12|91-11-02", "1985-03-12"),
        ("x", "|".join(f"{month % 12 + 1}/1/{2020 + month // 12}" for month in range(1, 20)), "2020-02-01"),
        ("month", "202402|202410", "2024-02-01"),
        ("Monat", "02.2024|10.2024", "2024-02-01"),
        ("date", "01022024|31012024", "2024-02-01"),
        ("date", "240131|240315", "2024-01-31"),
        ("timestamp", "20141013120000|20150225140500", "2014-10-13 12:00"),
        ("timestamp", "1700000000|1700003600", "2023-11-14 22:13:20"),
    ],
)
def test_dates(name, cells, first):
    assert column(name, cells).frame[name][0] == pd.Timestamp(first)


@pytest.mark.parametrize(("name", "cells"), [("month", "2|3|12"), ("timestamp", "15000|16000"), ("x", "202402|202410")])
def test_numbers_that_are_no_dates(name, cells):
    assert column(name, cells).kinds[name] == "number"


def test_a_year_that_may_come_first_is_offered():
    cells = "24-01-31|24-02-15|24-03-20"
    assert [offer.changes for offer in column("x", cells).offers] == [{"read.dates": "year-first"}]
    assert column("x", cells, dates="year-first").frame["x"][0] == pd.Timestamp("2024-01-31")


@pytest.mark.parametrize(
    ("cells", "missing"), [("EU|EU|eu|APAC|APAC|apac|NA", 0), ("red|red|RED|blue|blue|BLUE|NA", 1)]
)
def test_na_is_judged_by_the_usual_spelling_of_the_other_labels(cells, missing):
    assert column("x", cells).frame["x"].isna().sum() == missing


@pytest.mark.parametrize("last", ["SD,7,2.9", "Suma,6,5", "Total,4,4", "Max,7,6", "Mean,1,9", "Note: late,3,3"])
def test_a_label_alone_never_drops_a_row(last):
    assert read(f"{TABLE}{last}\n").rows == 6


def test_a_total_below_south_dakota_goes_alone():
    assert read(TABLE + "SD,7,9\nTotal,25,24\n").frame["a"].tolist() == [*A, 7]


def test_a_total_that_does_not_add_up_is_pointed_out():
    assert [offer.changes for offer in read(TABLE + "Total,40,40\n").offers] == [{"read.footer": "1"}]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("450|900|1.2 kg|700", [450, 900, -1, 700]),
        ("60|72 kg|80|65 kg|70", [60, 72, 80, 65, 70]),
        ("1:02:03|59:30|0:00:07.5", [3723, 3570, 7.5]),
        ("2:30|12:45|NA", [2.5, 12.75, -1]),
        ("1 days 00:00:10|0 days 00:01:00", [86410, 60]),
    ],
)
def test_units_and_durations(cells, expected):
    table = column("x", cells)
    assert table.frame["x"].fillna(-1).tolist() == expected
    assert "“x”" in table.notes[0]


def test_na_among_labels_is_offered_as_a_label_unless_the_file_marks_gaps_so():
    text = "region,v\nNA,1.5\nEU,2.5\nNone,4\n"
    assert [offer.changes for offer in read(text).offers] == [{"read.keep.region": "NA"}]
    assert read(text, **{"keep.region": "NA"}).levels("region").names == ("NA", "EU", "None")
    assert read("sex,v\nNA,NA\nmale,2\nfemale,4\n").notes == ()


@pytest.mark.parametrize(
    ("cells", "codes", "expected"),
    [
        ("9|-99,9|1,5", "-99,9", [9, -1, 1.5]),
        ("9|2|1,5", "-99,9", [9, 2, 1.5]),
        ("9|-99.9|1.5", "-99,9", [9, -1, 1.5]),
        ("9|-99,9|-88,8|8", "-99,9; -88,8", [9, -1, -1, 8]),
        ("9|-99|1,5", "-99, 9", [-1, -1, 1.5]),
        ("999|-200|1,5", "-200,999", [-1, -1, 1.5]),
        ("98|99|1,5", "97,98,99", [-1, -1, 1.5]),
    ],
)
def test_a_missing_code_with_a_decimal_comma(cells, codes, expected):
    assert column("x", cells, missing=codes).frame["x"].fillna(-1).tolist() == expected
