"""What each "Try this" says to notice really happens."""

import numpy as np
import pytest

from mlscope.dashboard.views.catalogue import find_view

TRAIN, TEST = "train_accuracy", "test_accuracy"


def lowest(found, count):
    return set(sorted(found["accuracy"], key=found["accuracy"].get)[:count])


def largest_error(found, layer):
    return np.abs(found["errors"][layer]).max()


# For each picture, three claims about the results: of its default (o), and of its experiments (a, b, c).
CLAIMS = {
    "boundary model=logistic": lambda o, a, b, c: [
        o[TEST] > 0.95 and a["weight_norm"] < 0.7 * o["weight_norm"],
        b["weight_norm"] < o["weight_norm"] / 4 and abs(b[TEST] - o[TEST]) < 0.03,
        abs(c[TEST] - c["baseline_accuracy"]) < 0.1,
    ],
    "boundary model=perceptron": lambda o, a, b, c: [
        a["status"] == "out_of_steps", round(6 * b[TRAIN]) == 4, c["status"] == "converged" and c[TRAIN] == 1,
    ],
    "boundary model=svm": lambda o, a, b, c: [
        a[TRAIN] < 0.9, b["support_vectors"] > b["train_rows"] / 2 > o["support_vectors"], c[TRAIN] > c[TEST] + 0.08,
    ],
    "boundary model=knn": lambda o, a, b, c: [a[TRAIN] == 1 > a[TEST], b[TEST] > a[TEST], c[TRAIN] < 0.9],
    "boundary model=naive_bayes": lambda o, a, b, c: [
        a[TEST] > 0.95, abs(b[TRAIN] - 0.5) < 0.1, c[TEST] > 0.9 and len(c["features"]) == 13,
    ],
    "boundary model=tree": lambda o, a, b, c: [
        a["leaves"] == 2 and a[TRAIN] < 0.9, b[TRAIN] == 1 and b[TEST] < o[TEST] - 0.05, c["leaves"] > 8,
    ],
    "boundary model=forest": lambda o, a, b, c: [max(a["query_scores"]) == 1, b[TEST] > a[TEST], c[TRAIN] < 0.9],
    "boundary model=boosting": lambda o, a, b, c: [
        a[TEST] > 0.95, b["train_loss"] > 0.4, c["train_loss"] < 0.01 and c["test_loss"] > 0.5,
    ],
    "boundary model=network": lambda o, a, b, c: [a[TRAIN] < 0.9, b[TEST] > 0.95, c[TRAIN] < 0.9],
    "network show=training": lambda o, a, b, c: [a[TRAIN] < 0.7, b[TRAIN] > 0.99, c[TRAIN] == 1],
    "network show=pass": lambda o, a, b, c: [
        len(a["signals"][1]) == 2,
        largest_error(b, 0) < largest_error(b, -1) / 100,
        set(np.asarray(c["errors"][-2])[np.asarray(c["signals"][-2]) == 0]) == {0},
    ],
    "bayes": lambda o, a, b, c: [
        a["probabilities"][1] == 1, round(b["probabilities"][1], 2) == 0.62,
        c["probabilities"][1] > o["probabilities"][1] > 0.5,
    ],
    "compare": lambda o, a, b, c: [
        lowest(a, 2) == {"perceptron", "logistic"},
        b["accuracy"]["logistic"] > b["accuracy"]["tree"],
        c["accuracy"]["tree"] < c["accuracy"]["forest"] and max(c["accuracy"].values()) < 0.9,
    ],
    "features show=lift": lambda o, a, b, c: [
        a["right_with_hand_made"] < 0.6 * a["rows"], b["right_with_hand_made"] == 4,
        c["right_with_raw"] < c["right_with_hand_made"] < c["rows"],
    ],
    "features show=learned": lambda o, a, b, c: [
        a["right_with_learned"] < 0.8 * a["rows"],
        b["right_with_hand_made"] < 0.6 * b["right_with_learned"],
        0 < c["successful_starts"] < 20,
    ],
    "features show=encoding": lambda o, a, b, c: [
        a["right_with_codes"] == 4, b["right_with_best_threshold"] < b["right_with_one_hot"] == 4,
        len(c["one_hot"]) == 3,
    ],
    "features show=kinds": lambda o, a, b, c: [
        max(a["encoded_widths"]) > 24,
        list(b["kinds"]).count("whole number") > 32 and "constant" in b["kinds"],
        set(c["kinds"]) == {"category", "binary"},
    ],
    "features show=example": lambda o, a, b, c: [
        len(a["example"]) == 64 and list(a["example"]) != list(o["example"]),
        len(b["example"]) < 6, len(c["example"]) == 2,
    ],
    "features show=task": lambda o, a, b, c: [
        a["mean_miss"] == o["mean_miss"] and a["cut"] > o["cut"],
        b["mean_miss"] > o["mean_miss"] and b[TRAIN] < o[TRAIN],
        c[TRAIN] > 0.8,
    ],
}  # fmt: skip


@pytest.mark.parametrize("picture", CLAIMS)
def test_a_picture_opens_without_trouble_and_its_experiments_do_what_they_say(picture):
    name, *chosen = picture.split()
    view, texts = find_view(f"classification/{name}"), dict(each.split("=") for each in chosen)
    opening = view.scene(texts)
    changes = ({key: text for key, text in each.changes.items() if text} for each in opening.guide.experiments)
    scenes = [opening, *(view.scene(texts | each) for each in changes)]
    assert not any(scene.notices for scene in scenes)
    assert CLAIMS[picture](*(scene.results() for scene in scenes)) == [True] * 3
