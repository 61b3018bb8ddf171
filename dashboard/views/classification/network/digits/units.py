"""What each unit of the first layer looks for, and how much of it the unit finds in one image."""

import numpy as np

from ......engine.classification.studies.digits.reading import Reading
from .....scene import Field, Frames, Key, Lines, Plot, Text, Track, marks, theme

_ACROSS, _DOWN = 1.14, 1.32  # from one tile to the next


def units_panel(study: Reading) -> Plot:
    reader = study.tested.reader
    templates = reader.templates[:, :, ::-1]
    count = templates.shape[1]
    across = int(np.ceil(np.sqrt(count)))
    row, column = np.divmod(np.arange(count), across)
    left, top = _ACROSS * column, -_DOWN * row
    full = np.quantile(np.abs(templates), 0.995, axis=(1, 2, 3), keepdims=True)
    shades = np.rint(100 * (templates / np.maximum(full, 1e-30)).clip(-1, 1)).astype(np.int8)
    tracks: list[Track] = [
        Field(
            Frames(shades), extent=np.column_stack([left, left + 1, top - 1, top]), limits=(-100, 100),
            scale=theme.DIVERGING, smooth=False, edge=theme.FAINT, name="weights", link="unit",
        )
    ]  # fmt: skip
    legend = [
        Key("positive", theme.POSITIVE, marker=theme.SQUARE),
        Key("negative", theme.NEGATIVE, marker=theme.SQUARE),
    ]
    if reader.shape.depth == 1:
        title = "What each digit's score looks for"
        names = [str(digit) for digit in range(count)]
        tracks.append(Text(marks.xy(left + 0.5, top - 1.15), names, halo=False, name="weights"))
    else:
        title = "What each filter looks for" if reader.plan.convolutional else "What each unit looks for"
        title += " (layer 1)" * (reader.shape.depth > 2)
        lengths = study.activations / np.maximum(study.activations.max(axis=1, keepdims=True), 1e-30)
        bars = marks.boxes(left, left + lengths, top - 1.15, top - 1.05).astype(np.float32)
        hover = {"activation": Frames(study.activations)}
        tracks.append(Lines(Frames(bars), fill=0.8, width=0, name="activations", link="unit", hover=hover))
        legend.append(Key("activation", theme.INK, dash="solid"))
    return marks.board("units", title, tracks, (-0.05, left.max() + 1.05, top.min() - _DOWN, 0.05), legend=legend)
