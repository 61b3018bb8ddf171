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
    "examples": lambda r: [*[len(r(sample="digits")["features"]) ** 0.5] * 2, len(r(sample="digits")["features"])],
    "test-set": lambda r: [
        r(degree=12)["training_error"] < r["training_error"], r(degree=12)["test_error"] > 100 * r["test_error"],
    ],
    "kinds-of-learning": lambda r: [r["ari"] > 0.8],
}  # fmt: skip
ANSWERS = {
    "recipe": lambda r: [worst_miss(r), [cost_of_a_double_miss(r)]],
    "examples": lambda r: [[len(r(sample="digits")["features"])]],
}
