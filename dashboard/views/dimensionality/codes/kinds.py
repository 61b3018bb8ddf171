"""One digit in three simple codes: short, sparse, and independent."""

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.data.wording import counted
from .....engine.dimensionality.studies.simple_codes import ATOMS, Coded, simple_codes
from ....scene import Code, Counter, Download, Frames, Image, Lines, Metric, Plot, Scene, Text, marks, theme
from ....scene.words import number
from ..shared.pictures import around, patterns, squares
from .guide import KINDS
from .settings import Settings

_PAGE, _ORIGINAL, _REBUILT = (-0.3, 6.3, -0.1, 9.6), (0, 2.8, 6.1, 8.9), (3.2, 6, 6.1, 8.9)


def three_codes(s: Settings) -> Scene:
    study = simple_codes(s.row, s.numbers, s.seed)
    errors = study.errors
    headings = {
        "low_dimensional": ("Low-dimensional: PCA", f"{s.numbers} numbers, uncorrelated"),
        "sparse": ("Sparse: a dictionary", f"{ATOMS} numbers, {ATOMS - s.numbers} of them zero"),
        "independent": ("Independent: ICA", f"{s.numbers} numbers, least dependent"),
    }
    captions = [
        f"With {counted(used, 'number')}, the reconstruction error is {number(short, 2)} for PCA, "
        f"{number(sparse, 2)} for the sparse code, which picks its patterns for this digit, "
        f"and {number(independent, 2)} for ICA."
        for used, (short, sparse, independent) in enumerate(zip(*errors.values(), strict=True))
    ]
    captions[0] = "Every code starts from the mean digit, and adds patterns to it, each weighted by one of its numbers."
    captions[-1] += " ICA only turns PCA's axes."
    return Scene(
        [_panel(name, *headings[name], kind, study.digit, study.rebuilt[name]) for name, kind in study.kinds.items()],
        captions,
        results=study.results,
        guide=KINDS,
        counter=Counter("Pattern", np.arange(len(captions))),
        layout=["low_dimensional sparse independent"],
        seconds=0.5,
        hint="Try other digits: PCA and ICA always use the same patterns, but the sparse code picks new ones.",
        metrics=[
            Metric(
                f"{name} error",
                Frames.of(number, error, 3),
                "The mean squared reconstruction error of a pixel.",
            )
            for name, error in zip(("PCA", "Sparse", "ICA"), errors.values(), strict=True)
        ],
        formula=[r"\hat{x} = \mu + \sum_k c_k d_k"],
        code=Code.of(simple_codes),
        downloads=[Download("The three codes", "codes.csv", study.table)],
    )


def _panel(name: str, title: str, remark: str, kind: Coded, digit: Vector, rebuilt: Matrix) -> Plot:
    """From the top: the digit and its reconstruction, the code as bars, and the patterns in use."""
    used, length = len(kind.order), kind.codes.shape[1]
    places = (np.arange(length) + 0.5) * 6 / length
    bars = marks.bars(places, 1.05 * kind.codes / np.abs(kind.codes).max(), 0.8 * 6 / length, base=4)
    across = (used + 1) // 2 if used > 4 else used
    side = min(6 / across, 1.25)
    down, along = np.divmod(np.arange(used), across)
    tiles = around(marks.xy(3 + side * (along - (across - 1) / 2), 2.5 - side * (down + 0.5)), 0.92 * side)
    born = np.arange(1, used + 1)
    tracks = [
        Image(squares(digit), extent=_ORIGINAL, smooth=False, given=True, name="digit"),
        Image(Frames(squares(rebuilt)), extent=_REBUILT, smooth=False, name="digit"),
        Text([[1.4, 9.25], [4.6, 9.25]], ["original", "reconstruction"], colour=theme.MUTED, name="digit"),
        Text([[3, 5.45]], [remark], colour=theme.MUTED, name="code"),
        Lines([[0, 4], [6, 4]], colour=theme.MUTED, width=1, name="code"),
        Lines(Frames(bars), colour=theme.ACCENT, fill=0.9, width=0, name="code"),
        Image(
            patterns(kind.patterns[kind.order]).reshape(used, 8, 8),
            extent=tiles,
            smooth=False,
            born=born,
            name="patterns",
        ),
    ]
    return marks.board(name, title, tracks, _PAGE)
