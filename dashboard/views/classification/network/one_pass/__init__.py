"""One row sent forward through the network and its error sent backward, a layer at a time."""

from dataclasses import replace

import numpy as np

from ......engine.arrays import Vector
from ......engine.classification.neural.network import Network
from ......engine.errors import InputError, Remedy
from .....scene import Axis, Button, Code, Download, Frames, Grid, Metric, Notice, Plot, Points, Scene, marks, theme
from ....painting import paintable
from ...shared.field import drawn_rows
from ...shared.words import NETWORK_FORMULA
from ..map import answer_map
from ..results import training_script
from ..settings import Settings
from ..study import Study
from .diagram import PassDiagram
from .words import Pass


def build(s: Settings) -> Scene:
    study = Study(s, s.after)
    problem, history = study.problem, study.history(2).ending
    drawn = drawn_rows(problem, s.seed).rows
    scores = np.nan_to_num(history.scores(study.inputs(problem.rows[drawn])))
    row = _worst_row(study, drawn, scores[0]) if s.row is None else s.row - 1
    if row >= len(problem.labels) or problem.labels[row] < 0:
        raise InputError(
            f"Row {row + 1:,} has no value of “{problem.target}” to learn from.", Remedy("Pick for me", {"row": None})
        )
    sent = Pass(study, history.parameters[0], row)
    stages = sent.stages()

    picture = answer_map(study, history, drawn, scores)
    field, *_, dots = picture.tracks
    marker = Points(study.plane.places[[row]], size=15, colour=theme.ACCENT, edge=theme.PAPER, given=True)
    tracks = [
        field,
        replace(dots, size=0.6 * marks.dot_size(len(drawn)), on_click=lambda g: {"row": g.item + 1}),
        marker,
    ]
    x, y = (Axis(range=axis.range, hidden=True) for axis in (picture.x, picture.y))
    picture = Plot("map", "The row that is sent", tracks, x=x, y=y, equal=picture.equal)
    working = Grid(
        "working", Frames([stage.title for stage in stages]), ["", "", ""], Frames([stage.table for stage in stages]),
        lit=Frames([np.arange(len(stage.table)) == len(stage.table) - 1 for stage in stages]),
    )  # fmt: skip
    stopped = f"Training diverged, so this is the network after step {history.updates[0]:,}, not {s.after:,}."
    return Scene(
        [PassDiagram(sent).plot(), working, paintable(s, picture)],
        [stage.caption for stage in stages],
        layout=["network network network working working"] * 4 + ["network network network map map"] * 3,
        seconds=1.6,
        phases=[*(stage.name for stage in stages[1:]), ""],
        hint="Click a unit to see its arithmetic, or a dot to send that row.",
        metrics=[
            Metric("Row", f"{row + 1:,}"),
            Metric("Truth", sent.truth),
            Metric("After step", f"{history.updates[0]:,}"),
        ],
        notes=[*problem.notes, "The last step is plain gradient descent on this row alone, with no penalty."],
        notices=[Notice(stopped)] if history.diverged else [],
        buttons=[Button.setting("Back to training", {"show": "training"})],
        chosen=study.chosen | {"row": row + 1},
        formula=[*NETWORK_FORMULA, r"w \leftarrow w - \eta \, \delta \, a_{\text{before}}"],
        arithmetic=["\n".join("  ".join(cells).strip() for cells in stage.table) for stage in stages],
        code=Code.of(Network.forward, Network.backward),
        results=lambda: {
            "row": row + 1,
            "signals": sent.signals,
            "prediction": sent.prediction,
            "loss": sent.loss,
            "errors": sent.errors[1:],
            "gradient": sent.gradient,
            "loss_after": sent.loss_after,
        },
        script=lambda: training_script(study, 2) + f'results = {{"loss": loss([{row}])}}\n',
        downloads=[
            Download.table(
                "Gradient",
                "gradient.csv",
                lambda: {"parameter": sent.parameters, "slope": sent.gradient},
            )
        ],
    )


def _worst_row(study: Study, rows: Vector, scores: Vector) -> int:
    """The drawn training row with most to teach."""
    training = np.isin(rows, study.problem.train)
    _, targets, head = study.task(rows[training])
    return int(rows[training][head.losses(scores[training], targets).sum(axis=1).argmax()])
