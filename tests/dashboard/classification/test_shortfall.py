import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.classification.studies.shortfall import logistic_shortfall

BOUNDARY = find_view("classification/boundary")


@pytest.mark.parametrize("sample", ["two_blobs", "iris"])
@pytest.mark.parametrize(("penalty", "price", "share"), [("l2", np.square, 0), ("l1", np.abs, 1)])
def test_the_lowest_loss_is_that_of_scikit_learn(sample, penalty, price, share):
    settings = BOUNDARY.given({"sample": sample, "steps": 3, "penalty": penalty, "strength": 0.01})
    rows, labels = settings.problem.training
    c = 1 / (0.01 * len(rows) * (2 - share))
    peer = LogisticRegression(C=c, l1_ratio=share, solver="saga", tol=1e-7, max_iter=20_000, random_state=0)
    least = log_loss(labels, peer.fit(rows, labels).predict_proba(rows)) + 0.01 * price(peer.coef_).sum()
    assert logistic_shortfall(settings.problem, settings.learner).least == pytest.approx(least, abs=1e-4)


@pytest.mark.parametrize(
    ("view", "settings", "trouble"),
    [
        ("boundary", {"steps": 5}, "Stopped short"),
        ("boundary", {"optimizer": "gd", "learning_rate": 0.001}, "Stopped short"),
        ("boundary", {"sample": "iris", "penalty": "l1", "steps": 10}, "Stopped short"),
        ("boundary", {"optimizer": "gd", "learning_rate": 1.03, "strength": 1, "steps": 60}, "Diverged"),
        ("boundary", {"model": "network", "learning_rate": 1e-5}, "Stopped short"),
        ("network", {"steps": 100}, "Stopped short"),
    ],
)
def test_a_descent_that_does_not_arrive_says_so_and_its_button_gets_there(view, settings, trouble):
    view = find_view(f"classification/{view}")
    short = view.scene(settings)
    (notice,) = short.notices
    assert notice.text.startswith(trouble)
    assert (short.results()["status"] == "diverged") == (trouble == "Diverged")
    mended = view.scene(settings | notice.remedy.action(Gesture()))
    assert not mended.notices
    assert mended.results()["train_loss"] < short.results()["train_loss"] - 0.01


@pytest.mark.parametrize("settings", [{"penalty": "none", "steps": 20}, {"weights": (1, 1, 0), "learn": False}])
def test_nothing_is_said_where_there_is_no_optimum_or_no_descent(settings):
    assert not BOUNDARY.scene({"sample": "six_points", **settings}).notices
