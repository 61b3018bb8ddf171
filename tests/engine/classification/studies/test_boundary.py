import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlscope.engine.cache import forget
from mlscope.engine.classification.studies.boundary import Learner, boundary, takes_a_while
from mlscope.engine.classification.studies.plane import Framing
from mlscope.engine.classification.studies.question import Question, posed
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.task import task_for


@pytest.fixture
def problem():
    table = load_sample("moons", noise=0.4)
    return posed(table, Question(task_for(table, "classes"), test_share=0.25))


def test_a_study_needs_no_view_to_give_its_results_and_predictions(problem):
    study = boundary(problem, Learner("knn", {"k": 7}), Framing())
    peer = KNeighborsClassifier(7).fit(*problem.training)
    assert study.results()["test_accuracy"] == pytest.approx(peer.score(*problem.held_out))
    assert study.predictions()["predicted"].tolist() == np.take(problem.classes, peer.predict(problem.rows)).tolist()


def test_dragging_the_query_or_the_threshold_trains_and_maps_nothing_again(problem):
    first = boundary(problem, Learner("logistic"), Framing())
    dragged = boundary(problem, Learner("logistic"), Framing(), query=(0.0, 1.0), threshold=0.9)
    assert dragged.training is first.training
    assert np.shares_memory(dragged.cell_scores(1, slice(None)), first.cell_scores(1, slice(None)))
    assert dragged.results()["recall"] < first.results()["recall"]


def test_only_the_first_tree_is_expected_to_wait_for_the_compiler(problem):
    forget()
    assert not takes_a_while(problem, Learner("logistic"))
    assert takes_a_while(problem, Learner("tree"))
    boundary(problem, Learner("tree"), Framing())
    assert not takes_a_while(problem, Learner("tree", {"depth": 2}))
