"""Density estimation: choose a bandwidth by held-out likelihood, then put the density to use."""

from dataclasses import replace

import numpy as np

from ....engine.estimation.density import Scored, score_each
from ....engine.run import Run
from ...scene import Axis, Button, Code, Download, Frames, Metric, Plot, Scene, marks, theme
from ...scene.words import counted, number
from ..exports import keywords
from ..held_out import asked_split, chosen_split, copies_notices
from ..memo import remember
from ..view import View
from .density_picture import Picture
from .density_study import MOST_SCORED, WIDEST, Settings, Study, scored, study_of
from .density_uses import USES
from .parts import PREVIEW_HINT, ROW_KEYS, SCORE_KEYS, previewed, score_curves, setting_mark

FORMULAS = {
    "histogram": r"\hat p(x) = \frac{\text{points in the bin of } x + 1 / \text{bins}}{(n + 1)\, h^d}",
    "kernel": r"\hat p(x) = \frac{1}{n} \sum_i \mathcal{N}(x;\, x_i,\, h^2)",
    "mixture": r"\hat p(x) = \sum_k \pi_k\, \mathcal{N}(x;\, \mu_k,\, \Sigma_k)",
}
AS_GOOD = 0.03  # nats a row


def build(s: Settings) -> Scene:
    study, run = study_of(s)
    key = "components" if s.method == "mixture" else "bandwidth"
    best = max(run.steps, key=lambda step: step.held_out)
    chosen = best if s[key] is None else scored(s, study, np.array([s[key]])).last
    picture = Picture(study, chosen.model, s.seed)
    scene = _fit_scene(s, picture, run, chosen) if s.show == "fit" else USES[s.show](s, picture, chosen.model)
    setting = int(chosen.setting) if s.method == "mixture" else chosen.setting
    common = {
        "columns": study.data.names,
        key: setting,
        f"best_{key}": best.setting,
        "training_log_likelihood": chosen.training - study.log_unit,
        "held_out_log_likelihood": chosen.held_out - study.log_unit,
    }
    return replace(
        scene,
        results=lambda: {**common, **scene.results()},
        notes=[*study.data.notes, *study.notes, *picture.notes],
        notices=[*scene.notices, *copies_notices(study.parts.copies, study.parts.scheme.name)],
        chosen={"columns": study.data.names, key: setting, **chosen_split(study.parts.scheme)},
        formula=[FORMULAS[s.method], *scene.formula],
        script=lambda: _script(s, study, chosen),
    )


