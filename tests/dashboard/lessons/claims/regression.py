import pytest

from mlscope.engine.data.samples import load_sample

from . import at_step, run_of

CLAIMS = {
    "raw-units": lambda r: [
        r["least_squares.mse"], r.learning_rate, r.target_loss,
        r["steps_to_target_loss"], r["condition_number"], r["rate_limit"],
    ],
    "change-of-units": lambda r: [
        r.learning_rate, r["steps_to_target_loss"], r["condition_number"] == pytest.approx(1),
        *r(steps=100).trying("learning_rate", [run_of("raw-units").learning_rate], "steps_to_target_loss"),
        run_of("raw-units")["steps_to_target_loss"], r["slope"], r["intercept"],
    ],
    "minibatches": lambda r: [
        load_sample(r.sample).rows, r.batch_size,
        all(r(batch_size=size)["mean_gradient"] == pytest.approx(r["true_gradient"]) for size in range(1, 7)),
        *(each for size in (1, 2, 3, 6) for each in (r(batch_size=size)["scatter"], size)),
    ],
    "softmax": lambda r: [
        *r.logits, r.offset,
        r["naive"] == [None] * 3, r["exp_overflows_above"],
        *r["stable"], r(offset=0)["naive"] == pytest.approx(r["stable"]),
    ],
}  # fmt: skip
ANSWERS = {
    "raw-units": lambda r: [[r["steps_to_target_loss"]]],
    "change-of-units": lambda r: [[r["steps_to_target_loss"]]],
    "batches": lambda r: [[at_step("batches", 3)["iterations_per_epoch"]]],
}
