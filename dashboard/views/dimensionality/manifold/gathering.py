"""t-SNE at every iteration."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array
from .....engine.cache import cached
from .....engine.data.wording import counted
from .....engine.dimensionality.studies.maps import TsneFit
from .....engine.dimensionality.tsne import EXAGGERATED_STEPS, EXAGGERATION, Forces
from ....scene import Axis, Code, Counter, Frames, Lines, Metric, Plot, Scene, Text, marks, theme
from ....scene.words import number
from .guide import TSNE
from .maps import Maps, download
from .settings import Settings
from .words import trust_metrics, tsne_notices

_HALF_WIDTH = 30_000  # of the box in which 16-bit places are drawn
_UNSEEN = 100  # a move of up to this in that box is about a pixel
_FORMULA = [
    r"p_{j|i} \propto e^{-\|x_i - x_j\|^2 / 2\sigma_i^2}, \quad p_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}, \quad "
    r"w_{ij} = \frac{1}{1 + \|y_i - y_j\|^2}, \quad q_{ij} = \frac{w_{ij}}{\sum w}",
    r"KL = \sum p_{ij} \log \frac{p_{ij}}{q_{ij}}, \quad "
    r"\frac{\partial KL}{\partial y_i} = 4 \sum_j (p_{ij} - q_{ij}) \, w_{ij} \, (y_i - y_j)",
]


class Poses(NamedTuple):
    places: Array  # (poses, rows, 2)
    shown: Array  # the pose of each iteration
    widths: Array  # the map's true width at each iteration


def tsne_scenes(s: Settings) -> Iterator[Scene]:
    maps = Maps(s)
    if maps.tsne_is_slow:
        yield _waiting(maps).as_draft()
    yield _scene(maps)


def _waiting(maps: Maps) -> Scene:
    """The start alone, which needs no neighbours and so shows at once."""
    start = _followed(maps.mapped.start(maps.s.start, maps.s.seed)[None].copy())
    panels, layout = _panels(maps, start, np.empty(0), [])
    return Scene(
        panels, [_opening(maps)], results=dict, guide=TSNE, layout=layout, notes=maps.mapped.notes, chosen=maps.chosen()
    )


def _panels(maps: Maps, poses: Poses, divergences: Array, names: list[Text]) -> tuple[list[Plot], list[str]]:
    numbers = np.arange(len(poses.shown))
    tracks = [maps.looks.points(Frames(poses.places, index=poses.shown), given=True), *names]
    across, up = 1.05 * np.abs(poses.places).max(axis=(0, 1)).clip(1)
    curve = [
        Lines(marks.boxes(0, EXAGGERATED_STEPS, -np.inf, np.inf), colour=theme.FAINT, fill=0.4, width=0),
        Text([[0, 0]], ["early exaggeration"], colour=theme.MUTED, place="above right", size=0.9),
    ]
    if len(divergences):
        curve.append(marks.growing(marks.xy(numbers, divergences), colour=theme.ACCENT, name="loss"))
    x, y = Axis("step", (0, 1.06 * maps.s.steps)), Axis("KL", (0, 1.1 * divergences.max(initial=0) or 1))
    title = f"t-SNE, perplexity {number(maps.mapped.allowed_perplexity(maps.s.perplexity), 3)}"
    panels = [
        marks.board(
            "map",
            title if len(divergences) else "The start, before t-SNE",
            tracks,
            (-across, across, -up, up),
            legend=maps.looks.legend,
        ),
        maps.pca_panel(),
        Plot("loss", "Loss: the KL divergence", curve, x=x, y=y, timeline=numbers),
    ]
    if maps.images is None:
        return panels, []
    return [*panels, maps.hovered_panel(maps.images)], ["map map map pca image", "map map map loss loss"]


def _scene(maps: Maps) -> Scene:
    fit, steps = maps.tsne(), maps.s.steps
    study, poses, divergences = maps.compared(fit), _poses(fit), fit.run.stack("divergence")
    panels, layout = _panels(maps, poses, divergences, maps.group_names(poses.places[-1], steps))
    changes = np.diff(divergences, prepend=divergences[0])
    return Scene(
        panels,
        [_opening(maps), *(_caption(step, divergences[step], steps) for step in range(1, steps + 1))],
        results=lambda: study.results() | fit.results(),
        guide=TSNE,
        counter=Counter("Step", np.arange(steps + 1)),
        layout=layout,
        seconds=1 / 80,
        hint="Hover over or tap a point to find the same row on the other map.",
        metrics=[
            Metric("KL divergence", Frames([f"{value:.3f}" for value in divergences]), "0 is a perfect match."),
            Metric(
                "Map width",
                Frames.of(number, poses.widths, 2),
                "The picture zooms to fit the map.",
                detail=True,
            ),
            *trust_metrics(study),
        ],
        notes=maps.mapped.notes,
        notices=tsne_notices(maps.s, fit),
        chosen=maps.chosen(),
        formula=_FORMULA,
        arithmetic=[
            f"gradient = {EXAGGERATION if step < EXAGGERATED_STEPS else 1:g} × pull − push; "
            f"KL = {value - change:.4f} {'+' if change > 0 else '−'} {abs(change):.4f} = {value:.4f}"
            for step, (value, change) in enumerate(zip(divergences.tolist(), changes.tolist(), strict=True))
        ],
        code=Code.following(fit.run, Forces.at),
        downloads=[download(study)],
    )


@cached
def _poses(fit: TsneFit) -> Poses:
    return _followed(fit.run.stack("points"))


def _followed(points: Array) -> Poses:
    """Each iteration zoomed to fill one box, since the map grows a millionfold. Those that look alike share a pose."""
    by_axis = np.ascontiguousarray(points.swapaxes(1, 2))
    low, high = by_axis.min(axis=2, keepdims=True), by_axis.max(axis=2, keepdims=True)
    spans = ((high - low) * np.array([[1], [1.3]], np.float32)).max(axis=1, keepdims=True).clip(1e-30)
    by_axis -= (low + high) / 2
    by_axis *= 2 * _HALF_WIDTH / spans
    kept = [0]
    for step in range(1, len(points)):
        if np.abs(by_axis[step] - by_axis[kept[-1]]).max() > _UNSEEN or step == len(points) - 1:
            kept.append(step)
    shown = np.searchsorted(kept, np.arange(len(points)), side="right") - 1
    return Poses(by_axis[kept].swapaxes(1, 2).astype(np.int16, order="C"), shown, (high - low)[:, 0, 0])


def _opening(maps: Maps) -> str:
    return (
        f"{counted(maps.count, 'example')} start in a tiny huddle, magnified here. Neighbours will pull; all will push."
    )


def _caption(step: int, divergence: float, steps: int) -> str:
    now = f"The KL divergence is {divergence:.3f}."
    if step <= EXAGGERATED_STEPS:
        return f"{now} At first true neighbours pull {EXAGGERATION:g} times harder, so that groups gather."
    if step < steps:
        return f"{now} The extra pull has ended, so the groups swell and push each other apart."
    return f"{now} Trust which examples are neighbours, but not the sizes of groups or the gaps between them."
