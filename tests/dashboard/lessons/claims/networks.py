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


CLAIMS = {
    "layers": lambda r: [r["test_accuracy"] < 0.6, r(hidden=3, activation="linear")["test_accuracy"] < 0.6],
    "trees-or-networks": race,
}
ANSWERS = {"backpropagation": lambda r: [[r["gradient.0"]]]}
