"""The photo repainted half-step by half-step, beside its colour cloud and its palette."""

import math
from bisect import bisect_left

import numpy as np

from .....engine.clustering.photo.colours import hex_code
from .....engine.clustering.studies.photo import MOST_COLOURS, Repainting
from .....engine.data.wording import counted
from .....engine.dimensionality.pca import fit_pca
from ....scene import (
    Axis,
    Button,
    Changes,
    Counter,
    Frames,
    Gesture,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.frames import pace
from ....scene.words import number_or_dash, percent
from ..shared import half_steps
from . import guides, words
from .film import extent, film, luminance, wipe
from .result import chosen, downloads, metrics, notices
from .settings import Settings
from .story import Story, tell, with_exact_end

_NAMES = {"rgb": "RGB", "lab": "Lab"}
_AXES = {"rgb": ("red", "green", "blue"), "lab": ("green–red", "blue–yellow", "lightness")}


def scene(s: Settings, result: Repainting) -> Scene:
    cloud, photo = result.cloud, result.cloud.photo
    story = tell(result)
    isolate = s.isolate if s.isolate <= story.shares.shape[1] else 0
    pictures = film(cloud, story.shots, first=1, sharp=len(story.shots) - 1, outlines=s.outlines, isolate=isolate)
    if not s.position or result.scored:
        story = with_exact_end(story, result)

    def pick(gesture: Gesture) -> Changes:
        column, row = np.clip([gesture.x, photo.height - gesture.y], 0, [photo.width - 1, photo.height - 1]).astype(int)
        if photo.alpha is not None and not photo.alpha[row, column]:
            return {}
        picks = [*s.picked(min(s.k, MOST_COLOURS - 1)), (int(column), int(row))]
        return {"picks": np.array(picks), "k": max(s.k, len(picks)), "isolate": None, "frame": len(picks)}

    picked = np.array(s.picked(s.k), float).reshape(-1, 2)
    after = Frames([counted(len(frame.step.centres), "colour") for frame in story.frames])
    tracks = [*pictures, *wipe(photo, s.wipe, 1, after)]
    if len(picked):
        places, own = marks.xy(picked[:, 0] + 0.5, photo.height - picked[:, 1] - 0.5), picked.astype(int).T
        tracks += [
            Points(places, size=20, colour="#000000"),
            Points(places, size=16, rgb=photo.pixels[own[1], own[0]], edge="#ffffff"),
        ]
    title = f"{s.title}, {photo.width:,} × {photo.height:,}"
    errors = Frames.of(number_or_dash, story.errors)
    return Scene(
        [
            marks.board("photo", title, tracks, extent(photo), on_click=pick),
            _cloud(s, story),
            _swatches(story, isolate),
        ],
        words.captions(s, story, result),
        layout=["photo photo photo photo photo cloud cloud cloud"] * 2
        + ["photo photo photo photo photo palette palette palette"],
        results=result.results,
        seconds=pace(len(story.frames), 12, 0.6),
        guide=guides.STEPS,
        counter=Counter("Iteration", story.rounds),
        phases=half_steps.phases(story.frames),
        hint="Drag the handle to compare. Click the photo to start a centroid there, or a swatch to isolate it.",
        metrics=[
            Metric("Inertia per pixel", errors, "Mean squared distance from a pixel to its centroid."),
            *metrics(result),
        ],
        notes=result.notes,
        notices=notices(result),
        chosen=chosen(result),
        buttons=_buttons(s, isolate),
        formula=half_steps.formula(),
        arithmetic=words.arithmetic(cloud, story),
        code=half_steps.code(story.frames),
        downloads=downloads(result),
    )


def _buttons(s: Settings, isolate: int) -> list[Button]:
    buttons = [Button.setting("Clear picks", {"picks": None})] if s.picks else []
    if isolate:
        buttons.append(Button.setting("Show all colours", {"isolate": None}))
    if not buttons and s.start != "random":
        buttons.append(Button.setting("Try a random start", {"start": "random", "restarts": 1, "frame": 0}))
    return buttons


def _cloud(s: Settings, story: Story) -> Plot:
    dots, centres = story.dots, story.centres
    if s.cloud == "2d":
        plane = fit_pca(np.vstack([dots, dots[0] + 1e-3 * np.eye(3)]), 2)  # even one colour gets a plane
        dots, centres = plane.encode(dots), plane.encode(centres)
        title, x, y, z = ("The colours, on two principal components", Axis("PC1"), Axis("PC2"), None)
    else:
        order = [1, 2, 0] if s.space == "lab" else [0, 1, 2]
        dots, centres = dots[:, order], centres[..., order]
        title, (x, y, z) = f"Each pixel is a point in {_NAMES[s.space]} space", map(Axis, _AXES[s.space])
    size = 16 if centres.shape[1] <= 16 else 9
    reveal = Frames(np.arange(1.0, len(centres) + 1), glide=True)
    tracks = [
        Points(
            dots,
            name="data",
            rgb=Frames(story.dot_colours),
            size=4.5 if len(dots) > 300 else 9,
            opacity=0.8,
            given=True,
        ),
        Lines(centres.swapaxes(0, 1), name="trails", reveal=reveal, width=2, colour=theme.ACCENT),
        Points(Frames(centres, glide=True), size=size + 5, colour=theme.INK),
        Points(
            Frames(centres, glide=True),
            name="centres",
            rgb=Frames(story.palettes),
            size=size,
            edge=theme.PAPER,
            link="cluster",
        ),
    ]
    return Plot("cloud", title, tracks, x=x, y=y, z=z, equal=True)


def _swatches(story: Story, isolate: int) -> Plot:
    shares, k = story.shares, story.shares.shape[1]
    across = math.ceil(k / (1 + bisect_left((4, 8, 18), k)))  # one row up to 4 colours, two up to 8, and so on
    # Light to dark, in the order they end with, so that no swatch changes place during the run.
    row, column = np.divmod(np.argsort(np.argsort(-luminance(story.palettes[-1]))), across)
    born, codes = np.isnan(shares).argmin(axis=0), [[hex_code(colour) for colour in each] for each in story.palettes]
    parts = [["" if np.isnan(share) else percent(share) for share in each] for each in shares]
    boxes = marks.boxes(column + 0.025, column + 0.975, -row - 0.96, -row - 0.04)
    tracks: list[Track] = [
        Lines(boxes, closed=True, colour=theme.FAINT, width=1, given=True),
        Lines(
            boxes, name="swatches", rgb=Frames(story.palettes), fill=1.0, width=0.0, born=born,
            link="cluster", hover={"cluster": np.arange(1, k + 1), "colour": Frames(codes), "share": Frames(parts)},
            on_click=lambda gesture: {"isolate": None if gesture.item + 1 == isolate else gesture.item + 1},
        ),
    ]  # fmt: skip
    if k <= 18:
        texts = Frames(
            [[f"{code}\n{part}" for code, part in zip(*pair, strict=True)] for pair in zip(codes, parts, strict=True)]
        )
        ink = np.where(luminance(story.palettes) > 135, 0, 255).astype(np.uint8)[..., None].repeat(3, axis=2)
        tracks.append(
            Text(
                marks.xy(column + 0.5, -row - 0.5),
                texts,
                rgb=Frames(ink),
                halo=False,
                born=born,
                size=1.0 if k <= 8 else 0.8,
            )
        )
    if isolate:
        tracks.append(Lines(boxes[isolate - 1], closed=True, colour=theme.ACCENT, width=4))
    return marks.board(
        "palette", "Palette, and each colour's share", tracks, (0, across, -row.max() - 1, 0), equal=False
    )
