from . import at_step, run_of

CLAIMS = {
    "curse": lambda r: [0.45 < at_step("curse", 5)["accuracy"] < 0.55, at_step("curse", 4)["accuracy"] > 0.8],
    "real-data": lambda r: [r["closest_random"] > r["farthest_real"]],
    "empty-space": lambda r: [
        r.points, 2, r.at("contrast", "dimensions", 2), r.dimensions,
        r["contrast.-1"], r.at("contrast", "dimensions", 10), 10, r.at("contrast", "dimensions", 100), 100,
        100, r.at("cube_side", "dimensions", 100) ** 100, r.at("cube_side", "dimensions", 100),
    ],
    "string": lambda r: [r["rank_correlation.isomap"], r["rank_correlation.pca"]],
    "more-neighbours": lambda r: [
        r.neighbours, run_of("string").neighbours,
        run_of("string")["rank_correlation.isomap"], r["rank_correlation.isomap"],
    ],
}  # fmt: skip
ANSWERS = {
    "curse": lambda r: [[r["cells.-1"]]],
    "empty-space": lambda r: [[r["contrast.-1"]]],
}
