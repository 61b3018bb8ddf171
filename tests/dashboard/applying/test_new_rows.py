import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import accuracy_score, f1_score, r2_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import mlscope
from mlscope.dashboard.cli import main

NUMBERS, FEATURES = ["mass", "span"], ["mass", "span", "coat"]


def animals(rows, seed):
    rng = np.random.default_rng(seed)
    mass, span, coat = rng.normal(50, 9, rows), rng.normal(3, 1, rows), rng.choice(["red", "grey", "dun"], rows)
    size = mass / 9 + span + (coat == "red") + rng.normal(0, 0.8, rows)
    kind = np.where(size > 9.4, "big", "small")
    return pd.DataFrame({"mass": mass.round(2), "span": span.round(3), "coat": coat, "size": size, "kind": kind})


OLD, NEW = animals(120, 0), animals(40, 1)
CLASSES, SIZE = {"target": "kind", "columns": FEATURES}, {"target": "size", "columns": FEATURES}


def prepared(model):
    return make_pipeline(make_column_transformer((StandardScaler(), NUMBERS), (OneHotEncoder(), ["coat"])), model)


def view(name):
    topic, name = name.split("/")
    return getattr(getattr(mlscope, topic), name)


@pytest.mark.parametrize(
    ("name", "settings", "theirs"),
    [
        *(("classification/boundary", CLASSES | {"model": model}, "predicted") for model in ("svm", "tree", "knn")),
        ("classification/boundary", CLASSES | {"model": prepared(LogisticRegression())}, "predicted"),
        ("classification/network", CLASSES | {"steps": 40}, "predicted"),
        ("classification/network", {"target": "kind", "columns": NUMBERS, "steps": 40}, "predicted"),
        ("classification/network", SIZE | {"task": "number", "steps": 40}, "predicted"),
        *(("estimation/fit", SIZE | {"model": model}, "predicted") for model in ("polynomial", "knn", "boosting")),
        ("estimation/fit", SIZE | {"model": LinearRegression()}, "predicted"),
        ("estimation/predict", CLASSES | {"models": ["logistic"]}, "prediction"),
        ("estimation/predict", SIZE | {"models": ["ridge"], "model": prepared(LinearRegression())}, "prediction"),
        ("clustering/points", {"columns": NUMBERS, "method": "kmeans", "show": "profiles"}, "cluster"),
        ("clustering/points", {"columns": NUMBERS, "distance": "manhattan"}, "cluster"),
        ("clustering/points", {"columns": NUMBERS, "method": "mixture"}, "cluster"),
        ("clustering/points", {"columns": NUMBERS, "method": KMeans(4)}, "cluster"),
        ("dimensionality/pca", {"columns": [*NUMBERS, "size"]}, "PC2"),
    ],
)
def test_the_training_file_gets_the_views_own_answers(name, settings, theirs, tmp_path):
    data = OLD.assign(span=OLD["span"].mask(OLD.index == 7))
    data.to_csv(path := tmp_path / "old.csv", index=False)
    run = view(name)(path, **settings)
    own = run.table("predictions" if theirs.startswith("predict") else None)
    applied = run.predict(path)["prediction" if theirs.startswith("predict") else theirs]
    rows = own["set"] == "test" if name == "estimation/predict" else own.index
    assert applied[rows].tolist() == pytest.approx(own[theirs][rows].tolist())


def test_neighbours_agree_with_scikit_learn_whatever_the_order_and_case_of_columns():
    run = mlscope.classification.boundary(OLD, **CLASSES, model="knn", k=5, test_share=0)
    peer = prepared(KNeighborsClassifier(5)).fit(OLD, OLD["kind"])
    given = NEW.iloc[::-1, ::-1].rename(columns=str.upper).assign(note="kept")
    out = run.predict(given)
    assert out[given.columns].equals(given)
    assert out["prediction"].tolist() == peer.predict(NEW)[::-1].tolist()
    assert out["probability of big"].to_numpy() == pytest.approx(peer.predict_proba(NEW)[::-1, 0])
    assert out.attrs["score"] == pytest.approx(accuracy_score(NEW["kind"], peer.predict(NEW)))
    assert "warning" not in out and not out.attrs["notes"]


