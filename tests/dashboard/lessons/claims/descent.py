def error_factor(run):
    """What one step multiplies the distance to the minimum by."""
    first, second = (run[f"table.{step}.x"] - run["stationary_points.0.position.0"] for step in (0, 1))
    return second / first


X, VALUE, ARRIVAL, LIMIT = "runs.0.position.0", "runs.0.value", "runs.0.steps_to_arrive", "runs.0.rate_limit"
MINIMUM = "stationary_points.0.position.0"
CLAIMS = {
    "speed-limit": lambda r: [
        *r.start, r.learning_rate, r.steps,
        r[X], r["table.18.x"], r["table.19.x"],
        error_factor(r(learning_rate=1e-12)), (1 - error_factor(r)) / r.learning_rate, error_factor(r),
        r[LIMIT], 0.55, r.steps, r(learning_rate=0.55)[X],
    ],
    "fastest-rate": lambda r: [
        *r.start, r.learning_rate,
        r["sweep.0.fastest_rate"], r(learning_rate=0.25)[ARRIVAL], r(learning_rate=0.25)[X],
        r.steps, *r.trying("learning_rate", [0.1, 0.45], X),
    ],
    "fixed-stride": lambda r: [
        *r.start, r.learning_rate,
        r["table.11.x"], r(steps=1000)[X], r["table.11.slope"], r["table.12.slope"], r[MINIMUM],
    ],
    "stride-by-slope": lambda r: [
        r.learning_rate, r.tolerance == 1e-6,
        r[ARRIVAL], *r.trying("learning_rate", [0.1, 0.7], ARRIVAL), r[LIMIT],
        1, abs(r(learning_rate=1, steps=5)[X]), r(learning_rate=1, steps=5)["runs.0.steps"],
    ],
    "watershed": lambda r: [
        0.16, *r.start,
        r[X], r[VALUE], *r.trying("start", [0.16], X, VALUE), r["stationary_points.2.position.0"],
    ],
    "flat-ground": lambda r: [
        [point["kind"] for point in r["stationary_points"]].count("minimum"), *r.start,
        r["runs.0.ended_at"] == "saddle", *r["runs.0.position"], 1, 1e-6, *r(start=(1, 1e-6))["runs.0.position"],
    ],
}  # fmt: skip
ANSWERS = {}
