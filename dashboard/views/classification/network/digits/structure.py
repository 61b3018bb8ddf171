"""A dense and a convolutional network, side by side on ordinary, shifted and shuffled digits."""

from collections.abc import Iterator

import numpy as np

from ......engine.classification.studies.digits.readers import CLASSES
from ......engine.classification.studies.digits.structure import NETWORKS, TRIALS, StructureContest, structure_in_stages
from ......engine.data.wording import counted
from .....scene import Axis, Counter, Download, Frames, Key, Lines, Metric, Plot, Scene, Text, Track, marks, theme
from .....scene.words import percent
from ..settings import Settings
from .guide import STRUCTURE
from .shared import DATA_NOTE, code_of, digit_images, formula_of, trouble

_USUAL_SHIFT = 1
_SHOWN = (2, 4, 7)  # the digits whose images are drawn
_COLOURS = (theme.BLUE, theme.ORANGE)


def build(s: Settings) -> Iterator[Scene]:
    shift = _USUAL_SHIFT if s.shift is None else s.shift
    for study in structure_in_stages(s.plan, shift):
        filters, final = study.readers[-1], study.readers[0].plan.steps == s.plan.steps
        yield Scene(
            [_scores_panel(study), _examples_panel(study, shift), _curves_panel(study)],
            _captions(study),
            guide=STRUCTURE,
            counter=Counter("Step", study.steps),
            layout=["examples scores scores", "curves scores scores"],
            simple_layout=["examples examples scores scores scores"],
            seconds=0.2,
            draft=not final,
            metrics=[
                Metric(f"{name.capitalize()} parameters", f"{reader.shape.parameter_count:,}", "Weights and biases.")
                for name, reader in zip(NETWORKS, study.readers, strict=True)
            ],
            notes=[
                DATA_NOTE,
                "The shifted test goes to the networks that took the ordinary one. For the shuffled test both train "
                "anew, with the pixels of every training and test image in the same random order.",
                "Differences of a point or two come and go with the seed.",
            ],
            notices=trouble(s.plan, study.diverged, study.accuracy[-1, :, 0].min()) if final else [],
            chosen={"steps": s.plan.steps, "shift": _USUAL_SHIFT},
            formula=formula_of(filters),
            code=code_of(filters),
            results=study.results,
            downloads=[Download.table("Accuracy by step", "accuracy.csv", study.table)],
        )


def _scores_panel(study: StructureContest) -> Plot:
    places = np.arange(len(TRIALS))[:, None] + [-0.19, 0.19]
    chance = 100 / CLASSES
    tracks: list[Track] = []
    for trial, name in enumerate(TRIALS):
        shares, group = study.accuracy[:, :, trial], np.arange(len(NETWORKS))
        bars = Frames(marks.bars(places[trial], 100 * shares, 0.35))
        texts = Frames([[percent(share, 0) for share in pair] for pair in shares])
        tracks.append(Lines(bars, group=group, palette=_COLOURS, fill=0.9, width=0, name=name))
        tracks.append(Text(Frames(marks.xy(places[trial], 100 * shares)), texts, place="above", bold=True, name=name))
    tracks.append(marks.level(chance, theme.INK, dash="dot", name="guessing", given=True))
    keys = [Key(name, colour, marker=theme.SQUARE, given=True) for name, colour in zip(NETWORKS, _COLOURS, strict=True)]
    return Plot(
        "scores", "Test accuracy (%)", tracks, legend=[*keys, Key("guessing", theme.INK, dash="dot", given=True)],
        x=Axis("", (-0.55, len(TRIALS) - 0.45), ticks=dict(enumerate(TRIALS))), y=Axis("", (0, 108)),
    )  # fmt: skip


def _examples_panel(study: StructureContest, shift: int) -> Plot:
    moved = f"shifted {counted(abs(shift), 'pixel')} {'left' if shift < 0 else 'right'}"
    left, tracks = 1.1 * np.arange(len(_SHOWN)), list[Track]()
    for trial, (name, label) in enumerate(zip(TRIALS, (TRIALS[0], moved, TRIALS[2]), strict=True)):
        top = np.full(len(_SHOWN), -1.36 * trial)
        extent = np.column_stack([left, left + 1, top - 1, top])
        tracks.append(digit_images(study.examples[trial, list(_SHOWN)], extent, name))
        tracks.append(Text([[left.mean() + 0.5, top[0] + 0.15]], label, halo=False, name=name, given=True))
    return marks.board("examples", "The same test digits, three ways", tracks, (-0.05, left[-1] + 1.05, -3.78, 0.32))


def _curves_panel(study: StructureContest) -> Plot:
    dashes = dict(zip(TRIALS, theme.DASHES, strict=False))
    tracks = [
        marks.growing(marks.xy(study.steps, 100 * curve), colour=colour, dash=dashes[name], name=name)
        for colour, curves in zip(_COLOURS, study.accuracy.transpose(1, 2, 0), strict=True)
        for name, curve in zip(TRIALS, curves, strict=True)
    ]
    return Plot(
        "curves", "Test accuracy (%) by step", tracks, x=Axis(whole=True), y=Axis("", (0, 104)), timeline=study.steps,
        legend=[Key(name, theme.MUTED, dash=dash) for name, dash in dashes.items()], detail=True,
    )  # fmt: skip


def _captions(study: StructureContest) -> list[str]:
    def course(shares: list[float]) -> str:
        return "{} of ordinary digits, {} of shifted and {} of shuffled".format(*(percent(each, 0) for each in shares))

    return [
        f"{f'Step {step:,}:' if step else 'Before training,'} the dense network reads {course(dense)}. "
        "The convolutional one reads {}, {} and {}.".format(*(percent(each, 0) for each in convolutional))
        for step, (dense, convolutional) in zip(study.steps, study.accuracy.tolist(), strict=True)
    ]
