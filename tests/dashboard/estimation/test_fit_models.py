import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

import mlscope


def houses():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"area": rng.uniform(30, 200, 150), "age": rng.uniform(0, 5, 150)})
    frame["price"] = 2 * frame.area - 30 * np.sin(frame.age) + rng.normal(0, 5, 150)
    frame.loc[[3, 70], "price"] = np.nan
    return frame


@pytest.mark.parametrize(
    ("settings", "peer"),
    [
        ({"model": "knn", "k": 4}, make_pipeline(StandardScaler(), KNeighborsRegressor(4))),
        ({"model": "tree", "depth": 3, "leaf_rows": 5}, DecisionTreeRegressor(max_depth=3, min_samples_leaf=5)),
        (
            {"model": "boosting", "trees": 20, "leaf_rows": 5},
            GradientBoostingRegressor(n_estimators=20, min_samples_leaf=5),
        ),
    ],
)
def test_predictions_and_scores_are_scikit_learns(settings, peer):
    run = mlscope.estimation.fit(houses(), target="price", columns=["area", "age"], **settings)
    out = run.table("predictions")
    x, training = out[["area", "age"]], out.set == "training"
    np.testing.assert_allclose(out.predicted, peer.fit(x[training], out.price[training]).predict(x))
    assert run.results["test_r_squared"] == pytest.approx(
        peer.score(x[out.set == "test"], out.price[out.set == "test"])
    )


def test_a_polynomial_predicts_the_rows_with_a_blank_target():
    run = mlscope.estimation.fit(houses(), target="price", columns=["area"], degree=1)
    blank, (intercept, slope) = run.table("predictions").loc[[3, 70]], run.results["coefficients"]
    np.testing.assert_allclose(blank.predicted, intercept + slope * blank.area)
    assert blank.residual.isna().all()


def test_the_largest_weights_are_named_where_the_timeline_stands():
    scene = mlscope.estimation.fit(sample="diabetes", penalty="lasso", strength=0.5).scene
    names = scene.panel("beside").track("terms")
    shown = np.isfinite(names.xy.values[scene.focus][:, 1])
    assert list(np.array(names.text.values[scene.focus])[shown])[:2] == ["bmi", "log_triglycerides"]
    assert not shown.all()


def tried(model, label):
    experiments = mlscope.estimation.fit(model=model).scene.guide.experiments
    changes = next(each.changes for each in experiments if each.label == label)
    sweep = mlscope.estimation.fit(
        **{key: value for key, value in changes.items() if value is not None} | {"model": model}
    ).results["sweep"]
    return np.array(sweep["training_error"]), np.array(sweep["test_error"])


def test_what_the_experiments_say_to_notice_is_true():
    variance = tried("tree", "Ask one question")[0][0]
    assert tried("knn", "Ask one neighbour")[0][-1] < 1e-20
    assert tried("knn", "Ask them all")[0][-1] == pytest.approx(variance)
    assert tried("knn", "Get more examples")[1][-1] < 1.3 * 0.3**2
    assert tried("tree", "Keep leaves large")[0][-1] > 0.01
    training, test = tried("tree", "Watch it overfit")
    assert training[-1] < 1e-9 and test[-1] > test[0]
    assert tried("forest", "Use stumps")[0][-1] > 3 * tried("boosting", "Use stumps")[0][-1]
    test = tried("forest", "Use ten features")[1]
    assert test[0] - test[9] > 3 * abs(test[9] - test[-1])
    assert tried("boosting", "Add whole trees")[0][10] < variance / 100
    assert tried("boosting", "Add very little")[0][-1] > variance / 4
