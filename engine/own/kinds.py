"""Which scikit-learn estimators a setting takes, and what can be seen of one without training it."""

from functools import partial
from typing import Any

import numpy as np

from ..data.task import Goal
from .named import Kind, Own


def role_of(estimator: Any) -> str | None:
    """Such as "classifier" or "regressor", if it says."""
    try:
        return estimator.__sklearn_tags__().estimator_type
    except AttributeError:
        return None


def goal_of(name: str) -> Goal:
    """What kind of target a model is for, if it is the user's and says so."""
    role = role_of(name.thing) if isinstance(name, Own) else None
    return "classes" if role == "classifier" else "number" if role == "regressor" else "either"


def needs_target(estimator: Any) -> bool:
    try:
        return last_step(estimator)[1].__sklearn_tags__().target_tags.required
    except AttributeError:
        return False


def takes_as_is(name: str) -> bool:
    """Whether this is the user's bare estimator, whose settings are meant for the columns in their own units."""
    return isinstance(name, Own) and not is_pipeline(name.thing)


def is_pipeline(estimator: Any) -> bool:
    return hasattr(estimator, "named_steps")


def last_step(estimator: Any) -> tuple[str, Any]:
    """The prefix of its parameters, and the estimator at the end of any pipelines."""
    if not is_pipeline(estimator):
        return "", estimator
    name, step = estimator.steps[-1]
    prefix, last = last_step(step)
    return f"{name}__{prefix}", last


def parameters_of(estimator: Any) -> dict[str, Any]:
    return estimator.get_params() if hasattr(estimator, "get_params") else {}


def columns_picked(estimator: Any) -> list[Any]:
    """Each name, position, slice or selector that the ColumnTransformers in it use."""
    lists = [value for key, value in parameters_of(estimator).items() if key.rpartition("__")[2] == "transformers"]
    picks = [part[2] for parts in lists for part in parts]
    return [each for pick in picks for each in (pick if np.ndim(pick) else [pick])]


def _adopt(method: str, refused: tuple[str, ...], estimator: Any) -> Any:
    """An untrained copy, so that the user's object is left alone and a later change to it changes no run."""
    from sklearn.base import clone

    if isinstance(estimator, type):
        raise TypeError(f"pass an instance, {estimator.__name__}(), not the class")
    if (role := role_of(estimator)) in refused:
        raise TypeError(f"this {type(estimator).__name__} is a {role}")
    if not hasattr(estimator, "fit") or not hasattr(estimator, method):
        raise TypeError(f"a {type(estimator).__name__} has no {method if hasattr(estimator, 'fit') else 'fit'} method")
    try:
        return clone(estimator, safe=False)
    except (RuntimeError, AttributeError) as cause:
        raise TypeError(f"it cannot be cloned ({cause})") from None


def _kind(words: str, method: str, *refused: str) -> Kind:
    return Kind(f"a scikit-learn {words} or pipeline", partial(_adopt, method, refused))


CLASSIFIER = _kind("classifier", "predict", "regressor", "clusterer")
REGRESSOR = _kind("regressor", "predict", "classifier", "clusterer")
PREDICTOR = _kind("classifier, regressor", "predict", "clusterer")
CLUSTERER = _kind("clusterer", "fit_predict", "classifier", "regressor")
TRANSFORMER = _kind("transformer", "fit_transform")
