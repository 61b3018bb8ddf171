from functools import partial

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from mlscope.dashboard.scene import Gesture, theme
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.cache import forget
from mlscope.engine.classification.models import MODELS
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError
from mlscope.tests.dashboard.scenes import view_results, view_scene

VIEW = find_view("classification/boundary")
every_model = pytest.mark.parametrize("model", MODELS)


scene = partial(view_scene, "classification/boundary")
results = partial(view_results, "classification/boundary")


def dots(shown):
    """The rings that mark errors, and the rows over them."""
    return shown.panel("map").track("errors"), shown.panel("map").track("data")


SIX = {"sample": "six_points", "optimizer": "gd", "learning_rate": 0.1}


@pytest.mark.parametrize(("steps", "length"), [(100, 2.140), (1000, 5.229), (10_000, 8.497)])
def test_weights_keep_growing_at_full_accuracy(steps, length):
    found = results(**SIX, penalty="none", steps=steps)
    assert (found["train_accuracy"], round(found["weight_norm"], 3)) == (1, length)


def test_six_points_are_all_right_after_two_steps_and_a_penalty_holds_the_weights():
    assert results(**SIX, penalty="none", steps=2)["train_accuracy"] == 1
    assert round(results(**SIX, strength=0.05, steps=10_000)["weight_norm"], 3) == 1.630


def test_the_bias_releases_the_line_from_the_origin():
    lowered = {"sample": "six_points_lowered", "model": "perceptron"}
    assert results(**lowered, bias=False)["train_accuracy"] == pytest.approx(4 / 6)
    assert results(**lowered, weights=(-1, 1, 3), learn=False)["train_accuracy"] == 1


def test_the_perceptron_reports_convergence_only_where_a_line_separates_the_classes():
    statuses = [results(sample=name, model="perceptron")["status"] for name in ("six_points", "xor_corners")]
    assert statuses == ["converged", "out_of_steps"]


def test_the_query_of_the_six_points():
    by_hand = {"sample": "six_points", "weights": (-1, 1, 0), "learn": False, "query": (4, 5)}
    assert results(**by_hand, model="perceptron")["query_scores"] == [-1, 1]
    assert "(−1) × 4 + 1 × 5 + 0 = 1, so P(“1”) = 0.731059" in scene(**by_hand).arithmetic[0]
    hard_margin = results(sample="six_points", model="svm", kernel="linear", c=1000)
    assert [*hard_margin["weights"], hard_margin["bias"]] == pytest.approx([-1, 1, 0], abs=0.01)


@pytest.mark.parametrize(("ties", "answer"), [("first", "Yes"), ("last", "No")])
def test_equally_good_trees_disagree_away_from_the_data(ties, answer):
    found = results(sample="small_tree", model="tree", ties=ties, query=(3, 4))
    assert (found["train_accuracy"], found["leaves"], found["query_class"]) == (1, 3, answer)


STAIRS = {"model": "tree", "size": 10_200, "split": "in_order", "test_share": 0.9804}


@pytest.mark.parametrize(("depth", "score"), [(1, 0.728), (2, 0.865), (4, 0.928), (30, 0.939)])
def test_a_diagonal_costs_a_staircase(depth, score):
    found = results(sample="diagonal", depth=depth, **STAIRS)
    assert (found["train_rows"], found["test_rows"]) == (200, 10_000)
    assert found["test_accuracy"] == pytest.approx(score, abs=0.01)


def test_the_turned_diagonal_needs_one_split():
    found = results(sample="diagonal_turned", **STAIRS)
    assert (found["leaves"], round(found["test_accuracy"], 3)) == (2, 0.993)


def test_without_a_penalty_the_slope_is_the_log_odds_ratio():
    table = {"x": [0, 0, 0, 0, 1, 1, 1, 1], "y": [1, 0, 0, 0, 1, 1, 1, 0]}
    found = results(table, target="y", penalty="none", test_share=0)
    assert [*found["weights"], found["bias"]] == pytest.approx([np.log(9), -np.log(3)], abs=2e-4)


FIVE = {"x1": [0.1, 0.4, 2.2, 2.5, 1.3], "x2": [1.5, 0.2, 0.9, 1.1, 0.7]}


