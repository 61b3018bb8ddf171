"""A variational autoencoder learning the digits: its latent map, and what it draws from each place on it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.cache import cached
from .....engine.data.wording import counted
from .....engine.dimensionality.codes.autoencoder import Autoencoder
from .....engine.dimensionality.studies.autoencoder import AutoencoderFit, autoencoder_fit
from .....engine.dimensionality.studies.digits import digits
from .....engine.run import Ending
from ....scene import (
    Action,
    Axis,
    Button,
    Changes,
    Code,
    Counter,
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
from ....scene.words import number, point
from ..shared.pictures import around, picture, squares
from .guide import AUTOENCODER
from .settings import Settings

_TILES, _EARLY_UPDATES = 9, 40
_USUAL_UPDATES, _USUAL_RATE = Settings.updates.default, Settings.learning_rate.default


class Atlas(NamedTuple):
    """What is drawn of a fit, wherever the handle stands."""

    middles: Array  # (frames, 10, 2) of each digit's codes
    reach: float  # nearly all codes end within this of the origin, along both axes
    tiles: Matrix  # the extent of each picture in the grid
    grids: Array  # (frames, tiles, 8, 8) what is decoded from their centres


def latent_map(s: Settings) -> Iterator[Scene]:
    asked = {key: s[key] for key in ("hidden", "kl_weight", "learning_rate", "seed")}
    usual: dict[str, Any] = {**asked, "learning_rate": _USUAL_RATE}
    if s.updates > 10 * _EARLY_UPDATES and not autoencoder_fit.known(s.updates, **asked):
        yield _scene(s, autoencoder_fit(_EARLY_UPDATES, **asked, kept=5)).as_draft()
    fit = autoencoder_fit(s.updates, **asked)
    scene = _scene(s, fit)
    if scene.notices:
        yield scene
        return
    steps = max(s.updates, _USUAL_UPDATES)
    if not autoencoder_fit.known(steps, **usual):
        yield scene
    better = autoencoder_fit(steps, **usual)
    yield replace(scene, notices=[_stopped_short(fit, better, steps)]) if fit.falls_short_of(better) else scene


def _stopped_short(fit: AutoencoderFit, better: AutoencoderFit, steps: int) -> Notice:
    text = (
        f"Training stopped short: the loss is {number(fit.totals[-1], 3)}, but {steps:,} steps of size "
        f"{_USUAL_RATE} reach {number(better.totals[-1], 3)}."
    )
    return Notice(text, Button.setting("Train that way", {"updates": steps, "learning_rate": None}))


@cached
def _atlas(fit: AutoencoderFit) -> Atlas:
    labels = digits()[1]
    middles = np.stack([np.median(fit.codes[:, labels == digit], axis=1) for digit in range(10)], axis=1)
    reach = max(float(np.ceil(2 * np.quantile(np.abs(fit.codes[-1]), 0.998))) / 2, 2.5)
    across, up = marks.cell_centres((-reach, reach, -reach, reach), _TILES, _TILES)
    places = marks.xy(across, up[::-1, None]).reshape(-1, 2).astype(np.float32)
    return Atlas(middles, reach, around(places, 1.84 * reach / _TILES), squares(fit.decoded(places), 1))


def _scene(s: Settings, fit: AutoencoderFit) -> Scene:
    run, losses, totals = fit.run, fit.losses, fit.totals
    _, reach, tiles, grids = _atlas(fit)
    code, numbers = np.array([s.code]), np.array(run.numbers)

    def move(drag: Gesture) -> Changes:
        limit = min(reach, 50)
        return {"code": np.clip([drag.x, drag.y], -limit, limit).round(2)}

    extent = (-reach, reach, -reach, reach)
    grid = [
        Image(Frames(grids), extent=tiles, smooth=False, name="decoded"),
        marks.handles(code, move, size=13, name="handles"),
    ]
    curve = [marks.growing(marks.xy(numbers, totals), colour=theme.ACCENT, name="loss")]
    top = min(totals.max(), totals[-1] + 6)
    x, y = Axis("step", (0, 1.08 * s.updates)), Axis("nats", marks.padded([totals.min(), top]))
    captions = [
        f"After {counted(update, 'step')}, the reconstruction loss is {number(redrawing, 3)} and the KL divergence "
        f"is {number(divergence, 2)}. The network never sees a label: the colours are for us."
        for update, (redrawing, divergence) in zip(run.numbers, losses, strict=True)
    ]
    captions[0] = "Before training, the encoder scatters the digits at random and the decoder draws only noise."
    return Scene(
        [
            _map(fit, marks.handles(code, move, name="handles"), move),
            marks.board("grid", "Each place, decoded", grid, extent, on_click=move),
            picture("drawn", "Decoded at the handle", Frames(squares(fit.decoded(code)[:, 0], 1)), (8, 8)),
            Plot("loss", "Loss", curve, x=x, y=y, timeline=numbers, detail=True),
        ],
        captions,
        results=lambda: fit.results(s.code),
        guide=AUTOENCODER,
        counter=Counter("Step", numbers),
        layout=["map map map map grid grid grid"] * 2 + ["map map map map drawn loss loss"],
        simple_layout=["map map map grid grid"] * 3 + ["map map map drawn drawn"],
        seconds=0.1,
        hint="Drag the handle in the map or the grid to decode that point. Hover over or tap a point to see its digit.",
        metrics=[
            Metric(
                "Reconstruction loss",
                Frames([f"{value:.2f}" for value in losses[:, 0]]),
                "The cross-entropy of a digit's pixels, in nats.",
            ),
            Metric(
                "KL divergence",
                Frames([f"{value:.2f}" for value in losses[:, 1]]),
                "How far a digit's code is from the prior, in nats.",
            ),
            Metric("Code at the handle", point(s.code, 2), "The two numbers that are decoded."),
        ],
        notes=fit.notes,
        notices=_trouble(s, fit),
        formula=[
            r"z = \mu(x) + \sigma(x) \, \epsilon, \quad \epsilon \sim N(0, I), \quad \hat{x} = \text{decoder}(z)",
            r"L = -\sum [x \log \hat{x} + (1 - x) \log (1 - \hat{x})]"
            r" \quad + \frac{\beta}{2} \sum (\mu^2 + \sigma^2 - 1 - \log \sigma^2)",
        ],
        arithmetic=[
            f"L = {redrawing:.3f} + {number(s.kl_weight)} × {divergence:.3f} = {total:.3f}"
            for (redrawing, divergence), total in zip(losses, totals, strict=True)
        ],
        code=Code.following(run, Autoencoder.loss),
        downloads=[Download("Codes", "codes.csv", fit.table)],
    )


def _map(fit: AutoencoderFit, handle: Points, move: Action) -> Plot:
    (pixels, labels), (middles, reach, *_) = digits(), _atlas(fit)
    corner = around(np.full((len(labels), 2), 0.84 * reach), 0.28 * reach)
    tracks = [
        Lines(marks.ellipses([0, 0], np.eye(2)), colour=theme.MUTED, width=1, dash="dash", name="prior"),
        Points(
            Frames(fit.codes, glide=True), group=labels, size=5, opacity=0.8, given=True, name="data",
            link="row", hover={"row": np.arange(1, len(labels) + 1), "digit": labels},
        ),
        Text(Frames(middles, glide=True), list("0123456789"), size=1.7, bold=True, name="labels"),
        Image(squares(pixels), extent=corner, smooth=False, link="row", only_hovered=True),
        handle,
    ]  # fmt: skip
    x, y = Axis("z₁", (-reach, reach)), Axis("z₂", (-reach, reach))
    return Plot("map", "The latent space: each digit's code", tracks, x=x, y=y, equal=True, on_click=move)


def _trouble(s: Settings, fit: AutoencoderFit) -> list[Notice]:
    if fit.run.ending != Ending.OUT_OF_STEPS:
        text = f"Training diverged after step {fit.run.numbers[-1]}: the step size is too large."
        return [Notice(text, Button.setting("Use the usual settings", {"learning_rate": None, "kl_weight": None}))]
    if fit.collapsed and fit.run.numbers[-1] == s.updates:
        text = "The codes have collapsed: the regularisation is so strong that every digit is decoded alike."
        return [Notice(text, Button.setting("Use β = 1", {"kl_weight": None}))]
    return []
