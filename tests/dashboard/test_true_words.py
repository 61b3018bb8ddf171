"""What is written on screen stays true at the edges."""

import numpy as np
import pandas as pd
import pytest

from mlscope.dashboard.scene.words import fixed, percent, point, short, signed
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (percent(3999 / 4000), ">99.9%"),
        (percent(0.004, 0), "<1%"),
        (percent(1 - 1e-15), "100.0%"),
        (percent(-1e-9), "0.0%"),
        (percent(0.9994), "99.9%"),
        (fixed(-0.001, 2), "0.00"),
        (signed(-0.08), "− 0.08"),
        (point([1, 2, 3], most=2), "(1, 2, …)"),
        (short("Adelie Penguin (Pygoscelis adeliae)", 18), "Adelie Penguin"),
        (short("studyName = PAL0708", 14), "stu… = PAL0708"),
        (short("grade = A", 3), "gr…"),
        (short("Temperature (min)", 14), "Temperature (…"),
    ],
)
def test_numbers_and_names(written, expected):
    assert written == expected


def test_nesterov_says_where_its_gradient_is_taken_and_with_which_sign():
    texts = {"function": "sine", "optimizer": "nesterov", "goal": "maximise"}
    assert r"g = -\nabla f(x- \eta \beta d)" in " ".join(find_view("optimization/descent").scene(texts).formula)


def test_a_rate_sweep_ends_where_its_schedule_does():
    view, texts = find_view("optimization/descent"), {"function": "bowl", "optimizer": "gd", "schedule": "cosine"}
    (swept,) = view.scene({**texts, "show": "sweep", "steps": "120"}).results()["sweep"]
    for rate, steps in list(zip(swept["rates"], swept["steps"], strict=True))[::5]:
        (run,) = view.scene({**texts, "steps": "120", "learning_rate": str(rate)}).results()["runs"]
        assert run["steps"] == steps if run["status"] == "converged" else np.isnan(steps)


def test_a_fit_that_predicts_nothing_is_not_called_good():
    noise = Table.from_frame(pd.DataFrame(np.random.default_rng(1).normal(size=(60, 2)), columns=["x", "y"]))
    found = find_view("estimation/fit").scene({"sample": "upload", "degree": "0"}, noise).results()
    assert found["test_r_squared"] < 0
    assert found["verdict"] == "poor fit"


def test_prevalence_is_the_share_of_class_b_and_sets_the_baseline():
    assert load_sample("moons", 200, prevalence=0.1).frame["class"].value_counts().to_dict() == {"A": 180, "B": 20}
    found = (
        find_view("classification/boundary").scene({"size": "200", "prevalence": "0.1", "target": "class"}).results()
    )
    assert found["baseline_accuracy"] == pytest.approx(0.9)


def test_minibatches_offer_to_standardise_columns_far_from_the_origin():
    view = find_view("optimization/minibatches")
    assert view.scene({"sample": "penguins"}).notices
    scaled = view.scene({"sample": "penguins", "scale": "true"})
    assert not scaled.notices
    assert np.abs(scaled.results()["true_gradient"]).max() < 0.5
