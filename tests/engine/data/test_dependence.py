import numpy as np
import pandas as pd
import pytest

from mlscope.engine.data.dependence import NO_GROUP, find_copies, fingerprints
from mlscope.engine.data.features import choose_columns, complete_rows
from mlscope.engine.data.table import Table
from mlscope.engine.data.task import task_for
from mlscope.engine.validation.holdout import part_rows

ROWS = 120
COUNT = np.arange(ROWS)


def table_with(**columns):
    noise = np.random.default_rng(0).normal(size=(ROWS, 3))
    return Table.from_frame(pd.DataFrame(noise, columns=["a", "b", "c"]).assign(**columns))


def scheme_of(table, columns, split=None, group=None):
    return task_for(table, "nothing", None, columns, split, group).scheme


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("position", np.delete(np.arange(1, ROWS + 2), 40)),
        ("position", np.random.default_rng(1).permutation(ROWS)),
        ("number", COUNT + 101),
        ("n", COUNT),
        ("patient_id", [f"P{row // 4}" for row in COUNT]),
        ("Participant", COUNT // 20),
        ("iso_num", 4 * (COUNT // 4) + 8),
        ("zipcode", 98_000 + COUNT % 40),
    ],
)
def test_counters_codes_and_repeated_identifiers_are_not_learned_from(name, values):
    assert choose_columns(table_with(**{name: values})).names == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("height", COUNT + 100),
        ("number", COUNT**2),
        ("post", COUNT % 50),
        ("iso", 100 * (COUNT % 30)),
        ("class_id", [f"k{row % 3}" for row in COUNT]),
        ("subject", [f"course {row % 8}" for row in COUNT]),
    ],
)
def test_measurements_and_categories_that_resemble_them_are_kept(name, values):
    assert name in choose_columns(table_with(**{name: values})).names


def test_a_copy_of_the_target_is_found_despite_gaps_or_another_unit():
    code = np.where(COUNT % 15, COUNT % 3, np.nan)
    classes = table_with(kind=code, species=np.array(["p", "q", "r"])[COUNT % 3])
    assert "kind" not in choose_columns(classes, target="species").names
    price = np.random.default_rng(2).normal(50, 10, ROWS)
    prices = table_with(price_eur=(0.91 * price).round(2), mass=2 * price, price=price)
    assert choose_columns(prices, target="price").names == ["a", "b", "c", "mass"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({}, ("shuffled", None)),
        ({"id": COUNT}, ("shuffled", None)),
        ({"zipcode": 98_000 + COUNT % 40}, ("shuffled", None)),
        ({"patient_id": COUNT // 4}, ("grouped", "patient_id")),
        ({"date": pd.date_range("2020-01-01", periods=ROWS)}, ("in_order", None)),
        ({"date": pd.date_range("2020-01-01", periods=ROWS)[::-1]}, ("in_order", None)),
        ({"date": pd.date_range("2020-01-01", periods=ROWS)[7 * COUNT % ROWS]}, ("shuffled", None)),
    ],
)
def test_the_table_decides_the_scheme(columns, expected):
    scheme = scheme_of(table_with(**columns), ["a", "b"])
    assert scheme[:2] == expected
    assert bool(scheme.notes) == (expected[0] != "shuffled")


def test_what_is_asked_for_wins():
    table = table_with(patient_id=COUNT // 4)
    assert scheme_of(table, ["a"], "stratified").name == "shuffled"
    assert scheme_of(table, ["a"], group=NO_GROUP).name == "shuffled"
    assert scheme_of(table, ["a", "patient_id"]).name == "shuffled"
    assert scheme_of(table, ["a"], "grouped", NO_GROUP)[:2] == ("grouped", None)


def test_no_subject_straddles_the_split_and_a_rare_class_still_trains():
    table, labels = table_with(patient_id=COUNT // 4), (COUNT == 7).astype(int)
    for seed in range(20):
        train, test, *_ = part_rows(table, task_for(table), COUNT, 0.5, seed, labels)
        assert not set(train // 4) & set(test // 4)
        assert 7 in train
        assert 52 <= len(test) <= 64


def test_fingerprints_agree_with_pandas_and_see_past_identifiers():
    frame = pd.DataFrame(np.random.default_rng(3).integers(0, 4, (300, 4)), columns=list("abcd"))
    table = Table.from_frame(frame.assign(id=range(300)))
    assert np.array_equal(pd.factorize(fingerprints(table, ["a"]))[0], frame.groupby(list("abcd"), sort=False).ngroup())


def test_copies_are_counted_only_where_chance_cannot_explain_them():
    halves = [(COUNT[:60], COUNT[60:])]
    measured = Table.from_frame(pd.concat([table_with().frame[:60]] * 2))
    coarse = Table.from_frame(pd.DataFrame({"a": COUNT % 2, "b": COUNT % 3}))
    assert [find_copies(each, ["a"], None, halves).rows for each in (measured, coarse, table_with())] == [60, 0, 0]


def test_incomplete_rows_are_counted_under_the_columns_that_lack_them():
    rows, notes = complete_rows(table_with(d=np.where(COUNT < 5, np.nan, COUNT / 2)), ["a", "d"])
    assert (rows[0], notes) == (5, ["Left out 5 rows with no value for “d”."])
