import numpy as np
import pandas as pd
import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError


def read(column, separator=",", **options):
    rows = "".join(f'r{place}{separator}"{cell}"\n' for place, cell in enumerate(column.split("|")))
    return read_file(f"key{separator}value\n{rows}".encode(), "a.csv", options)


def values(table):
    return [None if pd.isna(cell) else cell for cell in table.frame["value"]]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("1e3|+2|.5|5.|-0.25", [1000, 2, 0.5, 5, -0.25]),
        ("1,5|2|-0,25|1,5e2", [1.5, 2, -0.25, 150]),
        ("1,234.5|12|1,000,000", [1234.5, 12, 1e6]),
        ("1.234,5|12|1.000", [1234.5, 12, 1000]),
        ("1.000.000|2.500", [1e6, 2500]),
        ("1,234|0,5", [1.234, 0.5]),
        ("1 234,5|2\xa0000|3\u202f000", [1234.5, 2000, 3000]),
        ("1'234.5|12", [1234.5, 12]),
        ("1,00,000|2,500", [100_000, 2500]),
        ("$1,200.50|-$3|$-4|($5.00)|$ 6", [1200.5, -3, -4, -5, 6]),
        ("12,50 €|3 €|4", [12.5, 3, 4]),
        ("45%|7.5 %|0", [45, 7.5, 0]),
        ("1248 cc|998 CC|1500cc", [1248, 998, 1500]),
        ("21.5 °C|-3 °C", [21.5, -3]),
        ("80 m²|95 m²", [80, 95]),
        ("23.4 km/l|18 km/l", [23.4, 18]),
        ("1 star|4 stars", [1, 4]),
        ("−2.5|３|(4)|5-", [-2.5, 3, -4, -5]),
        ("1||NA|n/a|?|NaN| |-|#DIV/0!|None|2", [1, *[None] * 9, 2]),
        ("1|inf|-Infinity|2", [1, None, None, 2]),
        ("1.7|1.8|tall|1.6", [1.7, 1.8, None, 1.6]),
        ("0.1234567890123456|1e-300", [0.1234567890123456, 1e-300]),
    ],
)
def test_numbers(column, expected):
    table = read(column)
    assert (table.kinds["value"], values(table)) == ("number", expected)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("MALE|NA|FEMALE", ["MALE", None, "FEMALE"]),
        ("MALE|NA|MALE", ["MALE", None, "MALE"]),
        ("M|NA|F", ["M", None, "F"]),
        ("YES|NA|NO", ["YES", None, "NO"]),
        ("EU|NA|APAC", ["EU", "NA", "APAC"]),
        ("NO|NA|SE|DK|", ["NO", "NA", "SE", "DK", None]),
        ("Mild|None|Severe|?|n/a|NaN", ["Mild", "None", "Severe", None, None, None]),
        ("K|Na|Ca", ["K", "Na", "Ca"]),
        ("red| Red |RED|red|dark  red|Dark red", ["red", "red", "red", "red", "dark red", "dark red"]),
        (">50K|>50K.|<=50K|>50K", [">50K", ">50K", "<=50K", ">50K"]),
        ("0|1|2|3+|0|3+|1|0", ["0", "1", "2", "3+", "0", "3+", "1", "0"]),
        ("1st|2nd|4th|5th", ["1st", "2nd", "4th", "5th"]),
        ("1A|2B|3C", ["1A", "2B", "3C"]),
        ("10k|500|2M", ["10k", "500", "2M"]),
        ("21-30|31-40|<21", ["21-30", "31-40", "<21"]),
        ("1.2.10|1.3.11", ["1.2.10", "1.3.11"]),
    ],
)
def test_labels(column, expected):
    table = read(column)
    assert (table.kinds["value"], values(table)) == ("category", expected)


@pytest.mark.parametrize(
    "column",
    [
        "2024-01-31|2024-02-01|NA",
        "2024/1/31|2024/2/1|",
        "31/01/2024|01/02/2024|?",
        "1/31/2024|2/1/2024|",
        "1/31/24|2/1/24|",
        "31.01.2024|1.2.2024|",
        "31.01.24|01.02.24|",
        "31 Jan 2024|1-Feb-24|",
        "January 31st, 2024|Thu, Feb 1, 2024|",
        "2024年1月31日|2024年2月1日|",
        "2024-01-31T01:00:00+01:00|2024-02-01T00:00:00Z|",
        "1/31/2024 12:00 AM|2024-02-01 00:00|",
    ],
)
def test_dates(column):
    table = read(column)
    assert (table.kinds["value"], values(table)) == (
        "date",
        [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1), None],
    )
    assert not table.offers


