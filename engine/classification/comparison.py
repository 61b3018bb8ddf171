"""Cross-validation of several models on the very same folds."""

import time
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..data.dependence import choose_scheme, groups_of
from ..data.encoder import Encoder, fit_encoder
from ..data.features import sample_rows
from ..data.table import Table
from ..data.targets import Labels
from ..data.wording import listed
from ..errors import InputError
from ..progress import tracked
from ..validation.folds import Split, folds_for_classes, grouped_folds, k_folds
from .models import Classifier, train

SHUFFLED_AFTER_ALL = (
    "Folds of whole groups, or in time order, would leave too little to train on. "
    "So the rows are shuffled, which may flatter the scores."
)


class Trial(NamedTuple):
    """One model, trained without one fold and tested on it."""

    fold: int
    name: str
    classifier: Classifier
    encoder: Encoder
    predicted: Vector  # for the fold's rows
    fit_seconds: float
    predict_seconds: float


def deal_folds(
    table: Table,
    labels: Labels,
    k: int,
    *,
    columns: Sequence[str] = (),
    split: str | None = None,
    group: str | None = None,
    most_rows: int = 5000,
    seed: int = 0,
) -> tuple[list[Split], list[str]]:
    """Folds of the table's row numbers, with notes. They are stratified, unless the rows are grouped or in order."""
    scheme = choose_scheme(table, columns, split, group, target=labels.name)
    rows, notes = sample_rows(labels.rows, most_rows, seed, "Comparing on")
    sizes = np.bincount(labels.codes[rows], minlength=len(labels.classes))
    lone = sizes[labels.codes[rows]] == 1
    kept, rows = rows[lone], rows[~lone]
    if not len(rows):
        raise InputError("Every class has a single row, so none can be held out. Comparing needs more rows.")
    if len(kept):
        names = [labels.classes[code] for code in labels.codes[kept]]
        notes.append(f"There is no held-out score for {listed(names)}: a class with one row always trains.")
    codes, folds, asked = labels.codes[rows], [], bool(split or (group and scheme.group))
    if scheme.name == "grouped":
        groups = groups_of(table, scheme.group, [*columns, labels.name])[rows]
        folds = grouped_folds(groups, k, seed=seed) if asked or len(np.unique(groups)) >= k else []
    elif scheme.name == "in_order":
        folds = k_folds(len(rows), min(k, len(rows)), shuffle=False)
    if folds and (asked or all(np.ptp(codes[fold.train]) for fold in folds)):
        notes += scheme.notes
    else:
        if scheme.name != "shuffled":
            notes.append(SHUFFLED_AFTER_ALL)
        k, fewer = folds_for_classes(codes, k)
        folds, notes = k_folds(len(rows), k, labels=codes, seed=seed), notes + fewer
    return [Split(np.union1d(rows[fold.train], kept), rows[fold.test]) for fold in folds], notes


def cross_validate(
    table: Table, columns: Sequence[str], labels: Vector, folds: Sequence[Split], models: Sequence[str], seed: int = 0
) -> Iterator[Trial]:
    """Gaps are filled and columns scaled inside each fold, so nothing about its held-out rows leaks into training."""
    for number, fold in enumerate(folds):
        encoder = fit_encoder(table, columns, fold.train, scale=True)
        known = encoder.transform(fold.train)
        new = encoder.transform(fold.test)
        for name in tracked(models, len(models)):
            warm_up(name)
            start = time.perf_counter()
            classifier = train(name, known, labels[fold.train], seed=seed)
            trained = time.perf_counter()
            predicted = classifier.predict(new)
            yield Trial(number, name, classifier, encoder, predicted, trained - start, time.perf_counter() - trained)


@cache
def warm_up(name: str) -> None:
    """Run a model once on four rows, so that importing and compiling it are not counted as its fit time."""
    rows = np.arange(8.0).reshape(4, 2)
    train(name, rows, np.arange(4) % 2).predict(rows)
