"""Bias and variance: fits to fresh samples pile up over the true curve."""

from typing import Any

import numpy as np

from .....engine.arrays import Matrix
from .....engine.data.wording import counted
from .....engine.estimation.studies.tradeoff import many_fits
from .....engine.estimation.tradeoff import CURVES, Pile, Simulation, curves, simulate
from .....engine.run import Run, evenly
from ....scene import (
    Axis,
    Button,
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
    marks,
    theme,
)
from ....scene.words import number
from ..shared.parts import BIAS, VARIANCE
from .guide import FITS
from .settings import Settings

MOST_CURVES, MOST_POINTS = 100, 150


def fits_scene(s: Settings) -> Scene:
    fits = many_fits(s.curve, s.degree, s.n, s.noise, s.repeats, even=s.inputs == "even", seed=s.seed)
    degree, run, exact, counts = fits.degree, fits.run, fits.exact, fits.run.stack("fits")
    bias, variance, measured = (run.stack(field)[:, degree] for field in ("bias_squared", "variance", "test_error"))
    sums = [
        f"bias² {number(b, 3)} + variance {number(v, 3)} + noise {number(s.noise**2, 3)} "
        f"= {number(b + v + s.noise**2, 3)}"
        for b, v in zip(bias.round(12), variance.round(12), strict=True)
    ]
    captions = [
        f"After {counted(count, 'fit')} of degree {degree}: {total}. "
        f"Measured on new examples, the test error is {number(error, 3)}."
        for count, total, error in zip(counts.tolist(), sums, measured, strict=True)
    ]
    captions[0] = (
        f"One training set of {s.n} noisy examples, and its fit of degree {degree}. Another set would give another fit."
    )
    # One fit alone cannot tell bias from variance.
    metrics = [
        Metric(name, Frames(["–", *(number(value, 3) for value in values[1:].round(12))]), meaning)
        for name, values, meaning in (
            ("Bias²", bias, "The mean squared gap between the average fit and the true curve."),
            ("Variance", variance, "The mean squared gap between a fit and the average fit."),
        )
    ]
    metrics.append(
        Metric(
            "Test error",
            Frames.of(number, measured.round(12), 3),
            "The mean squared error on new examples.",
        )
    )
    if exact:
        metrics.append(
            Metric(
                "Exact test error",
                number(exact.test_error[degree].round(12), 4),
                "Over all possible noise.",
                detail=True,
            )
        )
    notes, notices = [], []
    if s.repeats > MOST_CURVES:
        notes.append(f"Drawing the first {MOST_CURVES} of the {s.repeats:,} fits.")
    if s.n > MOST_POINTS:
        notes.append(f"Drawing {MOST_POINTS} of each sample's {s.n:,} points.")
    if degree < s.degree:
        too_high = f"{s.n} points determine a polynomial of degree {degree} at most, so that is what is fitted."
        notices.append(Notice(too_high, Button.setting(f"Use {s.degree + 1} points", {"n": s.degree + 1})))
    return Scene(
        [_pile_panel(s, fits.simulation, run, degree), _stack_panel(s, run, degree)],
        captions,
        results=fits.results,
        guide=FITS,
        counter=Counter("Fit", counts),
        layout=["pile pile pile stack stack"],
        seconds=0.15,
        hint="Click a bar to see that degree's fits.",
        metrics=metrics,
        notes=notes,
        notices=notices,
        formula=[
            r"E\,(y - \hat f(x))^2 = (E \hat f(x) - f(x))^2 + E\,(\hat f(x) - E \hat f(x))^2 + \sigma^2",
            r"\text{test error} = \text{bias}^2 + \text{variance} + \text{noise}",
        ],
        arithmetic=["", *sums[1:]],
        code=Code.following(run, simulate),
        downloads=[Download.table("Errors by degree", "tradeoff.csv", fits.error_table)],
    )


def _pile_panel(s: Settings, simulation: Simulation, run: Run[Pile], degree: int) -> Plot:
    x, counts, reach = np.linspace(-1, 1, 121), run.stack("fits"), 1.2 + 3 * s.noise

    def lines(weights: Matrix) -> Matrix:
        return marks.xy(x, curves(weights, x).clip(-3 * reach, 3 * reach))

    pile = lines(simulation.weights[:MOST_CURVES, degree])
    drawn = evenly(s.n, MOST_POINTS)
    samples = marks.xy(simulation.x[counts - 1][:, drawn], simulation.y[counts - 1][:, drawn])
    tracks = [
        Lines(pile, name="fits", colour=VARIANCE, width=1, opacity=0.3, born=marks.arrivals(counts, len(pile))),
        Lines(Frames(lines(simulation.weights[counts - 1, degree])), colour=theme.TRAINING, width=2, name="latest"),
        Points(Frames(samples), colour=theme.TRAINING, size=9 if s.n < 50 else 5, given=True, name="data"),
        Lines(marks.xy(x, CURVES[s.curve](x)), colour=theme.TRUTH, width=3.5, dash="dash", given=True, name="truth"),
        Lines(Frames(lines(run.stack("mean_weights")[:, degree])), colour=BIAS, width=3.5, name="average"),
    ]
    legend = [
        Key("truth", theme.TRUTH, dash="dash", given=True),
        Key("average fit", BIAS, dash="solid"),
        Key("latest fit", theme.TRAINING, dash="solid"),
    ]
    title = f"Fits of degree {degree}, each to a fresh training set"
    return Plot("pile", title, tracks, x=Axis("x", (-1.04, 1.04)), y=Axis("y", (-reach, reach)), legend=legend)


def _stack_panel(s: Settings, run: Run[Pile], degree: int) -> Plot:
    bias, variance, measured = run.stack("bias_squared"), run.stack("variance"), run.stack("test_error")
    degrees, noise = np.arange(bias.shape[1]), np.full_like(bias, s.noise**2)
    bias[0] = 0  # what one fit misses may be bias or variance
    ceiling = 1.3 * float(measured[-1, 0])
    opacity = np.where(degrees == degree, 0.95, 0.45)
    layers = [(noise, 0 * noise, theme.MUTED), (bias, noise, BIAS), (variance, noise + bias, VARIANCE)]
    tracks: list[Any] = [
        Lines(
            Frames(marks.bars(degrees, height.clip(0, 2 * ceiling), base=base.clip(0, 2 * ceiling))),
            colour=colour,
            fill=opacity,
            width=0,
            name=name,
        )
        for (height, base, colour), name in zip(layers, ("noise", "bias", "variance"), strict=True)
    ]
    tracks.append(Points(Frames(marks.xy(degrees, measured)), size=7, hover={"degree": degrees}, name="measured"))
    if measured[-1, -1] > ceiling:
        beyond = Frames([[f"↑ {number(value, 2)}"] for value in measured[:, -1]])
        tracks.append(Text(marks.xy(degrees[-1:] - 0.4, 0.95 * ceiling), beyond, place="left"))
    legend = [
        Key(name, colour, marker=theme.SQUARE)
        for name, colour in (("variance", VARIANCE), ("bias²", BIAS), ("noise", theme.MUTED))
    ]
    return Plot(
        "stack",
        "Test error",
        tracks,
        x=marks.whole_axis("degree", 0, int(degrees[-1])),
        y=Axis("mean squared error", (0, ceiling)),
        legend=[*legend, Key("measured", theme.INK)],
        on_click=lambda at: {"degree": at.whole_x(0, degrees[-1])},
    )
