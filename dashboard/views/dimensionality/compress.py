"""A photo or the digits, rebuilt one principal component at a time."""

import math
from functools import partial

import numpy as np
import PIL.Image

from ....engine.arrays import Array, Vector
from ....engine.data.samples import SAMPLES
from ....engine.dimensionality.compression import numbers_stored, rebuild, rebuilding_errors
from ...scene import Axis, Code, Download, Frames, Image, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.files import png_of
from ...scene.words import counted, number, percent
from ..memo import remember
from ..settings import Integer, Number
from ..sources import UPLOAD, DataSettings, kind_of, source
from ..view import View
from .compress_subjects import Subject, photo_patches, table_images
from .pictures import around, board, picture, slides

_LADDER = (*range(17), 20, 24, 32, 48, 64, 96, 128, 256, 512)
_MOST_TILES = 64


def _is_photo(s: "Settings") -> bool:
    return kind_of(s.upload) == "photo" if s.sample == UPLOAD else SAMPLES[s.sample].kind == "photo"


class Settings(DataSettings):
    sample = source("chelsea", "digits", "coffee", "astronaut", "camera", "rocket", kinds=("photo", "table"))
    components = Integer(
        12, "Components", "How many components are kept.", range=(1, 768), slider=(1, 64), live=True
    )  # fmt: skip
    added_noise = Number(
        0, "Added noise", "The standard deviation of the noise added to each pixel. Photos run to 255, digits to 16.",
        range=(0, 100), slider=(0, 40), of_data=True,
    )  # fmt: skip
    patch = Integer(
        12, "Patch side", "The photo is cut into squares of this many pixels; each is one row for PCA.",
        range=(2, 16), when=_is_photo,
    )  # fmt: skip
    side = Integer(
        420, "Photo size", "A longer photo is first reduced to this many pixels.",
        range=(64, 720), more=True, when=_is_photo,
    )  # fmt: skip
    seed = DataSettings.seed.but(when=lambda s: s.added_noise > 0)


def build(s: Settings) -> Scene:
    key = (s.data.digest, s.patch, s.side, s.added_noise, s.seed)
    subject = remember(key, lambda: _subject(s))
    errors, noise, clean, noisy = remember(key, lambda: _baseline(subject))
    most = min(s.components, len(errors) - 1)
    counts = _counts(most)
    frames = [remember((key, count), partial(_rebuilt, subject, count)) for count in counts]

    rows, width = subject.clean.shape
    stored = numbers_stored(rows, width, np.arange(len(errors)))
    saved, kept = 1 - stored / (rows * width), np.append(0, subject.axes.ratios.cumsum())
    titles = Frames([f"Rebuilt from {counted(k, 'component')}" for k in counts])
    panels = [
        slides("rebuilt", titles, frames),
        picture("clean", "Original", clean, clean.shape, given=True),
        _components(subject, counts),
        _errors(errors, counts, noise),
    ]
    layout = ["rebuilt rebuilt rebuilt clean parts", "rebuilt rebuilt rebuilt errors errors"]
    if noise:
        panels.append(picture("noisy", "With noise", noisy, noisy.shape, given=True))
        layout = ["rebuilt rebuilt noisy parts", "rebuilt rebuilt clean errors"]
    table = {"components": np.arange(len(errors)), "variance_kept": kept, "mse": errors, "numbers_stored": stored}
    return Scene(
        panels,
        [_caption(subject, errors, counts, place, noise) for place in range(len(counts))],
        results=lambda: {
            "components": most,
            "mse": errors[most],
            "noisy_mse": noise,
            "best_components": int(errors.argmin()),
            "variance_kept": kept[most],
            "numbers_stored": stored[most],
            "numbers_raw": rows * width,
        },
        layout=layout,
        seconds=0.35,
        focus=len(counts) - 1,
        hint="Click the error curve to choose how many to keep. Add noise, and see the dropped components remove it.",
        metrics=[
            Metric("Variance kept", Frames([percent(kept[k]) for k in counts]), "Of the rows that PCA was fitted on."),
            Metric("Error (MSE)", Frames([number(errors[k], 3) for k in counts]), "Per value, from the clean picture."),
            *([Metric("Error of the noisy one", number(noise, 4))] if noise else []),
            Metric(
                "Storage saved",
                Frames([percent(saved[k]) for k in counts]),
                "Scores, components and mean, against every pixel. It counts numbers, not bytes.",
            ),
        ],
        notes=[*subject.notes, f"There are only {most} components."] if most < s.components else subject.notes,
        formula=[r"c_k = d_k^\top (x - \mu), \quad \hat{x} = \mu + c_1 d_1 + c_2 d_2 + \dots + c_K d_K"],
        arithmetic=[
            f"Stored: {rows:,} × {k} scores + {k} × {width} for the components + {width} for the mean = {stored[k]:,}"
            f" numbers, against {rows * width:,}"
            for k in counts
        ],
        code=Code.of(rebuild),
        script=lambda: f"{subject.script}results = {{'mse': rebuilding_errors(axes, seen, clean)[{most}]}}\n",
        downloads=[
            Download("Rebuilt picture", "rebuilt.png", lambda: png_of(PIL.Image.fromarray(frames[-1]))),
            Download.table("Error and storage", "compression.csv", lambda: table),
        ],
    )


