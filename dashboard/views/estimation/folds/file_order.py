"""Folds cut from a sorted file, beside stratified ones."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .....engine.arrays import Vector
from .....engine.estimation.studies.folds.lies import sorted_folds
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
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import percent
from .base import FOLDS_FORMULA
from .guide import SORTED
from .panels import RIGHT, WRONG, Outcomes, strip_panel
from .settings import Settings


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
