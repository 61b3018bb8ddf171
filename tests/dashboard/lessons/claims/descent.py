def error_factor(run):
    """What one step multiplies the distance to the minimum by."""
    first, second = (run[f"table.{step}.x"] - run["stationary_points.0.position.0"] for step in (0, 1))
    return second / first


def first_gradient(run):
    after = run(steps=1)["runs.0.position"]
    return [(old - new) / run.learning_rate for old, new in zip(run.start, after, strict=True)]


X, VALUE, ARRIVAL, LIMIT = "runs.0.position.0", "runs.0.value", "runs.0.steps_to_arrive", "runs.0.rate_limit"
MINIMUM = "stationary_points.0.position.0"
CLAIMS = {
    "speed-limit": lambda r: [
        *r.start, r.learning_rate, r.steps,
        r[X], r["table.18.x"], r["table.19.x"],
        r[LIMIT] == r.learning_rate, 0.55, r.steps, r(learning_rate=0.55)[X],
    ],
    "fastest-rate": lambda r: [
        r["sweep.0.fastest_rate"], r(learning_rate=0.25)[ARRIVAL],
        error_factor(r(learning_rate=1e-12)), (1 - error_factor(r)) / r.learning_rate,
    ],
    "fixed-stride": lambda r: [
        *r.start, r.learning_rate,
        r["table.11.x"], r(steps=1000)[X], r["table.11.slope"], r["table.12.slope"], r[MINIMUM],
    ],
    "stride-by-slope": lambda r: [
        r.learning_rate, r.tolerance == 1e-6,
        r[ARRIVAL], *r.trying("learning_rate", [0.1, 0.7], ARRIVAL), r[LIMIT],
        abs(r["table.8.slope"] / r["table.7.slope"] - 1 / 3) < 0.02,
    ],
    "watershed": lambda r: [
        0.16, *r.start,
        r[X], r[VALUE], *r.trying("start", [0.16], X, VALUE), r["stationary_points.2.position.0"],
    ],
    "gradient": lambda r: [first_gradient(r)[1]],
    "momentum": lambda r: [[point["kind"] for point in r["stationary_points"]].count("minimum") == 4],
    "flat-ground": lambda r: [
        [point["kind"] for point in r["stationary_points"]].count("minimum"), *r.start,
        r["runs.0.ended_at"] == "saddle", *r["runs.0.position"], 1, 1e-6, *r(start=(1, 1e-6))["runs.0.position"],
    ],
}  # fmt: skip
ANSWERS = {
    "downhill": lambda r: [[r[MINIMUM]], [r["table.2.x"]]],
    "speed-limit": lambda r: [[r[X], r[VALUE]]],
    "fastest-rate": lambda r: [[r["sweep.0.fastest_rate"]]],
    "stride-by-slope": lambda r: [[r[ARRIVAL]]],
    "watershed": lambda r: [[r[X], r[VALUE]]],
    "gradient": lambda r: [[first_gradient(r)[1]]],
    "flat-ground": lambda r: [r["runs.0.position"]],
}
