"""The four panels of the naive Bayes view."""

import numpy as np

from .....engine.classification.bayes.categorical import MISSING, posterior
from .....engine.classification.bayes.categories import UNKNOWN
from .....engine.classification.studies.bayes import Reasoning, shown_rows
from ....scene import Axis, Changes, Frames, Gesture, Grid, Lines, Plot, Text, marks, theme
from ....scene.words import from_logarithm, percent, short
from .words import exact_score, fraction, frame_count

MOST_NODES = 7
MOST_VALUES = 4  # under each node; the rest are reached through the table or the query's own control


def query_plot(story: Reasoning) -> Plot:
    """The Bayes network, class above features, with each feature's values as buttons."""
    features = np.arange(min(len(story.used), MOST_NODES))
    columns = [story.used[feature] for feature in features]
    buttons = [
        (feature, row, code)
        for feature in features[: len(story.query)].tolist()
        for row, code in enumerate([*_offered(story, feature), MISSING])
    ]
    x, row, codes = np.array(buttons).T
    y, asked = -1.15 - row, codes == np.take(story.query, x)
    letters = 72 // len(features)

    def ask(g: Gesture) -> Changes:
        query = list(story.query)
        query[x[g.item]] = codes[g.item]
        return {"query": story.data.spell(query)}

    counting = np.array([-1, *(-1 if step.feature is None else step.feature for step in story.steps), -1])
    active = Frames((counting[:, None] == features).astype(np.uint8))
    middle, known = features.mean(), np.take(story.query, columns) != MISSING
    arrows = marks.segments(marks.xy(middle + 0.1 * (features - middle), 1.55), marks.xy(features, 0.55))
    quiet = (theme.MUTED, theme.ACCENT)
    values = [UNKNOWN if code == MISSING else story.data.values[place][code] for place, _, code in buttons]
    tracks = [
        Lines(
            arrows, arrow=True, group=active, palette=quiet, width=1.8, opacity=np.where(known, 1, 0.25), given=True,
            name="arrows",
        ),
        Text([[middle, 2]], [short(story.labels.name, 30)], bold=True, size=1.2, given=True),
        Text(
            marks.xy(features, 0), [short(story.name(each), letters) for each in features.tolist()],
            bold=True, group=active, palette=(theme.INK, theme.ACCENT), given=True,
        ),
        Lines(
            marks.boxes(x - 0.45, x + 0.45, y - 0.42, y + 0.42), group=asked, palette=quiet,
            fill=np.where(asked, 0.22, 0.07), width=np.where(asked, 1.8, 0), on_click=ask, given=True,
            name="values",
        ),
        Text(marks.xy(x, y), [short(value, letters) for value in values], halo=False, given=True, name="labels"),
    ]  # fmt: skip
    extent = (-0.5, len(features) - 0.5, min(y.min(), -4) - 0.55, 2.6)
    return marks.board("query", "The query: one value for each feature", tracks, extent, equal=False)


def row_grid(story: Reasoning) -> Grid:
    """The table, in which the rows that a factor counts light up."""
    rows = shown_rows(story.labels)
    rows = rows[np.argsort(story.labels.codes[rows], kind="stable")]
    codes, classes = story.data.codes[rows], story.labels.codes[rows]
    lit = np.zeros((frame_count(story), len(rows), 1 + len(story.query)), dtype=bool)
    for frame, step in enumerate(story.steps, start=1):
        if step.feature is None:
            lit[frame, :, 0] = True
        else:
            place = story.used[step.feature]
            lit[frame, :, 0] = lit[frame, :, 1 + place] = codes[:, place] == story.query[place]
    cells = [[story.labels.classes[group], *story.data.spell(row)] for group, row in zip(classes, codes, strict=True)]
    return Grid(
        "rows",
        "The training examples",
        [short(name, 12) for name in (story.labels.name, *story.data.columns)],
        [[short(text, 12) for text in row] for row in cells],
        lit=Frames(lit),
        swatches=[theme.colour_of(group) for group in classes],
        on_click=lambda g: {"query": story.data.spell(codes[g.item])},
        given=True,
    )


def factor_grid(story: Reasoning) -> Grid:
    groups = range(len(story.labels.classes))
    rows = [
        [
            "prior" if step.feature is None else f"× {story.condition(step)}",
            *(fraction(step, group) for group in groups),
        ]
        for step in story.steps
    ]
    if all(products := [exact_score(story, group) for group in groups]):
        rows.append(["= product", *products])
    rows.append(["= score", *map(from_logarithm, story.steps[-1].log_scores)])
    born = np.arange(1, len(rows) + 1).clip(max=frame_count(story) - 1)
    lit = np.arange(frame_count(story))[:, None] == born
    header = ["factor", *(short(name, 12) for name in story.labels.classes)]
    return Grid("factors", "Prior × likelihoods, for each class", header, rows, born=born, lit=Frames(lit))


def belief_plot(story: Reasoning) -> Plot:
    """Bars that shrink with every factor, then grow to add up to 1."""
    groups = np.arange(len(story.labels.classes))
    nothing = np.zeros(len(groups))
    logs = [step.log_scores for step in story.steps]
    shares = np.array([nothing, *(nothing if (each := posterior(log)) is None else each for log in [*logs, logs[-1]])])
    scores = np.array([nothing, *np.exp(logs), shares[-1]])
    texts = [[""] * len(groups), *([from_logarithm(each) for each in log] for log in logs)]
    texts.append(texts[-1] if story.answer is None else [percent(share) for share in story.answer])
    named = scores >= np.sort(scores, axis=1)[:, -min(len(groups), 3), None]
    tracks = [
        Lines(Frames(marks.bars(groups, shares, 0.7)), group=groups, closed=True, dash="dot", width=1.2),
        Lines(Frames(marks.bars(groups, scores, 0.7)), group=groups, fill=0.85, width=1, name="scores"),
        Text(Frames(marks.xy(groups, scores)), Frames(texts), place="above", bold=True, opacity=Frames(named)),
    ]
    title = Frames(["Scores"] * (frame_count(story) - 1) + ["Scores" if story.answer is None else "Posterior"])
    ticks = {float(group): short(name, max(22 // len(groups), 2)) for group, name in enumerate(story.labels.classes)}
    return Plot(
        "belief",
        title,
        tracks,
        x=Axis(range=(-0.6, len(groups) - 0.4), ticks=ticks),
        y=Axis(range=(0, 1.15), ticks={0: "0", 0.5: "½", 1: "1"}),
    )


def _offered(story: Reasoning, column: int) -> list[int]:
    """The first few values, with the one asked about among them."""
    codes = list(range(len(story.data.values[column])))[:MOST_VALUES]
    return codes if story.query[column] < MOST_VALUES else [*codes[:-1], story.query[column]]
