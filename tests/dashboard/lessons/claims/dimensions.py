from mlscope.engine.data.samples import load_sample

from . import run_of

CLAIMS = {
    "empty-space": lambda r: [
        r.points, 2, r.at("contrast", "dimensions", 2), r.dimensions,
        r["contrast.-1"], r.at("contrast", "dimensions", 10), 10, r.at("contrast", "dimensions", 100), 100,
        100, r.at("cube_side", "dimensions", 100) ** 100, r.at("cube_side", "dimensions", 100),
    ],
    "string": lambda r: [
        len(load_sample(r.sample).columns) - 1,
        r["rank_correlation.pca"], r["rank_correlation.isomap"], r.neighbours,
    ],
    "more-neighbours": lambda r: [
        r.neighbours, run_of("string").neighbours,
        run_of("string")["rank_correlation.isomap"], r["rank_correlation.isomap"],
    ],
}  # fmt: skip
ANSWERS = {}
