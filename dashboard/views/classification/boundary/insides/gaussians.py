"""The insides of Gaussian naive Bayes: each class's bell curves, and Bayes' rule at the query."""

import numpy as np

from ......engine.arrays import Array
from ......engine.classification.bayes.gaussian import arrival_order, posteriors
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.studies.findings import bayes_rule, bells_in_units
from ......engine.data.wording import counted
from .....scene import Code, Frames, Grid, Lines, Track, marks
from .....scene.words import from_logarithm, number, percent
from ...shared.picture import palette_of
from ..settings import BoundarySettings
from ..story import Story, names_of

_BELL_HEIGHT = 0.13  # as a share of the picture


def gaussians_story(study: Boundary, s: BoundarySettings) -> Story:
    run, problem = study.run, study.problem
    seen = study.progress
    priors, likelihoods, products, totals = bayes_rule(run, problem.encoder, study.query_point)
    table = [
        [
            [name, number(prior, 3), from_logarithm(likelihood, 3), from_logarithm(product, 3), percent(posterior)]
            for name, prior, likelihood, product, posterior in zip(names_of(study), *frame, strict=True)
        ]
        for frame in zip(priors, likelihoods, products, study.query_scores, strict=True)
    ]
    best = study.query_scores.argmax(axis=1)
    sums = [
        f"P({rows[c][0]} | query) = {rows[c][1]} × {rows[c][2]} / {from_logarithm(total, 3)} = {rows[c][4]}"
        for rows, c, total in zip(table, best, totals, strict=True)
    ]
    news = [f"The first {seen[0]:,} examples give every class a mean and a spread for each feature."]
    news += [
        f"{counted(new, 'more example')}, {total:,} in all: the priors, means and variances move to fit."
        for new, total in zip(np.diff(seen).tolist(), seen[1:].tolist(), strict=True)
    ]
    captions = [
        f"{said} At the query, P({rows[c][0]}) = {rows[c][4]}." for said, rows, c in zip(news, table, best, strict=True)
    ]
    order, _ = arrival_order(problem.labels[study.training.used], np.random.default_rng(study.learner.seed))
    born = np.zeros(len(problem.rows), int)
    born[study.training.used[order]] = marks.arrivals(seen, len(order))
    panel = Grid(
        "insides", "Bayes' rule at the query", ["class", "prior", "× likelihood", "= product", "posterior"],
        Frames(table), lit=Frames(best[:, None] == np.arange(len(study.problem.classes))),
        swatches=palette_of(study.plane),
    )  # fmt: skip
    return Story(
        panel,
        captions,
        step_name="Example",
        chart="accuracy",
        formula=[
            r"P(c \mid x) = \frac{P(c) \, p(x \mid c)}{\sum_{c'} P(c') \, p(x \mid c')}, \qquad "
            r"p(x \mid c) = \prod_j \mathcal{N}(x_j; \, \mu_{cj}, \sigma_{cj}^2)"
        ],
        arithmetic=sums,
        code=Code.following(run, posteriors),
        under=_densities(study, *bells_in_units(run, problem.encoder)),
        born=born[study.training.drawn],
        hint="Drag the query to see Bayes' rule worked out there.",
    )


def _densities(study: Boundary, means: Array, deviations: Array) -> list[Track]:
    """On each axis that is a number, every class's bell; and their product as an ellipse."""
    plane, encoder = study.plane, study.problem.encoder
    group, z = plane.groups(np.arange(len(study.problem.classes))), np.linspace(-3.2, 3.2, 25)
    tracks: list[Track] = []
    for axis, column in enumerate(plane.columns):
        feature = encoder.sources.index(column)
        if encoder.numeric[feature]:
            widths = deviations[..., feature, None]
            heights = (widths[-1].min() / widths).clip(0, 2) * np.exp(-(z**2) / 2)
            floor = plane.extent[2 - 2 * axis]
            bells = marks.xy(
                means[..., feature, None] + widths * z, floor + _BELL_HEIGHT * plane.spans[1 - axis] * heights
            )
            tracks.append(Lines(Frames(bells[..., :: 1 - 2 * axis]), group=group, fill=0.3, name="bells", width=1.5))
    if plane.features is not None:
        both = list(plane.features)
        rings = means[..., None, both] + deviations[..., None, both] * marks.ellipses([0, 0], np.eye(2))
        tracks.append(Lines(Frames(rings), group=group, width=2, dash="dash", name="ellipses"))
    return tracks
