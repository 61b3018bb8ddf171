"""Bias and variance on a dartboard."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.studies.tradeoff import dartboard
from .....engine.estimation.tradeoff import throw_darts
from .....engine.run import counts_up_to
from ....scene import Button, Code, Counter, Download, Frames, Lines, Metric, Points, Scene, Text, marks, theme
from ....scene.words import number
from ..shared.parts import BIAS, VARIANCE, split_error_panel
from .guide import DARTS
from .settings import Settings

THROWERS = {
    "Neither": {"aim": (0, 0), "spread": 0.12},
    "Bias": {"aim": (0.5, 0.4), "spread": 0.12},
    "Variance": {"aim": (0, 0), "spread": 0.6},
    "Both": {"aim": (0.5, 0.4), "spread": 0.6},
}


def darts_scene(s: Settings) -> Scene:
    thrown, aim = dartboard(s.aim, s.spread, s.repeats, s.seed), np.array(s.aim)
    darts, counts = thrown.darts, counts_up_to(s.repeats, 60)
    centres, bias, variance, error = (part[counts - 1] for part in darts[1:])
    rings = marks.ellipses(np.zeros((5, 2)), np.multiply.outer(np.array([1, 0.75, 0.5, 0.25, 0.05]) ** 2, np.eye(2)), 1)
    scatter = marks.ellipses(centres, np.multiply.outer(variance, np.eye(2)), 1)
    board = [
        Lines(
            rings, colour=theme.MUTED, fill=np.array([0.07, 0.07, 0.07, 0.07, 0.9]), width=1, given=True, name="rings"
        ),
        Points(
            darts.hits, name="darts", colour=theme.TRAINING, size=7, opacity=0.7, born=marks.arrivals(counts, s.repeats)
        ),
        Lines(Frames(scatter), colour=VARIANCE, width=3, name="variance"),
        Lines(Frames(marks.segments((0, 0), centres)), colour=BIAS, width=4, arrow=True, name="bias"),
        marks.handles(aim[None], lambda at: {"aim": np.clip((at.x, at.y), -1, 1).round(3)}, name="aim"),
        Text(aim[None], ["aim"], colour=theme.ACCENT, place="above right", given=True),
    ]
    sums = [
        f"bias² {number(b, 3)} + variance {number(v, 3)} = {number(e, 3)}"
        for b, v, e in zip(bias, variance.round(12), error, strict=True)
    ]
    return Scene(
        [
            marks.board("board", "Bias is off-centre; variance is scatter", board, (-1.2, 1.2, -1.2, 1.2)),
            split_error_panel("Mean squared error", "these darts", (bias, variance), thrown.theory),
        ],
        [
            f"After {counted(count, 'dart')}: {total}, the mean squared distance from the bull's eye."
            for count, total in zip(counts.tolist(), sums, strict=True)
        ],
        results=thrown.results,
        guide=DARTS,
        counter=Counter("Dart", counts),
        hint="Drag the aim. Each dart stands for one estimate made from one sample.",
        metrics=[
            Metric(name, Frames.of(number, values.round(12), 3), meaning)
            for name, values, meaning in (
                ("Bias²", bias, "The squared distance from the bull's eye to the mean of the darts."),
                ("Variance", variance, "The mean squared distance of the darts from their mean."),
                ("Mean squared error", error, "The mean squared distance of the darts from the bull's eye."),
            )
        ],
        buttons=[Button.setting(name, changes) for name, changes in THROWERS.items()],
        formula=[r"E\,\|\hat\theta - \theta\|^2 = \|E\hat\theta - \theta\|^2 + E\,\|\hat\theta - E\hat\theta\|^2"],
        arithmetic=sums,
        code=Code.of(throw_darts),
        downloads=[Download.table("Darts", "darts.csv", thrown.hit_table)],
    )
