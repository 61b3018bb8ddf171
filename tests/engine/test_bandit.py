from itertools import islice

import numpy as np
import pytest

from mlscope.engine.bandit import Pull, epsilon_greedy, pull, tally

CHANCES = np.array([0.45, 0.2, 0.7])


def test_an_arm_pays_as_often_as_its_chance():
    rng = np.random.default_rng(0)
    wins, pulls = tally([pull(CHANCES, arm, rng) for arm in [0, 1, 2] * 5000], 3)
    assert wins / pulls == pytest.approx(CHANCES, abs=0.02)


def test_the_learner_settles_on_the_best_arm_and_keeps_exploring():
    history = list(islice(epsilon_greedy(CHANCES, [], np.random.default_rng(0), epsilon=0.3), 10_000))
    assert tally(history, 3)[1] / 10_000 == pytest.approx([0.1, 0.1, 0.8], abs=0.02)


def test_without_exploring_an_unlucky_start_is_never_put_right():
    start = [Pull(0, True), Pull(2, False)]
    arms = [
        step.arm
        for step in islice(epsilon_greedy(np.array([0.45, 0, 0.7]), start, np.random.default_rng(0), epsilon=0), 50)
    ]
    assert arms == [1] + [0] * 49
