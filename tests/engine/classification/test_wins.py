import numpy as np
import pytest

from mlscope.engine.classification.models import train
from mlscope.engine.classification.wins import wins_of


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_wins_are_the_top_of_the_sorted_scores(classes):
    scores = np.random.default_rng(classes).integers(-3, 4, (5, classes, 40)).astype(float)
    winner, score, lead = wins_of(scores)
    ranked = np.sort(scores, axis=1)
    np.testing.assert_array_equal(winner, scores.argmax(axis=1))
    np.testing.assert_array_equal(score, ranked[:, -1])
    np.testing.assert_array_equal(lead, ranked[:, -1] - ranked[:, -2])


def test_what_is_gathered_part_by_part_is_what_the_whole_history_holds():
    rng = np.random.default_rng(0)
    model = train("knn", rng.normal(size=(200, 2)), np.arange(200) % 4, frames=5)
    points = rng.normal(size=(12_000, 2))
    history = model.history(points)
    assert len(list(model.history_in_parts(points))) > 1
    np.testing.assert_array_equal(model.wins(points), wins_of(history))
    np.testing.assert_array_equal(model.history_of(2, points), history[:, 2])
    np.testing.assert_array_equal(model.judge(points, np.zeros(len(points), int)).final, history[-1])
