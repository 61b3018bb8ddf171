"""The user's estimator as a Classifier like the nine."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..arrays import Vector
from ..data.encoder import Encoder
from ..own.estimator import Answers, fit_own
from ..own.named import Own
from ..own.stages import film_of
from ..run import record
from ..validation.scoring import BRIER, ERROR_RATE
from .models import MODELS, Classifier, Model


def model_named(name: str) -> Model:
    """Until it is trained, all that is known of the user's model is that it takes the columns in their own units."""
    if not isinstance(name, Own):
        return MODELS[name]
    return Model(name, None, BRIER, hasattr(name.thing, "predict_proba"), scale=False)


def train_own(own: Own, encoder: Encoder, answers: Answers, rows: Vector, *, seed: int, frames: int = 1) -> Classifier:
    """It is asked about the table's rows by their numbers, and about other places in the space of `encoder`."""
    fitted = fit_own(own, encoder.table, encoder.columns, rows, answers, seed=seed)
    film = film_of(fitted, frames) if frames > 1 else None
    score, probabilistic = partial(fitted.scores_at, encoder), fitted.method == "predict_proba"
    model = replace(model_named(own), loss=BRIER if probabilistic else ERROR_RATE, probabilistic=probabilistic)
    run, notes = (film.run, film.notes) if film else (record([fitted.final]), fitted.notes)
    return Classifier(model, {}, np.arange(answers.classes), np.arange(len(rows)), run, score, notes, fitted, film)
