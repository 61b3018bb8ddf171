"""Files as people save them give the same table as the clean file."""

import pandas as pd
import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError

CLEAN = "city,height,mass\nOslo,1.5,60\nRome,1.75,72.5\nOslo,1.8,81\nLima,1.62,55\n"
EXPECTED = {"city": ["Oslo", "Rome", "Oslo", "Lima"], "height": [1.5, 1.75, 1.8, 1.62], "mass": [60, 72.5, 81, 55]}
HEADER, *ROWS = CLEAN.splitlines()
BODY = "\n".join(ROWS) + "\n"
SEMICOLONS = CLEAN.replace(",", ";")


def read(text, **options):
    return read_file(text.encode(), "marks.csv", options)


def cells(table):
    return {name: [None if pd.isna(cell) else cell for cell in column] for name, column in table.frame.items()}


def each_cell(change, separator=","):
    return "".join(separator.join(map(change, line.split(","))) + "\n" for line in CLEAN.splitlines())


SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "comma and space": CLEAN.replace(",", ", "),
    "spaces around commas": CLEAN.replace(",", " , "),
    "one space": CLEAN.replace(",", " "),
    "right-aligned": each_cell("{:>8}".format, " "),
    "left-aligned": each_cell("{:<8}".format, ""),
    "runs of tabs": CLEAN.replace(",", "\t").replace("Lima\t", "Lima\t\t"),
    "quoted": each_cell('"{}"'.format),
    "quoted after a space": each_cell('"{}"'.format, ", "),
    "quoted between spaces": each_cell('"{}"'.format, "  "),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.strip(),
    "declared separator": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "decimal commas between tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas between spaces": CLEAN.replace(",", " ").replace(".", ","),
    "decimal commas between comma and space": CLEAN.replace(",", ", ").replace(".", ","),
    "quoted decimal commas": each_cell(lambda cell: f'"{cell.replace(".", ",")}"' if "." in cell else cell),
    "title": "Heights of the class\n" + CLEAN,
    "title and gap": "Heights, masses, cities\n\n" + CLEAN,
    "title with a comma over semicolons": "Heights, masses, cities\n" + SEMICOLONS.replace(".", ","),
    "title over spaces": "Heights of the whole class\n\n" + CLEAN.replace(",", " "),
    "title with a stray quote": 'People over 5" tall\n' + CLEAN,
    "padded title": "Heights,,\n,,\n" + CLEAN,
    "export details": "Source,Survey\nYear,2024\nRows,4\nBy,Ann\nChecked,yes\n\n" + CLEAN,
    "padded export details": "Source,Survey,\nYear,2024,\n,,\n" + CLEAN,
    "comments": "# made by hand, in May, 2024\n# second line\n" + CLEAN,
    "commented header": "# " + CLEAN.replace(",", " "),
    "group names": "Place,Body,\n" + CLEAN,
    "repeated group names": "Place,Body,Body\n" + CLEAN,
    "units row": f"{HEADER}\n,m,kg\n{BODY}",
    "units row in brackets": f"{HEADER}\n[-],[m],[kg]\n{BODY}",
    "row of dashes": f"{HEADER}\n-,-,-\n{BODY}",
    "footer": CLEAN + "Source: our survey\n",
    "footer without a line end": CLEAN + "\nMeasured in May",
    "padded footer": CLEAN + "Source: our survey,,\n",
    "padded footer of prose": CLEAN + "All were measured without shoes,,\n",
    "footer as wide as the table": CLEAN + "\nOffice of Statistics, Yearly Survey, April 2016\n",
    "footer wider than the table": CLEAN + "Measured by Ann, Bo, Cy, and Di\n",
    "two footers": CLEAN + "\n* provisional\nNote: rounded\n",
    "total": CLEAN + "Total,6.67,268.5\n",
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n") + "\n",
    "rows of separators": CLEAN.replace("60\n", "60\n,,\n  \n") + ",,\n,,\n",
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},,\n" for line in CLEAN.splitlines()),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": f"{HEADER},\n{BODY}",
    "trailing separator in one row": CLEAN.replace("72.5", "72.5,"),
    "padded names": " city , height ,mass \n" + BODY,
    "two files joined": CLEAN.replace("Oslo,1.8", HEADER + "\nOslo,1.8"),
    "markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, "---,---,---", *ROWS]),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAME)
