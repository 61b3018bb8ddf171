"""The insides of the support vector machine: its margin, its support vectors, and the bumps that sum to its score."""

import numpy as np

from ......engine.arrays import Array
from ......engine.cache import cached
from ......engine.classification.studies.boundary import Boundary, Training
from ......engine.classification.studies.plane import COLUMNS, ROWS
from ......engine.classification.svm import Turn, smo, support_vectors
from ......engine.data.wording import counted
from ......engine.run import Ending
from .....scene import (
    Axis,
    Button,
    Code,
    Field,
    Frames,
    Key,
    Lazy,
    Lines,
    Metric,
    Notice,
    Plot,
    Points,
    Track,
    marks,
    theme,
)
from .....scene.words import number, signed
from ...shared.picture import axes_of
from ..settings import BoundarySettings
from ..story import Story, called

_MOST_BUMPS = 30
_KERNELS = {
    "linear": r"k(a, b) = a \cdot b",
    "polynomial": r"k(a, b) = (\gamma \, a \cdot b + 1)^d",
    "gaussian": r"k(a, b) = e^{-\gamma \|a - b\|^2}, \quad \gamma = \frac{1}{2 \sigma^2}",
}


def svm_story(study: Boundary, s: BoundarySettings) -> Story:
    run, machines = study.run, study.run.last.machines
    supports = _supports(study.training)
    counts = supports.sum(axis=1)
    leaders = np.sort(np.argsort(-study.query_scores[-1], kind="stable")[:2])
    machine = machines.pairs.index((leaders[0], leaders[1]))
    panel, sums = _bumps(study, machine)
    traded = np.array([_pair(study, turn) for turn in run.steps])
    captions = ["Every α starts at 0: there is no support vector yet, and the score is 0 everywhere."]
    for turn, count, rows, total in zip(run.steps[1:], run.numbers[1:], traded[1:] + 1, counts[1:], strict=True):
        trade, between = turn.trades[turn.moved], " against ".join(called(study, c) for c in machines.pairs[turn.moved])
        pair = f"Step {count:,} ({between})" if len(machines.pairs) > 1 else f"Step {count:,}"
        captions.append(
            f"{pair}: rows {rows[0]:,} and {rows[1]:,} each had "
            f"their α changed by {number(trade.amount, 3)}. There are now {counted(total, 'support vector')}."
        )
    notices = []
    if run.ending == Ending.OUT_OF_STEPS:
        lower = Button.setting("Lower C", {"c": max(s.c / 10, 1e-4)})
        remedy = lower if study.learner.scaled else Button.setting("Standardise", {"scale": True})
        notices = [
            Notice(f"SMO had not converged after {run.numbers[-1]:,} steps, so this margin is not the best.", remedy)
        ]
    else:
        captions[-1] += " No pair can improve the margin, so training ends."
    size = marks.dot_size(len(study.training.drawn))
    shaded = supports[
        :, study.training.used.searchsorted(shown := np.intersect1d(study.training.drawn, study.training.used))
    ]
    pair_places = np.where(np.arange(len(traded))[:, None, None] > 0, study.plane.places[traded], np.nan)
    cut = Lines(marks.horizontal(study.query[1]), colour=theme.ACCENT, width=1, dash="dot", name="cut")
    return Story(
        panel,
        captions,
        step_name="Step",
        formula=[
            r"\text{score}(x) = b + \sum_i \alpha_i \, y_i \, k(x_i, x), \qquad " + _KERNELS[machines.kernel.kind],
            r"\max_\alpha \; \sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j \, k(x_i, x_j), "
            r"\qquad 0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0",
        ],
        arithmetic=sums,
        code=Code.of(smo),
        under=[
            _margin(study.unasked),
            cut,
            Points(Frames(pair_places), colour=theme.ACCENT, size=size + 14, opacity=0.45, name="pair"),
            Points(
                study.plane.places[shown],
                colour=theme.MUTED,
                size=1.5 * size + 8,
                opacity=Frames(shaded * np.float32(0.33)),
                name="support vectors",
            ),
        ],
        keys=[Key("support vector", theme.FAINT), Key("margin", theme.INK, dash="dash")],
        metrics=[
            Metric("Support vectors", Frames([f"{count:,}" for count in counts]), "The examples whose α is not 0.")
        ],
        notices=notices,
        hint="Drag the query to see the score along its dotted line.",
    )


