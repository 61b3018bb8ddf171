"""How the pictures of sampling explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
ESTIMATES = Guide(
    "The sampling distribution",
    "An estimate varies from sample to sample. Bias and standard error say how.",
    reading=[
        Pointer("sample", "The curve is the population. The dots are one sample from it.", 0),
        Pointer("pile/estimates", "Each sample gives one estimate. Their histogram is the sampling distribution.", -1),
        Pointer(["pile/truth", "pile/average"],
                "The bias is the gap between the average estimate and the truth. An unbiased estimator has none.", -1),
        Pointer("pile/error", "The standard error is the standard deviation of the estimates.", -1),
    ],
    experiments=[
        Experiment("Take four times the data", {"n": 20}, "The standard error halves, from about 0.9 to 0.45."),
        Experiment("Divide the variance by n", {"estimator": "variance", "divisor": "n"},
                   "The estimates average about 3.2, but the true variance is 4: this estimator is biased."),
        Experiment("Divide it by n − 1", {"estimator": "variance", "divisor": "n-1"},
                   "The estimates now average about 4: this estimator is unbiased, though it scatters more."),
    ],
    controls=["n", "estimator"],
)

INTERVALS = Guide(
    "Confidence intervals",
    "Each sample gives a range, made so that a stated share of such ranges hold the truth.",
    reading=[
        Pointer("sample", "The curve is the population. The dots are one sample from it.", 0),
        Pointer("intervals/truth", "The true value never moves."),
        Pointer("intervals/intervals", "Each line is the interval from one sample. The thick ones miss the truth.", -1),
        Pointer("coverage",
                "The coverage is the share of intervals that hold the truth. It should settle at the confidence "
                "level.", -1),
    ],
    experiments=[
        Experiment("Ask for only 50%", {"level": 0.5}, "The intervals are much shorter, and half of them miss."),
        Experiment("Take larger samples", {"n": 80}, "The intervals are shorter, but about 5% of them still miss."),
        Experiment("Break the assumption", {"population": "exponential"},
                   "Small samples from a skewed population cover the truth less than 90% of the time."),
    ],
    controls=["level", "n"],
)

BOOTSTRAP = Guide(
    "The bootstrap",
    "It finds a standard error from one sample, by resampling that sample with replacement.",
    reading=[
        Pointer("sample/data", "This outline is the histogram of the data."),
        Pointer("sample/resample", "A resample draws as many values from the data, with replacement."),
        Pointer("pile/estimates",
                "Each resample gives one estimate. Their standard deviation is the standard error.", -1),
        Pointer("pile/interval", "The middle part of the estimates is the confidence interval.", -1),
    ],
    experiments=[
        Experiment("Estimate the median", {"estimator": "median"},
                   "The histogram is lumpy, because a median can take only a few values near the middle of the data."),
        Experiment("Ask for only 50%", {"level": 0.5},
                   "The interval shrinks to about a third. The standard error does not change."),
        Experiment("Estimate a rate", {"estimator": "rate"},
                   "The same resampling gives an interval for a share, with no new formula."),
    ],
    controls=["estimator", "level"],
)
