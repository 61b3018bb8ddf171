"""From a table to an honest model: seal a test set, race, tune, pick, and open the test set once."""

from collections.abc import Iterator
from dataclasses import replace

from .....engine.estimation.studies.predict.outcome import Prediction, prediction_in_stages
from .....engine.estimation.studies.predict.plan import plan_for
from .....engine.validation.cross import cross_validate
from .....engine.validation.inspection import partial_dependence, permutation_importance
from .....engine.validation.measures import MEASURES
from ....scene import Button, Code, Counter, Download, Plot, Scene
from ... import ipynb
from ...task import copies_notices
from ...view import View
from . import columns, errors, guide, notebook, words
from .method import curve_panel, race_panel, rows_panel
from .report import report
from .settings import Settings
from .steps import Steps, held_at


def build(s: Settings) -> Iterator[Scene]:
    plan = plan_for(s.table, s.table_task, s.test_share, s.folds, s.rows, s.seed)
    for found in prediction_in_stages(plan, s.scored_by, s.racing, s.model):
        if found.race.finished:
            opened = s.scripted or not {s.look(found.race.winner), s.sample}.isdisjoint(s.looks)
            yield _finished(found.with_test() if opened else found, s)
        elif not s.scripted:
            yield _so_far(found, s).as_draft()


def _so_far(found: Prediction, s: Settings) -> Scene:
    """The latest step alone, so that results are seen as they come, wherever the timeline stands."""
    scene, last = _method(found, s, used=False), Steps.of(found).frames - 1
    return replace(
        scene,
        panels=[held_at(last, panel) for panel in scene.panels if isinstance(panel, Plot)],
        captions=scene.captions[last:],
        guide=scene.guide and replace(scene.guide, reading=()),
        hint="The other models are still training.",
        metrics=words.metrics(found, False, range(last, last + 1)),
        counter=None,
        phases=(),
        arithmetic=(),
    )


def _finished(found: Prediction, s: Settings) -> Scene:
    look, steps = s.look(found.race.winner), Steps.of(found)
    used = bool(s.other_looks(look))
    scene = _method(found, s, used)
    chosen = {**scene.chosen, "model": found.race.winner.name}
    if found.exam:
        buttons = [Button.setting("Understand the winner", {"show": "columns"})] * (s.show == "method")
    else:
        opening = {"looks": [*s.looks, look], "show": None, "frame": steps.test}
        buttons = [Button.setting("Look at the used test set again" if used else "Open the test set", opening)]
    downloads = [
        Download("Predictions", "predictions.csv", found.prediction_table),
        Download("Scores", "scores.csv", found.score_table),
        Download("Importances", "importances.csv", found.importance_table),
        Download("Printable report", "report.html", lambda: report(found, s, used)),
        ipynb.download(s, "predict", lambda: notebook.cells(found)),
    ]
    scene = replace(scene, buttons=buttons, downloads=downloads, trained=found.trained, chosen=chosen)
    if s.show == "method":
        return scene
    metrics = words.metrics(found, used, range(steps.frames - 1, steps.frames))
    scene = replace(scene, metrics=metrics, phases=(), arithmetic=(), counter=None)
    return _columns(scene, found, s) if s.show == "columns" else _errors(scene, found)


def _method(found: Prediction, s: Settings, used: bool) -> Scene:
    race, steps = found.race, Steps.of(found)
    phases = [
        "Seal the test set",
        "Deal the folds",
        "Try the baseline",
        *["Next model"] * (len(race.names) - 1),
        "Rank",
    ]
    phases += [*["Tune"] * len(race.leaders), "Pick", "Test"]
    return Scene(
        [race_panel(found), rows_panel(found, used), curve_panel(found)],
        words.captions(found),
        results=found.results,
        guide=guide.method_guide(steps),
        counter=Counter("Step", range(1, steps.frames + 1)),
        layout=["race race race rows rows"] * 2 + ["race race race curve curve"] * 3,
        seconds=0.9,
        phases=[*phases[: steps.frames - 1], ""],
        hint="Click a model to pick it instead.",
        metrics=words.metrics(found, used, range(steps.frames)),
        notes=found.notes,
        notices=[*words.notices(found, used), *copies_notices(found.plan.copies)],
        chosen={"task": "classes" if found.plan.classes else "number", "measure": race.measure, "models": s.racing},
        formula=[words.FORMULAS[race.measure], *words.METHOD],
        arithmetic=words.arithmetic(found),
        code=Code.of(cross_validate),
    )


def _columns(scene: Scene, found: Prediction, s: Settings) -> Scene:
    column = s.feature or found.importances.columns[0]
    curve = found.dependence(column)
    return replace(
        scene,
        panels=[columns.importance_panel(found, column), columns.dependence_panel(found, curve)],
        captions=[columns.caption(found, curve)],
        layout=["importance dependence"],
        hint="Click a bar to see how the prediction moves with that column.",
        notes=[*scene.notes, *columns.notes(found, curve)],
        chosen={**scene.chosen, "feature": column},
        guide=guide.COLUMNS,
        formula=columns.FORMULA,
        code=Code.of(permutation_importance, partial_dependence),
    )


def _errors(scene: Scene, found: Prediction) -> Scene:
    main = errors.errors_panel(found)
    return replace(
        scene,
        panels=[main, errors.worst_panel(found)],
        captions=[errors.caption(found)],
        layout=[f"{main.name} worst"],
        hint="Each row was predicted by a model that had not been trained on it.",
        guide=guide.errors_guide(bool(found.plan.classes)),
        formula=errors.formula(found),
        code=Code.of(MEASURES[found.race.measure].of),
    )


VIEW = View(
    "Choose a model for your table by cross-validation, then test it once on rows it never saw.", Settings, build
)
