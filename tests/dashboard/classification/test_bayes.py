from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.classification.bayes import VIEW
from mlscope.engine.data.table import Table
from mlscope.engine.errors import InputError
from mlscope.tests.dashboard.scenes import view_results

WOMAN, MAN = "31-40,female,worker,medium", "21-30,male,worker,medium"


results = partial(view_results, "classification/bayes")


@pytest.mark.parametrize(
    ("number", "band"), [("4", "≤ 4"), ("4.01", "4–8"), ("8", "4–8"), ("1e3", "> 8"), ("−2", "≤ 4")]
)
def test_a_plain_number_in_the_query_falls_in_its_band(number, band):
    frame = pd.DataFrame(
        {"size": [5, 1, 9, 2, 12, 3, 7, 4, 10, 6, 11, 8], "doors": [2, 4, 4] * 4, "class": list("ab") * 6}
    )
    table, asked = Table.from_frame(frame), {"target": "class", "columns": "size,doors"}
    found = results(table, query=f"{number},4.0", **asked)
    assert found["query"] == [band, "4"]
    assert found["probabilities"] == pytest.approx(results(table, query=f"{band},4", **asked)["probabilities"])


def test_opens_on_the_worked_example():
    found = results()
    assert found["query"] == WOMAN.split(",")
    assert found["classes"] == ["no", "yes"]
    assert found["scores"] == pytest.approx([3 / 320, 1 / 90])
    assert found["probabilities"][1] == pytest.approx(32 / 59)


@pytest.mark.parametrize(
    ("query", "smoothing", "yes"), [(WOMAN, "0", 0.542373), (WOMAN, "1", 0.576471), (MAN, "0", 1), (MAN, "1", 0.620253)]
)
def test_smoothing_softens_the_answer(query, smoothing, yes):
    assert results(query=query, smoothing=smoothing)["probabilities"][1] == pytest.approx(yes, abs=1e-6)


def test_an_empty_count_is_explained_with_a_remedy():
    scene = VIEW.scene({"query": MAN})
    assert scene.captions[2].startswith("age = 21-30 in 0/4")
    assert "rules “no” out" in scene.captions[2]
    assert scene.buttons[0].action(Gesture()) == {"smoothing": 1}


def test_a_hidden_field_drops_its_factor():
    assert results(query="?,female,worker,medium")["scores"] == pytest.approx([3 / 320 / (3 / 4), 1 / 90 / (2 / 6)])


def test_a_duplicated_column_is_counted_twice():
    found = results(duplicate="gender")
    assert found["scores"] == pytest.approx([3 / 320 * (1 / 4), 1 / 90 * (4 / 6)])
    assert found["probabilities_without_copies"][1] == pytest.approx(32 / 59)


def test_the_lit_rows_are_the_counted_ones():
    grid = VIEW.scene({}).panel("rows")
    lit = [row for row, cells in zip(grid.rows, grid.lit.values[3], strict=True) if cells.any()]
    assert [(row[0], row[2]) for row in lit] == [("no", "female")] + [("yes", "female")] * 4


def test_clicking_a_value_changes_that_field_only():
    buttons = VIEW.scene({}).panel("query").track("values")
    assert buttons.on_click(Gesture(item=0)) == {"query": ["<21", "female", "worker", "medium"]}


def test_measurements_are_cut_into_bands_and_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"mass": rng.permutation(90) + 0.5, "kind": rng.choice(["p", "q", "r"], 90)})
    expected = CategoricalNB().fit(frame[["mass"]] // 30, frame["kind"]).predict_proba(pd.DataFrame({"mass": [2]}))
    found = results(Table.from_frame(frame), query="> 59.5", smoothing="1")
    assert found["probabilities"] == pytest.approx(expected[0])


def test_no_answer_when_every_class_is_ruled_out():
    table = Table.from_frame(pd.DataFrame({"a": list("xxyy"), "b": list("uuvv"), "class": list("ppqq")}))
    assert results(table, query="x,v")["prediction"] is None


@pytest.mark.parametrize(("query", "cause"), [("31-40,female", "one value for each"), ("old,?,?,?", "no value “old”")])
def test_a_bad_query_names_the_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        results(query=query)
