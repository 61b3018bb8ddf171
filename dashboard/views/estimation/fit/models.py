"""The picture of regression by neighbours, a tree, a forest or boosting: one step of training a frame."""

from .....engine.estimation.studies.fit.models import ModelFit, model_fit
from ....scene import Counter, Download, Frames, Scene
from ....scene.frames import pace
from ....scene.words import number
from ... import ipynb
from ...task import copies_notices
from .charts import steps_panel
from .guide import model_guide
from .notebook import model_cells
from .panels import Drawn, drag_hint, main_panel
from .settings import Settings
from .stories import STORIES, own_story
from .words import r_squared_metrics, withheld


def model_scene(s: Settings) -> Scene:
    fit = model_fit(
        s.table, s.table_task, s.model, s.model_settings,
        hidden=s.hidden_column, reveal=s.reveal, test_share=s.test_share, seed=s.seed,
    )  # fmt: skip
    drawn, hidden = Drawn(s, fit), fit.columns.hidden
    story = STORIES.get(s.model, own_story)(fit, drawn)
    main = main_panel(drawn, Frames(story.titles))
    return Scene(
        [main, steps_panel(fit, story.step), story.beside],
        [f"{said} {_judged(fit, frame)}" for frame, said in enumerate(story.captions)],
        results=fit.results,
        guide=model_guide(s.model, main.name, tested=fit.best is not None),
        counter=Counter(story.step.capitalize(), fit.places),
        seconds=max(pace(len(fit.places), 8), 0.1),
        hint=drag_hint(main) + "Click the error chart to see an earlier step.",
        metrics=r_squared_metrics(fit),
        notes=[*fit.notes, *drawn.notes, *withheld(s, hidden)],
        notices=copies_notices(fit.split.copies),
        chosen={"columns": fit.columns.known, **fit.regressor.settings} | ({"hidden": hidden} if hidden else {}),
        formula=story.formula,
        arithmetic=story.arithmetic,
        code=story.code,
        trained=fit.trained,
        downloads=[
            Download("Predictions", "predictions.csv", lambda: fit.prediction_table(fit.predict)),
            ipynb.download(s, "fit", lambda: model_cells(fit, s.seed)),
        ],
    )


def _judged(fit: ModelFit, frame: int) -> str:
    rounding = 1e-20 * float(fit.target.values[fit.split.train].var())
    training, test = (number(0 if each[frame] <= rounding else each[frame], 3) for each in (fit.training, fit.held_out))
    tested = "" if fit.best is None else f" and {test} on the test set"
    return f"The mean squared error is {training} on the training set{tested}."