def test_a_plane_and_components_and_a_mixture_agree_with_scikit_learn():
    out = mlscope.estimation.fit(OLD, **SIZE, test_share=0).predict(NEW)
    expected = prepared(LinearRegression()).fit(OLD, OLD["size"]).predict(NEW)
    assert out["prediction"].to_numpy() == pytest.approx(expected)
    assert (out.attrs["measure"], out.attrs["score"]) == ("r_squared", pytest.approx(r2_score(NEW["size"], expected)))

    three = [*NUMBERS, "size"]
    scores = mlscope.dimensionality.pca(OLD[three], columns=three, scale=True).predict(NEW)[["PC1", "PC2", "PC3"]]
    peer = make_pipeline(StandardScaler(), PCA()).fit(OLD[three])
    assert np.abs(scores.to_numpy()) == pytest.approx(np.abs(peer.transform(NEW[three])))

    run = mlscope.clustering.points(OLD[NUMBERS], method="mixture", k=2)
    found, peer = run.results, GaussianMixture(2)
    peer.weights_, peer.means_ = np.array(found["weights"]), np.array(found["centres"])
    peer.precisions_cholesky_ = np.linalg.cholesky(np.linalg.inv(found["covariances"]))
    shares = peer.predict_proba(NEW[NUMBERS].to_numpy())
    assert run.predict(NEW)["probability of cluster 2"].to_numpy() == pytest.approx(shares[:, 1])


def test_predict_scores_new_rows_by_its_own_measure_and_keeps_the_type_of_the_classes():
    old, new = (each.assign(kind=each["kind"] == "big") for each in (OLD, NEW))
    out = mlscope.estimation.predict(old, **CLASSES, models=["logistic"], measure="f1").predict(new)
    assert out["prediction"].dtype == bool
    assert out.attrs["score"] == pytest.approx(f1_score(new["kind"], out["prediction"]))


@pytest.mark.parametrize("model", ["logistic", LogisticRegression()])
def test_odd_rows_are_flagged_and_an_unknown_class_is_a_mistake(model):
    run = mlscope.classification.boundary(OLD, **CLASSES, model=model)
    rows = {"mass": [50, 5000, 50, None], "span": 3, "coat": ["RED", "red", "blue", "red"], "kind": "huge"}
    out = run.predict(pd.DataFrame(rows))
    assert [flag["row"] for flag in out.attrs["flags"]] == [2, 3, 4]
    for warning, words in zip(out["warning"][1:], ["“mass” is far above", "“blue”", "“mass” is blank"], strict=True):
        assert words in warning
    assert out.attrs["score"] == 0 and out["prediction"].notna().all()
    assert "trained on 90 of these rows" in run.predict(OLD).attrs["notes"][0]


def test_an_array_and_a_row_of_a_dataframe_are_new_rows_too():
    old, new, y = OLD[NUMBERS].to_numpy(), NEW[NUMBERS].to_numpy(), (OLD["kind"] == "big").to_numpy(int)
    run = mlscope.classification.boundary((old, y), model=LogisticRegression(), test_share=0)
    expected = LogisticRegression().fit(old, y).predict(new).tolist()
    assert run.predict(new)["prediction"].tolist() == expected
    assert run.predict(pd.Series(new[0], ["x1", "x2"]))["prediction"].tolist() == expected[:1]


def test_refusals_name_their_cause():
    with pytest.raises(mlscope.InputError, match="no column “span”"):
        mlscope.clustering.points(OLD[NUMBERS]).predict({"mass": 3})
    with pytest.raises(mlscope.InputError, match="no model for new rows"):
        mlscope.clustering.points(OLD[NUMBERS], method="dbscan").predict(NEW)
    with pytest.raises(mlscope.InputError, match="SpectralClustering has no predict"):
        mlscope.clustering.points(OLD[NUMBERS], method=SpectralClustering(2)).predict(NEW)


def test_the_command_writes_the_rows_as_typed_and_overwrites_neither_file(tmp_path, capsys):
    OLD[NUMBERS].to_csv(old := tmp_path / "old.csv", index=False)
    (new := tmp_path / "new.csv").write_text("id;SPAN;Mass\n007;3,10;50\n008;;\n009;2,5;900\n")
    command = ["run", "clustering/points", "k=2", "--data", str(old), "--apply", str(new)]
    assert main(command) == 0
    printed = json.loads(capsys.readouterr().out)["applied"]
    assert printed["cluster"][1] is None and [flag["row"] for flag in printed["flags"]] == [2, 3]
    out = tmp_path / "out.csv"
    assert main([*command, "--out", str(out)]) == 0
    saved = pd.read_csv(io.BytesIO(out.read_bytes()), dtype=str, keep_default_na=False)
    assert saved.iloc[0].tolist() == ["007", "3,10", "50", str(printed["cluster"][0]), ""]

    before = old.read_bytes(), new.read_bytes()
    (link := tmp_path / "link.csv").symlink_to(new)
    assert [main([*command, "--out", str(path)]) for path in (old, new, link)] == [2, 2, 2]
    assert (old.read_bytes(), new.read_bytes()) == before


def test_a_blank_is_not_flagged_where_most_training_rows_are_blank():
    old = OLD.assign(coat=OLD["coat"].where(OLD.index % 3 == 0))
    run = mlscope.classification.boundary(old, target="kind", columns=["mass", "coat"], model="knn")
    assert run.predict(old).attrs["flagged_rows"] == 0
