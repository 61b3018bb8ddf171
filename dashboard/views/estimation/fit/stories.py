"""What each step of the neighbours and the trees did, in words and in the panel under the error."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .....engine.arrays import Matrix
from .....engine.classification.neighbours import neighbour_means
from .....engine.data.wording import counted
from .....engine.estimation.studies.fit.models import ModelFit
from ....scene import Axis, Code, Frames, Grid, Lines, Panel, Plot, Points, marks, theme
from ....scene.words import number, short, signed
from ...classification.shared.words import at_most
from ...own_model import doings
from .charts import residuals_panel
from .panels import Drawn

if TYPE_CHECKING:  # the trees are imported where they are used, because their compiler takes a while to load
    from .....engine.classification.trees.splitting import Tree

_MOST_AVERAGED, _MOST_DOTS = 12, 400


class Story(NamedTuple):
    step: str  # what the timeline counts
    titles: list[str]
    captions: list[str]
    beside: Panel
    formula: list[str]
    arithmetic: list[str]
    code: Code


def _example(drawn: Drawn) -> tuple[str, int]:
    """The row whose arithmetic is shown, and its place among those drawn: one of the test set, if there is one."""
    place = int(drawn.held.argmax())
    return f"Row {drawn.rows[place] + 1:,}", place


def own_story(fit: ModelFit, drawn: Drawn) -> Story:
    film, (row, place) = fit.regressor.film, _example(drawn)
    assert film
    return Story(
        film.unit,
        [f"{fit.model}: {counted(count, film.unit)}" for count in film.counts.tolist()],
        [f"{doing}." for doing in doings(film)],
        residuals_panel(drawn),
        [],
        [f"{row}: predict gives {number(predicted)}" for predicted in drawn.fitted[:, place]],
        Code.following(film.run),
    )


def neighbours_story(fit: ModelFit, drawn: Drawn) -> Story:
    run, ks, (row, place) = fit.regressor.run, fit.places.tolist(), _example(drawn)
    _, nearest = run.last.memory.nearest(fit.encoder.from_units(drawn.x[[place]]), ks[-1])
    values = [number(value) for value in fit.regressor.centre + run.last.memory.labels[nearest[0, :_MOST_AVERAGED]]]
    return Story(
        "neighbour",
        [f"k = {k}" for k in ks],
        [
            f"Each prediction is the mean of the {k} nearest training examples."
            if k > 1
            else "Each prediction copies the nearest training example."
            for k in ks
        ],
        residuals_panel(drawn),
        [r"\hat y(x) = \frac{1}{k} \sum_{i \in \text{the } k \text{ nearest to } x} y_i"],
        [
            f"{row}: ({' + '.join(values[:k])}{' + …' * (k > _MOST_AVERAGED)}) / {k} = {number(predicted)}"
            for k, predicted in zip(ks, drawn.fitted[:, place], strict=True)
        ],
        Code.following(run, neighbour_means),
    )


def tree_story(fit: ModelFit, drawn: Drawn) -> Story:
    from .....engine.classification.trees.splitting import best_threshold, variance
    from .....engine.classification.trees.tree import squares_gained

    run = fit.regressor.run
    tree, rows = run.last.tree, []
    means = fit.regressor.centre + tree.values[:, 0]
    captions, sums = [f"With no split, every example gets the mean, {number(means[0])}."], [""]
    for split, count in zip(run.steps[1:], run.numbers[1:], strict=True):
        sides, asked = tree.child[split.node] + np.arange(2), _question(fit, drawn, tree, split.node)
        (yes, no), (left, right) = tree.weight[sides].astype(int).tolist(), map(number, means[sides])
        rows.append([f"{count:,}", asked, left, right])
        captions.append(
            f"Split {count:,} asks of {counted(yes + no, 'example')} whether {asked}: if so {left}, if not {right}."
        )
        sums.append(
            "The sum of squared residuals falls by "
            f"{yes:,} × {no:,} / {yes + no:,} × ({left} − {right})² = {number(squares_gained(tree, split.node))}"
        )
    # The newest split comes first, so that it is never below the fold.
    latest = Frames([rows[:frame][::-1][:5] for frame in range(len(run.steps))])
    return Story(
        "split",
        [f"A tree with {counted(count + 1, 'leaf', 'leaves')}" for count in run.numbers],
        captions,
        Grid("beside", "The latest splits, and the mean on each side", ["split", "question", "yes", "no"], latest),
        [
            r"\hat y(x) = \text{the mean of the training examples in } x\text{'s leaf}",
            r"\min_{j, \, t} \; n_\text{left} \operatorname{Var}(y \mid x_j \le t) "
            r"+ n_\text{right} \operatorname{Var}(y \mid x_j > t)",
        ],
        sums,
        Code.following(run, best_threshold, variance),
    )


def _question(fit: ModelFit, drawn: Drawn, tree: "Tree", node: int) -> str:
    feature = tree.feature[node]
    return at_most(fit.encoder, feature, tree.threshold[node], float(np.ptp(drawn.x[:, feature])), 20)


def forest_story(fit: ModelFit, drawn: Drawn) -> Story:
    from .....engine.classification.trees.ensembles import mean_shares
    from .....engine.classification.trees.tree import leaf_count

    run, sizes, (row, place) = fit.regressor.run, fit.places.tolist(), _example(drawn)
    newest, centre = [step.trees[-1] for step in run.steps], fit.regressor.centre
    votes, means = centre + _values(newest, drawn.x[[place]])[:, 0], drawn.fitted[:, place]
    titles = [f"Tree {size:,} alone" for size in sizes]
    return Story(
        "tree",
        [f"The mean of {counted(size, 'tree')}" for size in sizes],
        [
            f"Tree {size:,} grew {counted(leaf_count(tree), 'leaf', 'leaves')} on its own bootstrap sample."
            for size, tree in zip(sizes, newest, strict=True)
        ],
        _newest_panel(drawn, titles, lambda x: centre + _values(newest, x), drawn.y[None], fit.target.name),
        [r"\hat y(x) = \frac{1}{T} \sum_{t=1}^{T} \text{tree}_t(x)"],
        [
            f"{row}: ({number(mean * size - vote if size > 1 else 0)} from the earlier trees "
            f"{signed(vote)} from the newest) / {size:,} = {number(mean)}"
            for size, vote, mean in zip(sizes, votes, means, strict=True)
        ],
        Code.following(run, mean_shares),
    )


def boosting_story(fit: ModelFit, drawn: Drawn) -> Story:
    run, rounds, (row, place) = fit.regressor.run, fit.places.tolist(), _example(drawn)
    newest, rate = [step.rounds[-1][0] for step in run.steps[1:]], fit.regressor.settings["shrinkage"]

    def answers(x: Matrix) -> Matrix:
        return np.vstack([np.zeros(len(x)), _values(newest, x) / rate])

    own, after = answers(drawn.x), drawn.fitted[:, place]
    titles = ["The residuals of the mean", *(f"Tree {count:,}, fitted to the residuals" for count in rounds[1:])]
    return Story(
        "round",
        ["The mean", *(f"The mean plus {counted(count, 'small tree')}" for count in rounds[1:])],
        [
            f"Before any tree, every example gets the mean, {number(after[0])}.",
            *(f"Round {count:,} fits a tree to the residuals, and adds {number(rate)} of it." for count in rounds[1:]),
        ],
        _newest_panel(drawn, titles, answers, drawn.y - drawn.fitted + rate * own, "residual"),
        [r"r_i = y_i - F(x_i) \qquad \text{fit a tree to } r \qquad F \leftarrow F + \nu \, \text{tree}(x)"],
        [
            f"{row}: {number(now - rate * push)} + {number(rate)} × {number(push)} = {number(now)}"
            for now, push in zip(after, own[:, place], strict=True)
        ],
        Code.following(run),
    )


def _values(trees: Sequence["Tree"], x: Matrix) -> Matrix:
    """(trees, rows)"""
    from .....engine.classification.trees.tree import leaves

    return np.array([tree.values[leaves(tree, x), 0] for tree in trees])


def _newest_panel(
    drawn: Drawn, titles: list[str], answers: Callable[[Matrix], Matrix], aims: Matrix, name: str
) -> Plot:
    """Each frame's newest tree, with the `aims` that it was fitted to: along the feature, or against its answers."""
    names, span = drawn.sweep.encoder.names, marks.padded(aims, 0.1)
    some = np.flatnonzero(~drawn.held)
    some = some[:: len(some) // _MOST_DOTS + 1]
    if len(names) == 1:
        grid = np.linspace(*marks.padded(drawn.x), 400)
        line, across, x = Frames(marks.xy(grid, answers(grid[:, None]))), drawn.x[some, 0], Axis(names[0])
    else:
        line, across, x = marks.xy(span, span), answers(drawn.x[some]), Axis("the tree's answer", span)
    dots = Points(
        Frames(marks.xy(across, aims[:, some])),
        colour=theme.TRAINING,
        size=5,
        link="row",
        ids=drawn.rows[some],
        name="data",
    )
    tracks = [dots, Lines(line, colour=theme.ACCENT, name="tree")]
    return Plot("beside", Frames(titles), tracks, x=x, y=Axis(short(name), span))


STORIES: dict[str, Callable[[ModelFit, Drawn], Story]] = {
    "knn": neighbours_story,
    "tree": tree_story,
    "forest": forest_story,
    "boosting": boosting_story,
}
