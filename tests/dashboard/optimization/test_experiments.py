"""What each "Try this" says to notice really happens."""

import numpy as np
import pytest

from mlscope.dashboard.scene.files import results_of
from mlscope.tests.dashboard.scenes import tried


def results(name, **picture):
    return map(results_of, tried(f"optimization/{name}", **picture))


def runs(**picture):
    return (each["runs"] for each in results("descent", **picture))


def test_paths():
    _, [tiny], [long], [plain, heavy] = runs()
    assert (tiny["ended_at"], long["status"]) == (None, "diverged")
    assert plain["value"] > 0.5 > 0.001 > heavy["value"]


def test_curve():
    _, landed, overshot, wrong = results("descent", function="parabola")
    assert (landed["runs"][0]["steps"], landed["runs"][0]["position"]) == (1, [-0.125])
    slopes = np.array([row["slope"] for row in overshot["table"]])
    assert slopes[1:] / slopes[:-1] == pytest.approx(-0.8)
    assert wrong["runs"][0]["position"] == pytest.approx([1.131], abs=0.001)


def test_surface():
    _, saddle, plateau, ripples = tried("optimization/descent", show="surface")
    assert results_of(saddle)["runs"][0]["ended_at"] == "saddle" and not saddle.notices
    plain, adam = (plateau.panel("inset").track(f"{name} path").xy[15] for name in ("gd", "adam"))
    assert np.hypot(*plain) > 2 and np.hypot(*adam) < 1
    assert results_of(ripples)["runs"][0]["value"] == pytest.approx(1.99, abs=0.005)


def test_basins():
    plain, four, heavy, newton = (each["basins"] for each in results("descent", show="basins"))
    assert [basin["share"] for basin in four[:4]] == pytest.approx([0.25] * 4, abs=0.02)
    before, after = ({basin["ends_at"]: basin["share"] for basin in each}["minimum (0, 0)"] for each in (plain, heavy))
    assert after > before + 0.2
    assert {"saddle", "maximum"} <= {basin["ends_at"].split()[0] for basin in newton if basin["share"] > 0.02}


def test_step_sizes():
    def converging(curve):
        return {rate: steps for rate, steps in zip(curve["rates"], curve["steps"], strict=True) if steps is not None}

    _, [parabola], [narrow], [_, heavy] = (map(converging, each["sweep"]) for each in results("descent", show="sweep"))
    assert parabola[0.25] == 1 and max(parabola) < 0.5
    assert max(narrow) < 1 < max(heavy) and min(narrow.values()) > 300 and min(heavy) < min(narrow)


def test_line():
    _, single, raw, standardised = results("line")
    assert single["arrived"] and raw["steps_to_target_loss"] > 100
    assert (standardised["condition_number"], standardised["steps_to_target_loss"]) == pytest.approx((1, 1))


def test_minibatches():
    _, one, five, six = (float(scene.metrics[0].value) for scene in tried("optimization/minibatches"))
    assert (five, six) == pytest.approx((one / 5, 0))


def test_convexity():
    opening, parabola, short, wide = results("convexity")
    assert [each["cuts_under"] for each in (opening, parabola, short)] == [True, False, False]
    assert "local" in opening["verdict"] and "global" in wide["verdict"]


def test_activations():
    _, *scenes = tried("optimization/activations")
    large, negative, zero = (scene.captions[scene.focus] for scene in scenes)
    assert "0.00665 (sigmoid), 0.000182 (tanh) and 1 (ReLU)" in large and "and 0 (ReLU)" in negative
    assert "0.25 (sigmoid), 1 (tanh)" in zero


def test_softmax():
    opening, shifted, broken, wrong = tried("optimization/activations", show="softmax")
    assert [scene.metrics[2].value for scene in (opening, shifted, broken, wrong)] == ["0.407606"] * 3 + ["8.01848"]
    assert "NaN" in broken.captions[-1] and "NaN" not in shifted.captions[-1]
