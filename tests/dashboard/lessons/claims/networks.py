from mlscope.engine.data.samples import load_sample


def race(run):
    wines, tumours = load_sample("wine").rows, run(sample="breast_cancer")["accuracy"]
    return [
        round(wines * (run["accuracy.forest"] - run["accuracy.network"])),
        wines,
        max(run["accuracy"], key=run["accuracy"].get) == "forest",
        max(tumours, key=tumours.get) == "network",
        all(
            table["accuracy.network"] - table["accuracy.logistic"] < 0.005
            for table in (run, run(sample="breast_cancer"), run(sample="penguins"))
        ),
    ]


def digits(run):
    dense, both = run(layers=1), run(layers=1, show="structure")
    linear, *deeper = (run(layers=layers, anywhere=True)["test_accuracy"] for layers in range(5))
    moved = [run(network="convolutional", shift=shift)["prediction"] for shift in range(-2, 3)]
    return [
        0.005 < dense["test_accuracy"] - run["test_accuracy"] < 0.02,
        1 - dense["test_accuracy"] > (1 - run["test_accuracy"]) / 2,
        dense["parameters"] > load_sample("digits").rows,
        dense["prediction"] == dense["digit"] != dense(shift=2)["prediction"],
        0.2 < linear < deeper[0] / 2 and deeper[0] == max(deeper),
        set(moved) == {run["digit"]},
        abs(both["dense.ordinary"] - both["convolutional.ordinary"]) < 0.01,
        abs(both["dense.ordinary"] - both["dense.shuffled"]) < 0.02,
        0.8 < both["convolutional.shuffled"] < both["convolutional.ordinary"] - 0.04,
    ]


CLAIMS = {
    "layers": lambda r: [r["test_accuracy"] < 0.6, r(hidden=3, activation="linear")["test_accuracy"] < 0.6],
    "trees-or-networks": race,
    "digits": digits,
}
ANSWERS = {
    "backpropagation": lambda r: [[r["gradient.0"]]],
    "digits": lambda r: [
        [100 * r(anywhere=True)["test_accuracy"]],
        [100 * r(show="structure", layers=1)["dense.shifted"]],
    ],
}
