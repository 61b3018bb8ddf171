"""What each frame of k-means on points did, in words and in arithmetic."""

from ......engine.arrays import Matrix
from ......engine.clustering.kmeans import Assign, Move
from ......engine.clustering.nearest import nearest
from ......engine.clustering.starts import Seed, candidate_count
from ......engine.clustering.studies.steering import Edited, Step, settled
from ......engine.data.wording import counted
from .....scene.words import number
from ...shared.canvas import Canvas
from .. import starting
from ..settings import Settings


def captions(s: Settings, canvas: Canvas, steps: list[Step], k: int) -> list[str]:
    manhattan, texts, round_ = s.distance == "manhattan", [], 0
    for frame, step in enumerate(steps):
        before = steps[max(frame - 1, 0)]
        if isinstance(step, Seed):
            text = _seed_caption(s, canvas, len(step.centres), k)
        elif isinstance(step, Edited):
            did = {"move": "moved", "add": "added", "remove": "removed"}[step.verb]
            text = f"You {did} centroid {step.centre + 1}. The run goes on from here: which points will change cluster?"
        elif isinstance(step, Move):
            assert isinstance(before, Assign)
            text = (
                f"Move {round_}: each centroid goes to the {'median' if manhattan else 'mean'} of its points. "
                f"{_fall(before.inertia, step.inertia)}"
            )
            if step.revived:
                text += f" Empty cluster {step.revived[0][0] + 1} took over the point farthest from its centroid."
        else:
            round_ += 1
            if not isinstance(before, Move):
                text = f"Assign {round_}: every point joins its nearest centroid. Inertia is {number(step.inertia)}."
            elif step.changed:
                text = (
                    f"Assign {round_}: {counted(int(step.changed), 'point switches', 'points switch')} "
                    f"to a nearer centroid. {_fall(before.inertia, step.inertia)}"
                )
            else:
                text = (
                    f"Assign {round_}: no point changes cluster, so nothing can move again. "
                    f"Inertia ends at {number(step.inertia)}; another start may end elsewhere."
                )
            if frame == len(steps) - 1 and step.changed:
                text += " That is few enough to stop." if settled(canvas.space, step) else " The run is out of steps."
            elif frame < len(steps) - 1 and not step.sizes.all():
                text += f" Centroid {int(step.sizes.argmin()) + 1} gets no point, so it has no mean to move to."
        texts.append(text)
    return texts


def _seed_caption(s: Settings, canvas: Canvas, count: int, k: int) -> str:
    if s.by_hand:
        return f"{counted(k, 'centroid')} placed by hand. Add more, or step on: which points will each one get?"
    if not count:
        return (
            f"{counted(len(canvas.space.points), 'point')}, and no labels to learn from. "
            f"Where are the {counted(k, 'group')}?{canvas.aside}"
        )
    if s.start == "random":
        return f"{counted(k, 'centroid starts', 'centroids start')} on points picked at random."
    cost = "distance" if s.distance == "manhattan" else "squared distance"
    if count == 1:
        next_draw = f" Larger dots are likelier to be drawn next: the chance follows the {cost}." if k > 1 else ""
        return f"k-means++ puts centroid 1 on a random point.{next_draw}"
    return (
        f"Centroid {count}: the best of {candidate_count(k)} points, "
        f"each drawn with a chance in proportion to its {cost} from the centroids so far."
    )


def _fall(before: float, after: float) -> str:
    was, now = number(before), number(after)
    return f"Inertia stays at about {now}." if was == now else f"Inertia falls from {was} to {now}."


def arithmetic(s: Settings, canvas: Canvas, steps: list[Step], labels: Matrix) -> list[str]:
    lines, distance = [], s.starts.distance
    units = " (standardised)" if canvas.space.scaled else ""
    for frame, step in enumerate(steps):
        shown = range(1, min(len(step.centres), 6) + 1)
        if isinstance(step, Assign):
            place = int((labels[frame] != labels[frame - 1]).argmax())  # a point that switched, if any did
            row = canvas.space.points[canvas.rows[place]]
            costs = nearest(step.centres, row[None], distance)[1]
            listed = ", ".join(number(cost, 3) for cost in costs[:12]) + (", …" if len(costs) > 12 else "")
            kind = "distances" if distance == "manhattan" else "squared distances"
            lines.append(
                f"Row {canvas.space.rows[canvas.rows[place]] + 1}{units}: "
                f"{kind} to the centroids are {listed}\nc = {costs.argmin() + 1}, and J = {number(step.inertia)}"
            )
        elif isinstance(step, Move):
            middle = "median" if distance == "manhattan" else "mean"
            lines.append(
                "\n".join(
                    f"μ{n} = {middle} of {counted(int(step.sizes[n - 1]), 'point')} "
                    f"= {starting.brief(step.centres[n - 1])}{units}"
                    for n in shown
                )
            )
        else:
            lines.append(
                "\n".join(f"μ{n} = {starting.brief(step.centres[n - 1])}{units}" for n in shown) or "No centroids yet."
            )
    return lines
