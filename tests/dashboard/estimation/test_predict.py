import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeRegressor

import mlscope
from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import content_of, results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.session.state import State
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine import cache
from mlscope.engine.applying.applied import apply
from mlscope.engine.data.table import Table
from mlscope.engine.data.task import task_for
from mlscope.engine.estimation.studies.predict.plan import plan_for
from mlscope.engine.estimation.studies.predict.race import race_in_stages

VIEW = find_view("estimation/predict")


def patients(classes=False, rows=200):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)) * [1, 50, 1], columns=["dose", "weight", "luck"])
    y = 3 * frame.dose + frame.weight / 50 + rng.normal(size=rows)
    frame.loc[::17, "weight"] = np.nan
    return frame.assign(outcome=np.where(y > 2, "better", "same") if classes else y)


def prepared(model):
    return make_pipeline(SimpleImputer(), StandardScaler(), model)


@pytest.mark.parametrize(
    ("name", "classes", "peer", "slack"),
    [
        ("ridge", False, Ridge, 1e-9),
        ("tree", False, lambda depth: DecisionTreeRegressor(max_depth=depth), 0.05),  # deep splits tie
        ("knn", True, KNeighborsClassifier, 1e-9),
        ("svm", True, lambda c: SVC(C=c), 1e-9),
        ("logistic", True, lambda penalty: LogisticRegression(C=1 / penalty), 0.01),
    ],
)
def test_a_validation_curve_is_scikit_learns_on_the_same_folds(name, classes, peer, slack):
    frame = patients(classes)
    table = Table.from_frame(frame, target="outcome")
    plan = plan_for(table, task_for(table))
    *_, race = race_in_stages(plan, "accuracy" if classes else "r_squared", [name])
    assert not np.isin(np.concatenate([np.concatenate(fold) for fold in plan.folds]), plan.parts.test).any()
    for entry in race.curves[0]:
        theirs = cross_val_score(prepared(peer(entry.value)), frame.iloc[:, :3], plan.y, cv=plan.folds)
        assert entry.score == pytest.approx(theirs.mean(), abs=slack)


@pytest.mark.parametrize(
    ("measure", "peer"),
    [("r_squared", metrics.r2_score), ("rmse", metrics.root_mean_squared_error), ("mae", metrics.mean_absolute_error)],
)
def test_python_opens_the_test_set_and_scores_the_winner_there(measure, peer):
    run = mlscope.estimation.predict(patients(), target="outcome", measure=measure, models=["ridge", "tree"])
    found, out = run.results, run.table("predictions")
    training, test = out[out.set != "test"], out[out.set == "test"]
    assert (found["task"], found["model"], len(test)) == ("number", "ridge", 40)
    model = prepared(Ridge(found["model_settings"]["penalty"])).fit(training.iloc[:, :3], training.outcome)
    assert found["test_score"] == pytest.approx(peer(test.outcome, model.predict(test.iloc[:, :3])))
    assert found["baseline_score"] == pytest.approx(peer(test.outcome, [training.outcome.mean()] * 40))
    assert found["test_interval"][0] < found["test_score"] < found["test_interval"][1]
    assert [each["model"] for each in found["candidates"]] == ["ridge", "tree", "baseline"]
    assert list(found["importances"]) == ["dose", "weight", "luck"]


def test_f1_is_that_of_the_rarer_class():
    run = mlscope.estimation.predict(patients(classes=True), target="outcome", measure="f1", models=["logistic"])
    test = run.table().query("set == 'test'")
    assert run.results["test_score"] == pytest.approx(
        metrics.f1_score(test.outcome, test.prediction, pos_label="better")
    )


