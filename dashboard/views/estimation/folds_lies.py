"""Two ways to make cross-validation lie, each beside the honest result."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.data.samples import load_sample
from ....engine.data.table import Table
from ....engine.data.targets import class_labels
from ....engine.estimation import validation
from ....engine.progress import tracked
from ....engine.validation.cross import Tested, cross_validate, mean_loss, mistakes
from ....engine.validation.splitter import IN_ORDER, Splitter
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Notice, Plot, Points, Scene, Text, marks, theme
from ...scene.words import percent
from ..memo import known, remember
from .folds_panels import Outcomes, strip_panel
from .folds_settings import Settings
from .shared.parts import FOLDS_FORMULA, reference

NOISE_ROWS, NOISE_TABLES, MOST_NOISE_FOLDS = 60, 10, 20


def sorted_scene(s: Settings) -> Scene:
    iris = cast(Table, load_sample("iris"))
    labels, k = class_labels(iris), min(s.k or 3, iris.rows)
    columns = [name for name in iris.columns if name != labels.name]

    def tested(scheme: str) -> list[Tested]:
        folds = (IN_ORDER if scheme == "in_order" else Splitter(strata=labels.codes)).folds(labels.rows, k, s.seed)
        learn = validation.logistic_models(iris, columns, labels.codes, [None])
        return list(tracked(cross_validate(folds, learn, labels.codes, mistakes), k))

    runs = {
        scheme: remember((scheme, k, s.seed), lambda scheme=scheme: tested(scheme))
        for scheme in ("in_order", "stratified")
    }
    each = {scheme: 1 - np.array([fold.losses.mean() for fold in run]) for scheme, run in runs.items()}
    overall = {scheme: 1 - float(mean_loss(run)[0]) for scheme, run in runs.items()}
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
    familiar = [
        len(np.intersect1d(labels.codes[fold.rows], np.delete(labels.codes, fold.rows))) for fold in runs["in_order"]
    ]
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
        results=lambda: {"k": k, "sorted_accuracy": overall["in_order"], "honest_accuracy": overall["stratified"]},
        layout=["in_order in_order in_order_score", "stratified stratified stratified_score"],
        seconds=min(1.5, 8 / k),
        metrics=[
            Metric(name, Frames(["–"] * (k + 1) + [percent(overall[scheme])]))
            for name, scheme in (("Accuracy in file order", "in_order"), ("Honest accuracy", "stratified"))
        ],
        notices=[Notice(f"Iris has {iris.rows} rows, so each is a fold of its own.")] if k < (s.k or 3) else [],
        chosen={"k": k},
        formula=[FOLDS_FORMULA],
        code=Code.of(cross_validate),
        downloads=[Download.table("Accuracies", "accuracies.csv", lambda: {"fold": np.arange(k) + 1, **each})],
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

    def every_table() -> Matrix:
        seeds = tracked(range(s.seed, s.seed + NOISE_TABLES), NOISE_TABLES)
        return np.array([validation.selection_scores(NOISE_ROWS, s.noise_columns, s.keep, k, seed) for seed in seeds])

    key = (s.noise_columns, s.keep, k, s.seed)
    if not known(key, every_table):
        yield _selection_scene(s, k, np.full((NOISE_TABLES, 2), np.nan))
    yield _selection_scene(s, k, remember(key, every_table))


def _selection_scene(s: Settings, k: int, accuracies: Matrix) -> Scene:
    tables = np.arange(NOISE_TABLES)
    running = np.cumsum(accuracies, axis=0) / (tables + 1)[:, None]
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
    pairs = remember(
        (s.noise_columns, s.keep, s.seed),
        lambda: np.array([_best_columns(s, s.seed + table) for table in tables.tolist()]),
    )
    evidence = [Points(Frames(pairs), group=np.arange(NOISE_ROWS) % 2, size=9)]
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
        results=lambda: {"k": k, "peeking_accuracy": running[-1, 0], "honest_accuracy": running[-1, 1]},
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
        code=Code.of(validation.selection_scores, validation.selecting, validation.best_columns),
        script=lambda: (
            "import numpy as np\n\nfrom mlscope.engine.estimation.validation import selection_scores\n\n"
            f"seeds = range({s.seed}, {s.seed + NOISE_TABLES})\n"
            f"each = [selection_scores({NOISE_ROWS}, {s.noise_columns}, {s.keep}, {k}, seed) for seed in seeds]\n"
            "scores = np.mean(each, axis=0)\n"
            'results = {"peeking_accuracy": scores[0], "honest_accuracy": scores[1]}\n'
        ),
        downloads=[
            Download.table(
                "Accuracies", "accuracies.csv", lambda: {"peeking": accuracies[:, 0], "honest": accuracies[:, 1]}
            )
        ],
    )


def _best_columns(s: Settings, seed: int) -> Matrix:
    """(rows, 2): the selected columns, each turned to rise with the label, added up in two halves."""
    x, labels = validation.pure_noise(NOISE_ROWS, s.noise_columns, seed)
    chosen = x[:, validation.best_columns(x, labels, s.keep)]
    chosen = chosen * np.sign((labels - 0.5) @ chosen)
    return marks.xy(chosen[:, ::2].sum(axis=1), chosen[:, 1::2].sum(axis=1))
