from mlscope.engine.data.samples import load_sample

from . import Run

CLAIMS = {
    "wine-units": lambda r: [
        len(r["columns"]), r["explained_variance_ratio.0"],
        r.at("components.0", "columns", "proline"), len(r["columns"]) - 1,
    ],
    "wine-standardised": lambda r: [
        len(r["columns"]),
        r["explained_variance_ratio.0"], r["components_for_95"], 0.95,
        *(Run("clustering/points", {"sample": r.sample, "k": "3", "scale": on})["ari"] for on in ("false", "true")),
    ],
    "flat-digits": lambda r: [
        r.keep, len(load_sample(r.sample).columns) - 1,
        r["variance_kept"], r.keep, r["components_for_90"], 0.9,
    ],
    "denoising": lambda r: [r["noisy_mse"], r.components, r["mse"], r["best_components"]],
}  # fmt: skip
ANSWERS = {}
