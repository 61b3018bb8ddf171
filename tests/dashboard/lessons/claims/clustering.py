CLAIMS = {
    "converged": lambda r: [
        len(r["centres"]), *r.centres,
        r["centres"] == [[2, 0], [2, 1]], r["converged"], r["inertia"], 0, 0, 4, 0, r(centres=(0, 0, 4, 0))["inertia"],
        len(r["every_start_inertias"]), r["every_start_inertias"].count(r["inertia"]),
    ],
    "moons": lambda r: [r.k, r.restarts, r["ari"], r(method="dbscan")["ari"], r(method="dbscan")["ari"]],
    "few-colours": lambda r: [
        r["colours"], r.k,
        r["psnr"], r["compression_ratio"], *r.trying("k", [4, 2], "psnr", "compression_ratio"),
    ],
    "shuffled-pixels": lambda r: [r["palette"] == r(shuffle=False)["palette"], r["psnr"], r.k],
}  # fmt: skip
ANSWERS = {}
