CLAIMS = {
    "cookies": lambda r: [
        r(cookies="L")["mle_bag"] == 5,
        r["map_bags"].index(r["mle_bag"]) + 1, *r["map_bags"],
        len("LL"), max(r(cookies="LL")["posterior"]), r(cookies="LL")["next_lemon"],
    ],
}  # fmt: skip
ANSWERS = {
    "explanations": lambda r: [[r["likelihood.2"]]],
    "cookies": lambda r: [[r["map_bags"].index(r["mle_bag"]) + 1]],
}
