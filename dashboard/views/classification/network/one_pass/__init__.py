"""One row sent forward through the network and its error sent backward, a layer at a time."""

from dataclasses import replace

import numpy as np

from ......engine.classification.neural.network import Network
from ......engine.classification.studies.one_pass import one_pass
from .....scene import Button, Code, Counter, Download, Frames, Grid, Metric, Notice, Points, Scene, marks, theme
from ....painting import paintable
from ...shared.picture import bare_plot_of
from ...shared.words import NETWORK_FORMULA
from ..guide import BACKPROPAGATION
from ..map import answer_map
from ..settings import Settings
from .diagram import PassDiagram
from .words import Working


def build(s: Settings) -> Scene:
    sent = one_pass(s.feed, s.recipe, None if s.row is None else s.row - 1)
    study, history, row, written = sent.fit, sent.fit.history, sent.row, Working(sent, s.unit)
    stages, whole = written.stages(), answer_map(study, s)
    dots = replace(
        whole.track("data"), size=0.6 * marks.dot_size(len(study.drawn)), on_click=lambda g: {"row": g.item + 1}
    )
    marker = Points(s.plane.places[[row]], size=15, colour=theme.ACCENT, edge=theme.PAPER, given=True, name="sent")
    picture = bare_plot_of(s.plane, "map", "The example that is sent", [whole.track("boundary"), dots, marker])
    working = Grid(
        "working", Frames([stage.title for stage in stages]), ["", "", ""], Frames([stage.table for stage in stages]),
        lit=Frames([np.arange(len(stage.table)) == len(stage.table) - 1 for stage in stages]),
    )  # fmt: skip
    stopped = f"Training diverged, so this is the network after step {history.updates[0]:,}, not {s.after:,}."
    return Scene(
        [PassDiagram(sent, s.unit).plot(), working, paintable(s, picture)],
        [stage.caption for stage in stages],
        layout=["network network network working working"] * 4 + ["network network network map map"] * 3,
        guide=BACKPROPAGATION,
        counter=Counter("Stage", np.arange(len(stages))),
        seconds=1.6,
        phases=[*(stage.name for stage in stages[1:]), ""],
        hint="Click a unit to see its arithmetic, or a dot to send that example.",
        metrics=[
            Metric("Example (row)", f"{row + 1:,}", "The row of the table that is sent through."),
            Metric("True label", written.truth, "What the network should predict for it."),
            Metric("After step", f"{history.updates[0]:,}", "How long the network has trained before this pass."),
        ],
        notes=sent.notes,
        notices=[Notice(stopped)] if history.diverged else [],
        buttons=[Button.setting("Back to training", {"show": "training"})],
        chosen=s.chosen_with(study.recipe) | {"row": row + 1},
        formula=[*NETWORK_FORMULA, r"w \leftarrow w - \eta \, \delta \, a_{\text{before}}"],
        arithmetic=["\n".join("  ".join(cells).strip() for cells in stage.table) for stage in stages],
        code=Code.of(Network.forward, Network.backward),
        results=sent.results,
        downloads=[Download("Gradient", "gradient.csv", sent.slopes)],
    )