def _fit_scene(s: Settings, picture: Picture, run: Run[Scored], chosen: Scored) -> Scene:
    study, mixture = picture.study, s.method == "mixture"
    steps = sorted({step.setting: step for step in [*run.steps, chosen]}.values(), key=lambda step: step.setting)
    settings = np.array([step.setting for step in steps])
    training, held_out = np.array([(step.training, step.held_out) for step in steps]).T - study.log_unit
    best, focus = int(held_out.argmax()), int(np.searchsorted(settings, chosen.setting))
    data = (s.table.digest, tuple(study.data.names), s.method, s.test_share, *asked_split(s).values(), s.seed)
    heights = np.array(
        [remember((data, step.setting), lambda step=step: picture.heights(step.model)) for step in steps]
    )
    verdicts = [
        "good fit" if score > held_out[best] - AS_GOOD else "memorising" if (frame < best) != mixture else "too smooth"
        for frame, score in enumerate(held_out)
    ]
    names = [counted(int(each), "Gaussian") if mixture else f"Bandwidth {number(each, 2)}" for each in settings]
    train, test = (picture.drawn[np.isin(picture.drawn, part)] for part in study.split)
    tracks = [
        picture.density(heights, moving=True),
        picture.rows(train),
        picture.rows(test, 1, colour=theme.HELD_OUT, marker=theme.TRIANGLE, hollow=True),
    ]
    high = float(max(training.max(), held_out[best]))
    limits = marks.padded(
        [max(min(held_out.min(), training.min()), held_out[best] - 1.5), min(high, held_out[best] + 1.5)]
    )
    if mixture:
        x = marks.whole_axis("Gaussians", 1, int(settings[-1]))
    else:
        x = Axis("bandwidth, in standard deviations", (settings[0] / 1.15, settings[-1] * 1.15), log=True)
    scores = Plot(
        "scores",
        "Log-likelihood",
        [*score_curves(settings, training, held_out, best, limits), *setting_mark(settings, focus)],
        x=x,
        y=Axis("per row; higher is better", limits),
        timeline=settings,
        legend=SCORE_KEYS,
    )
    meanings = {
        "good fit": "Nothing here predicts new rows much better.",
        "memorising": "The density memorises its own points.",
        "too smooth": "Real structure is smoothed away.",
    }
    table = {"setting": settings, "training": training, "held_out": held_out}
    titles = previewed([f"{name}: {verdict}" for name, verdict in zip(names, verdicts, strict=True)], focus)
    uses = [{"components": int(each)} if mixture else {"bandwidth": min(each, WIDEST)} for each in settings.tolist()]
    return Scene(
        [picture.panel(titles, tracks, ROW_KEYS, strips=2), scores],
        [
            f"{name}: mean log-likelihood {number(seen)} on training rows and {number(unseen)} on held-out rows. "
            + meanings[verdict]
            for name, seen, unseen, verdict in zip(names, training, held_out, verdicts, strict=True)
        ],
        results=lambda: {"sweep": table},
        seconds=0.7 if mixture else 0.3,
        focus=focus,
        hint=PREVIEW_HINT,
        buttons=[Button("Use the density shown", lambda at: uses[at.frame])],
        metrics=[
            Metric(f"{name} log-likelihood", Frames([number(score) for score in values]), help)
            for name, values, help in (
                ("Training", training, "The mean over the rows."),
                (
                    "Held-out",
                    held_out,
                    "The mean over the rows. They also pick the best setting, which flatters its score.",
                ),
            )
        ],
        arithmetic=() if mixture else [_in_units(study, setting) for setting in settings],
        formula=[r"\text{score} = \frac{1}{m} \sum_j \log \hat p(x_j)"],
        code=Code.of(type(chosen.model).log_density, score_each),
        downloads=[Download.table("Likelihoods", "likelihoods.csv", lambda: table)],
    )


def _in_units(study: Study, bandwidth: float) -> str:
    return "\n".join(
        f"along {name}: h = {number(bandwidth, 3)} × {number(spread, 3)} = {number(bandwidth * spread, 3)}"
        for name, spread in zip(study.data.names, study.spread, strict=True)
    )


def _script(s: Settings, study: Study, chosen: Scored) -> str:
    hiding, testing = (keywords({**asked_split(s), "seed": seed}) for seed in (s.seed + 1, s.seed))
    return f"""import numpy as np

from mlscope.engine.validation.holdout import part_rows
from mlscope.engine.data.features import sample_rows
from mlscope.engine.estimation.density import fit_density

columns = {study.data.names!r}
known = data.frame[columns].dropna()
rows, values = known.index.to_numpy(), known.to_numpy()
visible = part_rows(data, rows, columns, None, {s.hide if s.show == "impute" else 0}, {hiding}).train
parts = part_rows(data, visible, columns, None, {s.test_share!r}, {testing})
train, test = np.searchsorted(rows, parts.train), np.searchsorted(rows, parts.test)
train = sample_rows(train, {len(study.split.train)}, {s.seed}).rows
test = sample_rows(test, {MOST_SCORED[s.method]}, {s.seed}).rows
centre, spread = np.array({study.centre.tolist()}), np.array({study.spread.tolist()})
points = (values - centre) / spread
box = np.array([points.min(axis=0), points.max(axis=0)])
model = fit_density({s.method!r}, points[train], {chosen.setting!r}, box, grain={study.grain!r}, seed={s.seed})
results = {{"held_out_log_likelihood": model.log_density(points[test]).mean() - np.log(spread).sum()}}
"""


VIEW = View("Estimate where data lies, then draw new points, flag odd ones and fill in gaps.", Settings, build)