@every_model
def test_a_row_without_a_label_is_grey_and_not_trained_on(model):
    shown = scene({**FIVE, "label": ["a", "a", "b", "b", None]}, target="label", model=model)
    found, (rings, rows) = results_of(shown), dots(shown)
    assert (found["classes"], found["train_rows"] + found["test_rows"]) == (["a", "b"], 4)
    assert rows.group.tolist() == [0, 0, 1, 1, -1]
    assert not rings.opacity.values[:, 4].any()
    last = shown.downloads[0].make().iloc[4]
    assert (last["set"], last["predicted"] in "ab") == ("unlabelled", True)


@every_model
def test_a_class_of_one_row_has_no_held_out_score(model):
    found = results({**FIVE, "label": list("aabbc")}, target="label", model=model)
    assert found["classes"] == ["a", "b", "c"]
    assert found["recalls"][2] is None
    assert any("no test score for “c”" in note for note in found["notes"])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a"] * 40, "only one class.*Choose another"),
        (np.linspace(0, 1, 40) ** 2, "continuous.*Estimation"),
        ([f"name {row}" for row in range(40)], "unique value in every row.*Choose a target"),
    ],
)
def test_a_target_without_classes_is_explained(labels, message):
    with pytest.raises(InputError, match=message):
        scene({"x": np.sin(np.arange(40)), "label": labels}, target="label")


def test_a_slice_says_so_and_errors_come_from_the_full_model():
    frame = load_sample("iris").frame
    rows, species = frame.iloc[:, :4].to_numpy(), frame["species"].astype(str)
    shown = scene(sample="iris", x=frame.columns[0], y=frame.columns[1], test_share=0, steps=2000)
    rows = (rows - rows.mean(axis=0)) / rows.std(axis=0)
    full = LogisticRegression(tol=1e-8).fit(rows, species)
    contradicted = np.sum(full.predict(rows * [1, 1, 0, 0]) != full.predict(rows))
    assert "slice" in shown.panel("map").title
    assert results_of(shown)["contradicted"] == contradicted == 64
    assert (dots(shown)[0].opacity.values[-1] > 0).tolist() == (full.predict(rows) != species).tolist()


def test_a_two_feature_model_and_a_projection_are_named():
    pair = scene(sample="iris").buttons[0].action(Gesture())
    assert "two-feature model" in scene(sample="iris", **pair).panel("map").title
    assert len(results(sample="iris", **pair)["features"]) == 2
    assert "projection keeping 96%" in scene(sample="iris", picture="projection", test_share=0).panel("map").title


@pytest.mark.parametrize("model", [name for name in MODELS if name != "tree"])
def test_the_field_is_the_model_that_answers_the_query(model):
    field = scene(sample="penguins", model=model).panel("map").track("boundary")
    left, right, bottom, top = field.extent
    winner = field.winner.values[-1]
    for row, column in [(5, 5), (58, 20), (25, 70)]:
        place = (
            left + (column + 0.5) / winner.shape[1] * (right - left),
            bottom + (row + 0.5) / len(winner) * (top - bottom),
        )
        assert np.argmax(results(sample="penguins", model=model, query=place)["query_scores"]) == winner[row, column]


def test_the_trees_rectangles_tile_the_picture_and_hold_its_answers():
    shown = scene(model="tree", sample="blobs", noise=1)
    tiles = shown.panel("map").track("regions")
    low, high, last = tiles.xy[:, 0], tiles.xy[:, 2], len(shown.captions) - 1
    for frame in range(last + 1):
        alive = (tiles.born <= frame) & (frame < tiles.dies)
        assert np.prod(high - low, axis=1)[alive].sum() == pytest.approx(np.prod(high[0] - low[0]))
    rings, rows = dots(shown)
    inside = ((rows.xy[:, None] > low) & (rows.xy[:, None] <= high)).all(axis=2) & (tiles.dies > last)
    assert (tiles.group[inside.argmax(axis=1)] != rows.group).tolist() == rings.opacity.values[-1].tolist()
    assert tiles.link == shown.panel("insides").track("nodes").link


def test_the_kernel_bumps_sum_to_the_score():
    shown = scene(model="svm", size=40)
    bumps, total, query = map(shown.panel("insides").track, ("bumps", "sum", "query"))
    assert np.ptp(total.xy.values[-1, :, 1] - bumps.xy.values[-1, ..., 1].sum(axis=0)) < 1e-9
    assert query.xy.values[-1, 0, 1] == pytest.approx(results_of(shown)["query_scores"][1])


