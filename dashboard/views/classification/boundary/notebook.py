"""One classifier, trained again in a notebook."""

from .....engine.classification.studies.boundary import Boundary
from ...ipynb import Cell, Words, comparison, data_cells, preparation
from ...ipynb.peers import DIFFERENCES, peer_of
from ...ipynb.supervised import SPLIT, errors, parts_of, training


def cells(study: Boundary) -> list[Cell]:
    problem, learner, used, found = study.problem, study.learner, study.training.used, study.results()
    table, tested = problem.encoder.table, bool(len(problem.test))
    peer = peer_of(learner.model, study.classifier.settings, True, len(used), problem.rows.shape[1], learner.seed)
    marks = {"part": parts_of(table.rows, used, problem.test)}
    scores = {
        f"{rows}_accuracy": (f"model.score(X_{rows}, y_{rows})", found[f"{rows}_accuracy"])
        for rows in ["train", "test"][: 1 + tested]
    }
    by_hand = " Its weights were not trained, and these are." * (study.classifier.settings.get("steps") == 0)
    return [
        Words(f"# {study.classifier.model.title}\n\nThis repeats mlscope's classifier with scikit-learn."),
        *data_cells(table, problem.columns, study.notes, problem.target, True, marks),
        *SPLIT,
        *preparation(learner.scaled),
        *training(str(peer), [peer.imported]),
        *errors(True, tested),
        *comparison(scores, DIFFERENCES + by_hand),
    ]