@pytest.mark.parametrize("column", ["20240131\n20240201", "45322\n45323"])
def test_dates_written_as_numbers(column):
    table = read_file(f"Start date\n{column}\n".encode(), "a.csv")
    assert table.frame["Start date"].tolist() == [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1)]


@pytest.mark.parametrize(
    ("column", "separator", "taken", "other"),
    [
        ("1,234|2,500", ",", [1234, 2500], [1.234, 2.5]),
        ("1,234|2,500", ";", [1.234, 2.5], [1234, 2500]),
        ("1.234|2.500", ";", [1.234, 2.5], [1234, 2500]),
        ("01/02/2024", ",", [pd.Timestamp(2024, 2, 1)], [pd.Timestamp(2024, 1, 2)]),
        ("EU|NA", ",", ["EU", "NA"], ["EU", None]),
        ("1.5|2|x|3", ",", [1.5, 2, None, 3], ["1.5", "2", "x", "3"]),
    ],
)
def test_an_ambiguous_column_says_which_reading_it_took_and_offers_the_other(column, separator, taken, other):
    table = read(column, separator)
    ((key, value),) = table.offers[0].changes.items()
    assert values(table) == taken
    assert f"{key}={value}" in table.describe()["notes"][0] and "read." not in table.notes[0]
    assert values(read(column, separator, **{key.removeprefix("read."): value})) == other


def test_another_column_settles_the_decimal_mark():
    table = read_file(b"a;b\n1,5;1.200\n2,5;3.400\n", "a.csv")
    assert (table.numbers("b").tolist(), table.notes) == ([1200, 3400], ())


def test_marking_values_as_missing_or_not():
    assert values(read("1|-200|-200.0|2", missing="-200")) == [1, None, None, 2]
    assert values(read("1,5|-200,0|absent", missing="-200,absent")) == [1.5, None, None]
    assert values(read("Gd|NA", keep="NA")) == ["Gd", "NA"]
    assert values(read("AA|Aa|aa", case="keep")) == ["AA", "Aa", "aa"]
    table = read_file(b"a,b\n0,0\n1,1\n", "a.csv", {"missing.B": "0"})
    assert [column["missing"] for column in table.describe()["columns"]] == [0, 1]


def test_types_and_roles_can_be_overridden():
    assert values(read("01|02", **{"type.value": "category"})) == ["01", "02"]
    assert values(read("1|a|b", **{"type.value": "number"})) == [1, None, None]
    assert read("a|b", **{"type.value": "text"}).kinds["value"] == "text"
    table = read("1|2", **{"role.value": "identifier", "role.key": "target"})
    assert (table.identifiers, table.target) == (("value",), "key")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour": "red"}, "no reader option"),
        ({"separator": "abc"}, "one character"),
        ({"encoding": "rot13"}, "text encoding"),
        ({"header": "0"}, "counted from 1"),
        ({"header": "99"}, "past the end"),
        ({"decimal": "x"}, "point or comma"),
        ({"sheet": "1"}, "has no sheet"),
        ({"type.nothing": "number"}, "no column “nothing”"),
        ({"type.key": "number"}, "cannot be read as a number"),
        ({"role": "target"}, "only one column"),
    ],
)
def test_a_bad_override_names_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        read_file(b"key,value\na,1\nb,2\n", "a.csv", options)


def test_describe():
    assert read("1|2|").describe() == {
        "kind": "table",
        "rows": 3,
        "columns": [
            {"name": "key", "type": "category", "identifier": True, "missing": 0, "mean": None},
            {"name": "value", "type": "number", "identifier": False, "missing": 1, "mean": 1.5},
        ],
        "notes": [],
    }


def test_the_digest_follows_content_and_options():
    assert read("1|2").digest == read("1|2").digest
    assert len({read("1|2").digest, read("1|3").digest, read("1|2", missing="2").digest}) == 3


def test_a_long_file_takes_the_quick_ways_to_the_same_values():
    rng, rows = np.random.default_rng(0), 120_000
    frame = pd.DataFrame(
        {
            "x": np.where(rng.random(rows) < 0.1, np.nan, rng.normal(size=rows).round(5)),
            "y": rng.normal(size=rows).round(5),
            "name": [None if row % 50 == 0 else f"Smith, person {row}" for row in range(rows)],
            "late": ["rare" if row == 60_000 else "usual" for row in range(rows)],
            "kind": rng.choice(["oak", "elm"], rows),
        }
    )
    table = read_file(frame.to_csv(index=False, sep=";", decimal=",", na_rep="n/a").encode(), "a.csv")
    pd.testing.assert_frame_equal(table.frame.astype({"kind": "str", "late": "str"}), frame)