def test_results_match_the_downloaded_predictions():
    shown = scene(sample="breast_cancer", model="naive_bayes", report="roc", threshold=0.9)
    found, table = results_of(shown), shown.downloads[0].make()
    held = table[table["set"] == "test"]
    truth, p = held["diagnosis"].astype(str), held["probability of malignant"]
    assert len(table) == 569
    assert found["confusion"] == metrics.confusion_matrix(truth, held["predicted"]).tolist()
    assert found["baseline_accuracy"] == pytest.approx((truth == "benign").mean())
    assert found["roc_area"] == pytest.approx(metrics.roc_auc_score(truth == "malignant", p))
    assert found["recall"] == pytest.approx(metrics.recall_score(truth == "malignant", p > 0.9))


@pytest.mark.parametrize("model", ["logistic", "svm", "naive_bayes"])
def test_the_threshold_lands_where_it_is_dragged(model):
    settings = {"sample": "breast_cancer", "model": model, "report": "roc"}
    shown = scene(**settings)
    last = len(shown.captions) - 1
    for vertex in shown.panel("roc").track("curve").xy.values[last, ::9]:
        moved = scene(**settings, **shown.panel("roc").track("threshold").on_drag(Gesture(*vertex, frame=last)))
        assert moved.panel("roc").track("threshold").xy.values[last, 0] == pytest.approx(vertex)


@pytest.mark.parametrize("model", ["perceptron", "logistic"])
def test_dragging_the_arrow_sets_the_weights_by_hand(model):
    shown = scene(model=model)
    last = len(shown.captions) - 1
    foot, tip = map(shown.panel("map").track, ("foot", "tip"))
    turned = results(model=model, **tip.on_drag(Gesture(*(foot.xy.values[last, 0] + 0.3), frame=last)))
    assert turned["weights"][0] == pytest.approx(turned["weights"][1], rel=1e-4)
    assert turned["weights"][0] > 0 == turned["steps"]
    shifted = results(model=model, **foot.on_drag(Gesture(1, 1, frame=last)))
    assert sum(shifted["weights"]) + shifted["bias"] == pytest.approx(0, abs=1e-4)


def test_dragging_a_point_keeps_the_split_and_the_units():
    shown = scene(sample="six_points")
    moved = dots(shown)[1].on_drag(Gesture(1, 2, item=0))
    assert results(**moved)["weights"] == pytest.approx(results_of(shown)["weights"])


@pytest.mark.parametrize("positive", ["Adelie", "Chinstrap"])
def test_the_baseline_of_roc_is_that_of_the_positive_class_against_the_rest(positive):
    shown = scene(sample="penguins", report="roc", positive=positive)
    table = shown.downloads[0].make()
    rest = (table["species"][table["set"] == "test"] != positive).mean()
    assert shown.metrics[-1].label == f"Accuracy (baseline {rest:.1%})"
    assert rest > results_of(shown)["baseline_accuracy"] + 0.1


def test_the_s_curve_holds_the_query_and_the_scores_of_the_examples():
    shown = scene(sample="six_points", weights=(-1, 1, 0), learn=False, query=(4, 5))
    panel = shown.panel("probability")
    assert panel.track("query").xy.values[-1, 0] == pytest.approx([1, 0.731059])
    assert sorted(panel.track("data").xy.values[-1].tolist()) == [[-2, 0], [-1, 0], [-1, 0], [1, 1], [1, 1], [1, 1]]


@pytest.mark.parametrize("sample", ["two_blobs", "moons", "six_points"])
def test_the_handles_of_w_open_clear_of_the_query(sample):
    picture = scene(sample=sample).panel("map")
    for end in ("foot", "tip"):
        gap = np.linalg.norm(picture.track(end).xy.values[-1, 0] - picture.track("query").xy[0])
        assert gap > 0.15 * np.ptp(picture.y.range)


def test_a_rate_that_is_too_large_is_explained_with_a_remedy():
    (notice,) = scene(optimizer="gd", learning_rate=100, strength=1).notices
    assert "Diverged" in notice.text
    assert not scene(optimizer="gd", strength=1, **notice.remedy.action(Gesture())).notices


def test_a_large_table_shows_its_rows_first_and_states_its_sampling():
    forget()
    settings = VIEW.settings({"size": "100000"})
    early, full = VIEW.scenes(settings)
    assert len(dots(early)[1].xy) == 3000
    assert sum("random sample" in note for note in full.notes) == 2
    assert results_of(full)["test_rows"] == 25_000
    assert len(list(VIEW.scenes(settings))) == 1


