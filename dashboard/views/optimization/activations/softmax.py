"""Softmax as it is written beside softmax as it must be computed, then the loss and its gradient."""

from collections.abc import Sequence

import numpy as np

from .....engine.classification.activations import log_softmax, softmax
from .....engine.optimization.floats import exp_limits, naive_softmax
from .....engine.optimization.studies.softmax import Working, softmax_working
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Download,
    Frames,
    Gesture,
    Grid,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ....scene.words import number
from .guide import SOFTMAX

MOST_LOGIT = 1e6
SCORES, EXPONENTIALS, PROBABILITIES, LOSS, BACKWARD = range(5)
NAIVE, STABLE = theme.PINK, theme.BLUE


def softmax_scene(logits: Sequence[float], offset: float, precision: str, truth: int) -> Scene:
    work = softmax_working(logits, offset, precision, truth)
    return Scene(
        [_logits(work, offset), _probabilities(work), _loss(work), _table(work), _limits(work, precision)],
        _captions(work, precision),
        results=work.results,
        layout=["logits probabilities loss"] * 5 + ["table table limits"] * 3,
        simple_layout=["logits probabilities loss"],
        guide=SOFTMAX,
        counter=Counter("Stage", np.arange(BACKWARD + 1) + 1),
        seconds=1.6,
        phases=["Exponentiate", "Divide", "Compute the loss", "Go backward", ""],
        hint="Drag a logit, or slide the common offset until the naive form breaks.",
        metrics=[
            Metric("Naive sum of eᶻ", _float(work.naive.total), "What the naive form divides by. It can overflow."),
            Metric("Probability of the true class", number(work.stable[truth], 6), "Its softmax output."),
            Metric("Cross-entropy", number(work.loss, 6), "The loss: −ln of the probability of the true class."),
        ],
        chosen={"true_class": str(truth + 1)},
        formula=[
            r"p_i = \frac{e^{z_i}}{\sum_j e^{z_j}} = \frac{e^{z_i - m}}{\sum_j e^{z_j - m}}, \quad m = \max_j z_j",
            r"L = -\ln p_{\text{true}}, \quad \frac{\partial L}{\partial z_i} = p_i - [i = \text{true}]",
        ],
        code=Code.of(naive_softmax, softmax, log_softmax),
        downloads=[Download.table("Both forms", "softmax.csv", work.both_forms)],
    )


def _float(value: float, digits: int = 4) -> str:
    return "NaN" if np.isnan(value) else number(value, digits)


def _logit(z: float) -> str:
    return f"{z:.7g}".replace("-", "−")


def _share(probability: float) -> str:
    return f"{probability:.6f}" if probability > 1e-4 else _float(probability)


def _class_axis(work: Working) -> Axis:
    ticks = {float(each): str(each) for each in work.classes.tolist()}
    ticks[work.truth + 1] += " (true)"
    return Axis("class", (0.4, len(work.z) + 0.6), ticks=ticks)


def _logits(work: Working, offset: float) -> Plot:
    largest = np.abs(work.logits).max()
    reach = 4.0 if largest <= 4 else 10 ** np.ceil(np.log10(largest))

    def move(gesture: Gesture) -> Changes:
        moved = work.logits.copy()
        moved[gesture.item] = round(float(np.clip(gesture.y, -reach, reach)), 1)
        return {"logits": moved, "true_class": str(work.truth + 1)}

    tips = marks.xy(work.classes, work.logits)
    beside = tips + np.array([0.36, 0])
    pulls = marks.segments(beside, beside - marks.xy(0, 0.8 * reach * work.gradient))
    tracks = [
        Lines(
            marks.bars(work.classes, work.logits, 0.5), colour=theme.MUTED, fill=0.3, width=1, name="bars", given=True
        ),
        Lines(pulls, name="gradient", arrow=True, colour=theme.GREEN, width=2.5, born=np.full(len(tips), BACKWARD)),
        marks.handles(tips, move, name="logits"),
        Text(tips + np.array([0, 0.06 * reach]), [_logit(z) for z in work.z], place="above", bold=True, given=True),
    ]
    y = Axis("before the offset" if offset else "", (-1.25 * reach, 1.25 * reach))
    return Plot("logits", "Logits (raw scores)", tracks, x=_class_axis(work), y=y)


def _probabilities(work: Working) -> Plot:
    born, tracks = np.full(len(work.z), PROBABILITIES), []
    for name, shift, shares, colour in (
        ("naive", -0.2, work.naive.probabilities, NAIVE),
        ("stable", 0.2, work.stable, STABLE),
    ):
        x, heights = work.classes + shift, np.nan_to_num(shares)
        labels = ["NaN" if np.isnan(share) else f"{share:.2f}".removeprefix("0") for share in shares]
        tracks += [
            Lines(marks.bars(x, heights, 0.36), name=name, colour=colour, fill=0.75, width=1, born=born),
            Text(marks.xy(x, heights), labels, name=name, place="above", colour=colour, bold=True, born=born),
        ]
    legend = [Key("naive", NAIVE, marker=theme.SQUARE), Key("stable", STABLE, marker=theme.SQUARE)]
    return Plot("probabilities", "→ Probabilities", tracks, x=_class_axis(work), y=Axis("", (0, 1.15)), legend=legend)


