"""A coin with a Beta prior."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.likelihood import CoinBelief, beta_density, beta_mode
from .....engine.estimation.studies.beliefs import coin_flips
from ....scene import Axis, Code, Counter, Download, Frames, Metric, Plot, Scene, marks, theme
from ....scene.words import number, number_or_dash
from .guide import COIN
from .panels import BELIEF_KEYS, LIKELIHOOD, MAP, MLE, POSTERIOR, belief_tracks
from .settings import Settings


def coin_scene(s: Settings) -> Scene:
    coin = coin_flips(s.rate, s.alpha, s.beta, s.flips, s.seed)
    run = coin.run
    heads, tails, alpha, beta, mle, peak = (run.stack(field) for field in CoinBelief._fields)
    x, seen = np.linspace(0.0005, 0.9995, 400), np.array(run.numbers)
    likelihood = beta_density(x, heads[:, None] + 1, tails[:, None] + 1)
    beliefs = belief_tracks(
        x, beta_density(x, s.alpha, s.beta), likelihood, beta_density(x, alpha[:, None], beta[:, None]), mle, peak
    )
    truth = marks.named_upright(s.rate, "truth", theme.TRUTH, name="truth")
    paths = [
        marks.level(s.rate, theme.TRUTH),
        marks.growing(marks.xy(seen, mle), colour=LIKELIHOOD, width=2.5, label="MLE", name="MLE"),
        marks.growing(marks.xy(seen, peak), colour=POSTERIOR, width=2.5, label="MAP", name="MAP"),
    ]
    panels = [
        Plot(
            "belief",
            "Prior × likelihood ∝ posterior",
            [*truth, *beliefs],
            legend=BELIEF_KEYS,
            x=Axis("chance of heads, θ", (0, 1)),
            y=Axis("each scaled to its peak", (0, 1.3), ticks={}),
        ),
        Plot(
            "paths",
            "Evidence outweighs the prior",
            paths,
            x=Axis("flips", (-0.04 * s.flips, 1.2 * s.flips), whole=True),
            y=Axis("estimate", (-0.03, 1.03)),
            timeline=seen,
        ),
    ]
    return Scene(
        panels,
        [_caption(s, step) for step in run.steps],
        results=coin.results,
        guide=COIN,
        counter=Counter("Flip", seen),
        seconds=0.18,
        hint="Set α = β = 1, a flat prior, and MAP becomes MLE.",
        metrics=[
            Metric(
                "Heads / flips",
                Frames([f"{step.heads:,} / {step.heads + step.tails:,}" for step in run.steps]),
                "The data so far.",
            ),
            Metric(MLE, Frames(["–", *(number(value, 3) for value in mle[1:])]), "The share of heads."),
            Metric(
                MAP,
                Frames.of(number_or_dash, peak, 3),
                "Maximum a posteriori: the most probable value, given the prior too.",
            ),
        ],
        formula=[
            r"p(\theta \mid h, t) \propto \theta^{\alpha + h - 1} (1 - \theta)^{\beta + t - 1}",
            r"\theta_\text{MLE} = \frac{h}{h + t} \qquad"
            r" \theta_\text{MAP} = \frac{h + \alpha - 1}{h + t + \alpha + \beta - 2}",
        ],
        arithmetic=[
            f"posterior = Beta({number(s.alpha)} + {step.heads}, {number(s.beta)} + {step.tails})" for step in run.steps
        ],
        code=Code.following(run, beta_mode),
        downloads=[Download.table("Estimates", "coin.csv", coin.estimate_table)],
    )


def _caption(s: Settings, belief: CoinBelief) -> str:
    if not belief.heads + belief.tails:
        return f"Before any flip, the posterior is the prior, Beta({number(s.alpha)}, {number(s.beta)})."
    return (
        f"{counted(belief.heads, 'head')} and {counted(belief.tails, 'tail')}: the likelihood peaks at "
        f"{number(belief.mle, 3)} (MLE). Times the prior, the peak lies at {number(belief.map, 3)} (MAP)."
    )