def _pair(study: Boundary, turn: Turn) -> Array:
    trade = turn.trades[turn.moved]
    return study.training.used[turn.machines.members[turn.moved][[trade.taker, trade.giver]]]


@cached
def _supports(training: Training) -> Array:
    return np.array([support_vectors(turn) for turn in training.classifier.run.steps])


@cached
def _thousandths(study: Boundary, frames: slice) -> Array:
    winner, score, _ = study.cell_wins(frames)
    values = score * (2 * winner - 1) if len(study.problem.classes) == 2 else score
    return np.nan_to_num(1000 * values).clip(-32000, 32000).astype(np.int16).reshape(-1, ROWS, COLUMNS)


def _margin(study: Boundary) -> Track:
    """Where the winning class's score is 1."""
    return Field(
        Lazy(len(study.progress), lambda frames: _thousandths(study, frames)),
        extent=study.plane.extent,
        limits=(0, 1),
        scale=(),
        levels=[-1000, 1000],
        dash="dash",
        name="margin",
    )


def _bumps(study: Boundary, machine: int) -> tuple[Plot, list[str]]:
    """One machine's score along the level line through the query, as a sum of one bump for each support vector."""
    machines, plane = study.run.last.machines, study.plane
    says = np.array([turn.trades[machine].say for turn in study.run.steps])
    biases = np.array([turn.trades[machine].bias for turn in study.run.steps])
    heard = says.any(axis=0)
    says, members = says[:, heard], machines.members[machine][heard]
    x = np.sort(np.append(np.linspace(*plane.extent[:2], 40), study.query[0]))
    likeness = machines.kernel.against(plane.lift(marks.xy(x, study.query[1])))(machines.rows[members])
    here = int(x.searchsorted(study.query[0]))
    score, terms = says @ likeness + biases[:, None], says * likeness[:, here]
    largest = np.argsort(-np.abs(says) * np.abs(likeness).max(axis=1), axis=1)[:, :_MOST_BUMPS]
    heights = np.take_along_axis(says, largest, axis=1)
    first, second = machines.pairs[machine]

    def bumps(frames: slice) -> Array:
        return marks.xy(x, heights[frames, :, None] * likeness[largest[frames]])

    tracks = [
        Lines(marks.horizontal([-1, 1]), colour=theme.MUTED, width=1, dash="dash"),
        Lines(marks.horizontal(0), colour=theme.MUTED, width=1),
        Lines(
            Lazy(len(says), bumps), group=Frames(plane.groups(np.where(heights > 0, second, first))),
            width=1.2, opacity=Frames((heights != 0) * np.float32(0.55)),
            link="row", ids=Frames(study.training.used[members[largest]]), name="bumps",
        ),
        Lines(Frames(marks.xy(x, score)), width=3, label="sum", name="sum"),
        Points(Frames(marks.xy(x[here], score[:, here, None])), colour=theme.ACCENT, size=11,
               name="query"),
    ]  # fmt: skip
    reach = 1.1 * max(float(np.abs(score[-1]).max()), float(np.abs(bumps(slice(-1, None))[..., 1]).max(initial=0)), 1.2)
    counts = np.count_nonzero(says, axis=1)
    titles = [
        f"Score = b + {counted(count, 'kernel term')}" + (f" ({_MOST_BUMPS} drawn)" if count > _MOST_BUMPS else "")
        for count in counts.tolist()
    ]
    y = Axis(f"← {called(study, first)}   score   {called(study, second)} →", (-reach, reach))
    sums = [
        f"Query: b + Σ α y k = {number(bias)} {signed(pull)} from {called(study, second)}'s support vectors "
        f"{signed(push)} from {called(study, first)}'s = {number(total)}"
        for bias, pull, push, total in zip(
            biases, (terms * (says > 0)).sum(axis=1), (terms * (says < 0)).sum(axis=1), score[:, here], strict=True
        )
    ]
    return Plot("insides", Frames(titles), tracks, x=axes_of(plane)[0], y=y), sums