def _loss(work: Working) -> Plot:
    top = max(5.0, 5 * np.ceil(work.loss / 4.5))
    losses = np.concatenate([np.linspace(0, 6, 120), [max(top, 6.0)]])
    spot = [[float(work.stable[work.truth]), float(work.loss)]]
    tracks = [
        Lines(marks.xy(np.exp(-losses), losses), width=2.5, name="curve"),
        Points(spot, name="here", colour=STABLE, size=13, edge=theme.PAPER, born=[LOSS]),
        Text(spot, [number(work.loss, 3)], place="above right", colour=STABLE, bold=True, born=[LOSS]),
    ]
    return Plot(
        "loss", "→ Cross-entropy", tracks, x=Axis("p of the true class", (-0.03, 1.12)), y=Axis("−ln p", (0, top))
    )


def _table(work: Working) -> Grid:
    header = ["Class", "z", "eᶻ", "naive p", "e^(z − max)", "stable p"]
    stages = [SCORES, SCORES, EXPONENTIALS, PROBABILITIES, EXPONENTIALS, PROBABILITIES]
    powers, _, shares = work.naive
    columns = zip(work.classes, work.z, powers, shares, work.shifted, work.stable, strict=True)
    cells = [
        [str(each), _logit(z), _float(power), _share(naive), _float(shifted), _share(stable)]
        for each, z, power, naive, shifted, stable in columns
    ]
    tables = [
        [[cell if stage <= frame else "" for cell, stage in zip(row, stages, strict=True)] for row in cells]
        for frame in (SCORES, EXPONENTIALS, PROBABILITIES)
    ]
    return Grid("table", "", header, Frames(tables), lit=work.classes == work.truth + 1, detail=True)


def _limits(work: Working, precision: str) -> Plot:
    low, high = exp_limits(precision)
    reach = 1.5 * -low
    z = work.z.astype(float)
    tracks = [
        Lines(marks.boxes([-reach, high], [low, reach], 0, 3), colour=theme.RED, fill=0.14, width=0),
        Text([[-reach, 3]], ["0"], place="below right", colour=theme.RED, bold=True),
        Text([[reach, 3]], ["∞"], place="below left", colour=theme.RED, bold=True),
        Points(marks.xy(z.clip(-0.97 * reach, 0.97 * reach), 1.8), colour=NAIVE, size=11, edge=theme.PAPER),
        Points(marks.xy((z - z.max()).clip(-0.97 * reach), 0.7), colour=STABLE, size=11, edge=theme.PAPER),
    ]
    x = Axis("", (-reach, reach), ticks={low: number(low, 5), 0.0: "0", high: f"{high:.2f}"})
    y = Axis("", (0, 3), ticks={1.8: "z", 0.7: "z − max"})
    return Plot("limits", f"Where exp works in {precision}", tracks, x=x, y=y, detail=True)


def _captions(work: Working, precision: str) -> list[str]:
    low, high = exp_limits(precision)
    total, broken = _float(work.naive.total), bool(np.isnan(work.naive.probabilities).any())
    exponentials = {
        "overflow": f"The sum of eᶻ overflows to ∞: {precision} holds no eᶻ past z = {high:.2f}.",
        "underflow": f"eᶻ underflows: {precision} loses its digits and, below z = {number(low, 5)}, rounds it to 0.",
        None: f"Each eᶻ is positive, and they add up to {total}.",
    }[work.trouble]
    if broken:
        ratio = "∞ / ∞" if work.trouble == "overflow" else "0 / 0"
        divided = f"The naive form computes {ratio}, which is NaN (not a number). The stable form is untouched."
    elif work.forms_agree:
        divided = (
            "Dividing by the sum gives probabilities, and both forms agree: only differences between logits matter."
        )
    else:
        divided = "The naive form gives numbers that look fine and are wrong. The stable form is untouched."
    chance, loss = number(work.stable[work.truth], 6), number(work.loss, 6)
    pull = number(work.gradient[work.truth], 3)
    backward = f"Backward: the true class's logit has the gradient p − 1 = {pull}, so descent raises it."
    return [
        f"Forward: {len(work.z)} raw scores, called logits. They can be any size and need not add up to anything.",
        f"{exponentials} Subtracting the largest logit first makes the largest term exactly 1.",
        divided,
        f"The true class has probability {chance}, so the loss is −ln p = {loss}. It grows without limit as p nears 0.",
        f"{divided} {backward}" if broken else f"{backward} It lowers the others.",
    ]
