"""k-means on points, half-step by half-step, with centres that can be pushed around."""

from itertools import combinations

import numpy as np

from ....engine.arrays import Matrix
from ....engine.clustering.kmeans import Assign, Move, kmeans
from ....engine.clustering.nearest import Distance, nearest
from ....engine.clustering.starts import Attempt, Seed, best, last_assignment
from ....engine.errors import InputError, Remedy
from ...scene import (
    Action,
    Axis,
    Button,
    Changes,
    Frames,
    Gesture,
    Grid,
    Metric,
    Notice,
    Plot,
    Points,
    Scene,
    marks,
    theme,
)
from ...scene.frames import pace
from ...scene.words import counted, number, number_or_dash
from ..memo import remember
from . import half_steps, kmeans_marks, kmeans_words, starting
from .grouping import Grouping, Outcome, too_few
from .half_steps import Edited, Step
from .points_settings import MOST_CLUSTERS, Settings
from .space import Space
from .steering import MOST_EDITS, Edit, read_edits, settled, steer, tolerance_for


def outcome(s: Settings, space: Space) -> Outcome:
    if s.by_hand and not s.centres:
        return starting.waiting(s, space)
    attempts = [] if s.by_hand else starting.attempts_of(s, space)
    start = starting.placed_centres(s, space) if s.by_hand else _attempt(s, attempts).start
    seeding = not s.by_hand and s.start == "kmeans++"
    if seeding:
        seeds = [start[:count] for count in range(len(start) + 1)]
    else:
        seeds = [start] if s.by_hand else [start[:0], start]
    edits, distance = read_edits(s.edits), starting.distance_of(s)

    def run() -> tuple[list[half_steps.Frame], Grouping]:
        frames = steer(space, seeds, edits, distance)
        end = frames[-1].step
        assert isinstance(end, Assign)
        centres = end.centres[end.sizes > 0]
        return frames, Grouping(space, nearest(space.points, centres, distance)[0], centres, end.inertia)

    frames, grouping = remember((space.key, start.tobytes(), len(seeds), s.edits, distance), run)
    steps = [frame.step for frame in frames]
    labels = kmeans_marks.labels_by_frame(space, steps, distance)
    inertia = half_steps.inertias(steps)
    converged = settled(space, steps[-1])
    name = "k-medians" if distance == "manhattan" else "k-means"

    size = Frames(_chances(space, seeds, distance), glide=True) if seeding else space.dot_size
    dots = space.dots(Frames(labels), marker=starting.markers(s, space), size=size)
    move, add, remove = (_editing(s, space, steps, edits, len(seeds), verb) for verb in ("move", "add", "remove"))
    tracks = [
        *kmeans_marks.cells(space, steps, distance),
        *kmeans_marks.spokes(space, steps, labels),
        dots,
        *kmeans_marks.centres(*kmeans_marks.centre_paths(space, steps), given=s.by_hand, on_drag=move, on_click=remove),
    ]
    title = f"{space.title}: {name}"
    if len(attempts) > 1 and not edits:
        title += f", restart {s.attempt} of {len(attempts)}" if s.attempt else f", best of {len(attempts)} starts"
    scene = Scene(
        [space.plot("points", title, tracks, on_click=add), _falling(inertia, steps), _centre_table(space, steps)],
        kmeans_words.captions(s, space, steps, len(start)),
        results=lambda: {
            "converged": converged,
            "restart_inertias": [each.end.inertia for each in attempts],
            **_every_start(space, len(start), distance),
        },
        seconds=pace(len(steps)),
        phases=half_steps.phases(frames),
        hint="At any step: drag a centre to move it, click it to remove it, or click elsewhere to add one.",
        metrics=[Metric("Inertia", Frames([number_or_dash(value) for value in inertia]), _INERTIA[distance])],
        notes=starting.restart_notes(s, space) + ([] if converged else [f"{name} was stopped before it settled."]),
        notices=_notices(len(start), len(start) if s.by_hand else s.k, len(steps[-1].centres) - len(grouping.centres)),
        buttons=_buttons(s),
        formula=half_steps.formula(distance),
        arithmetic=kmeans_words.arithmetic(s, space, steps, labels),
        code=half_steps.code(frames, distance),
        script=lambda: _script(s, space, steps),
    )
    return Outcome(scene, grouping)


_INERTIA = {
    "euclidean": "The sum of squared distances from each point to its centre, in the space that is clustered.",
    "manhattan": "The sum of Manhattan distances from each point to its centre, in the space that is clustered.",
}


def _notices(started: int, asked: int, empty: int) -> list[Notice]:
    notices = too_few(started, asked)
    if empty:
        notices.append(
            Notice(f"Every point sits on a centre, which leaves {counted(empty, 'centre')} with no cluster.")
        )
    return notices


def _buttons(s: Settings) -> list[Button]:
    buttons = [Button.setting("Undo my changes", {"edits": None})] if s.edits else []
    if s.by_hand:
        buttons.append(Button.setting("Clear centres", {"centres": None, "edits": None, "start": "hand"}))
    elif s.attempt:
        buttons.append(Button.setting("Show the best start", {"attempt": None, "edits": None}))
    return buttons


