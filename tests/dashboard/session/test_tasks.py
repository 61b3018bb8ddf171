import numpy as np
import pandas as pd
import pytest

RNG = np.random.default_rng(0)
BIRDS = pd.DataFrame(RNG.normal(size=(80, 3)).round(3), columns=["wing", "beak", "mass"]).assign(
    ring=[f"r{row}" for row in range(80)], island=RNG.choice(["east", "west"], 80), kind=RNG.choice(["tit", "jay"], 80)
)
BOUNDARY = "classification/boundary"


@pytest.fixture
def player(new_player):
    player = new_player()
    player.workspace.load(BIRDS.to_csv(index=False).encode(), "birds.csv")
    player.ask("open", view=BOUNDARY, texts={})
    return player


def task_in(shown):
    return {key: text for key, text in shown["texts"].items() if key in ("target", "columns", "split", "scheme")}


def test_the_task_stays_when_the_user_switches_view_or_page(player, new_player):
    chosen = {"target": "island", "columns": "wing,beak", "split": "in_order"}
    player.ask("change", changes=chosen)
    assert task_in(player.ask("switch", view="classification/bayes")) == {"target": "island", "columns": "wing,beak"}
    player.ask("change", changes={"columns": "wing,mass"})
    assert task_in(player.ask("switch", view=BOUNDARY)) == chosen | {"columns": "wing,mass"}
    page = new_player(player.workspace)
    assert task_in(page.ask("open", view="clustering/points", texts={})) == {"target": "island", "columns": "wing,mass"}


def test_undo_and_auto_take_a_choice_back_everywhere(player):
    player.ask("change", changes={"target": "island"})
    player.ask("undo")
    assert task_in(player.ask("switch", view="classification/bayes")) == {}
    player.ask("change", changes={"target": "island"})
    assert task_in(player.ask("switch", view=BOUNDARY)) == {"target": "island"}
    player.ask("change", changes={"target": None})
    assert task_in(player.ask("switch", view="classification/bayes")) == {}


def test_a_class_and_a_number_can_both_be_chosen(player):
    player.ask("change", changes={"target": "island"})
    assert task_in(player.ask("open", view="estimation/fit", texts={})) == {}
    player.ask("change", changes={"target": "wing"})
    assert task_in(player.ask("open", view=BOUNDARY, texts={})) == {"target": "island"}
    assert task_in(player.ask("open", view="optimization/line", texts={})) == {"target": "wing"}


def test_a_task_belongs_to_its_table_and_a_link_opens_as_written(player):
    player.ask("change", changes={"target": "island"})
    assert task_in(player.ask("change", changes={"sample": "penguins"})) == {}
    assert task_in(player.ask("change", changes={"sample": "upload"})) == {"target": "island"}
    assert task_in(player.ask("open", view=BOUNDARY, texts={"sample": "upload", "model": "knn"})) == {}


@pytest.mark.parametrize(
    ("view", "texts", "words"),
    [
        ("estimation/density", {}, "Estimate the density of wing, testing on a random quarter."),
        ("estimation/sampling", {"column": "mass"}, "Resample mass."),
        ("estimation/likelihood", {"column": "beak"}, "Fit a Gaussian to beak."),
    ],
)
def test_a_view_without_a_target_says_what_it_does_with_the_table(player, view, texts, words):
    player.ask("switch", view=view)
    controls = player.ask("change", changes={"sample": "upload", **texts})["controls"]
    [pieces] = [control["value"] for control in controls if control["widget"] == "sentence"]
    said = (each if isinstance(each, str) else each.get("text") or each["select"]["value"] for each in pieces)
    assert "".join(said) == words
