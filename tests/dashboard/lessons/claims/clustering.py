from . import at_step

CLAIMS = {
    "converged": lambda r: [
        len(r["centres"]), *r.centres,
        r["centres"] == [[2, 0], [2, 1]], r["converged"], r["inertia"], 0, 0, 4, 0, r(centres=(0, 0, 4, 0))["inertia"],
        len(r["every_start_inertias"]), r["every_start_inertias"].count(r["inertia"]),
    ],
    "moons": lambda r: [r.k, r.restarts, 1, r["ari"], r(method="dbscan")["ari"]],
    "soft-clusters": lambda r: [r["ari"] < 0.8 < r(method="mixture")["ari"]],
    "few-colours": lambda r: [
        r["colours"], r.k,
        r["psnr"], r["compression_ratio"], *r.trying("k", [4], "psnr"),
    ],
    "shuffled-pixels": lambda r: [r["palette"] == r(shuffle=False)["palette"], r["psnr"], r.k],
}  # fmt: skip
ANSWERS = {
    "why-the-mean": lambda r: [at_step("why-the-mean", -1)["centres.0"]],
    "converged": lambda r: [r["centres.0"]],
}
