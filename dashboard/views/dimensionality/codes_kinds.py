"""One digit in three simple codes: short, sparse, and independent."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from ....engine.arrays import Matrix, Vector
from ....engine.dimensionality.ica import fast_ica, whiten
from ....engine.dimensionality.pca import PrincipalAxes, fit_pca, pca
from ....engine.dimensionality.sparse import learn_atoms, pursue
from ....engine.run import record
from ...scene import Code, Download, Frames, Image, Lines, Metric, Plot, Scene, Text, marks, theme
from ...scene.words import counted, number
from ..memo import remember
from .pictures import DIGITS_SCRIPT, around, board, digits, patterns, squares

if TYPE_CHECKING:
    from .codes import Settings

_ATOMS = 80
_PAGE, _PICTURE = (-0.3, 6.3, -0.1, 10.5), (0.8, 5.2, 6.0, 10.4)


class Coded(NamedTuple):
    """One digit in one code, as that code gains its numbers."""

    title: str
    remark: str
    patterns: Matrix  # (length, 64): what each place in the code stands for
    order: Vector  # the places, as they are filled
    codes: Matrix  # (frames, length)


def three_codes(s: "Settings") -> Scene:
    pixels, labels = digits()
    axes, rotation, atoms = remember((s.numbers, s.seed), lambda: _learned(pixels, s.numbers, s.seed))
    digit = pixels[s.row - 1 : s.row]
    pursuit = list(pursue(digit - axes.mean, atoms, s.numbers))
    sources, deviations = (whiten(axes, digit) @ rotation.T)[0], np.sqrt(axes.variances)
    kinds = {
        "low_dimensional": _filling(
            "Low-dimensional: PCA", f"{s.numbers} numbers, uncorrelated",
            axes.components, axes.encode(digit)[0], np.arange(s.numbers),
        ),
        "sparse": Coded(
            "Sparse: a dictionary", f"{_ATOMS} numbers, {_ATOMS - s.numbers} of them zero",
            atoms, pursuit[-1].chosen[0],
            np.vstack([np.zeros(_ATOMS), *(step.codes(_ATOMS) for step in pursuit)]),
        ),
        "independent": _filling(
            "Independent: ICA", f"{s.numbers} numbers, least dependent",
            rotation * deviations @ axes.components, sources, np.argsort(-np.abs(sources)),
        ),
    }  # fmt: skip
    rebuilt = {name: axes.mean + kind.codes @ kind.patterns for name, kind in kinds.items()}
    errors = {name: np.mean((frames - digit) ** 2, axis=1) for name, frames in rebuilt.items()}
    captions = [
        f"With {counted(used, 'number')}, the error is {number(short, 2)} for PCA, {number(sparse, 2)} for the sparse "
        f"code, which picks its patterns for this digit, and {number(independent, 2)} for ICA."
        for used, (short, sparse, independent) in enumerate(zip(*errors.values(), strict=True))
    ]
    captions[0] = "Every code starts from the mean digit, and adds patterns to it, each weighted by one of its numbers."
    captions[-1] += " ICA only turns PCA's axes."
    original = [
        Image(squares(digit[0]), extent=_PICTURE, smooth=False, given=True),
        Text([[3, 5.45]], ["64 numbers"], colour=theme.MUTED, given=True),
        Text([[6, 4], [6, 1.3]], ["The code →", "The patterns it weights →"], place="left", bold=True),
    ]
    return Scene(
        [
            board("digit", f"Row {s.row}: digit {labels[s.row - 1]}", original, _PAGE),
            *(_panel(name, kind, rebuilt[name]) for name, kind in kinds.items()),
        ],
        captions,
        results=lambda: {
            "mse": {name: error[-1] for name, error in errors.items()},
            "codes": {name: kind.codes[-1] for name, kind in kinds.items()},
        },
        layout=["digit low_dimensional sparse independent"],
        seconds=0.5,
        hint="Try other digits: PCA and ICA always use the same patterns, but the sparse code picks new ones.",
        metrics=[
            Metric(f"{name} error", Frames([number(value, 3) for value in error]), "Mean squared error a pixel.")
            for name, error in zip(("PCA", "Sparse", "ICA"), errors.values(), strict=True)
        ],
        formula=[r"\hat{x} = \mu + \sum_k c_k d_k"],
        code=Code.of(pca, pursue, fast_ica),
        script=lambda: (
            "from mlscope.engine.dimensionality.pca import fit_pca\n"
            f"from mlscope.engine.dimensionality.sparse import learn_atoms, pursue\n{DIGITS_SCRIPT}"
            f"axes, digit = fit_pca(digits, {s.numbers}), digits[[{s.row - 1}]]\n"
            f"atoms = learn_atoms(digits - axes.mean, {_ATOMS}, {s.numbers}, seed={s.seed})\n"
            f"*_, found = pursue(digit - axes.mean, atoms, {s.numbers})\n"
            "short = ((axes.decode(axes.encode(digit)) - digit) ** 2).mean()\n"
            f"sparse = ((axes.mean + found.codes({_ATOMS}) @ atoms - digit) ** 2).mean()\n"
            "# ICA spans the same space as PCA, so it rebuilds the same picture.\n"
            "results = {'mse': {'low_dimensional': short, 'sparse': sparse, 'independent': short}}\n"
        ),
        downloads=[
            Download.table(
                "The three codes", "codes.csv",
                lambda: {name: pd.Series(kind.codes[-1]) for name, kind in kinds.items()},
            )
        ],
    )  # fmt: skip


def _learned(pixels: Matrix, count: int, seed: int) -> tuple[PrincipalAxes, Matrix, Matrix]:
    axes = fit_pca(pixels, count)
    rotation = record(fast_ica(whiten(axes, pixels), tolerance=1e-5), 200, keep=()).last.rotation
    return axes, rotation, learn_atoms(pixels - axes.mean, _ATOMS, count, seed=seed)


def _filling(title: str, remark: str, directions: Matrix, code: Vector, order: Vector) -> Coded:
    filled = np.argsort(order) < np.arange(len(code) + 1)[:, None]
    return Coded(title, remark, directions, order, code * filled)


def _panel(name: str, kind: Coded, rebuilt: Matrix) -> Plot:
    """From the top: the rebuilt digit, the code as bars, and the patterns in use."""
    used, length = len(kind.order), kind.codes.shape[1]
    places = (np.arange(length) + 0.5) * 6 / length
    bars = marks.bars(places, 1.05 * kind.codes / np.abs(kind.codes).max(), 0.8 * 6 / length, base=4)
    across = (used + 1) // 2 if used > 4 else used
    side = min(6 / across, 1.25)
    down, along = np.divmod(np.arange(used), across)
    tiles = around(marks.xy(3 + side * (along - (across - 1) / 2), 2.5 - side * (down + 0.5)), 0.92 * side)
    born = np.arange(1, used + 1)
    tracks = [
        Image(Frames(squares(rebuilt)), extent=_PICTURE, smooth=False),
        Text([[3, 5.45]], [kind.remark], colour=theme.MUTED),
        Lines([[0, 4], [6, 4]], colour=theme.MUTED, width=1),
        Lines(Frames(bars, glide=True), colour=theme.ACCENT, fill=0.9, width=0),
        Image(patterns(kind.patterns[kind.order]).reshape(used, 8, 8), extent=tiles, smooth=False, born=born),
    ]
    return board(name, kind.title, tracks, _PAGE)
