"""The whole experiment on one printable page. While the test set is sealed, the page has no test score."""

from dataclasses import replace

from .....engine.data.wording import clipped, counted, listed, quoted
from .....engine.estimation.studies.predict.outcome import Prediction
from ....scene import Plot, Scene
from ....scene.report import Listing, Report, Section, page_of
from ....scene.words import capitalised
from ...task import copies_notices
from . import columns, errors, words
from .method import curve_panel, race_panel
from .settings import Settings
from .steps import Steps, held_at

_SEALED = "The test set is still sealed, so there is no test score yet. Open it, once, and save this report again."
_MOST_NAMED = 12


def report(found: Prediction, s: Settings, used: bool) -> bytes:
    plan = found.plan
    trouble = [notice.text for notice in [*words.notices(found, used), *copies_notices(plan.copies)]]
    told = {*plan.task.notes, *plan.parts.scheme.notes}
    notes = dict.fromkeys(note for note in [*plan.table.notes, *found.notes, *s.notes(), s.credit()] if note)
    return page_of(
        Report(
            f"Predicting {quoted(plan.target)} from {clipped(plan.table.name, 60)}",
            [
                f"{words.tested(found)} The score is {words.score_name(found.race)}." if found.exam else _SEALED,
                *trouble,
            ],
            [_data(found), _left_out(found), _split(found)],
            _race(found),
            _pictures(found, s),
            [note for note in notes if note not in told],
        )
    )


def _data(found: Prediction) -> Section:
    plan, task = found.plan, found.plan.task
    kind = f"one of {len(plan.classes)} classes: {listed(plan.classes)}" if plan.classes else "a number"
    return Section(
        "The data",
        [
            f"{counted(plan.table.rows, 'row')} and {counted(len(plan.table.columns), 'column')}. "
            f"The target, {quoted(plan.target)}, is {kind}.{' mlscope guessed the target.' * task.guessed}",
            f"{counted(len(task.features), 'feature')}: {listed(task.features, _MOST_NAMED)}.",
        ],
    )


def _left_out(found: Prediction) -> Section:
    table, task = found.plan.table, found.plan.task
    by_reason: dict[str, list[str]] = {}
    for name in table.columns:
        if name not in task.columns:
            by_reason.setdefault(task.left_out.get(name, "not among the chosen features"), []).append(name)
    said = [f"{listed(names, _MOST_NAMED // 2)}: {reason}." for reason, names in by_reason.items()]
    return Section("Left out", said or ["No column was left out."])


def _split(found: Prediction) -> Section:
    plan, (train, test, scheme, _) = found.plan, found.plan.parts
    how = {
        "shuffled": "drawn at random",
        "in_order": ("the newest rows" if scheme.newest_first else "the last rows")
        + " of each class" * scheme.by_class,
        "grouped": f"whole groups of {quoted(scheme.group) if scheme.group else 'identical rows'}, drawn at random",
    }[scheme.name]
    said = (
        f"The test set is {counted(len(test), 'row')}, {how}. The other {len(train):,} are the training set. "
        f"Every choice was made by {len(plan.folds)}-fold cross-validation within it"
        f"{', each fold trained only on the rows before it' * plan.forward}. The seed is {plan.seed}."
    )
    return Section("The split", [said, *scheme.notes])


def _race(found: Prediction) -> Listing:
    race = found.race
    entries = race.ranked(race.standing())
    rows = [
        [
            entry.contender.title,
            words.setting_of(entry),
            words.written(entry.score, race.measure),
            "best" if entry is race.best else "within the noise" if race.level_with_best(entry) else "behind",
        ]
        for entry in entries
    ]
    header = ["Model", "Setting", capitalised(words.score_name(race)), "Standing"]
    picked = [entry.name for entry in entries].index(race.winner.name)
    return Listing("The race, on the validation sets", header, rows, picked, words.verdict(race))


def _pictures(found: Prediction, s: Settings) -> list[Scene]:
    column, last = s.feature or found.importances.columns[0], Steps.of(found).frames - 1
    curve = found.dependence(column)
    choosing = [held_at(last, panel) for panel in (race_panel(found), curve_panel(found))]
    winner = [
        columns.importance_panel(found, column),
        columns.dependence_panel(found, curve),
        _with_short_ticks(errors.errors_panel(found)),
    ]
    return [
        _side_by_side(choosing, [3, 2], ""),
        _side_by_side(winner, [1, 1, 1], f"{columns.caption(found, curve)} {errors.caption(found)}"),
    ]


def _with_short_ticks(plot: Plot) -> Plot:
    """Long names of classes would be turned on their side, over the axis's title."""
    if not (ticks := plot.x.ticks):
        return plot
    short = {place: clipped(label, max(24 // len(ticks), 3)) for place, label in ticks.items()}
    return replace(plot, x=replace(plot.x, ticks=short))


def _side_by_side(panels: list[Plot], widths: list[int], caption: str) -> Scene:
    row = " ".join(panel.name for panel, width in zip(panels, widths, strict=True) for _ in range(width))
    return Scene([replace(panel, detail=False) for panel in panels], [caption], results=dict, layout=[row])
