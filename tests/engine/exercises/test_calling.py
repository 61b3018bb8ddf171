"""A function that raises, prints or never returns."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mlscope


def test_an_error_inside_a_library_is_shown_at_the_students_own_line():
    def softmax(logits):
        print("logits are", logits)
        return np.linalg.inv(logits)

    message = mlscope.check("softmax", softmax).message
    assert "It raised LinAlgError" in message
    assert f"line {softmax.__code__.co_firstlineno + 2} of softmax:\n    return np.linalg.inv(logits)" in message
    assert message.endswith("It printed:\nlogits are [0. 1. 2.]")


def test_the_wrong_parameters_are_answered_with_the_right_ones():
    assert "called as descent_step(gradient, x, learning_rate)" in mlscope.check("descent_step", lambda x: x).message


def test_exit_fails_the_check_but_an_interrupt_ends_it():
    def interrupted(logits):
        raise KeyboardInterrupt

    assert "SystemExit" in mlscope.check("softmax", lambda logits: sys.exit()).message
    with pytest.raises(KeyboardInterrupt):
        mlscope.check("softmax", interrupted)


def spins(logits):
    while True: pass  # fmt: skip  # noqa: E701


def prints(logits):
    while True:
        print(logits.sum())


def sleeps(logits):
    while True:
        time.sleep(0.01)


def yields(logits):
    while True:
        yield 1.0


def swallows_everything(logits):
    while True:
        try:
            try:
                spins(logits)
            except:  # noqa: E722
                logits = logits + 1
        except BaseException:
            continue


@pytest.mark.parametrize("function", [spins, prints, sleeps, yields, swallows_everything])
def test_a_function_that_never_returns_is_stopped_and_nothing_is_left_behind(function, capsys):
    threads, tracer = set(threading.enumerate()), sys.gettrace()
    report = mlscope.check("softmax", function, seconds=0.1)
    assert not report.passed
    assert "had not returned after 0.1 s" in report.message
    assert len(report.message) < 1500
    assert capsys.readouterr().out == ""
    assert set(threading.enumerate()) <= threads
    assert sys.gettrace() is tracer


def test_it_is_stopped_off_the_main_thread_too_where_there_are_no_signals():
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(mlscope.check, "softmax", spins, seconds=0.3).result()
    assert "of spins:\n    while True: pass" in report.message


def test_a_loop_in_an_installed_package_is_stopped_too():
    source = "def softmax(logits):\n    while True:\n        logits = -logits"
    exec(compile(source, "site-packages/homework.py", "exec"), names := {})
    assert "had not returned" in mlscope.check("softmax", names["softmax"], seconds=0.1).message


def test_a_slow_import_is_not_taken_for_an_endless_loop(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import time\ntime.sleep(1.2)\nfrom scipy.special import softmax\n")
    monkeypatch.syspath_prepend(tmp_path)

    def softmax(logits):
        import slow_library

        return slow_library.softmax(logits)

    assert mlscope.check("softmax", softmax, seconds=1).passed
