"""A report's picture of the student's run over the reference."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import mlscope
from mlscope.dashboard.notebook.exercises.report import Report
from mlscope.dashboard.scene.packing import pack
from mlscope.engine.exercises.checking import Verdict, verdict_on

SOLUTIONS = runpy.run_path(str(Path(__file__).parents[2] / "engine/exercises/solutions.py"))


def test_both_paths_are_drawn_and_the_step_where_they_part_is_lit():
    def no_memory(gradient, x, velocity, learning_rate, beta):
        return x - learning_rate * gradient(x), velocity

    report = mlscope.check("momentum_step", no_memory)
    yours, reference = (np.asarray(report.scene.panel("picture").track(name).xy) for name in ("yours", "reference"))
    # On x² + 5y² at a rate of 0.08, plain descent multiplies x by 0.84 and y by 0.2.
    np.testing.assert_allclose(yours, [-4, 1.5] * np.array([0.84, 0.2]) ** np.arange(21)[:, None], atol=1e-12)
    np.testing.assert_allclose(reference[:3], [[-4, 1.5], [-3.36, 0.3], [-2.3104, -0.9]])
    assert np.flatnonzero(report.scene.panel("numbers").lit).tolist() == [1]
    np.testing.assert_allclose(no_memory(*report.arguments.values())[0], yours[2])
    assert repr(report) == report.message


@pytest.mark.parametrize("name", mlscope.exercises())
def test_every_case_can_be_drawn_whether_right_or_unanswered_or_undefined(name):
    exercise = mlscope.exercise(name)

    def undefined(*arguments):
        answer = SOLUTIONS[name](*arguments)
        return [np.multiply(part, np.nan) for part in answer] if name != "k_folds" else [([], [])] * len(answer)

    for function in (SOLUTIONS[name], lambda *_: None, undefined):
        reports = [Report(Verdict(exercise, [trial])) for trial in verdict_on(exercise, function, 60).trials]
        for report in reports:
            assert report.passed == (function is SOLUTIONS[name])
            assert pack(report.scene).arrays
        assert reports[-1].figure().data
