"""A variational autoencoder learning the digits: its latent map, and what it draws from each place on it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....engine.arrays import Array, Matrix
from ....engine.classification.neural.training import Update
from ....engine.dimensionality.autoencoder import Autoencoder, train
from ....engine.progress import tracked
from ....engine.run import Ending, Run, record, spaced
from ...scene import (
    Action,
    Axis,
    Button,
    Changes,
    Code,
    Download,
    Frames,
    Gesture,
    Image,
    Lines,
    Metric,
    Notice,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ...scene.words import counted, number, point
from ..memo import known, remember
from .pictures import DIGITS_SCRIPT, INKIEST, around, board, digits, picture, squares

if TYPE_CHECKING:
    from .codes import Settings

_FRAMES, _TILES, _EARLY_UPDATES = 60, 9, 40
_SCORED = slice(None, None, 3)


class Training(NamedTuple):
    model: Autoencoder
    run: Run[Update]
    codes: Array  # (frames, digits, 2)
    middles: Array  # (frames, 10, 2) of each digit's codes
    losses: Matrix  # (frames, 2)
    reach: float  # nearly all codes end within this of the origin, along both axes
    tiles: Matrix  # the extent of each picture in the grid
    grids: Array  # (frames, tiles, 8, 8) what is decoded from their centres


def latent_map(s: "Settings") -> Iterator[Scene]:
    key = (s.hidden, s.kl_weight, s.learning_rate, s.seed, s.updates)

    def in_full() -> Training:
        return _trained(s, s.updates)

    if s.updates > 10 * _EARLY_UPDATES and not known(key, in_full):
        yield _scene(s, _trained(s, _EARLY_UPDATES))
    yield _scene(s, remember(key, in_full))


def _trained(s: "Settings", updates: int) -> Training:
    pixels, labels = digits()
    images, model = (pixels / INKIEST).astype(np.float32), Autoencoder(64, s.hidden, kl_weight=s.kl_weight)
    steps = train(model, images, learning_rate=s.learning_rate, seed=s.seed)
    keep = spaced(updates, _FRAMES if updates == s.updates else 5)
    run = record(steps, updates, keep=keep, watch=lambda step: step.parameters)
    noise = np.random.default_rng(s.seed).standard_normal((len(images[_SCORED]), 2), np.float32)
    codes = np.array([model.encode(step.parameters, images)[0] for step in run.steps])
    losses = np.array([model.loss(step.parameters, images[_SCORED], noise) for step in tracked(run.steps, _FRAMES)])
    middles = np.stack([np.median(codes[:, labels == digit], axis=1) for digit in range(10)], axis=1)

    reach = max(float(np.ceil(2 * np.quantile(np.abs(codes[-1]), 0.998))) / 2, 2.5)
    across, up = marks.cell_centres((-reach, reach, -reach, reach), _TILES, _TILES)
    places = marks.xy(across, up[::-1, None]).reshape(-1, 2).astype(np.float32)
    grids = squares(np.array([model.decode(step.parameters, places) for step in run.steps]), 1)
    return Training(model, run, codes, middles, losses, reach, around(places, 1.84 * reach / _TILES), grids)


def _scene(s: "Settings", training: Training) -> Scene:
    model, run, codes, _, losses, reach, tiles, grids = training
    code, numbers = np.array([s.code]), np.array(run.numbers)
    drawn = np.array([model.decode(step.parameters, code)[0] for step in run.steps])
    totals = losses @ [1, s.kl_weight]

    def move(drag: Gesture) -> Changes:
        limit = min(reach, 50)
        return {"code": np.clip([drag.x, drag.y], -limit, limit).round(2)}

    extent = (-reach, reach, -reach, reach)
    grid = [
        Image(Frames(grids), extent=tiles, smooth=False),
        marks.handles(code, move, size=13),
    ]
    curve = [marks.growing(marks.xy(numbers, totals), colour=theme.ACCENT)]
    top = min(totals.max(), totals[-1] + 6)
    x, y = Axis("step", (0, 1.08 * s.updates)), Axis("nats", marks.padded([totals.min(), top]))
    captions = [
        f"After {counted(update, 'step')}, redrawing a digit from its code costs {number(redrawing, 3)} nats, and "
        f"the code itself {number(divergence, 2)}. It has never seen a label: the colours are for us."
        for update, (redrawing, divergence) in zip(run.numbers, losses, strict=True)
    ]
    captions[0] = "Before training, the encoder scatters the digits at random and the decoder draws only noise."
    return Scene(
        [
            _map(training, marks.handles(code, move), move),
            board("grid", "Each place, decoded", grid, extent, on_click=move),
            picture("drawn", "Decoded", Frames(squares(drawn, 1)), (8, 8)),
            Plot("loss", "Loss", curve, x=x, y=y, timeline=numbers),
        ],
        captions,
        results=lambda: {
            "loss": totals[-1],
            "cross_entropy": losses[-1, 0],
            "kl_divergence": losses[-1, 1],
            "decoded": drawn[-1],
            "status": run.ending,
        },
        layout=["map map map map grid grid grid"] * 2 + ["map map map map drawn loss loss"],
        seconds=0.1,
        hint="Drag the handle, in the map or the grid, to decode that point. Hover over a point to see its digit.",
        metrics=[
            Metric("Step", Frames([f"{update:,}" for update in run.numbers])),
            Metric("Redrawing", Frames([f"{value:.2f}" for value in losses[:, 0]]), "In nats, of 1.44 bits each."),
            Metric("KL from the prior", Frames([f"{value:.2f}" for value in losses[:, 1]]), "A digit, in nats."),
            Metric("Code at the handle", point(s.code, 2)),
        ],
        notes=["The loss is measured on every third training digit, with one fixed draw of noise."],
        notices=_trouble(s, training),
        formula=[
            r"z = \mu(x) + \sigma(x) \, \epsilon, \quad \epsilon \sim N(0, I), \quad \hat{x} = \text{decoder}(z)",
            r"L = -\sum [x \log \hat{x} + (1 - x) \log (1 - \hat{x})]"
            r" \quad + \frac{\beta}{2} \sum (\mu^2 + \sigma^2 - 1 - \log \sigma^2)",
        ],
        arithmetic=[
            f"L = {redrawing:.3f} + {number(s.kl_weight)} × {divergence:.3f} = {total:.3f}"
            for (redrawing, divergence), total in zip(losses, totals, strict=True)
        ],
        code=Code.following(run, Autoencoder.gradient),
        script=lambda: (
            "import numpy as np\n\nfrom mlscope.engine.dimensionality.autoencoder import Autoencoder, train\n"
            f"from mlscope.engine.run import record\n{DIGITS_SCRIPT}"
            f"model = Autoencoder(64, hidden={s.hidden}, kl_weight={s.kl_weight})\n"
            f"steps = train(model, (digits / 16).astype(np.float32), learning_rate={s.learning_rate}, seed={s.seed})\n"
            f"parameters = record(steps, {run.numbers[-1]}, keep=()).last.parameters\n"
            f"results = {{'decoded': model.decode(parameters, np.array([{list(s.code)}]))[0]}}\n"
        ),
        downloads=[
            Download.table(
                "Codes", "codes.csv",
                lambda: {"z1": codes[-1, :, 0], "z2": codes[-1, :, 1], "digit": digits()[1]},
            )
        ],
    )  # fmt: skip


def _map(training: Training, handle: Points, move: Action) -> Plot:
    (pixels, labels), reach = digits(), training.reach
    corner = around(np.full((len(labels), 2), 0.84 * reach), 0.28 * reach)
    tracks = [
        Lines(marks.ellipses([0, 0], np.eye(2)), colour=theme.MUTED, width=1, dash="dash"),
        Points(
            Frames(training.codes, glide=True), group=labels, size=5, opacity=0.8, given=True,
            link="row", hover={"row": np.arange(1, len(labels) + 1), "digit": labels},
        ),
        Text(Frames(training.middles, glide=True), list("0123456789"), size=1.7, bold=True),
        Image(squares(pixels), extent=corner, smooth=False, link="row", only_hovered=True),
        handle,
    ]  # fmt: skip
    x, y = Axis("z₁", (-reach, reach)), Axis("z₂", (-reach, reach))
    return Plot("map", "The latent map: each digit's code", tracks, x=x, y=y, equal=True, on_click=move)


def _trouble(s: "Settings", training: Training) -> list[Notice]:
    if training.run.ending != Ending.OUT_OF_STEPS:
        text = f"Training blew up after step {training.run.numbers[-1]}: the steps are too large."
        return [Notice(text, Button.setting("Use the usual settings", {"learning_rate": None, "kl_weight": None}))]
    if s.kl_weight > 1 and training.losses[-1, 1] < 0.1 and training.run.numbers[-1] == s.updates:
        text = "The codes have collapsed: using them costs more than it saves, so every digit is drawn alike."
        return [Notice(text, Button.setting("Use β = 1", {"kl_weight": None}))]
    return []
