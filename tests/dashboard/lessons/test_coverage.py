"""The course against the concept index: nothing that is to be taught is left out, and every question is judged."""

import pytest

from mlscope.dashboard.lessons.concepts import concepts
from mlscope.dashboard.lessons.course import chapters, course, taught_in

# These need only an entry in the index. Every other concept needs a step, so a new one fails until it is placed.
CARDS = {
    "Momentum, Adam and other optimizers", "Forward pass and backpropagation", "Sigmoid, tanh and ReLU",
    "Action potential", "Softmax and its stable form", "Cross-entropy",
    "Bayes networks and conditional independence", "Random forest and gradient boosting",
    "Classification with missing inputs", "Transcription, translation and structured output", "Nearest neighbours",
    "Distance and the assumptions of k-means", "Choosing k", "Density-based clustering", "Hierarchical clustering",
    "Polynomial regression", "Bayes error", "Regularisation", "Model selection", "Training, validation and test sets",
    "Permutation importance and partial dependence", "Residuals and error analysis", "Regression trees and boosting",
    "Data leakage", "Confidence intervals", "The bootstrap", "Density and mass estimation", "Synthesis and sampling",
    "Anomaly detection", "Imputation",
    "Low-dimensional, sparse and independent codes", "Denoising", "Disentangling: one object, two angles",
    "Variational autoencoder", "t-SNE",
}  # fmt: skip

every_chapter = pytest.mark.parametrize("chapter", chapters())


def test_every_concept_but_the_cards_is_taught_in_some_step():
    assert {each.name for each in concepts()} >= CARDS
    due = {each.name for each in concepts()} - CARDS
    assert due - set(taught_in(course())) == set()


def test_a_concept_leads_to_the_first_step_that_teaches_it():
    steps = [(name, place, step) for name, lesson in course().items() for place, step in enumerate(lesson.steps)]
    for concept, where in taught_in(course()).items():
        assert where == next((name, place) for name, place, step in steps if concept in step.teaches)


@every_chapter
def test_a_chapter_teaches_before_it_asks_and_ends_with_a_recap_and_an_exercise(chapter):
    _, first, *_, last = chapters()[chapter].lessons.values()
    assert not first.steps[0].conceals
    assert [step.heading for step in last.steps] == ["Recap", "Exercise"]


@every_chapter
def test_every_question_is_judged_and_every_wrong_answer_gets_feedback(chapter):
    for name, lesson in chapters()[chapter].lessons.items():
        for step in (step for step in lesson.steps if step.conceals):
            assert step.ask and step.explanation, name
            assert any(answer.right for answer in step.ask.answers), name
            assert all(answer.right or answer.say for answer in step.ask.answers), name
            assert step.ask.otherwise or step.ask.kind == "choice", name
