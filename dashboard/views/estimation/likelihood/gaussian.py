"""A Gaussian dragged over a column: the product of its heights underflows, and the sum of their logs does not."""

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.data.wording import counted
from .....engine.estimation.likelihood import gaussian_log_density, multiplied_out
from .....engine.estimation.studies.beliefs import GaussianGuess, gaussian_guess, rounded
from ....scene import (
    Axis,
    Button,
    Code,
    Counter,
    Download,
    Frames,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import estimate, number
from .guide import GAUSSIAN
from .panels import BELIEF_KEYS, LIKELIHOOD, belief_tracks, peak_at_one
from .settings import Settings

MOST_STEMS = 400
SMALLEST_LOG = float(np.log(np.finfo(float).smallest_subnormal))


def gaussian_scene(s: Settings) -> Scene:
    guess = gaussian_guess(
        s.table, s.column, mean=s.mean, sd=s.sd, prior_mean=s.prior_mean, prior_sd=s.prior_sd, seed=s.seed
    )
    data, run, means, logs, prior = guess.data, guess.run, guess.means, guess.logs, guess.log_prior
    sd, prior_mean, prior_sd, spread = guess.sd, guess.prior_mean, guess.prior_sd, data.spread
    with np.errstate(all="ignore"):
        shapes = [np.exp(each - each.max(axis=-1, keepdims=True)) for each in (prior, logs, prior + logs)]
    product, log_sum, x = guess.likelihood, guess.log_likelihood, Axis("mean, μ", (means[0], means[-1]))
    grips = marks.xy([prior_mean, prior_mean + prior_sd], [1, np.exp(-0.5)])
    beliefs = [
        *belief_tracks(means, shapes[0], shapes[1], shapes[2], run.stack("mle"), run.stack("map")),
        marks.handles(grips, lambda at: _moved(at.item, at.x, prior_mean, spread, "prior_"), size=12, name="handles"),
    ]
    error = spread / np.sqrt(len(data.values))
    mles, maps = ([estimate(value, error) for value in run.stack(name)] for name in ("mle", "map"))
    panels = [
        _data_panel(guess, spread),
        _product_panel(guess, x, means, logs),
        Plot(
            "belief",
            "With a prior on μ",
            beliefs,
            x=x,
            y=Axis(range=(0, 1.5), hidden=True),
            legend=BELIEF_KEYS,
            detail=True,
        ),
        _log_panel(guess, x, means, logs, log_sum),
    ]
    return Scene(
        panels,
        [_caption(step.seen, product[frame], log_sum[frame], mles[frame]) for frame, step in enumerate(run.steps)],
        results=guess.results,
        guide=GAUSSIAN,
        counter=Counter("Example", data.counts),
        layout=["data product", "belief log"],
        seconds=0.15,
        hint="Drag the peak or the shoulder of your Gaussian. Details adds a prior that you can drag too.",
        metrics=[
            Metric(
                "Likelihood",
                Frames.of(number, product, 3),
                "The product of the densities, in 64-bit floats.",
            ),
            Metric("Log-likelihood", Frames.of(number, log_sum, 5), "The sum of their logarithms."),
            Metric("MLE", Frames(mles), "The mean of the values so far."),
            Metric("MAP", Frames(maps), "Taking your σ as known.", detail=True),
        ],
        buttons=[Button.setting("Snap to the MLE", {"mean": data.centre, "sd": spread})],
        notes=[*guess.notes, f"Drawing the first {MOST_STEMS} values."]
        if len(data.values) > MOST_STEMS
        else guess.notes,
        chosen={"column": data.name, "mean": guess.mean, "sd": sd, "prior_mean": prior_mean, "prior_sd": prior_sd},
        formula=[
            r"L(\mu, \sigma) = \prod_i \mathcal{N}(x_i;\, \mu, \sigma^2) \qquad"
            r" \log L = \sum_i \log \mathcal{N}(x_i;\, \mu, \sigma^2)",
            r"\mu_\text{MLE} = \bar x \qquad"
            r" \mu_\text{MAP} = \frac{\mu_0 / \tau^2 + n \bar x / \sigma^2}{1 / \tau^2 + n / \sigma^2}",
        ],
        arithmetic=[
            f"MAP = ({estimate(prior_mean, error)} / {number(prior_sd)}² + {step.seen} × {mle} / {number(sd)}²) ÷ "
            f"(1 / {number(prior_sd)}² + {step.seen} / {number(sd)}²) = {peak}"
            for step, mle, peak in zip(run.steps, mles, maps, strict=True)
        ],
        code=Code.following(run, gaussian_log_density),
        downloads=[Download.table("Likelihood as values arrive", "likelihood.csv", guess.likelihood_table)],
    )


def _moved(grip: int, x: float, mean: float, spread: float, prefix: str = "") -> dict[str, float]:
    """Grip 0 is a Gaussian's peak, and grip 1 its shoulder, one deviation away."""
    if grip == 0:
        return {f"{prefix}mean": rounded(x, spread)}
    return {f"{prefix}sd": rounded(max(abs(x - mean), spread / 20), spread)}


def _data_panel(guess: GaussianGuess, spread: float) -> Plot:
    span, shown = marks.padded(guess.data.values, 0.3), guess.data.values[:MOST_STEMS]

    def on_curve(x: Vector) -> Matrix:
        with np.errstate(over="ignore"):
            return marks.xy(x, np.exp(gaussian_log_density(x, guess.mean, guess.sd)))

    born, ceiling = marks.arrivals(guess.data.counts, len(shown)), 0.75 / spread
    grips = np.minimum(on_curve(np.array([guess.mean, guess.mean + guess.sd])), [np.inf, 0.95 * ceiling])
    tracks = [
        Lines(
            marks.segments(marks.xy(shown, 0), on_curve(shown)),
            colour=theme.TRAINING,
            width=1,
            opacity=0.35,
            born=born,
            name="heights",
        ),
        Points(
            marks.xy(shown, -ceiling * (0.03 + 0.14 * marks.strip_heights(len(shown)))),
            colour=theme.TRAINING,
            size=4,
            name="data",
            born=born,
            given=True,
        ),
        Lines(on_curve(np.linspace(*span, 300)), colour=theme.ACCENT, width=3, given=True, name="gaussian"),
        marks.handles(grips, lambda at: _moved(at.item, at.x, guess.mean, spread), size=15, name="handles"),
    ]
    title = f"Your Gaussian: μ = {estimate(guess.mean, spread / 10)}, σ = {number(guess.sd, 3)}"
    return Plot(
        "data", title, tracks, x=Axis(guess.data.name, span), y=Axis(range=(-0.2 * ceiling, ceiling), hidden=True)
    )


def _product_panel(guess: GaussianGuess, x: Axis, means: Vector, logs: Matrix) -> Plot:
    products = multiplied_out(logs)
    peaks = products.max(axis=1)
    lost = (peaks == 0) | np.isinf(peaks)
    heights = peak_at_one(np.where(lost[:, None], 0, products))
    said = [
        [f"{'overflow' if peak else 'underflow'}: the peak is lost" if gone else ""]
        for peak, gone in zip(peaks, lost, strict=True)
    ]
    tracks = [
        Lines(
            Frames(marks.segments([guess.mean, 0], marks.xy(guess.mean, np.where(lost, 0.3, 1.1)))),
            colour=theme.ACCENT,
            width=1.5,
        ),
        Lines(Frames(marks.xy(means, heights)), colour=LIKELIHOOD, width=3, name="curve"),
        Text(marks.xy(means[[len(means) // 2]], 0.5), Frames(said), colour=theme.RED, bold=True),
    ]
    titles = Frames([f"Likelihood, the product: its peak is {number(peak, 2)}" for peak in peaks])
    return Plot("product", titles, tracks, x=x, y=Axis(range=(-0.05, 1.1), ticks={0: "0", 1: "peak"}))


def _log_panel(guess: GaussianGuess, x: Axis, means: Vector, logs: Matrix, own: Vector) -> Plot:
    tracks: list[Track] = [
        *marks.named_level(SMALLEST_LOG, "smallest float"),
        Lines(Frames(marks.xy(means, logs)), colour=LIKELIHOOD, width=3, name="curve"),
        Points(
            Frames(marks.xy(means[logs.argmax(axis=1)], logs.max(axis=1))[:, None]),
            colour=LIKELIHOOD,
            marker=theme.DIAMOND,
            size=11,
        ),
        Points(Frames(marks.xy(guess.mean, own)[:, None]), colour=theme.ACCENT, size=11, name="yours"),
    ]
    return Plot("log", "Log-likelihood, the sum: the same peak", tracks, x=x, y=Axis(range=marks.padded(logs)))


def _caption(count: int, product: float, log_sum: float, mle: str) -> str:
    fate = {0: "underflows to 0", np.inf: "overflows to ∞"}.get(product, f"is {number(product, 3)}")
    return (
        f"With {counted(count, 'example')}, the product of the densities {fate}, and the sum of their logs is "
        f"{number(log_sum, 5)}. The likeliest μ is the sample mean, {mle}."
    )
