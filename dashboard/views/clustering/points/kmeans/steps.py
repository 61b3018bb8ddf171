"""k-means on points, half-step by half-step, with centres that can be pushed around."""

from ......engine.clustering.studies.kmeans import kmeans_fit, name_of
from ......engine.clustering.studies.steering import (
    MOST_CLUSTERS,
    MOST_EDITS,
    Edit,
    Edited,
    Step,
    changed,
    inertias,
    read_edits,
)
from ......engine.data.wording import counted
from .....scene import Action, Button, Changes, Frames, Gesture, Metric, Notice, Scene
from .....scene.frames import pace
from .....scene.words import number_or_dash
from ...shared import half_steps
from ...shared.canvas import Canvas
from .. import guides, starting
from ..outcome import Outcome, too_few
from ..settings import Settings
from . import panels, words


def outcome(s: Settings, canvas: Canvas) -> Outcome:
    if s.by_hand and not s.centres:
        return starting.waiting(s, canvas)
    edits = read_edits(s.edits)
    fit = kmeans_fit(canvas.space, s.starts, 0 if s.by_hand else s.attempt, edits)
    frames, seeds, attempts, distance, grouping = fit.half_steps, fit.seeds, fit.attempts, fit.distance, fit.grouping
    start, steps = seeds[-1], [frame.step for frame in frames]
    labels = panels.labels_by_frame(canvas, steps, distance)
    inertia = inertias(steps)
    seeding = not s.by_hand and s.start == "kmeans++"

    size = Frames(panels.chances(canvas, seeds, distance), glide=True) if seeding else canvas.dot_size
    dots = canvas.dots(Frames(labels), marker=starting.markers(s, canvas), size=size)
    move, add, remove = (_editing(s, canvas, steps, edits, len(seeds), verb) for verb in ("move", "add", "remove"))
    tracks = [
        *panels.cells(canvas, steps, distance),
        *panels.spokes(canvas, steps, labels),
        dots,
        *panels.centre_tracks(*panels.centre_paths(canvas, steps), given=s.by_hand, on_drag=move, on_click=remove),
    ]
    title = f"{canvas.title}: {name_of(distance)}"
    if len(attempts) > 1 and not edits:
        title += f", restart {s.attempt} of {len(attempts)}" if s.attempt else f", best of {len(attempts)} starts"
    scene = Scene(
        [
            canvas.plot("points", title, tracks, on_click=add),
            panels.falling(inertia, steps),
            panels.centre_table(canvas, steps),
        ],
        words.captions(s, canvas, steps, len(start)),
        results=fit.results,
        seconds=pace(len(steps)),
        guide=guides.KMEANS,
        counter=half_steps.counter(frames),
        phases=half_steps.phases(frames),
        hint="At any step: drag a centroid to move it, click it to remove it, or click elsewhere to add one.",
        metrics=[Metric("Inertia", Frames.of(number_or_dash, inertia), _INERTIA[distance])],
        notes=fit.notes,
        notices=_notices(len(start), len(start) if s.by_hand else s.k, len(steps[-1].centres) - len(grouping.centres)),
        buttons=_buttons(s),
        formula=half_steps.formula(distance),
        arithmetic=words.arithmetic(s, canvas, steps, labels),
        code=half_steps.code(frames, distance),
        trained=fit.trained,
    )
    return Outcome(scene, fit)


_INERTIA = {
    "euclidean": "The sum of squared distances from each point to its centroid, in the space that is clustered.",
    "manhattan": "The sum of Manhattan distances from each point to its centroid, in the space that is clustered.",
}


def _notices(started: int, asked: int, empty: int) -> list[Notice]:
    notices = too_few(started, asked)
    if empty:
        notices.append(
            Notice(f"Every point sits on a centroid, which leaves {counted(empty, 'centroid')} with no cluster.")
        )
    return notices


def _buttons(s: Settings) -> list[Button]:
    buttons = [Button.setting("Undo my changes", {"edits": None})] if s.edits else []
    if s.by_hand:
        buttons.append(Button.setting("Clear centroids", {"centres": None, "edits": None, "start": "hand"}))
    elif s.attempt:
        buttons.append(Button.setting("Show the best start", {"attempt": None, "edits": None}))
    return buttons


def _editing(s: Settings, canvas: Canvas, steps: list[Step], edits: tuple[Edit, ...], seeds: int, verb: str) -> Action:
    def edit(gesture: Gesture) -> Changes:
        frame = min(max(gesture.frame, seeds - 1), len(steps) - 1)  # k-means++ is always left to finish
        step, centre = steps[frame], 0 if verb == "add" else gesture.item
        count = len(step.centres) + {"add": 1, "remove": -1, "move": 0}[verb]
        if not 0 <= centre < len(step.centres) or count > MOST_CLUSTERS:
            return {}
        if s.by_hand and frame == 0:
            return starting.start_from(canvas, changed(canvas, step.centres, verb, centre, gesture.x, gesture.y))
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
