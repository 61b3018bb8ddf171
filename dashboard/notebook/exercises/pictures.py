"""The Scene of a checked exercise: the case that first went wrong, or one that went right."""

import numpy as np

from ....engine.exercises.checking import Trial, Verdict
from ...scene import Counter, Scene
from ...scene.frames import pace
from ...scene.panels import Grid
from . import answers, runs

_RUNS = {
    "descent_step": runs.descent,
    "momentum_step": runs.descent,
    "adam_step": runs.descent,
    "line_gradient": runs.line,
    "logistic_gradient": runs.logistic,
    "kmeans_step": runs.kmeans,
}
_ANSWERS = {
    "softmax": answers.softmax,
    "knn_predict": answers.neighbours,
    "best_split": answers.split,
    "pca": answers.components,
    "k_folds": answers.folds,
}


def scene_of(verdict: Verdict) -> Scene:
    name, trial = verdict.exercise.name, verdict.shown
    with np.errstate(all="ignore"):
        panels = (_RUNS | _ANSWERS)[name](trial)
    captions = [_caption(trial, step) for step in range(trial.case.steps)]
    if name in _RUNS:
        captions = ["Both runs start here.", *(f"Step {step}. {text}" for step, text in enumerate(captions, 1))]
    # A path shows its past, but a line does not: so a line's picture rests where the runs part.
    fault = trial.yours.fault if _RUNS.get(name) in (runs.line, runs.logistic) else None
    return Scene(
        panels,
        captions,
        results=lambda: {"passed": verdict.passed, "message": verdict.message},
        layout=() if isinstance(panels[-1], Grid) else [panel.name for panel in panels],
        counter=Counter("Step", np.arange(len(captions))) if name in _RUNS else None,
        seconds=pace(len(captions), whole=5),
        focus=fault.step + 1 if fault else None,
    )


def _caption(trial: Trial, step: int) -> str:
    fault = trial.yours.fault
    if not fault or step < fault.step:
        return "Your answer is right."
    text = " ".join(fault.text.split())
    return text if step == fault.step else f"The runs parted at step {fault.step + 1}. {text}"