def _attempt(s: Settings, attempts: list[Attempt]) -> Attempt:
    if s.attempt > len(attempts):
        message = f"attempt cannot be {s.attempt}: there are only {counted(len(attempts), 'restart')}."
        raise InputError(message, Remedy("Show the best", {"attempt": None}))
    return attempts[s.attempt - 1] if s.attempt else best(attempts)


def _every_start(space: Space, k: int, distance: Distance) -> dict[str, list[float]]:
    """On a table small enough to try them all: the inertia reached from each choice of k rows as the start."""
    if len(space.points) > 8:
        return {}
    runs = (kmeans(space.points, np.array(rows), distance=distance) for rows in combinations(space.points, k))
    return {"every_start_inertias": [last_assignment(run).inertia for run in runs]}


def _editing(s: Settings, space: Space, steps: list[Step], edits: list[Edit], seeds: int, verb: str) -> Action:
    def edit(gesture: Gesture) -> Changes:
        frame = min(max(gesture.frame, seeds - 1), len(steps) - 1)  # k-means++ is always left to finish
        step, centre = steps[frame], 0 if verb == "add" else gesture.item
        count = len(step.centres) + {"add": 1, "remove": -1, "move": 0}[verb]
        if not 0 <= centre < len(step.centres) or count > MOST_CLUSTERS:
            return {}
        if s.by_hand and frame == 0:
            return starting.start_from(space, starting.changed(space, step.centres, verb, centre, gesture.x, gesture.y))
        if verb == "move" and isinstance(step, Edited) and (step.verb, step.centre) == (verb, centre):
            frame -= 1  # moving a centre again corrects the last move
        made = [place for place, each in enumerate(steps) if isinstance(each, Edited)]
        kept = [old for old, place in zip(edits, made, strict=True) if place <= frame]
        if not count or len(kept) >= MOST_EDITS:
            return {}
        return {
            "edits": [str(each) for each in [*kept, Edit(frame, verb, centre + 1, gesture.x, gesture.y)]],
            "frame": frame + 1,
        }

    return edit


def _chances(space: Space, seeds: list[Matrix], distance: Distance) -> Matrix:
    """Dot sizes while k-means++ draws: a point's area grows with its chance of being drawn next."""
    sizes = np.full((len(seeds), len(space.rows)), space.dot_size, np.float32)
    for frame, centres in enumerate(seeds[1:-1], 1):
        costs = nearest(space.drawn, centres, distance)[1]
        sizes[frame] = space.dot_size * np.sqrt(0.06 + 2.6 * costs / (costs.max() or 1))
    return sizes


def _falling(inertia: Matrix, steps: list[Step]) -> Plot:
    frames = np.arange(len(steps))
    curve, moves = marks.xy(frames, inertia), np.array([isinstance(step, Move) for step in steps])
    tracks = [marks.growing(curve), Points(curve, hollow=~moves, born=frames, size=7 if len(steps) <= 40 else 0)]
    top = float(np.nanmax(inertia)) or 1.0
    return Plot(
        "inertia",
        "Inertia after each half-step",
        tracks,
        x=Axis("step", (-0.5, len(steps) - 0.5)),
        y=Axis(range=(0, 1.1 * top)),
        timeline=frames,
    )


def _centre_table(space: Space, steps: list[Step]) -> Grid:
    names, most = space.encoder.names[:2], max(len(step.centres) for step in steps)
    tables = []
    for step in steps:
        units = space.encoder.to_units(step.centres)[:, :2].tolist()
        sizes = [f"{size:,.0f}" for size in step.sizes] if isinstance(step, Assign | Move) else ["–"] * len(units)
        rows = [
            [str(n + 1), size, *(number(value, 3) for value in row)]
            for n, (size, row) in enumerate(zip(sizes, units, strict=True))
        ]
        tables.append(rows + [[""] * (2 + len(names))] * (most - len(rows)))
    born = [next(frame for frame, step in enumerate(steps) if len(step.centres) > n) for n in range(most)]
    swatches = Frames(
        [[theme.colour_of(n) if n < len(step.centres) else theme.PAPER for n in range(most)] for step in steps]
    )
    return Grid(
        "centres", "Centres", ["cluster", "rows", *names], Frames(tables), swatches=swatches, born=born, link="cluster"
    )


def _script(s: Settings, space: Space, steps: list[Step]) -> str:
    if s.by_hand or s.edits:
        last = next(step for step in reversed(steps) if isinstance(step, Seed | Edited))
        start, imports = f"start = {last.centres.tolist()!r}  # where you left the centres", "last_assignment"
    elif s.attempt:
        start, imports = f"start = {starting.restart_call(s)}[{s.attempt - 1}].start", "last_assignment, restart"
    else:
        start, imports = f"start = best({starting.restart_call(s)}).start", "best, last_assignment, restart"
    return f"""from mlscope.engine.clustering.kmeans import kmeans
from mlscope.engine.clustering.starts import {imports}
{space.script()}
{start}
end = last_assignment(kmeans(points, start, distance={s.distance!r}, tolerance={tolerance_for(space)}))
results = {{"centres": encoder.to_units(end.centres[end.sizes > 0]).tolist(), "inertia": end.inertia}}
"""