def _subject(s: Settings) -> Subject:
    if kind_of(s.data) == "photo":
        return photo_patches(s.photo, s.side, s.patch, s.added_noise, s.seed)
    return table_images(s.table, s.added_noise, s.seed)


def _baseline(subject: Subject) -> tuple[Vector, float, Array, Array]:
    """The error with each number of components, the noisy rows' own error, and the clean and noisy pictures."""
    errors = rebuilding_errors(subject.axes, subject.seen, subject.clean)
    clean, noisy = (subject.picture(rows[: subject.drawn]) for rows in (subject.clean, subject.seen))
    return errors, float(np.mean((subject.seen - subject.clean) ** 2)), clean, noisy


def _rebuilt(subject: Subject, count: int) -> Array:
    [step] = rebuild(subject.axes, subject.seen[: subject.drawn], [count])
    return subject.picture(step.rows)


def _counts(most: int) -> list[int]:
    """One more component a frame, and then ever more at a time if there are many."""
    return [*(count for count in _LADDER if count < most), most]


def _caption(subject: Subject, errors: Vector, counts: list[int], place: int, noise: float) -> str:
    if not place:
        return f"With no components, every {subject.noun} is just the mean one: the error is {number(errors[0], 3)}."
    before, count = counts[place - 1], counts[place]
    added = f"Component {count} takes" if count == before + 1 else f"Components {before + 1} to {count} take"
    change = f"{added} the error from {number(errors[before], 3)} to {number(errors[count], 3)}"
    if errors[count] > errors[before]:
        return f"{change}: more noise came back than picture. The best number to keep is {errors.argmin()}."
    if errors[count] < noise:
        return f"{change}, below the noisy picture's {number(noise, 3)}: what is dropped is more noise than picture."
    return f"{change}. Each {subject.noun} is now {counted(count, 'number')} in place of {subject.clean.shape[1]}."


def _components(subject: Subject, counts: list[int]) -> Plot:
    shown = min(counts[-1], _MOST_TILES)
    across = max(math.ceil(math.sqrt(shown)), 2)
    down, along = np.divmod(np.arange(shown), across)
    born = np.searchsorted(counts, np.arange(1, shown + 1))
    tiles = Image(
        subject.tiles(shown), extent=around(marks.xy(along, -down), 0.9), smooth=False, born=born,
        hover={"component": np.arange(1, shown + 1), "% of variance": 100 * subject.axes.ratios[:shown]},
    )  # fmt: skip
    title = "Components" if shown == counts[-1] else f"First {shown} components"
    return board("parts", title, [tiles], (-0.5, across - 0.5, 0.5 - across, 0.5))


def _errors(errors: Vector, counts: list[int], noise: float) -> Plot:
    reach = min(max(64, round(1.25 * counts[-1])), len(errors) - 1)
    curve = marks.xy(np.arange(reach + 1), errors[: reach + 1])
    tracks: list[Lines | Points] = [Lines(curve, colour=theme.INK)]
    if noise:
        tracks.append(Lines(marks.xy([0, 0.6 * reach], noise), colour=theme.RED, dash="dash", label="noisy"))
    tracks.append(Points(Frames(curve[counts, None], glide=True), colour=theme.ACCENT, size=12, edge=theme.PAPER))
    steep = errors[0] > 10 * errors[: reach + 1].min() > 0
    y = Axis("MSE", log=True) if steep else Axis("MSE", (0, 1.08 * max(errors[0], noise)))
    return Plot(
        "errors", "Error from the clean picture", tracks,
        x=Axis("components", (0, reach)), y=y,
        on_click=lambda click: {"components": click.whole_x(1, reach)},
    )  # fmt: skip


VIEW = View("A picture is rebuilt one component at a time; the first few hold nearly all of it.", Settings, build)
