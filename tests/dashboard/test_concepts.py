"""The concept index, and the links of the Home page."""

import re
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

import pytest

from mlscope.dashboard.lessons.concepts import concepts, search
from mlscope.dashboard.ui.home.gallery import gallery, welcome
from mlscope.dashboard.ui.home.tasks import kinds_of_learning, task_cards
from mlscope.dashboard.views.catalogue import find_view

HOME = repr([welcome(), gallery(), kinds_of_learning(), task_cards()])
LINKS = {concept.link for concept in concepts() if not concept.link.startswith("#")}


@pytest.mark.parametrize("link", sorted(LINKS | set(re.findall(r"'href': '([^']*&[^']*)'", HOME))))
def test_a_link_runs_with_settings_that_all_take_effect(link):
    address = urlsplit(link)
    texts = dict(parse_qsl(address.query, strict_parsing=True))
    view = find_view(f"{address.path[1:]}/{texts.pop('view')}")
    assert view.scene(texts).captions
    # A link with no settings of its own would open on the visitor's upload, which may not show the concept.
    assert texts
    assert [key for key in texts if not view.settings(texts).applies(key)] == []


def test_every_picture_on_the_home_page_ships():
    names = re.findall(r"/mlscope/gallery/([\w.-]+)", HOME)
    assert sorted(names) == sorted(file.name for file in (files("mlscope.assets") / "gallery").iterdir())


def test_every_concept_has_a_short_explanation_and_is_found_by_its_name():
    assert [each.name for each in concepts() if not 40 < len(each.about) <= 105] == []
    assert [each.name for each in concepts() if each not in search(each.name)[:3]] == []


@pytest.mark.parametrize(
    "query, name",
    [
        ("SVM", "Support vector machine"),
        ("regularization", "Regularisation"),
        ("nearest neighbors", "Nearest neighbours"),
        ("kmeans", "k-means"),
        ("  OVERFIT", "Underfitting and overfitting"),
        ("naïve bayes", "Bayes' rule and naive Bayes"),
        ("kernels", "Kernel trick"),
        ("cross validation", "k-fold cross-validation"),
        ("backprop", "Forward pass and backpropagation"),
        ("neural network", "Deep learning"),
        ("back-propagation", "Forward pass and backpropagation"),
        ("crossvalidation", "k-fold cross-validation"),
        ("i.i.d.", "Point estimator"),
        ("test set", "Training, validation and test sets"),
        ("the EM algorithm", "Expectation-maximisation"),
        ("classification vs regression", "Classification and regression"),
        ("Newton's method", "Momentum, Adam and other optimizers"),
        ("ROC curve", "Performance measures"),
        ("precision", "Performance measures"),
        ("prior", "MLE and MAP, with cookies"),
        ("bootstrap", "The bootstrap"),
    ],
)
def test_a_search_as_people_type_it_puts_the_concept_first(query, name):
    assert search(query)[0].name == name


def test_a_search_for_something_else_finds_nothing():
    assert search("sourdough (") == []
