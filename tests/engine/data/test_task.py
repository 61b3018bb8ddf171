import numpy as np
import pandas as pd
import pytest

from mlscope.engine.data.dependence import NO_GROUP
from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.features import measured_rows
from mlscope.engine.data.files import read_file
from mlscope.engine.data.table import Table
from mlscope.engine.data.task import NO_TARGET, task_for
from mlscope.engine.errors import InputError
from mlscope.engine.validation.splitter import splitter_for

from . import course_files as files
from .course_files import Maker


def table(columns, **options):
    return read_file(pd.DataFrame(columns).to_csv(index=False).encode(), "file.csv", options)


# The file and its rows; the class and the number to predict; which it is about; and what is left out for that.
COURSE = [
    (files.titanic, 891, "Survived", "Fare", "classes", "PassengerId Name Ticket Cabin"),
    (files.titanic_counts, 2201, "Survived", None, "classes", ""),
    (files.auto, 392, "origin", "mpg", "number", "name"),
    (files.mushrooms, 3000, "poisonous", None, "classes", "veil"),
    (files.mnist, 300, "column_1", ..., "classes", ...),
    (files.mnist_in_black_and_white, 500, "column_1", ..., "classes", ...),
    (files.signs, 900, "label", ..., "classes", ""),
    (files.salaries, 10, None, "Salary", "number", "Position"),
    (files.tennis, 14, "Play", None, "classes", "Day"),
    (files.mall, 200, "Genre", "Spending Score (1-100)", "number", "CustomerID"),
    (files.boston, 506, "CHAS", "MEDV", "number", ""),
    (files.heart, 303, "condition", "oldpeak", "classes", ""),
    (files.pima, 768, "Outcome", "Age", "classes", ""),
    (files.insurance, 1338, "smoker", "charges", "number", ""),
    (files.adverts, 400, "Purchased", "EstimatedSalary", "classes", "User ID"),
    (files.red_wine, 1599, "quality", "quality", "number", ""),
    (files.cultivars, 178, "Wine", "Proline", "classes", ""),
    (files.diamonds, 900, "cut", "price", "number", ""),
    (files.houses, 545, "furnishing", "price", "number", ""),
    (files.fraud, 20_000, "Fraud", "Amount", "classes", ""),
    (files.stroke, 2000, "stroke", "bmi", "classes", ""),
    (files.cars, 32, "am", "mpg", "number", "model"),
    (files.arrests, 50, None, "Rape", "number", "State"),
    (files.votes, 435, "party", None, "classes", ""),
    (files.tumours, 683, "Class", ..., "classes", ""),
    (files.credit, 1000, "failed", "income", "number", ""),
    (files.abalone, 2000, "Sex", "Rings", "number", ""),
]


@pytest.mark.parametrize(("make", "rows", "label", "number", "about", "unused"), COURSE)
def test_course_files_get_the_task_that_they_are_handed_out_for(make, rows, label, number, about, unused):
    data = table(make(Maker(rows)))
    for goal, target in ("classes", label), ("number", number):
        if target is None:
            with pytest.raises(InputError, match="has no column"):
                task_for(data, goal)
        elif target is not ...:
            assert task_for(data, goal).target == target
    task = task_for(data)
    assert (task.target, task.classes) == ((label, True) if about == "classes" else (number, False))
    assert unused is ... or " ".join(task.left_out) == unused
    assert task.scheme.name == "shuffled"
    if number:
        unseen = task_for(data, "nothing", kinds=("number",))
        assert unseen.target == label and label not in unseen.features


def test_one_answer_of_a_questionnaire_is_not_taken_for_its_labels():
    assert len(task_for(table(files.questionnaire(Maker(200))), "nothing").features) == 10


def test_a_guess_is_called_one_and_a_choice_is_not():
    data = table(files.insurance(Maker(100)))
    assert task_for(data, "classes").notes == [
        "The target, “smoker”, is a guess. It could also be “sex”, “region”, “children”."
    ]
    assert task_for(data, "classes", "region").notes == []
    assert task_for(data, "classes", columns=["smoker", "age"]).target == "sex"
    assert task_for(data, "nothing", NO_TARGET).target is None


def test_a_target_set_in_the_file_is_never_overruled():
    m = Maker(300)
    columns = {"level": m.whole(1, 15), "size": m.real(), "kind": m.pick("a b")}
    task = task_for(table(columns, **{"role.level": "target"}), "classes")
    assert (task.target, task.guessed) == ("level", False)
    with pytest.raises(InputError, match="“size” is continuous"):
        task_for(table(columns, **{"role.size": "target"}), "classes")


