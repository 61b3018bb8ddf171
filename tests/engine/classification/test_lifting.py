from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from mlscope.engine.classification.lifting import best_line_count, best_threshold_count, lift

CORNERS = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
XOR = np.array([0, 1, 1, 0])


def test_features_solved_by_hand():
    lifted = lift(np.array([[2.0, -3.0]]), ["x2", "x1_squared", "product", "radius_squared", "sin_x1"])
    assert lifted[0] == pytest.approx([-3, 4, -6, 13, np.sin(4)])


def test_no_line_beats_three_of_four_on_xor_but_the_product_gets_all():
    assert best_line_count(CORNERS, XOR) == 3
    assert best_threshold_count(lift(CORNERS, ["product"])[:, 0], XOR) == 4


def test_no_threshold_beats_three_of_four_alternating_codes():
    assert best_threshold_count(np.arange(4), np.array([0, 1, 0, 1])) == 3


def test_a_threshold_cannot_part_equal_values():
    assert best_threshold_count(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1])) == 3


@pytest.mark.parametrize("seed", range(3))
def test_best_line_agrees_with_trying_every_labelling_for_separability(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.normal(size=(6, 2)), rng.integers(2, size=6)

    def separable(guess):
        signed = (2 * np.array(guess) - 1)[:, None] * np.column_stack([points, np.ones(6)])
        return linprog(np.zeros(3), A_ub=-signed, b_ub=-np.ones(6), bounds=(None, None)).success

    best = max((labels == guess).sum() for guess in product([0, 1], repeat=6) if separable(guess))
    assert best_line_count(points, labels) == best
