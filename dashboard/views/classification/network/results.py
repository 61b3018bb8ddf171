"""What can be taken away from the network view: its numbers, its predictions and a script."""

from typing import Any

import pandas as pd

from .....engine.arrays import Array
from .....engine.classification.linear import probabilities
from .....engine.classification.neural.history import History
from .....engine.validation.scoring import balanced_accuracy
from ...exports import keywords
from ..shared.predictions import class_columns, prediction_table
from .study import Study


def results(study: Study, history: History) -> dict[str, Any]:
    """Of the finished network, on all rows."""
    problem, scores = study.problem, _final_scores(study, history)
    training, held_out = (study.judge(scores[:, rows], rows) for rows in (problem.train, problem.test))
    merit = "r_squared" if study.quantity else "accuracy"
    classes = {"classes": problem.classes, "baseline_accuracy": problem.baseline}
    classes |= {"balanced_accuracy": balanced_accuracy(held_out.counts[0]), "confusion": held_out.counts[0]}
    return {
        "target": problem.target,
        "features": study.hand_made or problem.columns,
        **({} if study.quantity else classes),
        "sizes": study.network.sizes,
        "parameters": study.network.parameter_count,
        "status": "diverged" if history.diverged else "out_of_steps",
        "steps": history.updates[-1],
        f"train_{merit}": training.merit[0],
        f"test_{merit}": held_out.merit[0],
        "train_loss": training.loss[0],
        "test_loss": held_out.loss[0],
    }


def predictions(study: Study, history: History) -> pd.DataFrame:
    scores = _final_scores(study, history)[0].T
    if study.quantity:
        added = {"predicted": study.quantity.in_units(scores[0])}
    else:
        added = class_columns(study.problem, probabilities(scores), "probability")
    return prediction_table(study.s.table, study.problem, added)


def _final_scores(study: Study, history: History) -> Array:
    return history.ending.scores(study.inputs(study.problem.rows))


def training_script(study: Study, moments: int) -> str:
    """Python that poses the problem, trains, and leaves `inputs`, `loss(rows)`, `network` and `parameters`."""
    s = study.s
    edit = f"parameters[{s.link}] = {s.weight!r}\n" if s.applies("weight") else ""
    arguments = keywords(s.number_posing if study.quantity else s.posing(True))
    if study.quantity:
        head = "from mlscope.engine.classification.network_regression import pose_number\n"
        posed, task = (
            f"problem, quantity = pose_number(data, {arguments})",
            "regressing(inputs[rows], quantity.values[rows])",
        )
    else:
        head = "from mlscope.engine.classification.problem import pose\n"
        posed = f"problem = pose(data, {arguments})"
        task = "classifying(inputs[rows], problem.labels[rows], len(problem.classes))"
    return f"""\
from mlscope.engine.classification.lifting import lift
from mlscope.engine.classification.neural.history import train_and_keep
from mlscope.engine.classification.neural.training import Recipe, {task.partition("(")[0]}, mean_loss
{head}
{posed}
inputs = {f"lift(problem.rows, {study.hand_made!r})" if study.hand_made else "problem.rows"}


def task(rows):
    return {task}


recipe = {study.recipe!r}
history = train_and_keep(task(problem.train), recipe, {moments})
network, parameters = history.network, history.parameters[-1]
{edit}

def loss(rows):
    return mean_loss(network.forward(parameters, inputs[rows])[-1], task(rows))


"""
