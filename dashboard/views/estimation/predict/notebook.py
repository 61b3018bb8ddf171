"""The race, the tuning and the test, run again in a notebook on the same folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .....engine.estimation.studies.predict.contenders import settings_of
from .....engine.estimation.studies.predict.outcome import Prediction
from .....engine.estimation.studies.predict.race import Entry
from .....engine.validation.measures import MEASURES
from ...ipynb import Cell, Code, Words, comparison, data_cells, literal, preparation
from ...ipynb.peers import DIFFERENCES, Peer, peer_of
from ...ipynb.supervised import SPLIT, errors, parts_of

_SCORERS = {
    "accuracy": "accuracy",
    "balanced_accuracy": "balanced_accuracy",
    "r_squared": "r2",
    "rmse": "neg_root_mean_squared_error",
    "mae": "neg_mean_absolute_error",
}
_ROC_AREA = '''
def scorer(model, X, y):
    """The ROC area of each class against the rest, averaged."""
    scores = model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)
    columns = [-scores, scores] if scores.ndim == 1 else scores.T
    areas = [roc_auc_score(y == name, column) for name, column in zip(model.classes_, columns) if (y == name).any()]
    return pd.Series(areas).mean()
'''
_RACE = """
X_race, y_race, turn = X[fold.notna()], y[fold.notna()], fold.dropna().to_numpy()
folds = [((turn TRAINS number).nonzero()[0], (turn == number).nonzero()[0]) for number in range(int(turn.max()) + 1)]


def pipeline(name, **settings):
    return make_pipeline(clone(prepare), clone(MODELS[name]).set_params(**settings))


def validate(name, **settings):
    return SIGN * pd.Series(cross_val_score(pipeline(name, **settings), X_race, y_race, scoring=scorer, cv=folds))


race = pd.DataFrame({name: validate(name) for name in MODELS})
figure = go.Figure([go.Box(x=race[name], name=name, boxpoints="all", boxmean=True) for name in race])
figure.update_layout(xaxis_title=SCORE + " on each validation fold", showlegend=False)
"""
_TUNING = """
tuning = pd.DataFrame(
    {"model": name, "setting": key, "value": repr(value), "score": validate(name, **{key: value}).mean()}
    for name, (key, values) in GRIDS.items()
    for value in values
)
tuning
"""
_IMPORTANCE = """
others, held = folds[-1]
trained = pipeline(PICK, **SETTING).fit(X_race.iloc[others], y_race.iloc[others])
falls = permutation_importance(trained, X_race.iloc[held], y_race.iloc[held], scoring=scorer, random_state=0)
importances = pd.Series(falls.importances_mean, X.columns).sort_values()
figure = go.Figure(go.Bar(x=importances, y=[text(name) for name in importances.index], orientation="h"))
figure.update_layout(xaxis_title="how much worse " + SCORE + " gets", yaxis_type="category")
"""
_TEST = """
model = pipeline(PICK, **SETTING).fit(X_train, y_train)
baseline = pipeline("baseline").fit(X_train, y_train)
"""


def cells(found: Prediction) -> list[Cell]:
    plan, race, classes = found.plan, found.race, bool(found.plan.classes)
    fold = np.full(plan.table.rows, np.nan)
    fold[plan.folds[0].train] = -1  # a row that is in no validation set always trains
    for number, split in enumerate(plan.folds):
        fold[split.test] = number
    marks = {"part": parts_of(plan.table.rows, plan.parts.train, plan.parts.test), "fold": fold}
    usual = {entry.name: _peer(found, entry) for entry in race.usual}
    models = "".join(f"    {name!r}: {peer},\n" for name, peer in usual.items())
    grids = {curve[0].name: grid for curve in race.curves if (grid := _grid(found, curve))}
    picked, key = _peer(found, race.winner).settings, grids.get(race.winner.name, [None])[0]
    tools = ["base.clone", "model_selection.cross_val_score"]
    tuning = [
        Words("## Tuning\n\nThe leaders try other values of their main setting, on the same folds."),
        Code("GRIDS = {\n" + "".join(f"    {name!r}: {grid!r},\n" for name, grid in grids.items()) + "}" + _TUNING),
    ]
    pick = f"PICK, SETTING = {race.winner.name!r}, { ({key: picked[key]} if key else {})!r}"
    return [
        Words("# From a table to an honest model\n\nThis repeats mlscope's model selection with scikit-learn."),
        *data_cells(plan.table, plan.task.features, found.notes, plan.target, classes, marks),
        *SPLIT,
        *preparation(True),
        Words("## The race\n\nEvery model is cross-validated on the same folds of the training set."),
        _scorer(found),
        Code(f"MODELS = {{\n{models}}}", [peer.imported for peer in usual.values()]),
        Code(_RACE.replace("TRAINS", "<" if plan.forward else "!="), [f"sklearn.{path}" for path in tools]),
        *(tuning if grids else []),
        Words("## The pick\n\nThis is the model that was picked in mlscope. Each column is shuffled in one fold."),
        Code(pick + _IMPORTANCE, ["sklearn.inspection.permutation_importance"]),
        Words("## The test\n\nThe cells below open the test set. Change nothing above once you have run them."),
        Code(_TEST),
        *errors(classes, True),
        *comparison(_results(found), DIFFERENCES),
    ]


def _peer(found: Prediction, entry: Entry) -> Peer:
    plan, rows = found.plan, min(len(fold.train) for fold in found.plan.folds)
    settings, inputs = settings_of(plan, entry.name, entry.value, rows), len(found.model.encoder.names)
    return peer_of(entry.name, settings, bool(plan.classes), rows, inputs, plan.seed)


def _grid(found: Prediction, curve: Sequence[Entry]) -> tuple[str, list[Any]] | None:
    """The one setting of scikit-learn's that changes along a validation curve, and its values."""
    tried = [_peer(found, entry).settings for entry in curve]
    by_key = {key: list(dict.fromkeys(each[key] for each in tried)) for key in tried[0]}
    return next(((key, values) for key, values in by_key.items() if len(values) > 1), None)


def _scorer(found: Prediction) -> Code:
    plan, measure = found.plan, found.race.measure
    head = f"SCORE = {MEASURES[measure].title!r}\nSIGN = {MEASURES[measure].sign}  # scikit-learn negates errors\n"
    if measure == "roc_area":
        return Code(f"{head}\n{_ROC_AREA}", ["sklearn.metrics.roc_auc_score"])
    if measure == "f1":
        which = 'average="macro"' if plan.positive is None else f"pos_label={literal(plan.classes[plan.positive])}"
        tools = ["sklearn.metrics.f1_score", "sklearn.metrics.make_scorer"]
        return Code(f"{head}scorer = make_scorer(f1_score, {which})", tools)
    return Code(f"{head}scorer = get_scorer({_SCORERS[measure]!r})", ["sklearn.metrics.get_scorer"])


def _results(found: Prediction) -> dict[str, tuple[str, float | None]]:
    exam = found.exam
    return {
        "validation_score": ("validate(PICK, **SETTING).mean()", found.race.winner.score),
        "test_score": ("SIGN * scorer(model, X_test, y_test)", exam and exam.score),
        "baseline_score": ("SIGN * scorer(baseline, X_test, y_test)", exam and exam.baseline),
    }
