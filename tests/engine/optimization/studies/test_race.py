import numpy as np
import pytest

from mlscope.engine.optimization.descent import Plan
from mlscope.engine.optimization.optimizers import OPTIMIZERS, DescentStep, Optimizer
from mlscope.engine.optimization.studies.race import run_race
from mlscope.engine.optimization.terrain import terrain_of

PARABOLA = terrain_of("x^2", (-3, 3))


def by_sign(gradient, x, *, learning_rate):
    while True:
        slope = gradient(x)
        yield DescentStep(x, slope, np.sign(slope))
        x = x - learning_rate * np.sign(slope)


def test_an_optimizer_from_outside_the_catalogue_races_beside_tuned_ones():
    racers = [Optimizer("mine", "Mine", by_sign, ""), OPTIMIZERS["momentum"].tuned(beta=0.5)]
    positions = run_race(PARABOLA, np.ones(1), [Plan(each, 0.1, 2) for each in racers]).results()["positions"]
    assert positions == {"mine": pytest.approx([0.8]), "momentum": pytest.approx([0.8 - 0.1 * (0.5 * 2 + 1.6)])}


def test_changing_one_racer_does_not_run_the_others_again():
    first, second = (
        run_race(PARABOLA, np.ones(1), [Plan(), Plan(OPTIMIZERS["momentum"].tuned(beta=beta))]) for beta in (0.5, 0.6)
    )
    assert first.racers[0].trail is second.racers[0].trail
    assert first.racers[1].trail.positions[2] != second.racers[1].trail.positions[2]
