"""A second file is read as the training file was."""

import pandas as pd
import pytest

from mlscope.engine.data.export import with_columns
from mlscope.engine.data.files import read_file
from mlscope.engine.data.reading.new_rows import read_new_rows
from mlscope.engine.errors import InputError

TRAINING = """Region;rooms;mass;when;price
EU;1;1,5 kg;1/31/2024;5
NA;2;2 kg;2/1/2024;6
APAC;3+;-9;2/2/2024;7
EU;3+;4 kg;2/3/2024;8
"""
NEEDED = ["Region", "rooms", "mass", "when"]


def read(text, name="new.csv", **options):
    return read_file(text.encode(), name, options)


def applied(rows):
    return read_new_rows(read(TRAINING, "train.csv", missing="-9"), rows, NEEDED)


def cells(table):
    return {name: [None if pd.isna(cell) else cell for cell in column] for name, column in table.frame.items()}


def test_names_types_spellings_and_doubts_follow_the_training_file():
    table = applied(read("note;WHEN; mass ;ROOMS;region\n007;3/4/2024;1,250;1;NA\n\nb;3/5/2024;-9;2;eu\n"))
    assert cells(table) == {
        "Region": ["NA", "EU"],
        "rooms": ["1", "2"],
        "mass": [1.25, None],
        "when": [pd.Timestamp(2024, 3, 4), pd.Timestamp(2024, 3, 5)],
    }
    out = with_columns(table, {"prediction": [1, 2]})
    assert (out["note"].fillna("").tolist(), out["prediction"].tolist()) == (["007", "", "b"], [1, pd.NA, 2])


def test_the_second_files_own_evidence_wins():
    table = applied(read("region,rooms,mass,when,price\nMars,1,1.5,25/03/2024,?\nEU,1,2,01/04/2024,?\n"))
    assert cells(table)["when"] == [pd.Timestamp(2024, 3, 25), pd.Timestamp(2024, 4, 1)]
    assert (cells(table)["Region"], cells(table)["price"]) == (["Mars", "EU"], [None, None])


@pytest.mark.parametrize("mass", ["2,5", "2.5 kg", 2.5])
def test_a_form_or_a_frame(mass):
    row = {"region": "apac", "rooms": 2.0, "mass": mass, "when": "3/4/2024"}
    expected = {"Region": ["APAC"], "rooms": ["2"], "mass": [2.5], "when": [pd.Timestamp(2024, 3, 4)]}
    assert cells(applied(row)) == expected
    table = applied(pd.DataFrame([row], index=["mine"]))
    assert cells(table) == expected
    assert with_columns(table, {"prediction": [1]}).index.tolist() == ["mine"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("region,when\nEU,2024-01-01\n", "new.csv has no column “rooms”, “mass”"),
        ("region,rooms,mass,when\nEU,1,900 g,2024-01-01\n", "in “g”, but the model learned it in “kg”"),
        ("region,rooms,mass,when\nEU,1,heavy,2024-01-01\n", "“mass” cannot be read as a number"),
        ("region,REGION,rooms,mass,when\nEU,EU,1,2,2024-01-01\n", "could each be “Region”"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        applied(read(text))


def test_files_without_names_are_matched_by_place():
    trained = read("1.5,2.5,a\n3.5,4.5,b\n5.5,6.5,a\n")
    assert cells(read_new_rows(trained, read("7.5,8.5\n"), ["column_1", "column_2"]))["column_2"] == [8.5]
    with pytest.raises(InputError, match="no column names"):
        read_new_rows(trained, read("0.5,1.5,2.5,3.5\n"), ["column_1", "column_2"])