def test_a_column_of_labels_has_one_importance_and_a_mean_for_each_label():
    frame = patients().assign(ward=list("abcd") * 50)
    frame["outcome"] += 20 * (frame.ward == "c")
    run = mlscope.estimation.predict(frame, target="outcome", models=["ridge"], show="columns")
    assert list(run.results["importances"])[:2] == ["ward", "dose"]
    panel = run.scene.panel("dependence")
    means = dict(zip(panel.x.ticks.values(), panel.track("dependence").xy[:, 1], strict=True))
    assert means["c"] - means["a"] == pytest.approx(20, abs=1)
    assert run.scene.panel("importance").on_click(Gesture(y=-1.2)) == {"feature": "dose"}


def test_a_mistyped_target_heads_the_worst_rows_and_a_blank_one_is_predicted():
    frame = patients()
    frame.loc[5, "outcome"] = np.nan
    run = mlscope.estimation.predict(frame, target="outcome", models=["ridge"])
    assert run.table().prediction[5] == pytest.approx(patients().outcome[5], abs=3)
    row = run.table().query("set == 'validation'").outcome.idxmax()
    frame.loc[row, "outcome"] += 30
    scene = mlscope.estimation.predict(frame, target="outcome", models=["ridge"], show="errors").scene
    assert scene.panel("worst").rows[0][0] == str(row + 1)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_beats_the_baseline_on_pure_noise(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(150, 5))).add_prefix("x")
    run = mlscope.estimation.predict(
        frame.assign(y=rng.choice(["a", "b"], 150) if seed % 2 else rng.normal(size=150)), target="y"
    )
    assert (run.results["model"], run.results["beats_baseline"]) == ("baseline", False)
    assert "Nothing beats the baseline" in run.scene.notices[0].text


def in_dashboard(texts, frame):
    table = Table.from_frame(frame, "patients.csv", "outcome")
    return list(VIEW.scenes(VIEW.settings({"sample": "upload", "models": "logistic,tree", **texts}, table)))


def without_the_table(download):
    """A notebook's longest cell is the user's own table, test set and all."""
    if not download.filename.endswith(".ipynb"):
        return content_of(download)
    return sorted((str(cell["source"]) for cell in json.loads(content_of(download))["cells"]), key=len)[:-1]


@pytest.mark.parametrize("show", ["method", "columns", "errors"])
def test_nothing_sent_before_the_click_depends_on_the_test_set(show):
    frame = patients(classes=True)
    sealed = in_dashboard({}, frame)[-1].downloads[0].make().set == "test"
    other = frame.assign(dose=frame.dose.mask(sealed, -frame.dose))

    def sent(frame):
        scene = in_dashboard({"show": show}, frame)[-1]
        files = [scene.downloads[0].make().prediction.tolist(), *map(without_the_table, scene.downloads[1:])]
        return pack(scene).message({}), results_of(scene), repr(files)

    assert sent(frame) == sent(other)
    assert sent(frame)[1]["test_score"] is None


def test_the_test_set_opens_on_a_click_and_is_used_by_any_later_change_even_after_undo():
    frame, sealed = patients(classes=True), State("estimation/predict")
    opened = sealed.changed({"looks": in_dashboard({}, frame)[-1].buttons[0].action(Gesture())["looks"]})
    for show in ("method", "columns"):
        scene = in_dashboard({**opened.texts, "show": show}, frame)[-1]
        assert results_of(scene)["test_score"] > 0.8 and not scene.notices
    changed = sealed.after(opened).changed({"model": "tree", "folds": 4})
    scene = in_dashboard(changed.texts, frame)[-1]
    assert results_of(scene)["test_score"] is None and "is now used" in scene.notices[0].text
    again = changed.changed({"looks": scene.buttons[0].action(Gesture())["looks"]})
    scene = in_dashboard(again.texts, frame)[-1]
    assert results_of(scene)["test_score"] > 0.5 and "is now used" in scene.notices[0].text


