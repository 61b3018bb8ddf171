"""Points rise into a third dimension, where a plane can part what no line could."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.classification.lifting import lift
from .....engine.classification.logistic import likelihood_gradient
from .....engine.classification.studies.features.lift import Lifting, lifting
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Scene, Surface, marks, theme
from ....scene.words import number
from ..shared.field import class_keys
from .flat import cells_of, chosen_for, dots_of, flat_map, out_of
from .settings import Settings

RISE = 14  # frames
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array([pair for pair in combinations(range(8), 2) if (pair[0] ^ pair[1]).bit_count() == 1])


def build(s: Settings) -> Scene:
    flat = lifting(s.table, s.question, s.feature)
    steps = flat.hand_made.run.steps[1:]  # step 0 has no plane yet
    weights = np.array([step.weights[0] for step in steps])

    def through_time(points: Matrix) -> Array:
        before = np.repeat(flat.raw.scores(points)[None], RISE + 1, axis=0)
        return np.concatenate([before, flat.hand_made.history(flat.lifted(points), steps)])

    at_rows = through_time(flat.points)
    right = flat.right(at_rows)
    title = Frames(["A line is the best it can do"] * (RISE + 1) + ["The same boundary, seen from above"])
    above = replace(
        flat_map(flat, "flat", title, through_time(cells_of(flat))), legend=class_keys(flat.problem, flat.plane)
    )
    limit = "" if flat.best_line is None else f" No line at all gets more than {flat.best_line}."
    undecided = " It answers 0.5 everywhere." if np.ptp(at_rows[0]) < 1e-6 else ""
    return Scene(
        [_space(flat, weights), above],
        [
            f"On the two raw features alone, logistic regression draws a line and gets {out_of(flat, right[0])} right."
            f"{undecided}{limit}",
            *[f"Every point rises by a new feature, {flat.label}, made from the two that it already had."] * RISE,
            *(
                f"Step {update}: the same logistic regression now moves a plane, "
                f"and gets {out_of(flat, count)} right. The boundary is where it cuts the surface."
                for update, count in zip(flat.hand_made.run.numbers[1:], right[RISE + 1 :], strict=True)
            ),
        ],
        layout=["space space space flat flat"],
        counter=Counter("Step", [0] * (RISE + 1) + flat.hand_made.run.numbers[1:]),
        seconds=0.13,
        hint="Drag the box to turn it. Try another feature: a poor one lifts both classes alike.",
        metrics=[
            Metric("Right with a line", out_of(flat, right[0]), "Training examples, from the two raw features."),
            Metric(
                "Right with a plane",
                Frames(["–"] * (RISE + 1) + [out_of(flat, each) for each in right[RISE + 1 :]]),
                "Training examples, with the new feature too.",
            ),
        ],
        notes=flat.notes,
        chosen=chosen_for(flat),
        formula=[r"p = \sigma(w_1 x_1 + w_2 x_2 + w_3 \, \phi(x_1, x_2) + b)"],
        arithmetic=[_rule(flat.raw.run.last.weights[0], ["x₁", "x₂"])] * (RISE + 1)
        + [_rule(each, ["x₁", "x₂", f"({flat.label})"]) for each in weights],
        code=Code.of(lift, likelihood_gradient),
        results=flat.results,
        downloads=[Download("Lifted points", "lifted.csv", flat.lifted_table)],
    )


def _rule(weights: Vector, names: list[str]) -> str:
    terms = " + ".join(f"{number(round(w, 6), 3)} {name}" for w, name in zip(weights, [*names, ""], strict=True))
    return f"With x₁ and x₂ standardised: p = σ({terms.replace('+ −', '− ').strip()})"


def _space(flat: Lifting, weights: Matrix) -> Plot:
    lifted, encoder = flat.lifted(flat.points), flat.problem.encoder
    limits = np.array([marks.padded(values, 0.1) for values in lifted.T]).T  # (low and high, 3)
    floor = float(np.clip(0, *limits[:, 2]))
    risen = np.linspace(0, 1, RISE + 1)
    risen = risen * risen * (3 - 2 * risen)

    def in_units(points: Array) -> Array:
        return np.concatenate([encoder.to_units(points[..., :2]), points[..., 2:]], axis=-1)

    def rising(points: Array) -> Frames:
        frames = np.repeat(in_units(points)[None], len(risen), axis=0)
        frames[..., 2] = floor + np.multiply.outer(risen, points[..., 2] - floor)
        return Frames(frames, glide=True)

    mesh = _sheet(flat, limits)
    cuts = in_units(np.array([_cut(each, limits) for each in weights]))
    # The camera looks down, so points over the plane are drawn again, after it.
    over = (weights[:, :3] @ lifted.T + weights[:, 3:]) * weights[:, 2:3] > 0
    since_rise = np.maximum(np.arange(RISE + 1 + len(weights)) - RISE - 1, 0)
    dots = dots_of(flat, rising(lifted))
    tracks = [
        Surface(rising(mesh), scale=(theme.PAPER, theme.FAINT), opacity=0.3, name="surface"),
        dots,
        Lines(Frames(cuts, since_rise), colour=theme.ACCENT, fill=0.25, width=1.5, born=[RISE + 1], name="boundary"),
        replace(dots, opacity=Frames(over, since_rise), given=False, name="above"),
    ]
    low, high = in_units(limits)
    titles = [*flat.problem.columns, f"{flat.label}, of standardised x"]
    axes = [Axis(name, (low[k], high[k])) for k, name in enumerate(titles)]
    camera = Frames(marks.xy(28 * risen, 80 - 70 * risen), glide=True)
    return Plot(
        "space",
        Frames(["The two raw features", f"Lifted by {flat.label}"]),
        tracks,
        x=axes[0],
        y=axes[1],
        z=axes[2],
        camera=camera,
    )


def _sheet(flat: Lifting, limits: Matrix) -> Array:
    """The surface that the points rise onto, as rings around the middle that stop at the walls of the box."""
    angles, middle = np.linspace(0, 2 * np.pi, 41), limits[:, :2].mean(axis=0)
    rays = marks.xy(np.cos(angles), np.sin(angles)) * np.ptp(limits[:, :2], axis=0) / 2**0.5

    def along(shares: Array) -> Array:
        places = middle + shares[..., None] * rays
        return flat.lifted(places.reshape(-1, 2)).reshape(*places.shape[:2], 3)

    probes = along(np.linspace(0, 1, 200)[:, None])
    inside = ((limits[0] <= probes) & (probes <= limits[1])).all(axis=-1)
    last = len(probes) - 1 - inside[::-1].argmax(axis=0)
    return along(np.linspace(0, 1, 10)[:, None] * last / (len(probes) - 1)).clip(*limits)


def _cut(weights: Vector, limits: Matrix) -> Matrix:
    """The six corners, some perhaps repeated, of the part of a plane that lies inside a box."""
    corners = limits[_CORNERS, [0, 1, 2]]
    start, end = (corners @ weights[:3] + weights[3])[_EDGES].T
    crossed = (start > 0) != (end > 0)
    if not crossed.any():
        return np.full((6, 3), np.nan)
    first, second = corners[_EDGES[crossed].T]
    points = first + (start[crossed] / (start - end)[crossed])[:, None] * (second - first)
    across, up = np.delete(points - points.mean(axis=0), np.abs(weights[:3]).argmax(), axis=1).T
    return points[np.arctan2(up, across).argsort()].take(range(6), axis=0, mode="clip")
