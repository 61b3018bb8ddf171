"""t-SNE at every iteration, and the three maps side by side."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ....engine.arrays import Array
from ....engine.dimensionality.distances import trustworthiness
from ....engine.dimensionality.tsne import EXAGGERATED_STEPS, EXAGGERATION, affinities
from ...scene import Axis, Code, Frames, Lines, Metric, Plot, Scene, Text, marks, theme
from ...scene.words import counted, number
from ..memo import remember
from .manifold_maps import TITLES, Maps, flat_map
from .pictures import board

if TYPE_CHECKING:
    from .manifold import Settings

_HALF_WIDTH = 30_000  # of the box in which 16-bit places are drawn
_FORMULA = [
    r"p_{j|i} \propto e^{-\lVert x_i - x_j \rVert^2 / 2\sigma_i^2}, \quad p_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}, \quad "
    r"w_{ij} = \frac{1}{1 + \lVert y_i - y_j \rVert^2}, \quad q_{ij} = \frac{w_{ij}}{\sum w}",
    r"KL = \sum p_{ij} \log \frac{p_{ij}}{q_{ij}}, \quad "
    r"\frac{\partial KL}{\partial y_i} = 4 \sum_j (p_{ij} - q_{ij}) \, w_{ij} \, (y_i - y_j)",
]


def gathering(s: "Settings") -> Iterator[Scene]:
    maps = Maps(s)
    if maps.tsne_is_slow:
        yield _scene(maps, 0)
    yield _scene(maps, s.steps)


def side_by_side(s: "Settings") -> Iterator[Scene]:
    maps = Maps(s)
    if maps.tsne_is_slow:
        yield _three_maps(maps, "isomap")
    yield _three_maps(maps, "isomap", "tsne")


def _scene(maps: Maps, steps: int) -> Scene:
    run = maps.tsne(steps)
    key = (maps.key, maps.perplexity, maps.s.start, steps)
    places, widths = remember(key, lambda: _followed(run.stack("points")))
    divergences, numbers = run.stack("divergence"), np.arange(steps + 1)
    finished = maps.finished("tsne") if steps else maps.finished()

    tracks: list[Any] = [maps.looks.points(Frames(places), given=True)]
    if steps:
        tracks += maps.group_names(places[-1], steps)
    reach = 1.05 * np.abs(places).max(axis=(0, 1)).clip(1)
    extent = (-reach[0], reach[0], -reach[1], reach[1])
    curve = [
        Lines(marks.boxes(0, EXAGGERATED_STEPS, -np.inf, np.inf), colour=theme.FAINT, fill=0.4, width=0),
        Text([[0, 0]], ["early pull"], colour=theme.MUTED, place="above right", size=0.9),
        marks.growing(marks.xy(numbers, divergences), colour=theme.ACCENT),
    ]
    x, y = Axis("iteration", (0, 1.06 * maps.s.steps)), Axis("KL", (0, 1.1 * divergences.max() or 1))
    panels = [
        board("map", f"t-SNE, perplexity {number(maps.perplexity, 3)}", tracks, extent, legend=maps.looks.legend),
        maps.pca_panel(),
        Plot("loss", "Mismatch of neighbours", curve, x=x, y=y, timeline=numbers),
    ]
    layout: list[str] = []
    if maps.images is not None:
        panels.append(maps.hovered_panel(maps.images))
        layout = ["map map map pca image", "map map map loss loss"]
    changes = np.diff(divergences, prepend=divergences[0])
    return Scene(
        panels,
        [_caption(step, divergences[step], steps, maps.count) for step in range(steps + 1)],
        results=lambda: {**maps.results(finished), "kl_divergence": divergences[-1], "perplexity": maps.perplexity},
        layout=layout,
        seconds=1 / 80,
        hint="Hover over a point to find the same row on the other map.",
        metrics=[
            Metric("KL divergence", Frames([f"{value:.3f}" for value in divergences]), "0 is a perfect match."),
            Metric("Map width", Frames([number(width, 2) for width in widths]), "The picture zooms to fit the map."),
            *maps.metrics(finished),
        ],
        notes=maps.notes,
        notices=maps.notices("tsne"),
        chosen=maps.chosen(),
        formula=_FORMULA,
        arithmetic=[
            f"gradient = {EXAGGERATION if step < EXAGGERATED_STEPS else 1:g} × pull − push; "
            f"KL = {value - change:.4f} {'+' if change > 0 else '−'} {abs(change):.4f} = {value:.4f}"
            for step, (value, change) in enumerate(zip(divergences.tolist(), changes.tolist(), strict=True))
        ],
        code=Code.following(run, affinities),
        script=lambda: maps.script("tsne"),
        downloads=[maps.download(finished)],
    )


def _followed(points: Array) -> tuple[Array, Array]:
    """Every frame zoomed to fill one box, since the map grows a millionfold; and each frame's true width."""
    by_axis = np.ascontiguousarray(points.swapaxes(1, 2))
    low, high = by_axis.min(axis=2, keepdims=True), by_axis.max(axis=2, keepdims=True)
    spans = ((high - low) * np.array([[1], [1.3]], np.float32)).max(axis=1, keepdims=True).clip(1e-30)
    by_axis -= (low + high) / 2
    by_axis *= 2 * _HALF_WIDTH / spans
    return by_axis.swapaxes(1, 2).astype(np.int16, order="C"), (high - low)[:, 0, 0]


def _caption(step: int, divergence: float, steps: int, count: int) -> str:
    if not step:
        return f"{counted(count, 'row')} start in a tiny huddle, magnified here. Neighbours will pull; all will push."
    now = f"Iteration {step}: KL is {divergence:.3f}."
    if step <= EXAGGERATED_STEPS:
        return f"{now} At first true neighbours pull {EXAGGERATION:g} times harder, so that groups gather."
    if step < steps:
        return f"{now} The extra pull has ended, so the groups swell and push each other apart."
    return f"{now} Trust who is next to whom, but not the sizes of groups or the gaps between them."


def _three_maps(maps: Maps, *methods: str) -> Scene:
    finished = maps.finished(*methods)
    panels = [
        flat_map(
            method, title, [maps.looks.points(finished[method])] if method in finished else [],
            legend=maps.looks.legend if method == "pca" else (),
        )
        for method, title in TITLES.items()
    ]  # fmt: skip
    layout = ["pca isomap tsne"]
    if maps.images is not None:
        panels.append(maps.hovered_panel(maps.images))
        layout = [*layout * 3, ". image ."]
    caption = "PCA keeps the most variance, Isomap the distances along the data, and t-SNE only who is next to whom."
    return Scene(
        panels,
        [caption],
        results=lambda: maps.results(finished),
        layout=layout,
        hint="Hover over a point to find the same row on the other maps.",
        metrics=maps.metrics(finished),
        notes=maps.notes,
        notices=maps.notices(*methods),
        chosen=maps.chosen(),
        formula=[
            r"T = 1 - \frac{2}{n k (2n - 3k - 1)} "
            r" \sum_i \sum_{j \in \text{map's } k \text{ nearest}} \max(0, \text{rank}_{ij} - k)"
        ],
        code=Code.of(trustworthiness),
        script=lambda: maps.script(*methods),
        downloads=[maps.download(finished)],
    )
