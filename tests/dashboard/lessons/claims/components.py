from mlscope.engine.data.samples import load_sample

from . import Run, at_step

CLAIMS = {
    "covariance": lambda r: [r(sample="ring")["explained_variance_ratio.0"] < 0.51],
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
ANSWERS = {
    "projection": lambda r: [[r["best_angle"]]],
    "most-variance": lambda r: [[at_step("most-variance", 4)["reconstruction_error"]]],
    "wine-standardised": lambda r: [[100 * r["explained_variance_ratio.0"]]],
    "flat-digits": lambda r: [[100 * r["variance_kept"]]],
}
