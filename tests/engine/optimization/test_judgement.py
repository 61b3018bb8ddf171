import numpy as np
import pytest

from mlscope.engine.optimization.judgement import Effort, blows_up, enough_effort, good_rate

STEPS = np.arange(120)
NOISE = np.random.default_rng(0).exponential(size=120)
RATES = np.array([0.001, 0.01, 0.1, 1])


@pytest.mark.parametrize(
    ("losses", "expected"),
    [
        (1.001**STEPS, True),
        (0.5**STEPS + 1e-3 * 1.1**STEPS, True),  # it falls at first
        (1.02**STEPS * (STEPS % 2), True),
        (2 - 0.97**STEPS, False),  # it levels off
        (0.9**STEPS, False),
        (np.ones(120), False),
        (NOISE, False),
        (np.ones(1), False),
    ],
)
def test_only_ever_faster_growth_is_a_blow_up(losses, expected):
    assert blows_up(losses) == expected


def test_noisy_losses_must_stay_far_above_their_start():
    assert blows_up((1 + NOISE) * 1.05**STEPS, noisy=True)
    assert not blows_up(1 + NOISE + 1000 * (STEPS == 118), noisy=True)


def test_a_tiny_rate_that_wins_by_a_hair_is_not_the_good_one():
    assert good_rate(RATES, np.array([250, 270, 260, np.nan])) == 0.1
    assert good_rate(RATES, np.array([900, 10, 260, np.nan])) == 0.01
    assert good_rate(RATES, np.full(4, np.nan)) is None


def test_the_least_effort_keeps_the_rate_if_that_will_do():
    def arrives(rates, steps):
        return np.abs(1 - 2 * rates) ** steps < 0.01  # descent on x²

    assert enough_effort(arrives, Effort(0.1, 10), RATES, 1000) == (0.1, 50)
    assert enough_effort(arrives, Effort(0.001, 10), RATES, 1000) == (0.1, 50)
    assert enough_effort(arrives, Effort(0.001, 10), RATES, 20) is None
