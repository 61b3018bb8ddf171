from typing import NamedTuple

import numpy as np
import pytest

from mlscope.engine.progress import Cancelled, tracked, watching
from mlscope.engine.run import Ending, record, spaced


class Step(NamedTuple):
    x: np.ndarray


def multiplying(factor):
    x = np.ones(1)
    while True:
        yield Step(x)
        x *= factor


def test_budget_counts_steps_after_the_start_and_steps_are_copies():
    run = record(multiplying(2), 3)
    assert run.stack("x").ravel().tolist() == [1, 2, 4, 8]
    assert run.ending is Ending.OUT_OF_STEPS


def test_a_generator_that_ends_on_its_last_allowed_step_has_converged():
    assert record((Step(np.ones(1)) for _ in range(4)), 3).ending is Ending.CONVERGED


def test_settling_ends_the_run():
    run = record(multiplying(0.5), 100, settled=lambda step: step.x[0] < 0.2)
    assert (run.ending, run.numbers) == (Ending.CONVERGED, [0, 1, 2, 3])


def test_divergence_is_seen_by_magnitude_long_before_overflow():
    run = record(multiplying(-1000), 100, watch=lambda step: step.x)
    assert (run.ending, run.last.x[0]) == (Ending.DIVERGED, -1e9)


@pytest.mark.parametrize("size", [np.float32(1e25), 1e200])
def test_numbers_whose_squares_overflow_have_not_diverged_for_that(size):
    assert record(multiplying(2), 5, watch=lambda step: np.full(3, size)).ending is Ending.OUT_OF_STEPS


def test_divergence_goes_by_the_largest_number_and_not_by_their_length():
    run = record(multiplying(10), 100, watch=lambda step: np.full(10_000, step.x[0]))
    assert (run.ending, run.last.x[0]) == (Ending.DIVERGED, 1e11)


def test_nan_is_leaving_the_domain():
    run = record(multiplying(-1), 100, watch=lambda step: np.log(step.x))
    assert (run.ending, run.numbers) == (Ending.LEFT_DOMAIN, [0])


def test_thinning_always_keeps_the_last_step():
    run = record(multiplying(2), 7, keep={0, 2})
    assert run.numbers == [0, 2, 7]
    assert run.last.x[0] == 128


def test_spaced_steps_are_distinct_and_span_the_budget():
    numbers = sorted(spaced(10_000, 100))
    assert (len(numbers), numbers[:2], numbers[-1]) == (100, [0, 1], 10_000)


def test_a_watcher_sees_progress_and_can_cancel():
    seen = []

    def watcher(share):
        seen.append(share)
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled), watching(watcher):
        record(multiplying(1), 4)
    assert seen == [0, 0.25, 0.5]


def test_a_loop_inside_another_fills_only_its_own_part():
    seen = []
    with watching(seen.append):
        for _ in tracked(range(2), 2):
            list(tracked(range(2), 2))
    assert seen == [0, 0, 0.25, 0.5, 0.5, 0.75]
