import inspect
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

import mlscope
from mlscope.dashboard.cli import main
from mlscope.dashboard.views.catalogue import TOPICS, find_view, view_names
from mlscope.engine.data.table import Table

X, Y = load_iris(return_X_y=True)
IRIS = pd.DataFrame(X, columns=["sepal", "sepal width", "petal, cm", "petal width"], index=range(500, 650))


def test_importing_is_light_and_a_run_needs_no_streamlit():
    program = """import sys, mlscope
assert not {"numpy", "pandas"} & set(sys.modules)
mlscope.dimensionality.pca(sample="iris").results
assert "streamlit" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", view_names())
def test_every_view_is_a_function_that_lists_its_settings(name):
    topic, view = name.split("/")
    assert topic in dir(mlscope) and view in dir(getattr(mlscope, topic))
    function = getattr(getattr(mlscope, topic), view)
    parameters = inspect.signature(function).parameters
    for key, setting in find_view(name).settings.declared.items():
        assert parameters[key.replace(".", "__")].default == setting.default
        assert " ".join(setting.help.split()[:3]) in " ".join(function.__doc__.split())
    assert set(TOPICS) < set(dir(mlscope))


@pytest.mark.parametrize("form", ["frame", "array", "lists", "pair", "table", "path"])
def test_data_in_any_form_is_used(form, tmp_path):
    IRIS.to_csv(tmp_path / "iris.csv", index=False, sep=";")
    forms = {"frame": IRIS, "array": X, "lists": X.tolist(), "pair": (IRIS, Y), "table": Table.from_frame(IRIS)}
    data = forms.get(form, tmp_path / "iris.csv")
    expected = pytest.approx(PCA().fit(X).explained_variance_ratio_)
    assert mlscope.dimensionality.pca(data, scale=False).results["explained_variance_ratio"] == expected
    assert (
        find_view("dimensionality/pca").scene({"scale": "false"}, data).results()["explained_variance_ratio"]
        == expected
    )


def test_x_and_y_are_paired_by_place_whatever_their_index():
    y = pd.Series(Y, index=range(150)[::-1], name="species")
    found = mlscope.classification.boundary((IRIS, y), model="knn", columns=["petal, cm", "petal width"]).results
    assert found["test_accuracy"] > 0.9


@pytest.mark.parametrize("form", [np.asarray, Image.fromarray, lambda pixels: pixels / 255])
def test_a_photo_in_any_form_is_used(form, tmp_path):
    pixels = np.zeros((20, 30, 3), np.uint8)
    pixels[:, :10], pixels[:, 10:] = (200, 0, 0), (0, 0, 90)
    mlscope.clustering.image(form(pixels), k=2).save(tmp_path / "out.png")
    assert np.array_equal(Image.open(tmp_path / "out.png").convert("RGB"), pixels)


def test_python_values_give_what_the_command_prints(capsys):
    run = mlscope.optimization.descent(
        formula="x^2 + 5y^2", start=np.array([1, 2]), optimizer=["gd", "adam"], adam__learning_rate=0.3
    )
    main(
        ["run", "optimization/descent", "formula=x^2 + 5y^2", "start=1,2", "optimizer=gd,adam", "adam.learning_rate=.3"]
    )
    assert run.results == json.loads(capsys.readouterr().out)
    assert mlscope.optimization.descent(**run.settings).results == run.results
    assert len(repr(run)) < 2000


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mlscope.classification.boundary(dept=3), "Did you mean depth"),
        (lambda: mlscope.classification.boundary(depth={3}.add), "depth cannot be"),
        (lambda: mlscope.classification.boundary(IRIS, sample="wine"), "not both"),
        (lambda: mlscope.classification.boundary((X, Y[:10])), "each of the 150 rows"),
        (lambda: mlscope.classification.boundary(IRIS[:0]), "empty"),
        (lambda: mlscope.classification.boundary(3), "must be a DataFrame"),
        (lambda: mlscope.classification.boundary(IRIS[["sepal", "sepal"]]), "sepal.* repeats"),
        (lambda: mlscope.optimization.descent(IRIS), "takes no data"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(mlscope.InputError, match=cause):
        call()


def test_a_wrong_view_or_topic_suggests_the_right_one():
    with pytest.raises(AttributeError, match="Did you mean boundary"):
        mlscope.classification.boundry  # noqa: B018
    with pytest.raises(AttributeError, match="Did you mean optimization"):
        mlscope.optimisation  # noqa: B018


def test_saving_never_overwrites_the_data_and_a_script_keeps_names_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = 'a\'), print("b")'
    IRIS.rename(columns={"sepal": odd}).to_csv("it's.csv", index=False, sep=";")
    run = mlscope.dimensionality.pca("it's.csv", columns=[odd, "petal, cm"], read__separator=";")
    with pytest.raises(mlscope.InputError, match="overwrite"):
        run.save("it's.csv")
    run.save("again.py")
    exec((tmp_path / "again.py").read_text("utf-8"), scope := {})
    assert scope["run"].results == run.results
    assert len(run.table()) == 150
