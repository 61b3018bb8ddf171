"""The insides of the random forest and of gradient boosting: the newest tree, beside the whole."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ......engine.arrays import Array, Matrix
from ......engine.cache import cached
from ......engine.classification.linear import for_each_class
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.trees.ensembles import Boosted, Forest, mean_shares
from ......engine.classification.trees.folding import leaf_values
from ......engine.classification.trees.splitting import Tree
from ......engine.classification.trees.tree import leaf_count
from ......engine.classification.wins import wins_of
from ......engine.data.wording import counted
from ......engine.progress import tracked
from ......engine.validation.scoring import accuracy
from .....scene import Code, Frames, Plot, Points, Regions, theme
from .....scene.words import number, percent
from ...shared.field import lazy_regions, shaded
from ...shared.picture import bare_plot_of
from ..settings import BoundarySettings
from ..story import Story, called


def forest_story(study: Boundary, s: BoundarySettings) -> Story:
    run = study.run
    newest = [step.trees[-1] for step in run.steps]
    sizes = study.progress
    captions = [
        f"Tree {size:,} grew {counted(leaf_count(tree), 'leaf', 'leaves')} on its own bootstrap sample. {judged}"
        for size, tree, judged in zip(sizes, newest, _errors(study), strict=True)
    ]
    sums = []
    for size, tree, shares in zip(sizes.tolist(), newest, study.query_scores, strict=True):
        label = shares.argmax()
        vote = _values([tree], study.query_point[None])[label, 0]
        earlier = number(round(shares[label] * size - vote, 9))
        sums.append(
            f"P({called(study, label)} | query) = ({earlier} from the earlier trees + {number(vote)} from the newest) "
            f"/ {size:,} = {number(shares[label])}"
        )
    return Story(
        _beside(
            study,
            [f"Tree {size:,} alone" for size in sizes],
            lazy_regions(len(sizes), partial(_newest, study.unasked), study.plane, width=1, smooth=False),
        ),
        captions,
        step_name="Tree",
        chart="accuracy",
        formula=[
            r"P(c \mid x) = \frac{1}{T} \sum_{t=1}^{T} \text{share of } c \text{ in tree } t\text{'s leaf for } x"
        ],
        arithmetic=sums,
        code=Code.following(run, mean_shares),
    )


def boosting_story(study: Boundary, s: BoundarySettings) -> Story:
    run, classes = study.run, len(study.problem.classes)
    newest = [step.rounds[-1] for step in run.steps[1:]]
    what = "a tree" if classes == 2 else f"{classes} trees, one a class,"
    captions = ["Before any tree, every place gets the classes' shares of the training set."]
    captions += [
        f"Round {count:,} fitted {what} to the residuals, y − p. {judged}"
        for count, judged in zip(run.numbers[1:], _errors(study)[1:], strict=True)
    ]
    start = "the log odds" if classes == 2 else "the logarithms of the shares"
    sums = [f"Starting scores, {start}: {', '.join(number(score) for score in run.last.start[:10])}"]
    for trees, shares in zip(newest, study.query_scores[1:], strict=True):
        label = 1 if classes == 2 else shares.argmax()
        push = _values([trees[label % len(trees)]], study.query_point[None])[0, 0]
        name = called(study, label)
        sums.append(f"Query: this round adds {number(push)} to {name}'s score, so P({name}) = {number(shares[label])}")
    titles = ["No tree yet", *(f"Round {count:,} alone: the class that it favours" for count in run.numbers[1:])]
    leaf = (
        r"\frac{\sum (y - p)}{\sum p (1 - p)}"
        if classes == 2
        else r"\frac{K - 1}{K} \frac{\sum (y - p)}{\sum p (1 - p)}"
    )
    link = r"\sigma" if classes == 2 else r"\operatorname{softmax}"
    return Story(
        _beside(
            study,
            titles,
            lazy_regions(len(titles), partial(_newest, study.unasked), study.plane, line=None, smooth=False),
        ),
        captions,
        step_name="Round",
        chart="loss",
        formula=[rf"p = {link}(F), \qquad F \leftarrow F + \nu \, \text{{tree}}(x), \qquad \text{{leaf}} = {leaf}"],
        arithmetic=sums,
        code=Code.following(run),
    )


@cached
def _newest(study: Boundary, frames: slice) -> tuple[Array, Array]:
    """The regions of what each step added."""
    steps, exact = study.run.steps[frames], np.ascontiguousarray(study.cells, float)
    sure = 1.0 if study.learner.model == "forest" else None
    each = [shaded(wins_of(_added(step, exact)[None]), sure) for step in tracked(steps, len(steps))]
    winner, margin = map(np.concatenate, zip(*each, strict=True))
    return winner, margin


def _added(step: Forest | Boosted, points: Matrix) -> Matrix:
    """(classes, points): the newest tree's shares, or the newest round's change to the scores."""
    if isinstance(step, Forest):
        return leaf_values(step.trees[-1], points, np.float32)
    pushes = _values(step.rounds[-1], points) if step.rounds else np.zeros((1, len(points)))
    return for_each_class(pushes.astype(np.float32))


def _values(trees: Sequence[Tree], points: Matrix) -> Matrix:
    """(outputs of all the trees, points)."""
    return np.concatenate([leaf_values(tree, points, np.float64) for tree in trees])


def _errors(study: Boundary) -> list[str]:
    rows, marked = study.judged
    return [f"Together they get {percent(1 - share)} of the {rows} set wrong." for share in accuracy(marked.counts)]


def _beside(study: Boundary, titles: list[str], field: Regions) -> Plot:
    rows = np.intersect1d(study.training.drawn, study.training.used)
    rows = rows[:: len(rows) // 600 + 1]
    groups = study.plane.groups(study.problem.labels[rows])
    dots = Points(study.plane.places[rows], group=groups, size=4, link="row", ids=rows, name="data")
    query = Points(study.query[None], colour=theme.ACCENT, size=10, marker=theme.DIAMOND, name="query")
    return bare_plot_of(study.plane, "insides", Frames(titles), [field, dots, query])
