"""What can be taken away from the boundary view: its numbers, its predictions and a script."""

from typing import Any

import numpy as np
import pandas as pd

from ....engine.classification.scoring import accuracy, balanced_accuracy, majority_accuracy, recalls, winners
from .boundary_study import Study
from .boundary_threshold import threshold_results


def results(study: Study) -> dict[str, Any]:
    """Of the finished model, on all rows."""
    problem, classifier = study.problem, study.classifier
    counts, (rows, labels) = study.held_out.counts[-1], problem.training
    scores = classifier.scores(rows)
    return {
        "model": study.s.model,
        "target": problem.target,
        "features": problem.columns,
        "encoded_features": problem.encoder.names,
        "classes": problem.classes,
        "train_rows": len(problem.train),
        "test_rows": len(problem.test),
        "status": study.run.ending.value,
        "steps": study.run.numbers[-1],
        "train_accuracy": np.mean(winners(scores) == labels),
        "test_accuracy": accuracy(counts),
        "baseline_accuracy": majority_accuracy(labels, problem.labels[problem.test] if len(problem.test) else labels),
        "balanced_accuracy": balanced_accuracy(counts),
        "recalls": recalls(counts),
        "confusion": counts,
        "loss": classifier.model.loss.title,
        "train_loss": classifier.model.loss.of_rows(scores, labels).mean(),
        "test_loss": study.held_out.loss[-1],
        **threshold_results(study),
        "query": study.query,
        "query_scores": study.query_scores[-1],
        "query_class": problem.classes[study.query_scores[-1].argmax()],
        "picture": study.plane.kind,
    }


def predictions(study: Study) -> pd.DataFrame:
    """Every row of the table, unlabelled ones too, with what the finished model says of it."""
    problem, frame = study.problem, study.s.table.frame
    scores = study.classifier.scores(problem.rows)
    part = np.full(len(frame), "unlabelled", object)
    part[problem.train], part[problem.test] = "training", "held out"
    quantity = "probability" if study.s.kind.probabilistic else "score"
    added = {"set": part, "predicted": np.array(problem.classes, object)[winners(scores)]}
    added |= {f"{quantity} of {name}": values for name, values in zip(problem.classes, scores, strict=True)}
    table = frame.copy()
    for name, values in added.items():
        while name in table:
            name += " (model)"
        table[name] = values
    return table


def script(study: Study) -> str:
    s = study.s
    posing = ", ".join(f"{key}={value!r}" for key, value in s.posing(s.scaled).items() if value not in (None, ()))
    options = "".join(f", {key}={value!r}" for key, value in s.options.items() if value != ())
    tested = '\n    "test_accuracy": accuracy(*problem.held_out),' * bool(len(study.problem.test))
    return f"""from mlscope.engine.classification.models import train
from mlscope.engine.classification.problem import pose

problem = pose(data, {posing})
model = train({s.model!r}, *problem.training, seed={s.seed}{options})


def accuracy(rows, labels):
    return float((model.predict(rows) == labels).mean())


results = {{
    "features": problem.columns,
    "classes": problem.classes,
    "train_accuracy": accuracy(*problem.training),{tested}
}}
"""
