from mlscope.dashboard.session.state import State
from mlscope.dashboard.views.catalogue import find_view


def test_changing_the_model_keeps_the_data_on_screen():
    settings = find_view("classification/boundary").settings
    opened = State("classification/boundary", {"model": "tree"})
    changed = opened.changed({"model": "perceptron"})
    assert settings({"model": "perceptron"}).sample != settings(opened.texts).sample == settings(changed.texts).sample
