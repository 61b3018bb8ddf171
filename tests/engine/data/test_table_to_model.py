import csv
import io

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.export import to_csv
from mlscope.engine.data.features import choose_columns, sample_rows
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table
from mlscope.engine.data.targets import class_labels, guess_target, numeric_target
from mlscope.engine.errors import InputError

IRIS = load_sample("iris").frame
MEASURES = list(IRIS.columns[:4])


def table(**columns):
    return Table.from_frame(pd.DataFrame(columns))


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Id", np.arange(150) * 7 + 1000, "identifier"),
        ("PassengerId", np.arange(150)[::-1], "identifier"),
        ("flower", np.arange(1, 151), "identifier"),
        ("X", np.arange(1, 151), "identifier"),
        ("tag", [f"f{row}" for row in range(150)], "identifier"),
        ("site", ["Gaspé"] * 150, "same in every row"),
        ("blank", np.full(150, np.nan), "same in every row"),
        ("picked", pd.date_range("2020-01-01", periods=150), "dates"),
        ("code", np.repeat([2, 0, 1], 50), "copy"),
    ],
)
def test_a_useless_column_is_left_out_unless_named(name, values, reason):
    data = Table.from_frame(IRIS.assign(**{name: values}))
    chosen = choose_columns(data, target="species")
    assert chosen.names == MEASURES
    assert name in chosen.notes[0] and reason in chosen.notes[0]
    assert choose_columns(data, [name.upper(), "petal_width"], target="species") == ([name, "petal_width"], [])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("income", np.arange(150) ** 2),
        ("year", np.arange(1850, 2000)),
        ("x", np.arange(150)),
        ("NO", np.arange(150) * 3),
        ("humid", np.arange(150) + 5),
    ],
)
def test_a_measurement_is_not_dropped_for_being_unique(name, values):
    assert name in choose_columns(Table.from_frame(IRIS.assign(**{name: values})), target="species").names


def test_the_only_feature_is_never_dropped():
    assert choose_columns(table(id=range(30), y=[0, 1] * 15), target="y") == (["id"], [])
    assert choose_columns(table(x=[0, 1] * 15, y=["a", "b"] * 15), target="y").names == ["x"]
    assert choose_columns(table(x=[5] * 4, y=[1, 2, 3, 4]), target="y").names == ["x"]


def test_roles_override_the_choice():
    data = read_file(b"id,a,b,y\n1,5,3,0\n2,6,4,1\n3,7,3,0\n", "a.csv", {"role.id": "feature", "role.a": "ignore"})
    assert choose_columns(data, target="y").names == ["id", "b"]


def test_impossible_choices_name_the_cause():
    with pytest.raises(InputError, match="is the target"):
        choose_columns(load_sample("iris"), ["species"], target="species")
    with pytest.raises(InputError, match="needs a column of numbers"):
        choose_columns(load_sample("car_buyers"), kinds=["number"])


def test_one_hot_in_order_of_appearance():
    encoder = fit_encoder(load_sample("colours"), ["colour"], scale=True)
    assert encoder.names == ["colour = black", "colour = green", "colour = blue", "colour = red"]
    assert np.array_equal(encoder.transform(), np.eye(4))
    assert np.array_equal(
        fit_encoder(load_sample("colours"), ["colour"], drop_first=True).transform(), np.eye(4)[:, 1:]
    )


def test_filling_and_scaling_match_scikit_learn_fitted_on_the_training_rows():
    penguins, names, training = load_sample("penguins"), ["bill_length_mm", "body_mass_g"], np.arange(1, 200, 2)
    raw = penguins.frame[names].to_numpy()
    oracle = make_pipeline(SimpleImputer(), StandardScaler()).fit(raw[training])
    encoder = fit_encoder(penguins, names, training, scale=True)
    assert encoder.transform() == pytest.approx(oracle.transform(raw))
    assert "4 missing cells" in encoder.notes[0]


def test_labels_are_learned_from_the_training_rows_alone():
    encoder = fit_encoder(table(c=["a", "b", "b", None, "z", "z", "z"]), ["c"], np.arange(4))
    assert encoder.transform(np.array([0, 3, 4])).tolist() == [[1, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e34), (0, 1e-34)])
def test_scaling_survives_extreme_units(offset, unit):
    encoder = fit_encoder(table(x=np.array([-1.0, 1.0]) * unit + offset, same=[0.1, 0.1]), ["x", "same"], scale=True)
    assert encoder.transform() == pytest.approx(np.array([[-1, 0], [1, 0]]))


