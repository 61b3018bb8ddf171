"""DBSCAN growing its clusters wave by wave, beside the curve that suggests its radius."""

from itertools import pairwise

import numpy as np

from .....engine.arrays import Vector
from .....engine.clustering.dbscan import NOISE, Found, Grow
from .....engine.clustering.studies.dbscan import dbscan_fit
from .....engine.data.wording import counted, significant
from .....engine.run import evenly
from ....scene import (
    Axis,
    Button,
    Code,
    Counter,
    Frames,
    Gesture,
    Key,
    Lines,
    Metric,
    Notice,
    Plot,
    Scene,
    Track,
    marks,
    theme,
)
from ....scene.frames import pace
from ....scene.words import number, percent
from ..shared.canvas import Canvas
from . import guides, starting
from .outcome import Outcome, beside
from .settings import Settings

_FRAMES, _DISCS = 150, 500


def outcome(s: Settings, canvas: Canvas) -> Outcome:
    fit, least = dbscan_fit(canvas.space, s.min_points, s.radius), s.min_points
    run, core, grouping, radius, curve = fit.run, fit.core, fit.grouping, fit.radius, fit.curve

    # Frames: the bare points, the core points, the waves (several at once if there are many), the noise.
    shown = evenly(len(run.steps), _FRAMES)
    last, clusters, noise = len(shown) + 1, len(grouping.sizes), fit.noise
    own, is_core = grouping.labels[canvas.rows], core[canvas.rows]
    born = np.where(own == NOISE, last, 1 + np.searchsorted(shown, fit.reached[canvas.rows]))
    shapes = starting.markers(s, canvas)
    tracks: list[Track] = [
        *_discs(canvas, radius, np.flatnonzero(is_core), own, born),
        canvas.dots(
            name="unreached",
            dies=born,
            hollow=Frames(np.array([np.zeros_like(is_core), ~is_core])),
            marker=0 if shapes is None else shapes,
        ),
        canvas.dots(
            own,
            born=born,
            hollow=~is_core & (own != NOISE),
            marker=np.where(own == NOISE, theme.CROSS, 0) if shapes is None else shapes,
            given=False,
        ),
    ]
    keys = [Key("core", theme.MUTED), Key("border", theme.MUTED, hollow=True), Key("noise", theme.MUTED, theme.CROSS)]
    plot = canvas.plot("points", f"{canvas.title}: DBSCAN", tracks, legend=keys)
    found = np.array([0, 0, *(_cluster(run.steps[step]) + 1 for step in shown[1:]), clusters])
    rule = f"{counted(least, 'point')} within {number(radius, 3)}"
    captions = [
        f"DBSCAN needs no k. It looks for dense places: at least {rule}.{canvas.aside}",
        (
            f"{counted(int(core.sum()), 'point has', 'points have')} at least {rule}, counting themselves. "
            f"These core points are drawn solid."
        ),
        *(_wave_caption(run.steps[before], run.steps[before + 1 : step + 1]) for before, step in pairwise(shown)),
        (
            f"{counted(clusters, 'cluster')}, of any shape. "
            + (
                f"{counted(noise, 'point is', 'points are')} too far from every core point: that is noise."
                if noise
                else "No noise."
            )
        ),
    ]
    larger = (
        Button.setting("Double the radius", {"radius": 2 * radius})
        if len(curve)
        else Button.setting("Set min points to 1", {"min_points": 1})
    )
    scene = Scene(
        [plot, _knee(curve, radius), beside(canvas, _rival_k(canvas, clusters), s.seed, grouping)],
        captions,
        results=fit.results,
        seconds=pace(len(captions), 9, 0.5),
        guide=guides.DBSCAN,
        counter=Counter("Step", [0, *shown, shown[-1]]),
        phases=["Find core points", *["Grow"] * (len(shown) - 1), "Mark noise", ""],
        hint="Drag the handle on the right to change the radius.",
        metrics=[
            Metric("Clusters", Frames.of(str, found), "How many have been found so far."),
            Metric("Noise points", percent(noise / len(core)), "The share of the points that end in no cluster."),
        ],
        notes=fit.notes,
        notices=[] if clusters else [Notice(f"No point has {rule}, so everything is noise.", larger)],
        chosen={"radius": radius},
        formula=[
            r"x \text{ is a core point if } \left| \{ y : \| x - y \| \le \varepsilon \} \right| \ge m",
            r"\text{every point within } \varepsilon \text{ of a cluster's core point joins it,}"
            r" \quad \text{unless it is taken}",
        ],
        arithmetic=[
            f"ε = {number(radius)}, m = {least}; {counted(int(count), 'point')} in clusters so far"
            for count in [0, *np.cumsum([_size(step) for step in run.steps])[shown], len(core) - noise]
        ],
        code=Code.following(run, steps=[0, *shown, shown[-1]]),
    )
    return Outcome(scene, fit)


def _cluster(step: Found | Grow) -> int:
    return step.cluster if isinstance(step, Grow) else NOISE


def _size(step: Found | Grow) -> int:
    return len(step.joined) if isinstance(step, Grow) else 0


def _rival_k(canvas: Canvas, clusters: int) -> int:
    return len(canvas.space.truth.names) if canvas.space.truth else min(max(clusters, 2), 12)


def _wave_caption(before: Found | Grow, steps: list[Found | Grow]) -> str:
    first, last, joined = _cluster(steps[0]) + 1, _cluster(steps[-1]) + 1, sum(map(_size, steps))
    if len(steps) > 1:
        return f"{len(steps)} more steps take in {counted(joined, 'point')}; cluster {last} is growing now."
    if _cluster(before) + 1 < first:
        return f"Cluster {first} starts from a core point that no cluster has reached."
    return (
        f"Cluster {first} takes in {counted(joined, 'point')} within the radius of its newest core points. "
        f"A border point joins, but the cluster grows no further from it."
    )


def _discs(canvas: Canvas, radius: float, cores: Vector, own: Vector, born: Vector) -> list[Track]:
    """The reach of the core points that have just joined, for the frame that they join in and the next."""
    cores = cores[evenly(len(cores), _DISCS)]
    if not canvas.flat or not len(cores):
        return []
    reach = (canvas.basis @ canvas.basis.T) * min(radius, 10 * np.ptp(canvas.drawn) + 1e-100) ** 2
    if canvas.space.points.shape[1] == 1:
        reach[1, 1] = 0.01
    rings = marks.ellipses(canvas.xy[cores], reach, 1)[:, ::2]
    dies = np.minimum(born[cores] + 2, born.max(initial=0, where=own != NOISE) + 1)
    return [Lines(rings, name="reach", group=own[cores], born=born[cores], dies=dies, fill=0.07, width=1, opacity=0.7)]


def _knee(curve: Vector, radius: float) -> Plot:
    shares = np.linspace(0, 100, min(len(curve), 300))
    heights = curve[np.linspace(0, len(curve) - 1, len(shares)).round().astype(int)]
    usual = float(curve[int(0.99 * (len(curve) - 1))]) if len(curve) else 0.0
    top = 1.3 * usual if radius < 1.3 * usual else 1.15 * radius

    def drag(gesture: Gesture) -> dict[str, float]:
        return {"radius": significant(max(gesture.y, top / 200), 3)}

    tracks = [
        Lines(marks.xy(shares, heights), name="curve", given=True),
        marks.level(radius, theme.ACCENT, name="level"),
        marks.handles([(12, radius)], drag, name="radius"),
    ]
    return Plot(
        "radius",
        "Radius needed to be a core point",
        tracks,
        x=Axis("% of points, most crowded first", (0, 100)),
        y=Axis(range=(0, top)),
    )
