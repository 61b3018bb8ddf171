"""No free lunch: over all 256 labellings of a cube, every learner averages a coin toss."""

import numpy as np

from .....engine.estimation.limits import CORNERS, EDGES, guesses, labellings, roughness, unseen_accuracy
from .....engine.estimation.studies.limits import CORNER_NAMES, LEARNERS, NoFreeLunch, no_free_lunch
from ....scene import Axis, Code, Counter, Download, Frames, Key, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ....scene.words import percent
from .guide import CUBE
from .settings import Settings

DRAWN_CORNERS = CORNERS @ np.array([[1, 0], [0, 1], [0.48, 0.36]])

SHADES = theme.CIVIDIS[1:]  # its navy end is lost on a dark page


def cube_scene(s: Settings) -> Scene:
    lunch, count = no_free_lunch(s.known), np.arange(1, 257)
    own, averages, name, unseen = lunch.scores[s.learner], lunch.averages, LEARNERS[s.learner], 8 - len(lunch.known)
    row, column = np.divmod(count - 1, 32)
    tiles = [
        Lines(
            marks.bars(column, 0.86, 0.86, -row),
            rgb=marks.shades(own, SHADES, (0, 1)),
            fill=1,
            width=0,
            born=count - 1,
            name="labellings",
            hover={"accuracy, %": 100 * own},
        ),
        Lines(Frames(marks.bars(column, 1, 1, -row - 0.07)), colour=theme.ACCENT, closed=True, width=2.5),
    ]
    running = [
        marks.level(50),
        marks.growing(
            marks.xy(count, 100 * np.array([*averages.values()])),
            group=np.arange(len(LEARNERS)),
            palette=[theme.ACCENT if learner == s.learner else theme.MUTED for learner in LEARNERS],
            width=np.array([3 if learner == s.learner else 1.3 for learner in LEARNERS]),
            hover={"learner": list(LEARNERS.values())},
            name="averages",
        ),
    ]
    panels = [
        _cube_panel(s, lunch),
        marks.board(
            "scores",
            f"{name} on each labelling",
            tiles,
            (-0.7, 31.7, -7.2, 1.1),
            equal=False,
            legend=[
                Key("all wrong", SHADES[0], marker=theme.SQUARE),
                Key("all right", SHADES[-1], marker=theme.SQUARE),
            ],
            on_click=lambda at: {"frame": int(32 * np.clip(np.ceil(-at.y), 0, 7) + np.clip(round(at.x), 0, 31))},
        ),
        Plot(
            "average",
            "Average so far",
            running,
            timeline=count,
            x=Axis("labellings, smoothest first", (0, 260)),
            y=Axis("accuracy, %", (-3, 103)),
            legend=[Key(name, theme.ACCENT, dash="solid"), Key("the others", theme.MUTED, dash="solid")],
        ),
    ]
    captions = [
        f"Labelling {number}: neighbours differ along {rough} of the 12 edges. "
        f"{name} gets {round(score * unseen)} of the "
        f"{unseen} unseen corners, and averages {percent(average)} so far."
        for number, rough, score, average in zip(count, roughness(lunch.labels), own, averages[s.learner], strict=True)
    ]
    captions[-1] = (
        f"Over all 256 labellings, {name} averages exactly {percent(own.mean(), 0)}, like every learner. "
        "It wins only on problems that match its assumptions."
    )
    return Scene(
        panels,
        captions,
        results=lunch.results,
        guide=CUBE,
        counter=Counter("Labelling", count),
        layout=["cube scores", "cube average"],
        seconds=0.05,
        hint="Click a corner to move it in or out of the training set, or a tile to see its labelling.",
        metrics=[
            Metric(
                f"Mean accuracy, {LEARNERS[learner]}",
                Frames.of(percent, values),
                "On the test set, over the labellings so far.",
                detail=learner != s.learner,
            )
            for learner, values in averages.items()
        ],
        formula=[r"\frac{1}{256} \sum_{f} P\left(\hat f(x) = f(x) \mid x \text{ unseen}\right) = \frac{1}{2}"],
        code=Code.of(unseen_accuracy, guesses, labellings),
        downloads=[Download.table("Scores", "labellings.csv", lunch.score_table)],
    )


def _cube_panel(s: Settings, lunch: NoFreeLunch) -> Plot:
    known, labels = lunch.known, lunch.labels
    training, said = np.isin(np.arange(8), known), lunch.guesses[s.learner]
    verdicts = np.where(
        training, "seen", np.char.add(np.char.add("says ", said.astype(str)), np.where(said == labels, " ✓", " ✗"))
    )

    def toggled(corner: int) -> list[str]:
        kept = np.setxor1d(known, [corner])
        return [CORNER_NAMES[each] for each in (kept if 0 < len(kept) < 8 else known)]

    tracks = [
        Lines(DRAWN_CORNERS[EDGES], colour=theme.MUTED, width=1.5, given=True, name="edges"),
        Points(DRAWN_CORNERS, colour=theme.PAPER, size=40, given=True, name="edges"),
        Points(
            DRAWN_CORNERS,
            group=Frames(labels),
            marker=0,
            size=40,
            hollow=~training,
            name="corners",
            given=True,
            hover={"corner": CORNER_NAMES},
            on_click=lambda at: {"known": toggled(at.item)},
        ),
        Text(
            DRAWN_CORNERS,
            Frames(labels.astype(str).tolist()),
            group=training.astype(int),
            palette=[theme.INK, theme.PAPER],
            bold=True,
            halo=False,
            size=1.3,
            name="labels",
            given=True,
        ),
        Text(DRAWN_CORNERS + np.array([0.04, -0.08]), Frames(verdicts.tolist()), place="below right", name="guesses"),
    ]
    legend = [Key("training set", theme.MUTED, given=True), Key("test set", theme.MUTED, hollow=True, given=True)]
    return marks.board("cube", "One possible labelling", tracks, (-0.15, 1.8, -0.28, 1.52), legend=legend)