def test_the_way_back_to_the_users_units():
    encoder, raw = fit_encoder(load_sample("iris"), MEASURES, scale=True), IRIS[MEASURES].to_numpy()
    weights = np.array([1.0, -2, 3, 0.5])
    slopes, intercept = encoder.weights_in_units(weights, 4.0)
    assert encoder.to_units(encoder.transform()) == pytest.approx(raw)
    assert encoder.from_units(raw[:, [2, 0]], [2, 0]) == pytest.approx(encoder.transform()[:, [2, 0]])
    assert raw @ slopes + intercept == pytest.approx(encoder.transform() @ weights + 4)


def test_rows_with_no_target_are_left_out_and_counted():
    labels = class_labels(table(x=range(5), y=["b", "b", "a", "a", None]))
    assert (labels.classes, labels.codes.tolist(), labels.rows.tolist()) == (["a", "b"], [1, 1, 0, 0, -1], [0, 1, 2, 3])
    assert "1 row" in labels.notes[0]
    target = numeric_target(table(x=range(3), y=[1.5, np.nan, 2]))
    assert (target.name, target.rows.tolist(), len(target.notes)) == ("y", [0, 2], 1)
    assert class_labels(table(y=[10, 9, 10, -1])).classes == ["-1", "9", "10"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["a"] * 4, "only one class"),
        (list("abcd"), "unique"),
        ([0.1, 0.2, 0.3, 0.1], "continuous"),
        ([np.nan] * 4, "empty"),
    ],
)
def test_a_target_without_classes_names_the_cause_and_offers_another(values, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        class_labels(table(kind=list("aabb"), y=values), "y")
    assert refusal.value.remedy.changes == {"target": "kind"}


def test_the_guessed_target():
    assert guess_target(table(Survived=[0, 1, 0], port=list("aab"), fare=[1.5, 2, 3]), "classes") == "Survived"
    assert guess_target(table(a=list("aab"), b=list("xyy"), fare=[1.5, 2, 3]), "classes") == "b"
    assert guess_target(table(a=[1.5, 2, 4], b=[3.5, 1, 2], id=[1, 2, 3]), "number") == "b"
    assert guess_target(table(a=[1.5, 2, 4]), "classes") is None


def test_row_sampling_is_seeded_and_stated():
    first, again, other = (sample_rows(np.arange(0, 2000, 2), 100, seed) for seed in (0, 0, 1))
    assert np.array_equal(first.rows, again.rows) and not np.array_equal(first.rows, other.rows)
    assert np.all(np.diff(first.rows) > 0) and not np.any(first.rows % 2)
    assert "100 of the 1,000" in first.notes[0]
    assert sample_rows(3, 100).notes == []


def test_text_stays_text_in_exported_csv():
    frame = pd.DataFrame(
        [["=1+1", -1.5, "año"], ["@cmd", 2, "-3"], [" +A1", np.nan, "a\r=b"]], columns=["=a", "x", "x"]
    )
    rows = list(csv.reader(io.StringIO(to_csv(frame.astype({"=a": "category"})).decode("utf-8-sig"), newline="")))
    assert rows == [["'=a", "x", "x"], ["'=1+1", "-1.5", "año"], ["'@cmd", "2", "-3"], ["' +A1", "", "a\r=b"]]


@pytest.mark.parametrize(("unit", "word"), [(1e200, "large"), (1e-200, "small")])
def test_a_column_beyond_arithmetic_is_left_out_or_refused_by_name(unit, word):
    odd = table(a=[1.5, 2.5, 4], b=[3.0, 1, 2], c=np.array([1, -2, 3]) * unit)
    chosen = choose_columns(odd)
    assert chosen.names == ["a", "b"]
    assert "“c”: numbers too large or too small" in chosen.notes[0]
    assert guess_target(odd, "number") == "b"
    assert odd.describe()["columns"][2]["mean"] == pytest.approx(2 / 3 * unit, rel=1e-12, abs=0)
    with pytest.raises(InputError, match=f"“c” reaches 3e.200, too {word}"):
        fit_encoder(odd, ["a", "c"])


def test_a_year_is_the_last_choice_of_target():
    birds = table(kind=["a", "b"] * 3, mass=[1.5, 2, 3, 4, 5, 7], year=[2007, 2008, 2009] * 2)
    assert (guess_target(birds, "classes"), guess_target(birds, "number")) == ("kind", "mass")
    assert guess_target(table(kind=["a", "b"], year=[2007, 2008]), "number") == "year"
