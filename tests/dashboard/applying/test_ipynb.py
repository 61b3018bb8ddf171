import ast
import json

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVC

import mlscope
from mlscope.dashboard.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

ODD = ['a"""\nraise SystemExit #', "<b>$x$</b>%{y}\\", "{0}'); 1/0; ('", "part"]


def odd_table():
    rng = np.random.default_rng(0)
    a, b, coat = rng.normal(size=90), rng.normal(5, 2, 90), rng.choice(["NA", 'x,"y"\nz', "=1\u2028\r+1"], 90)
    kind = np.where(a + (coat == "NA") + rng.normal(0, 0.4, 90) > 0, "007", "</script>'")
    return pd.DataFrame(dict(zip(ODD, [a, np.where(np.arange(90) == 3, np.nan, b), coat, kind], strict=True)))


def executed(run, tmp_path):
    """The notebook's variables, after every cell has run."""
    run.save(tmp_path / "x.ipynb")
    notebook, variables = nbformat.read(tmp_path / "x.ipynb", 4), {}
    nbformat.validate(notebook)
    code = ast.parse("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    modules = [
        getattr(node, "module", None) or node.names[0].name for node in ast.walk(code) if "Import" in str(type(node))
    ]
    assert {module.partition(".")[0] for module in modules} == {"io", "pandas", "plotly", "sklearn"}
    assert not any(name in cell.source for cell in notebook.cells if cell.cell_type == "markdown" for name in ODD[:3])
    with pd.option_context("display.html.use_mathjax", True):
        exec(compile(code, "notebook", "exec"), variables)
    return variables


PENGUINS, CARS = {"sample": "penguins", "target": "sex"}, {"sample": "tips"}


@pytest.mark.parametrize(
    ("view", "settings", "tolerance"),
    [
        *(("classification.boundary", PENGUINS | {"model": model}, 1e-9) for model in ("knn", "naive_bayes", "svm")),
        ("classification.boundary", PENGUINS | {"model": "svm", "kernel": "polynomial"}, 0.01),
        ("classification.boundary", PENGUINS | {"model": "logistic", "steps": 1000}, 0.015),
        ("classification.boundary", PENGUINS | {"model": "logistic", "penalty": "l1", "test_share": 0}, 0.015),
        ("classification.boundary", PENGUINS | {"model": "tree", "depth": 2}, 1e-9),
        *(("classification.boundary", PENGUINS | {"model": each}, 0.05) for each in ("forest", "boosting", "network")),
        ("classification.boundary", {"model": "perceptron"}, 1e-9),
        *(("estimation.fit", {"degree": degree}, 1e-6) for degree in (0, 3, 9)),
        *(
            ("estimation.fit", CARS | {"degree": 2, "penalty": each, "strength": 0.05}, 1e-5)
            for each in ("ridge", "lasso")
        ),
        *(("estimation.fit", {"model": model}, 0.03) for model in ("knn", "tree", "forest", "boosting")),
        ("estimation.predict", {"sample": "diabetes", "models": ["ridge", "knn"], "measure": "rmse"}, 1e-6),
        ("estimation.predict", {"sample": "diabetes", "models": ["ridge"], "split": "in_order"}, 1e-6),
        ("estimation.predict", PENGUINS | {"models": ["svm"], "measure": "f1"}, 0.01),
        ("estimation.predict", {"sample": "wine", "models": ["knn", "perceptron"], "measure": "roc_area"}, 0.01),
        *(("clustering.points", {"sample": "penguins", "method": each}, 1e-6) for each in ("kmeans", "agglomerative")),
        ("clustering.points", {"sample": "penguins", "distance": "manhattan"}, 1e-6),
        ("clustering.points", {"method": "dbscan"}, 1e-6),
        *(("clustering.points", {"method": "mixture", "covariance": each}, 0.02) for each in ("full", "diagonal")),
        *(("dimensionality.pca", {"sample": "wine", "scale": scale}, 1e-9) for scale in (True, False)),
    ],
)
def test_the_notebook_finds_what_the_view_found(view, settings, tolerance, tmp_path):
    topic, name = view.split(".")
    run = getattr(getattr(mlscope, topic), name)(**settings)
    found = executed(run, tmp_path)
    assert found["results"] == pytest.approx(found["in_mlscope"], rel=tolerance, abs=tolerance)
    assert all(run.results.get(key, value) == value for key, value in found["in_mlscope"].items())


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        (mlscope.estimation.predict, {"target": ODD[3], "columns": ODD[:3], "models": ["knn"], "measure": "f1"}),
        (mlscope.classification.boundary, {"target": ODD[3], "columns": ODD[:3], "model": "knn"}),
        (mlscope.estimation.fit, {"target": ODD[0], "columns": ODD[1:]}),
        (mlscope.clustering.points, {"columns": ODD[:2]}),
        (mlscope.dimensionality.pca, {"columns": ODD[:2]}),
    ],
)
def test_odd_names_and_labels_stay_text(view, settings, tmp_path):
    data = odd_table()
    found = executed(view(data, **settings), tmp_path)
    assert found["results"] == pytest.approx(found["in_mlscope"])
    pd.testing.assert_frame_equal(found["table"], data[found["table"].columns], check_dtype=False)
    assert "<b>" not in json.dumps(json.loads(found["figure"].to_json()), ensure_ascii=False)


def test_the_command_writes_a_notebook_that_a_kernel_runs(tmp_path, capsys):
    out = tmp_path / "x.ipynb"
    assert main(["run", "estimation/fit", "--out", str(out)]) == 0
    score = json.loads(capsys.readouterr().out)["test_r_squared"]
    notebook = NotebookClient(nbformat.read(out, 4), timeout=300).execute()
    assert notebook.cells[-1].outputs[0].data["text/plain"].count(f"{score:.6f}") == 2


def test_the_users_own_model_is_refused(tmp_path):
    with pytest.raises(mlscope.InputError, match="A notebook"):
        mlscope.classification.boundary(sample="wine", model=SVC()).save(tmp_path / "x.ipynb")