RNG = np.random.default_rng(0)
AWKWARD = {
    "one feature": {"x": RNG.normal(size=30)},
    "labels only": {"a": list("xyz") * 10, "b": list("pqrst") * 6, "c": list("uv") * 7 + list("vu") * 8},
    "constant": {"a": np.ones(30), "b": np.ones(30), "c": np.zeros(30)},
    "huge and tiny": {"a": RNG.normal(size=30) * 1e34, "b": RNG.normal(size=30) * 1e-34},
    "far from zero": {"a": 1.7e12 + RNG.normal(size=30), "b": RNG.normal(size=30), "set": RNG.normal(size=30)},
    "empty column": {"a": np.full(30, np.nan), "b": RNG.normal(size=30), "c": [None, "x", "y"] * 10},
}


@every_model
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.filterwarnings("error")
def test_awkward_tables_give_a_whole_scene(model, name):
    table = {**AWKWARD[name], "label": list("ab") * 15}
    picture = "slice" if name == "constant" else "projection"
    for more in ({}, {"picture": picture, "report": "roc", "test_share": 0}):
        shown = scene(table, target="label", columns=list(AWKWARD[name]), model=model, trees=5, steps=20, **more)
        assert pack(shown).message({})
        assert 0 < results_of(shown)["train_accuracy"] <= 1
        assert "undefined" not in " ".join([*shown.captions, *shown.arithmetic])
        assert shown.downloads[0].make().columns.is_unique


@pytest.mark.parametrize(
    ("view", "texts"), [*(("boundary", {"model": name}) for name in MODELS), ("network", {}), ("compare", {})]
)
def test_a_painted_class_keeps_the_colour_of_its_brush(view, texts):
    painted = spell(np.array([[side * 2, y, 2 + side] for side in (-1, 1) for y in (-1, 0, 1)]))
    shown = find_view(f"classification/{view}").scene({"sample": "painted", "painted": painted, **texts})
    canvas = next(panel for panel in shown.panels if getattr(panel, "on_brush", None))
    dots = canvas.track("data")
    assert sorted(dots.group) == [1, 1, 1, 3, 3, 3]
    brushes = [theme.COLOURS[1], theme.COLOURS[3]]
    assert all(track.palette == brushes for track in canvas.tracks if getattr(track, "margin", None))
    assert view == "compare" or [key.colour for key in canvas.legend[:2]] == brushes


def test_a_painting_of_one_class_waits_for_another_and_predicts_no_coordinate():
    assert scene(sample="painted", painted="-2,0,0,-2,1,0").panels[0].name == "canvas"


def test_no_colour_changes_when_a_dragged_table_becomes_a_painting():
    _, before = dots(scene(sample="small_tree", model="tree"))
    _, after = dots(scene(model="tree", **before.on_drag(Gesture(2.5, 1, item=0))))
    assert after.group.tolist() == before.group.tolist()


def test_a_network_of_no_hidden_layer_is_a_line_and_a_huge_one_is_refused():
    assert scene(model="network", hidden=0).results()["train_accuracy"] < 0.9
    with pytest.raises(InputError, match="too much time"):
        scene(model="network", hidden=[256] * 6, steps=20_000, batch_size=200)


@pytest.mark.parametrize(
    ("model", "formula"),
    [
        ("perceptron", "y * scores <= 0"),
        ("logistic", "(p - targets.T).dot(inputs)"),
        ("logistic", "2 * strength * weights"),
        ("network", "2 * strength * weights"),
        ("svm", "alpha * y"),
        ("tree", "1 − Σp²"),
        ("boosting", "p * (1 - p)"),
        ("network", "delta.dot(a_before.T, out=slopes[layer].weights)"),
    ],
)
def test_the_code_on_screen_is_short_and_holds_the_formula(model, formula):
    text = scene(model=model).code.text
    assert formula in text
    assert len(text.splitlines()) <= 25


@pytest.mark.parametrize(("model", "lowest"), [("logistic", 0), ("svm", -3)])
def test_the_threshold_slider_reaches_negative_scores(model, lowest):
    settings = find_view("classification/boundary").given({"model": model, "report": "roc"})
    assert settings.declared["threshold"].control(settings)["span"][0] == lowest