def test_same_table_as_the_clean_file(form):
    table = read(SAME[form])
    assert cells(table) == EXPECTED
    assert list(table.kinds.values()) == ["category", "number", "number"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.5,a\n2.5,b\n3,a\n", {"column_1": [1.5, 2.5, 3], "column_2": ["a", "b", "a"]}),
        ("1,2,3\n4,5,7\n2,9,1\n", {"column_1": [1, 4, 2], "column_2": [2, 5, 9], "column_3": [3, 7, 1]}),
        ("1,5;2,5\n3,5;4\n", {"column_1": [1.5, 3.5], "column_2": [2.5, 4]}),
        ("1,,\n2,3,4\n5,6,7\n", {"column_1": [1, 2, 5], "column_2": [None, 3, 6], "column_3": [None, 4, 7]}),
        ("Ann,1990\nBo,1985\nCy,2001\n", {"column_1": ["Ann", "Bo", "Cy"], "column_2": [1990, 1985, 2001]}),
        ("p,x\ne,x\np,b\n", {"column_1": ["p", "e", "p"], "column_2": ["x", "x", "b"]}),
        ("Readings\n1,2.5\n3,4.5\n", {"column_1": [1, 3], "column_2": [2.5, 4.5]}),
        ("kind,cap\ne,x\np,b\ne,b\n", {"kind": ["e", "p", "e"], "cap": ["x", "b", "b"]}),
        ("land,2019,2020\nPeru,1.5,2\nChad,3,4\n", {"land": ["Peru", "Chad"], "2019": [1.5, 3], "2020": [2, 4]}),
        ("2019,2020\n1.5,2\n3,4\n", {"2019": [1.5, 3], "2020": [2, 4]}),
        ("land,1/22/20\nPeru,1\nChad,3\n", {"land": ["Peru", "Chad"], "1/22/20": [1, 3]}),
        (",0,1\n0,1.5,2\n1,3,4\n", {"row": [0, 1], "0": [1.5, 3], "1": [2, 4]}),
        ('"","x"\n"a",1\n"b",2\n', {"row": ["a", "b"], "x": [1, 2]}),
        ('"x" "y"\n"Fiat 128" 1 2\n"Lotus" 3 4\n', {"row": ["Fiat 128", "Lotus"], "x": [1, 3], "y": [2, 4]}),
        ("x,y\n1,5,6\n2,7,8\n", {"row": [1, 2], "x": [5, 7], "y": [6, 8]}),
        ("x,x,x_2\n1,2,3\n", {"x": [1], "x_3": [2], "x_2": [3]}),
        ("x,,Na\n1,2,3\n4,5,6\n", {"x": [1, 4], "column_2": [2, 5], "Na": [3, 6]}),
        ("x,y\n1,\n2,\n", {"x": [1, 2], "y": [None, None]}),
        ("#,x\n1,5\n2,6\n", {"#": [1, 2], "x": [5, 6]}),
        ("1,a\n2,b\n4,a\nx,b\n3,a\n", {"column_1": [1, 2, 4, None, 3], "column_2": list("ababa")}),
        ("By,Ann\nYear,2024\n\nland,x\nPeru,1\nChad,2\n", {"land": ["Peru", "Chad"], "x": [1, 2]}),
        ("Caps, by kind\n\nkind,cap\ne,x\np,b\ne,b\n", {"kind": ["e", "p", "e"], "cap": ["x", "b", "b"]}),
        ("a,b\nout,out\n1,2\n3,4\n5,6\n", {"a": [None, 1, 3, 5], "b": [None, 2, 4, 6]}),
        ("Sales in 2024\na b c\n1 2 3\n4 5 6\n", {"a": [1, 4], "b": [2, 5], "c": [3, 6]}),
        ("Source,UCI\nYear,2020\nx,y\n1,2\n3,4\n", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\n1,2\n3,4\n5,6\nSource,2020\n", {"x": [1, 3, 5], "y": [2, 4, 6]}),
        ("car name\tx\nFiat 128\t1\nVolvo 240\t2\n", {"car name": ["Fiat 128", "Volvo 240"], "x": [1, 2]}),
        ("Report 2024\nMade 2024-01-02\nx y\n1 2\n3 4\n", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("x\n1\n2\n", {"x": [1, 2]}),
        ("9999\n0\n", {"column_1": [9999, 0]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("My readings\n\nx\n1\n2\n", {"x": [1, 2]}),
        ("engine size\n1248 cc\n998 cc\n", {"engine size": [1248, 998]}),
        ("city\nNew York\nSan Jose\nRome\n", {"city": ["New York", "San Jose", "Rome"]}),
        ("city name  people\nNew York   8\nRome       3\n", {"city name": ["New York", "Rome"], "people": [8, 3]}),
        ("id,room\n1,Room 12 A\n2,Room 14 B\n", {"id": [1, 2], "room": ["Room 12 A", "Room 14 B"]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ('x,note\n1,"a, ""b""\nc"\n2,d\n', {"x": [1, 2], "note": ['a, "b" c', "d"]}),
        ('x,size\n1,5" nail\n2,big\n', {"x": [1, 2], "size": ['5" nail', "big"]}),
        ("x,y,z\n1,2\n3,4,5\n6,7\n8,9\n", {"x": [1, 3, 6, 8], "y": [2, 4, 7, 9], "z": [None, 5, None, None]}),
        ("land,x\nPeru,1\nChad,2\nNew Zealand,\n", {"land": ["Peru", "Chad", "New Zealand"], "x": [1, 2, None]}),
        ("x,kind\n1,a\n2,b\n3,\n", {"x": [1, 2, 3], "kind": ["a", "b", None]}),
        ("x,kind\n1,a\n2,b\n,a\n", {"x": [1, 2, None], "kind": ["a", "b", "a"]}),
        ("who,x\nAnn,unknown\nBo,2\nCy,3\n", {"who": ["Ann", "Bo", "Cy"], "x": [None, 2, 3]}),
        ("x,y\nNA,NA\n1,2\n3,4\n", {"x": [None, 1, 3], "y": [None, 2, 4]}),
        ("mark,x\ngood,1\npoor,2\naverage,3\n", {"mark": ["good", "poor", "average"], "x": [1, 2, 3]}),
    ],
)
def test_layout(text, expected):
    assert cells(read(text)) == expected


def test_what_was_skipped_is_said():
    assert read(CLEAN).notes == ()
    notes = " ".join(read("My title\n" + CLEAN.replace("60\n", "60\n\n") + "Source: us\n").notes)
    assert "My title" in notes and "Source: us" in notes and "1 empty row" in notes


def test_layout_overrides():
    assert read(CLEAN, header="none").rows == 5
    assert cells(read("a,b\n1,2\n3,4\n", header="2")) == {"1": [3], "2": [4]}
    assert cells(read("x~y\n1~2\n", separator="~")) == {"x": [1], "y": [2]}
    assert cells(read("1,5\n2,5\n", separator="none")) == {"column_1": [1.5, 2.5]}
    assert read(CLEAN + "Total,6.67,268.5\n", footer="0").rows == 5
    assert read(CLEAN, footer="1").rows == 3


def test_a_footer_is_found_far_below_the_first_rows():
    table = read("x,y\n" + "1,2\n" * 5000 + "3\n" + "1,2\n" * 5000 + "\nSource: us, and them, too\n")
    assert table.rows == 10_001
    assert table.frame.iloc[5000].fillna(-1).tolist() == [3, -1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n", "no rows of data"),
        ("x,y\n1,2\n3,4\n5,6,7\n8,9\n", "line 4 has 3 cells"),
        ("x,y\n1,5,2,5\n3,5,4,25\n", "2 names, but the rows below have 4"),
        ("who,x\nAnn,1,5\nBo,2,25\n", "2 names, but the rows below have 3"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "line 3 has 2 cells"),
        ("x,y,z\n1,2,3\n4,5,6\n7,8", "truncated"),
        ('x,y\n1,a\n2,"b', "never closed"),
        ('x,y\n1,a\n2,"b\n3,c\n4,d\n', "line 3 opens a quote"),
        ('x,y\n1,"a\n2,b\n3,"c\n4,d\n', "line 2 opens a quote"),
    ],
)
def test_a_broken_layout_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_damaged_row_is_refused_wherever_it_is():
    rows = ["drizzle,12,no", "sunny,21,yes", "fog,3,no", "sunny,25,yes"]
    for place in range(len(rows) + 1):
        lines = ["sky,temp,play", *rows[:place], "very wet rain, heavy,9,no", *rows[place:], ""]
        with pytest.raises(InputError, match=f"line {place + 2} has 4 cells"):
            read("\n".join(lines))
