"""Two mistakes in cross-validation, each beside the honest result."""

from collections.abc import Iterator, Mapping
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
from ....scene import (
    Axis,
    Code,
    Counter,
    Download,
    Frames,
    Key,
    Lines,
    Metric,
    Notice,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import percent
from ..shared.parts import FOLDS_FORMULA, reference
from .guide import SELECTION, SORTED
from .panels import Outcomes, strip_panel
from .settings import Settings

WRONG, RIGHT = theme.ACCENT, theme.VALIDATION  # the classes have the other colours


def sorted_scene(s: Settings) -> Scene:
    study = sorted_folds(s.k or 3, s.seed)
    labels, runs, k, each, overall = study.labels, study.runs, study.k, study.each, study.overall
    panels = [
        replace(
            strip_panel(scheme, title, Outcomes.of(runs[scheme], s.seed), labels.codes),
            legend=marks.class_keys(labels.classes),
        )
        for scheme, title in (("in_order", "Validation sets in file order"), ("stratified", "Stratified and shuffled"))
    ]
    familiar = study.familiar
    return Scene(
        [*panels, _accuracy_bars(each)],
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
        layout=["in_order in_order in_order scores scores", "stratified stratified stratified scores scores"],
        guide=SORTED,
        counter=Counter("Fold", [*range(k + 1), k]),
        seconds=min(1.5, 8 / k),
        metrics=[
            Metric(name, Frames(["–"] * (k + 1) + [percent(overall[scheme])]), "The mean over all the validation sets.")
            for name, scheme in (("Accuracy in file order", "in_order"), ("Stratified accuracy", "stratified"))
        ],
        notices=[Notice(f"Iris has {k} rows, so each is a fold of its own.")] if k < (s.k or 3) else [],
        chosen={"k": k},
        formula=[FOLDS_FORMULA],
        code=Code.of(cross_validate, mean_loss, Splitter.folds),
        downloads=[Download.table("Accuracies", "accuracies.csv", study.accuracy_table)],
    )


def _accuracy_bars(each: Mapping[str, Vector]) -> Plot:
    folds, tracks = np.arange(len(each["in_order"])) + 1, list[Track]()
    for scheme, offset, colour in (("in_order", -0.21, WRONG), ("stratified", 0.21, RIGHT)):
        places, heights, style = folds + offset, 100 * each[scheme], {"colour": colour, "born": folds, "name": scheme}
        tracks.append(Lines(marks.bars(places, heights, 0.38), fill=0.85, width=1.5, **style))
        if len(folds) <= 3:
            tracks.append(
                Text(marks.xy(places, heights), [percent(share, 0) for share in each[scheme]], place="above", **style)
            )
    x, y = marks.whole_axis("fold", 1, len(folds)), Axis(range=(-3, 110), ticks={0: "0%", 50: "50%", 100: "100%"})
    legend = [Key("file order", WRONG, marker=theme.SQUARE), Key("stratified", RIGHT, marker=theme.SQUARE)]
    return Plot("scores", "Accuracy", tracks, x=x, y=y, legend=legend)


def selection_scenes(s: Settings) -> Iterator[Scene]:
    k = min(s.k or 5, MOST_NOISE_FOLDS)
    if not selection_leak.known(s.noise_columns, s.keep, k, s.seed):
        yield _selection_scene(s, SelectionLeak(k, np.full((NOISE_TABLES, 2), np.nan))).as_draft()
    yield _selection_scene(s, selection_leak(s.noise_columns, s.keep, k, s.seed))


def _selection_scene(s: Settings, study: SelectionLeak) -> Scene:
    k, accuracies, running, tables = study.k, study.accuracies, study.running, np.arange(NOISE_TABLES)
    tracks = [
        *reference(50, "chance", theme.MUTED, end=-1, given=True, name="chance"),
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
