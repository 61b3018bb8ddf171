"""The verdict on the two models that train by descent."""

from collections.abc import Iterator

from .....engine.classification.neural.training import Recipe
from .....engine.classification.studies.boundary import Boundary
from .....engine.classification.studies.network import Feed
from .....engine.classification.studies.shortfall import logistic_effort, logistic_shortfall, network_effort
from .....engine.data.wording import counted
from .....engine.optimization.judgement import Effort
from ....scene import Scene
from ....scene.words import number
from ..shared.shortfall import overshoot, still_falling, with_remedy


def judged_descent(scene: Scene, study: Boundary) -> Iterator[Scene]:
    """The picture does not wait for the verdict, nor the verdict for its button."""
    problem, learner, settings = study.problem, study.learner, dict(study.classifier.settings)
    if "learning_rate" not in settings or not settings["steps"]:
        yield scene
        return
    optimizer, tried = settings["optimizer"], Effort(settings["learning_rate"], settings.pop("steps"))
    losses = study.training.marks.loss
    trouble = overshoot(optimizer, tried.learning_rate, losses, study.diverged_after)
    if learner.model == "network":
        trouble = trouble or still_falling(study.progress, losses, study.training.held_out.loss)
        recipe = Recipe(**settings, updates=tried.steps, seed=learner.seed)
        search, question = network_effort, (Feed(problem), recipe, float(losses.min()))
    else:
        search, question = logistic_effort, (problem, learner)
        if not trouble and not logistic_shortfall.known(problem, learner):
            yield scene
            if not logistic_shortfall(problem, learner):
                return
        trouble = trouble or _stopped_short(study)
    yield from with_remedy(scene, trouble, optimizer, tried, search, *question) if trouble else [scene]


def _stopped_short(study: Boundary) -> str:
    if not (short := logistic_shortfall(study.problem, study.learner)):
        return ""
    loss = "loss" if study.classifier.settings["penalty"] == "none" else "regularised loss"
    return (
        f"Stopped short: after {counted(study.run.numbers[-1], 'step')} the {loss} is "
        f"{number(short.loss, 3)}. It can fall to {number(short.least, 3)}."
    )
