"""Features that are selected before the split make noise look like a signal."""

from collections.abc import Iterator

import numpy as np

from .....engine.estimation.selection import selecting
from .....engine.estimation.studies.folds.lies import (
    MOST_NOISE_FOLDS,
    NOISE_ROWS,
    NOISE_TABLES,
    SelectionLeak,
    selected_sums,
    selection_leak,
)
from .....engine.validation.cross import cross_validate, mean_loss
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, marks
from ....scene.words import percent
from .base import FOLDS_FORMULA
from .guide import SELECTION
from .panels import RIGHT, WRONG
from .settings import Settings


def selection_scenes(s: Settings) -> Iterator[Scene]:
    k = min(s.k or 5, MOST_NOISE_FOLDS)
    if not selection_leak.known(s.noise_columns, s.keep, k, s.seed):
        yield _selection_scene(s, SelectionLeak(k, np.full((NOISE_TABLES, 2), np.nan))).as_draft()
    yield _selection_scene(s, selection_leak(s.noise_columns, s.keep, k, s.seed))


def _selection_scene(s: Settings, study: SelectionLeak) -> Scene:
    k, accuracies, running, tables = study.k, study.accuracies, study.running, np.arange(NOISE_TABLES)
    tracks = [
        *marks.named_level(50, "chance", given=True, name="chance"),
        *(
            Points(
                marks.xy(side + np.linspace(-0.2, 0.2, NOISE_TABLES), 100 * accuracies[:, side]),
                size=11,
                born=tables,
                marker=side,
                name=name,
            )
            for side, name in enumerate(("leaky", "honest"))
        ),
    ]
    bars = Frames(marks.bars([0, 1], 100 * running, 0.6))
    tracks.insert(0, Lines(bars, group=np.arange(2), palette=[WRONG, RIGHT], fill=0.5, width=0, name="means"))
    x = Axis(range=(-0.9, 1.6), ticks={0: "select, then split", 1: "split, then select"})
    pairs = np.array([selected_sums(s.noise_columns, s.keep, s.seed + table) for table in range(NOISE_TABLES)])
    evidence = [Points(Frames(pairs), group=np.arange(NOISE_ROWS) % 2, size=9, name="data")]
    halves = Axis("sum of half of the selected features"), Axis("sum of the other half")
    return Scene(
        [
            Plot("scores", "Cross-validated accuracy on pure noise", tracks, x=x, y=Axis("accuracy, %", (0, 105))),
            Plot(
                "columns",
                "Selected on all examples, noise looks like signal",
                evidence,
                x=halves[0],
                y=halves[1],
                legend=marks.class_keys(["class 0", "class 1"]),
            ),
        ],
        [
            f"Table {table + 1}: {NOISE_ROWS} examples with {s.noise_columns:,} features of noise. "
            + (
                f"The best {s.keep} score {percent(lie, 0)} if the validation sets help to pick them, "
                f"and {percent(honest, 0)} if not."
                if np.isfinite(lie)
                else "Working…"
            )
            for table, (lie, honest) in enumerate(accuracies)
        ],
        results=study.results,
        layout=["scores columns"],
        guide=SELECTION,
        counter=Counter("Table", tables + 1),
        seconds=0.8,
        hint="Each dot is a fresh table of noise, and each bar their average.",
        metrics=[
            Metric(
                name,
                Frames([percent(value) if np.isfinite(value) else "–" for value in values]),
                "The mean accuracy so far.",
            )
            for name, values in zip(("Select, then split: mean", "Split, then select: mean"), running.T, strict=True)
        ],
        notes=[f"This picture uses at most {MOST_NOISE_FOLDS} folds."] if k < (s.k or 5) else [],
        chosen={"k": k},
        formula=[FOLDS_FORMULA],
        code=Code.of(selecting, cross_validate, mean_loss),
        downloads=[Download.table("Accuracies", "accuracies.csv", study.accuracy_table)],
    )
