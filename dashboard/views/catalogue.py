"""Every view, by its name `topic/view`. A view's module is imported when it is first asked for."""

from importlib import import_module
from typing import Any

from ...engine.errors import InputError
from .view import View

ABOUT = {
    "optimization": "Gradient descent: how training lowers a model's loss.",
    "classification": "Predicting an example's class from its features.",
    "clustering": "Finding groups among examples that have no labels.",
    "estimation": "Regression, cross-validation, and what a sample can tell us.",
    "dimensionality": "PCA and other ways to describe data with fewer features.",
}
TOPICS = tuple(ABOUT)


def titles(topic: str) -> dict[str, str]:
    return import_module(f".{topic}", __package__).VIEWS


def view_names() -> list[str]:
    return [f"{topic}/{view}" for topic in TOPICS for view in titles(topic)]


def find_view(name: str) -> View[Any]:
    topic, _, view = name.partition("/")
    if topic not in TOPICS or view not in titles(topic):
        known = [each for each in view_names() if topic not in TOPICS or each.startswith(topic)]
        raise InputError(f"There is no view {name!r}. Choose from {', '.join(known)}.")
    return import_module(f".{topic}.{view}", __package__).VIEW
