"""What can be taken away from the boundary view: its numbers, its predictions and a script."""

from typing import Any

import pandas as pd

from .....engine.validation.scoring import accuracy, balanced_accuracy, recalls
from ...exports import keywords
from ..shared.predictions import class_columns, prediction_table
from .story import Study
from .threshold import threshold_results


def results(study: Study) -> dict[str, Any]:
    """Of the finished model."""
    problem, classifier, counts = study.problem, study.classifier, study.held_out.counts[-1]
    can_settle = study.s.model == "svm" or "steps" in classifier.settings
    return {
        "model": study.s.model,
        "target": problem.target,
        "features": problem.columns,
        "encoded_features": problem.encoder.names,
        "classes": problem.classes,
        "train_rows": len(problem.train),
        "test_rows": len(problem.test),
        "status": study.run.ending.value if can_settle else "finished",
        "train_accuracy": accuracy(study.training.counts[-1]),
        "test_accuracy": accuracy(counts),
        "baseline_accuracy": problem.baseline,
        "balanced_accuracy": balanced_accuracy(counts),
        "recalls": recalls(counts),
        "confusion": counts,
        "loss": classifier.model.loss.title,
        "train_loss": study.training.loss[-1],
        "test_loss": study.held_out.loss[-1],
        **threshold_results(study),
        "query": study.query,
        "query_scores": study.query_scores[-1],
        "query_class": problem.classes[study.query_scores[-1].argmax()],
        "picture": study.plane.kind,
    }


def predictions(study: Study) -> pd.DataFrame:
    scores = study.classifier.scores(study.problem.rows)
    added = class_columns(study.problem, scores, "probability" if study.s.kind.probabilistic else "score")
    return prediction_table(study.s.table, study.problem, added)


def script(study: Study) -> str:
    s = study.s
    options = keywords({"seed": s.seed, **s.options})
    trained = tested = ""
    if len(study.measured) == len(study.problem.train):
        trained = '\n    "train_accuracy": accuracy(*problem.training),'
    if len(study.problem.test):
        tested = '\n    "test_accuracy": accuracy(*problem.held_out),'
    return f"""from mlscope.engine.classification.models import train
from mlscope.engine.classification.problem import pose

problem = pose(data, {keywords(s.posing(s.scaled))})
model = train({s.model!r}, *problem.training, {options})


def accuracy(rows, labels):
    return float((model.predict(rows) == labels).mean())


results = {{
    "features": problem.columns,
    "classes": problem.classes,{trained}{tested}
}}
"""
