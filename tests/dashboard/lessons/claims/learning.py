import numpy as np

from mlscope.engine.data.samples import load_sample


def worst_miss(run):
    table, (slope, intercept) = load_sample(run.sample), run.start
    points = zip(table.numbers("x"), table.numbers("y"), strict=True)
    return max(points, key=lambda point: abs(point[1] - slope * point[0] - intercept))


def cost_of_a_double_miss(run):
    """What lifting the best line adds to the loss."""
    table, best = load_sample(run.sample), run["least_squares"]
    misses = table.numbers("y") - best["slope"] * table.numbers("x") - best["intercept"]
    return (np.mean((misses - 2) ** 2) - best["mse"]) / (np.mean((misses - 1) ** 2) - best["mse"])


CLAIMS = {
    "recipe": lambda r: [cost_of_a_double_miss(r)],
}  # fmt: skip
ANSWERS = {"recipe": lambda r: [worst_miss(r), [cost_of_a_double_miss(r)]]}