def test_applying_the_training_table_answers_no_sealed_row_until_the_test_set_is_opened():
    frame = patients(classes=True)
    scene = in_dashboard({}, frame)[-1]
    sealed, applied = scene.downloads[0].make().set == "test", apply(scene.trained(), frame)
    assert applied.table.prediction.isna().equals(sealed) and applied.score.rows == 160
    assert apply(scene.trained(), frame[sealed]).score is None
    assert apply(scene.trained(), frame.drop(columns="outcome")).table.prediction.notna().all()
    opened = in_dashboard({"looks": scene.buttons[0].action(Gesture())["looks"][0]}, frame)[-1]
    assert apply(opened.trained(), frame[sealed]).score.value == results_of(opened)["test_score"]


@pytest.mark.parametrize("direction", [1, -1])
def test_dated_rows_are_only_predicted_from_earlier_ones(direction):
    frame = patients(rows=150).assign(day=pd.date_range("2024-01-01", periods=150))
    columns = ["dose", "weight", "luck"]
    found = mlscope.estimation.predict(frame[::direction], target="outcome", columns=columns, models=["ridge"]).results
    past, future, model = frame[:120], frame[120:], prepared(Ridge(*found["candidates"][0]["setting"].values()))
    expected = cross_val_score(model, past[columns], past.outcome, cv=TimeSeriesSplit(5))
    assert found["candidates"][0]["fold_scores"] == pytest.approx(expected)
    model.fit(past[columns], past.outcome)
    assert found["test_score"] == pytest.approx(model.score(future[columns], future.outcome))


def test_an_erratic_model_that_is_far_behind_on_every_fold_is_not_within_the_noise():
    found = mlscope.estimation.predict(sample="penguins", target="sex", models=["logistic", "knn", "naive_bayes"])
    level = {each["model"]: each["within_noise_of_best"] for each in found.results["candidates"]}
    assert level == {"logistic": True, "knn": True, "naive_bayes": False, "baseline": False}


def test_results_fill_in_as_they_finish():
    cache.forget()
    scenes = in_dashboard({}, patients(classes=True))
    *early, last = scenes
    assert [last.captions.index(*scene.captions) for scene in early] == [3, 4, 6]
    assert [len(scene.panel("race").track("means").xy.values[0]) for scene in early] == [1, 2, 3]
    assert len(in_dashboard({}, patients(classes=True))) == 1


def test_a_picked_model_is_tested_though_it_is_not_the_best():
    run = mlscope.estimation.predict(patients(), target="outcome", models=["ridge"], model="tree")
    assert (run.results["model"], run.results["candidates"][0]["model"]) == ("tree", "ridge")
    assert "clearly behind ridge regression" in run.scene.captions[-2]


def tried(show, place):
    changes = VIEW.scene({"show": show}).guide.experiments[place].changes
    return mlscope.estimation.predict(
        **{key: value for key, value in changes.items() if value is not None} | {"show": show}
    )


def test_what_the_experiments_say_to_notice_is_true():
    assert not tried("method", 0).results["beats_baseline"]
    scores = {each["model"]: each["score"] for each in tried("method", 1).results["candidates"]}
    assert scores["logistic"] < scores["baseline"] + 0.03 and scores["svm"] > 0.95
    few, many = (
        run.results["candidates"][0]["fold_scores"] for run in (tried("method", 2), mlscope.estimation.predict())
    )
    assert np.ptp(few) > 2 * np.ptp(many)
    heights = tried("columns", 0).scene.panel("dependence").track("dependence").xy[0, :, 1]
    assert len(np.unique(heights)) < len(heights) / 2
    before, after = mlscope.estimation.predict().results["importances"], tried("columns", 1).results["importances"]
    assert all(after[name] > before[name] for name in ("blood_pressure", "hdl", "glucose"))
    assert next(iter(tried("columns", 2).results["importances"])).startswith("petal")
    predicted, residuals = tried("errors", 1).scene.panel("residuals").track("residuals").xy.T
    assert residuals[predicted > 3].std() > 1.5 * residuals[predicted <= 3].std()
    wrong = tried("errors", 2).scene.panel("worst").rows
    assert wrong and not any("setosa" in row for row in wrong)
