"""Each of our models as scikit-learn's nearest one, with the same settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ....engine.classification.models import MODELS
from ....engine.classification.neural.training import suited_recipe
from ....engine.data.wording import significant

DIFFERENCES = (
    "The rows are split in the same way. Models that draw random numbers, break ties, or stop after a set number of "
    "steps can still differ a little between the two libraries."
)
_NO_PENALTY = 1e10


class Peer(NamedTuple):
    path: str  # within sklearn
    settings: Mapping[str, Any] = {}

    @property
    def imported(self) -> str:
        return f"sklearn.{self.path}"

    def __str__(self) -> str:
        given = ", ".join(f"{key}={value!r}" for key, value in self.settings.items())
        return f"{self.path.rpartition('.')[2]}({given})"


def peer_of(name: str, settings: Mapping[str, Any], classes: bool, rows: int, inputs: int, seed: int) -> Peer:
    """`settings` are as `train` or `regress` takes them, for this many training rows and encoded columns."""
    s = (MODELS[name].defaults if name in MODELS else {}) | dict(settings)
    kind, seeded = "Classifier" if classes else "Regressor", {"random_state": seed}
    grown = {"max_depth": s.get("depth"), "min_samples_leaf": s.get("leaf_rows"), **seeded}
    match name:
        case "baseline":
            return Peer(f"dummy.Dummy{kind}")
        case "ridge":
            return Peer("linear_model.Ridge", {"alpha": s["penalty"]})
        case "perceptron":
            return Peer("linear_model.Perceptron", {"fit_intercept": s["bias"], **seeded})
        case "logistic":
            return Peer("linear_model.LogisticRegression", _logistic(s, rows, seed))
        case "svm":
            kernel = {"gaussian": "rbf", "polynomial": "poly"}.get(s["kernel"], s["kernel"])
            power = {"degree": s["degree"], "coef0": 1} if kernel == "poly" else {}
            return Peer("svm.SVC", {"C": s["c"], "kernel": kernel, "gamma": float(s["gamma"] or 0) or "scale", **power})
        case "knn":
            return Peer(f"neighbors.KNeighbors{kind}", {"n_neighbors": min(s["k"], rows)})
        case "naive_bayes":
            return Peer("naive_bayes.GaussianNB", {"var_smoothing": s["smoothing"]})
        case "tree":
            return Peer(f"tree.DecisionTree{kind}", ({"criterion": s["criterion"]} if classes else {}) | grown)
        case "forest":
            tries = s["tries"] or ("sqrt" if classes else -(-inputs // 3))
            return Peer(f"ensemble.RandomForest{kind}", {"n_estimators": s["trees"], "max_features": tries, **grown})
        case "boosting":
            rounds = {"n_estimators": max(s["trees"], 1), "learning_rate": s["shrinkage"]}
            return Peer(f"ensemble.GradientBoosting{kind}", rounds | grown)
        case _:
            return Peer("neural_network.MLPClassifier", _network(s, rows, inputs) | seeded)


def _logistic(s: Mapping[str, Any], rows: int, seed: int) -> dict[str, Any]:
    """Our λ weighs the penalty against the mean loss; C weighs the summed loss against Σ|w| or Σw² / 2."""
    price = rows * s["strength"] * {"l2": 2, "l1": 1, "none": 0}[s["penalty"]]
    lasso = {"l1_ratio": 1, "solver": "saga", "random_state": seed} if s["penalty"] == "l1" else {}
    plain = {} if s["bias"] else {"fit_intercept": False}
    return {"C": significant(1 / price, 10) if price else _NO_PENALTY, "max_iter": 2000, **lasso, **plain}


def _network(s: Mapping[str, Any], rows: int, inputs: int) -> dict[str, Any]:
    usual = suited_recipe(rows, inputs)
    batch, steps = min(s["batch_size"] or usual.batch_size, rows), s["steps"] or usual.updates
    strength = usual.strength if s["strength"] is None else s["strength"]
    return {
        "hidden_layer_sizes": tuple(s["hidden"]),
        "activation": {"relu": "relu", "tanh": "tanh", "linear": "identity"}.get(s["activation"], "logistic"),
        "alpha": significant(2 * batch * strength * (s["penalty"] != "none"), 6),
        "batch_size": batch,
        "learning_rate_init": s["learning_rate"],
        "max_iter": -(-steps * batch // rows),
    }
