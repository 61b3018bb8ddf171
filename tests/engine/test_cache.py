import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pytest

from mlscope.engine.cache import MAX_BYTES, cached, forget, key_of
from mlscope.engine.data.samples import load_sample
from mlscope.engine.progress import Cancelled, checkpoint, watching

CALLS = []
STARTED, RELEASED = threading.Event(), threading.Event()


@dataclass(frozen=True)
class Doubled:
    values: np.ndarray


@cached
def doubled(values, times=2):
    CALLS.append(times)
    return Doubled(times * values)


@cached
def held_up(name):
    CALLS.append(name)
    STARTED.set()
    assert RELEASED.wait(30)
    checkpoint()
    return [name]


@cached
def bulky(name):
    return {name: np.empty(MAX_BYTES // 3, np.uint8)}


@pytest.fixture(autouse=True)
def cold():
    for each in (CALLS, STARTED, RELEASED):
        each.clear()
    forget()


def cancel(share):
    raise Cancelled


def cancelled_call():
    with watching(cancel), pytest.raises(Cancelled):
        held_up("run")


def test_one_call_however_its_arguments_are_written():
    assert doubled(np.arange(3)) is doubled(np.arange(3), 2) is doubled(times=2, values=np.arange(3))
    assert CALLS == [2]


def test_any_difference_in_an_argument_makes_another_key():
    edited, study = np.zeros(100_000), doubled(np.arange(3))
    edited[54_321] = 1
    values = [1, 1.0, True, "1", (1,), None, {"a": 1}, {"b": 1}, np.zeros(100_000), edited, np.zeros((1000, 100))]
    values += [load_sample("moons"), load_sample("moons", seed=1), study, replace(study, values=np.arange(4))]
    assert len({key_of(value) for value in values}) == len(values)


def test_inputs_that_a_key_would_miss_are_refused():
    hidden = 3
    with pytest.raises(TypeError, match="all its inputs"):
        cached(lambda: hidden)
    with pytest.raises(TypeError, match="cannot take a function"):
        doubled(lambda: hidden)


def test_thirty_callers_at_once_cost_one_run():
    with ThreadPoolExecutor(30) as pool:
        answers = [pool.submit(held_up, "run") for _ in range(30)]
        RELEASED.set()
    assert CALLS == ["run"]
    assert len({id(answer.result()) for answer in answers}) == 1


def test_cancelling_one_caller_leaves_the_others_their_answer():
    with ThreadPoolExecutor(3) as pool:
        first = pool.submit(cancelled_call)
        assert STARTED.wait(30)
        patient = pool.submit(held_up, "run")
        pool.submit(cancelled_call).result(30)  # it gives up while it waits
        RELEASED.set()
        first.result()
    assert patient.result() == ["run"]


def test_the_cache_is_bounded_in_bytes():
    for name in "abc":
        bulky(name)
    assert [bulky.known(name) for name in "abc"] == [False, True, True]


@cached
def large():
    return Doubled(np.empty(MAX_BYTES // 3, np.uint8))


@cached
def resting_on_large(name):
    return name, large()


def test_a_study_inside_many_others_is_counted_once_and_outlasts_them():
    for name in "abcde":
        resting_on_large(name)
    assert all(resting_on_large.known(name) for name in "abcde")
    for name in "xy":
        bulky(name)
    assert not large.known()
    assert not any(resting_on_large.known(name) for name in "abcde")