def test_a_label_that_never_repeats_is_not_learned_from_even_as_a_last_resort():
    with pytest.raises(InputError, match="“Job” only names the rows"):
        task_for(table({"Job": list("abcde"), "Pay": [1.5, 2, 4, 7, 9]}))


@pytest.mark.parametrize(
    ("make", "rows", "subject"), [(files.gapminder, 1704, "country"), (files.chicks, 600, "Chick")]
)
def test_many_labels_that_each_keep_one_class_are_subjects(make, rows, subject):
    data = table(make(Maker(rows)))
    task = task_for(data, "classes")
    assert task.scheme[:2] == ("grouped", subject) and subject not in task.features
    undone = task_for(data, "classes", group=NO_GROUP)
    assert undone.scheme.name == "shuffled" and (subject in undone.features or subject == "Chick")


def test_a_subject_in_the_last_column_is_not_taken_for_the_target():
    m = Maker(180)
    arms = m.pick("control treated")[m.count // 6]
    task = task_for(table({"arm": arms, **m.reals("a b"), "animal": [f"m{row // 6}" for row in m.count]}), "classes")
    assert (task.target, task.features, task.scheme.group) == ("arm", ["a", "b"], "animal")


def test_other_repeated_labels_are_features_however_many():
    m = Maker(900)
    data = table({"place": [f"area {row % 300}" for row in m.count], "rooms": m.whole(1, 5), "rent": m.real(900, 99)})
    task = task_for(data)
    assert (task.features, task.scheme.name) == (["place", "rooms"], "shuffled")
    assert len(fit_encoder(data, task.features).names) == 301


@pytest.mark.parametrize("seed", range(5))
def test_the_number_that_a_class_was_cut_from_is_left_out_but_a_gap_is_a_finding(seed):
    m = Maker(400, seed)
    mark, rating, side = m.real(60, 15), m.whole(3, 8), m.flag()
    base = {"hours": m.real(), "mark": mark, "rating": rating, "petal": m.real() + 7 * side}
    for made, source in (mark > 50, "mark"), (np.digitize(mark, [45, 60, 80]), "mark"), (rating > 6, "rating"):
        assert list(task_for(table(base | {"result": made}), "classes").left_out) == [source]
    assert not task_for(table(base | {"result": side}), "classes").left_out
    assert not task_for(table(pd.DataFrame(base | {"result": mark > 50})[:60]), "classes").left_out


def test_records_that_repeat_beyond_chance_are_held_out_together():
    once = pd.DataFrame(files.red_wine(Maker(400)))
    data = table(pd.concat([once, once[:70]]))
    task = task_for(data, "classes")
    assert task.scheme[:2] == ("grouped", None) and "70 rows repeat" in task.scheme.notes[0]
    splitter, rows = splitter_for(data, task, data.levels("quality").codes), np.arange(470)
    for train, test in [splitter.hold_out(rows, 0.25), *splitter.folds(rows, 5)]:
        assert not set(train % 400) & set(test % 400)
    assert task_for(data, "classes", split="stratified").scheme.name == "shuffled"


def test_dated_rows_that_are_sorted_by_class_give_up_the_last_of_each():
    m = Maker(24)
    data = table({"date": pd.date_range("2024-03-01", periods=24), "x": m.real(), "kind": np.repeat(["a", "b"], 12)})
    splitter = splitter_for(data, task_for(data), data.levels("kind").codes)
    assert splitter.hold_out(m.count, 0.25).test.tolist() == [9, 10, 11, 21, 22, 23]
    assert splitter.folds(m.count, 4)[0].test.tolist() == [0, 1, 2, 12, 13, 14]


@pytest.mark.parametrize("dust", [[0.3, 0.1 + 0.2], [0, 0.1 + 0.2 - 0.3]])
def test_rounding_dust_is_constant(dust):
    data = Table.from_frame(pd.DataFrame({"x": [1.0, 2, 4, 8], "total": dust * 2, "tiny": [1.6e-19, 3.2e-19] * 2}))
    assert data.constants == {"total"}
    assert not fit_encoder(data, ["total"], scale=True).transform().any()


def test_rows_with_no_measurements_are_counted():
    data = table({"name": list("abcd"), "x": [1, None, None, 4], "y": [1, 2, None, 3]})
    rows, notes = measured_rows(data, ["x", "y"])
    assert (rows.tolist(), notes) == ([0, 1, 3], ["Left out 1 row with no measurements."])
