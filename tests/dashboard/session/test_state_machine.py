"""After any mix of changes, gestures, scrubs, undos and view switches, the screen, its link and its download agree."""

import os
import random

import pytest

from mlscope.dashboard.scene.files import content_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.session.conversation import UNEXPECTED
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.views.catalogue import find_view, titles, view_names
from mlscope.engine import cache
from mlscope.engine.errors import InputError

SEED = int(os.environ.get("MLSCOPE_TEST_SEED", 0))
TABLE = b"a,b,kind\n" + b"".join(
    b"%d,%d,%s\n" % (n * 7 % 31, n * n % 23 + n, [b"elm", b"oak"][n > 19]) for n in range(40)
)
ROUNDS, MOVES = 3, 3


def actions_in(value):
    if isinstance(value, dict) and isinstance(value.get("action"), str):
        yield value["action"]
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from actions_in(part)


def change(player, rng):
    controls = [each for each in player.shown["controls"] if each["widget"] in ("slider", "choice", "switch")]
    if not controls:
        return
    control = rng.choice(controls)
    if control["widget"] == "slider":
        low, high = control["span"]
        value = low + (high - low) * rng.random() ** 4
        value = round(value) if control.get("whole") else value
    else:
        value = rng.choice([value for value, _ in control.get("options", [["true", ""], ["false", ""]])])
    player.send("change", changes={control["key"]: value}, view=player.shown["view"])


def gesture(player, rng):
    if actions := list(actions_in(player.shown.get("scene"))):
        spot = {"x": round(rng.uniform(0, 2), 2), "y": round(rng.uniform(0, 2), 2), "item": rng.randrange(2)}
        player.send("gesture", action=rng.choice(actions), gesture=spot, view=player.shown["view"])


def scrub(player, rng):
    player.settle()
    if "scene" in player.shown and (sweep := player.workspace.scene(player.conversation.screen.state).sweep):
        value = rng.choice([value for value in sweep.values if value is not None])
        player.send("change", changes={sweep.key: value}, stroke="sweep")


def choose_data(player, rng):
    for control in player.shown["controls"]:
        if control["widget"] == "source":
            offered = [
                control["samples"][0],
                *["painted"] * control["paintable"],
                *["upload"] * bool(control["uploads"]),
            ]
            player.send("change", changes={"sample": rng.choice(offered)}, view=player.shown["view"])


def undo(player, _):
    player.send("undo")


def leave_and_return(player, rng):
    view = player.shown["view"]
    topic = view.partition("/")[0]
    player.send("switch", view=f"{topic}/{rng.choice(list(titles(topic)))}")
    player.send("switch", view=view)


def numbers_of(outline):
    metrics = [metric for metric in outline["metrics"] if metric["label"] != "Total training time"]
    return outline["captions"], outline["arithmetic"], metrics


def with_table():
    workspace = Workspace()
    workspace.load(TABLE, "trees.csv", {"missing": "7"})
    return workspace


@pytest.mark.parametrize("view", view_names())
def test_the_screen_equals_its_link_run_cold_and_its_download(new_player, view):
    rng, player = random.Random(f"{SEED} {view}"), new_player(with_table())
    player.ask("open", view=view, texts={"seed": "1"} if "seed" in find_view(view).settings.declared else {})
    for _ in range(ROUNDS):
        for move in rng.choices(
            [change, change, gesture, gesture, scrub, choose_data, undo, leave_and_return], k=MOVES
        ):
            move(player, rng)
        shown = player.settle()
        assert shown.get("message") != UNEXPECTED, shown["texts"]
        # Timings differ from run to run, and compare's are in its table.
        file = "scene" in shown and view != "classification/compare" and player.download(0)["bytes"]
        cache.forget()
        other = Workspace()
        other.load(TABLE, "trees.csv")  # without its correction, which the link must bring
        try:
            cold = other.scene(State.from_link(view, shown["texts"]))
        except InputError:
            assert "scene" not in shown, shown["texts"]
            player.ask("undo")
            continue
        outline = pack(cold).outline
        assert numbers_of(shown["scene"]) == numbers_of(outline), shown["texts"]
        assert not file or file == content_of(cold.downloads[0], cold.credit, signed=True), shown["texts"]
