"""Two ways to make cross-validation lie, each beside the honest result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .....engine.arrays import Vector
from .....engine.estimation.learners import selecting
from .....engine.estimation.studies.folds.lies import (
    MOST_NOISE_FOLDS,
    NOISE_ROWS,
    NOISE_TABLES,
    SelectionLeak,
    selected_sums,
    selection_leak,
    sorted_folds,
)
from .....engine.validation.cross import cross_validate, mean_loss
from .....engine.validation.splitter import Splitter
from ....scene import Axis, Code, Download, Frames, Lines, Metric, Notice, Plot, Points, Scene, Text, marks, theme
from ....scene.words import percent
from ..shared.parts import FOLDS_FORMULA, reference
from .panels import Outcomes, strip_panel
from .settings import Settings


def sorted_scene(s: Settings) -> Scene:
    study = sorted_folds(s.k or 3, s.seed)
    labels, runs, k, each, overall = study.labels, study.runs, study.k, study.each, study.overall
    panels = []
    for scheme, title, colour in (
        ("in_order", "In file order", theme.RED),
        ("stratified", "Stratified, shuffled", theme.TRUTH),
    ):
        strip = strip_panel(scheme, title, Outcomes.of(runs[scheme], s.seed), labels.codes)
        panels += [
            replace(strip, legend=marks.class_keys(labels.classes)),
            _accuracy_bars(f"{scheme}_score", each[scheme], colour),
        ]
    familiar = study.familiar
    return Scene(
        panels,
        [
            "The iris file lists 50 flowers of each species in turn. The same model is cross-validated in two ways.",
            *(
                f"Fold {fold + 1}: in file order it scores {percent(each['in_order'][fold], 0)}"
                + (", tested on a species that it never saw" if not familiar[fold] else "")
                + f". With every species in every fold it scores {percent(each['stratified'][fold], 0)}."
                for fold in range(k)
            ),
            f"The same data and model score {percent(overall['in_order'])} in file order and "
            f"{percent(overall['stratified'])} stratified and shuffled. Shuffle, unless the order is time.",
        ],
        results=study.results,
        layout=["in_order in_order in_order_score", "stratified stratified stratified_score"],
        seconds=min(1.5, 8 / k),
        metrics=[
            Metric(name, Frames(["–"] * (k + 1) + [percent(overall[scheme])]))
            for name, scheme in (("Accuracy in file order", "in_order"), ("Honest accuracy", "stratified"))
        ],
        notices=[Notice(f"Iris has {k} rows, so each is a fold of its own.")] if k < (s.k or 3) else [],
        chosen={"k": k},
        formula=[FOLDS_FORMULA],
        code=Code.of(cross_validate, mean_loss, Splitter.folds),
        downloads=[Download.table("Accuracies", "accuracies.csv", study.accuracy_table)],
    )


def _accuracy_bars(name: str, accuracies: Vector, colour: str) -> Plot:
    folds = np.arange(len(accuracies)) + 1
    tracks = [Lines(marks.bars(folds, 100 * accuracies, 0.7), colour=colour, fill=0.85, width=1.5, born=folds)]
    texts = Text(
        marks.xy(folds, 100 * accuracies), [percent(each, 0) for each in accuracies], place="above", born=folds
    )
    x, y = marks.whole_axis("fold", 1, len(folds)), Axis(range=(-3, 120), ticks={0: "0%", 50: "50%", 100: "100%"})
    return Plot(name, "Accuracy", [*tracks, texts] if len(folds) <= 6 else tracks, x=x, y=y)


def selection_scenes(s: Settings) -> Iterator[Scene]:
    k = min(s.k or 5, MOST_NOISE_FOLDS)
    if not selection_leak.known(s.noise_columns, s.keep, k, s.seed):
        yield _selection_scene(s, SelectionLeak(k, np.full((NOISE_TABLES, 2), np.nan)))
    yield _selection_scene(s, selection_leak(s.noise_columns, s.keep, k, s.seed))


def _selection_scene(s: Settings, study: SelectionLeak) -> Scene:
    k, accuracies, running, tables = study.k, study.accuracies, study.running, np.arange(NOISE_TABLES)
    tracks = [
        *reference(50, "chance", theme.MUTED, end=-1, given=True),
        *(
            Points(
                marks.xy(side + np.linspace(-0.2, 0.2, NOISE_TABLES), 100 * accuracies[:, side]),
                size=11,
                born=tables,
                marker=side,
            )
            for side in (0, 1)
        ),
    ]
    bars = Frames(marks.bars([0, 1], 100 * running, 0.6), glide=True)
    tracks.insert(0, Lines(bars, group=np.arange(2), palette=[theme.RED, theme.TRUTH], fill=0.5, width=0))
    x = Axis(range=(-0.9, 1.6), ticks={0: "select, then split", 1: "split, then select"})
    pairs = np.array([selected_sums(s.noise_columns, s.keep, s.seed + table) for table in range(NOISE_TABLES)])
    evidence = [Points(Frames(pairs), group=np.arange(NOISE_ROWS) % 2, size=9, name="data")]
    halves = Axis("sum of half of the selected columns"), Axis("sum of the other half")
    return Scene(
        [
            Plot("scores", "Cross-validated accuracy on pure noise", tracks, x=x, y=Axis("accuracy, %", (0, 105))),
            Plot(
                "columns",
                "Selected on all rows, noise looks like signal",
                evidence,
                x=halves[0],
                y=halves[1],
                legend=marks.class_keys(["0", "1"]),
            ),
        ],
        [
            f"Table {table + 1}: {NOISE_ROWS} rows by {s.noise_columns:,} columns of noise. "
            + (
                f"The best {s.keep} score {percent(lie, 0)} if the test rows help to pick them, "
                f"and {percent(honest, 0)} if not."
                if np.isfinite(lie)
                else "Working…"
            )
            for table, (lie, honest) in enumerate(accuracies)
        ],
        results=study.results,
        layout=["scores columns"],
        seconds=0.8,
        hint="Each dot is a fresh table of noise, and each bar their average.",
        metrics=[
            Metric(name, Frames([percent(value) if np.isfinite(value) else "–" for value in values]))
            for name, values in zip(("Select, then split", "Split, then select"), running.T, strict=True)
        ],
        notes=[f"This picture uses at most {MOST_NOISE_FOLDS} folds."] if k < (s.k or 5) else [],
        chosen={"k": k},
        formula=[FOLDS_FORMULA],
        code=Code.of(selecting, cross_validate, mean_loss),
        downloads=[Download.table("Accuracies", "accuracies.csv", study.accuracy_table)],
    )
