"""The user's own model. Its insides are closed to us, so its settings stand in their place."""

from ......engine.classification.studies.boundary import Boundary
from ......engine.validation.scoring import accuracy
from .....scene import Code
from .....scene.words import number, percent, point
from ....own_model import doings, settings_grid
from ..settings import BoundarySettings
from ..story import Story, called, names_of

_MOST_LISTED = 6


def own_story(study: Boundary, s: BoundarySettings) -> Story:
    film, (rows, judged) = study.classifier.film, study.judged
    assert film
    captions = [
        f"{doing}: it gets {percent(share)} of the {rows} set right."
        for doing, share in zip(doings(film), accuracy(judged.counts), strict=True)
    ]
    method, classes = film.fitted.method, ", ".join(names_of(study)[:_MOST_LISTED])
    said = (
        [f"predict(query) = {called(study, scores.argmax())}" for scores in study.query_scores]
        if method == "predict"
        else [
            f"{method}(query) = {number(scores[1])}, for {called(study, 1)}"
            if len(scores) == 2
            else f"{method}(query) = {point(scores[:_MOST_LISTED])}, for {classes}"
            for scores in study.query_scores
        ]
    )
    return Story(
        settings_grid("insides", film.fitted),
        captions,
        step_name=film.unit.capitalize(),
        formula=[],
        arithmetic=said,
        code=Code.following(film.run),
        born=film.born(study.training.drawn),
    )
