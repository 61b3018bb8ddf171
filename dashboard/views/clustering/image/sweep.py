"""The photo at every k: what more colours buy, and what they cost."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .....engine.arrays import Vector
from .....engine.clustering.photo import fidelity
from .....engine.clustering.studies.photo import ColourSweep, Repainting, colour_sweep, repainting
from .....engine.data.wording import counted
from ....scene import Axis, Code, Counter, Download, Frames, Metric, Plot, Scene, Sweep, marks
from ....scene.words import number
from . import guides
from .film import Shot, extent, film, wipe
from .result import PSNR_HELP, RATIO_HELP, SSIM_HELP, chosen, decibels, downloads, notices
from .settings import Settings


def scenes(s: Settings, result: Repainting) -> Iterator[Scene]:
    result.score()
    if not repainting(result.cloud, replace(result.starts, k=1)).scored:
        yield _scene(s, ColourSweep(result, [result])).as_draft()
    yield _scene(s, colour_sweep(result))


def _scene(s: Settings, sweep: ColourSweep) -> Scene:
    result, photo = sweep.chosen, sweep.chosen.cloud.photo
    at, (ks, psnr, ssim, ratio) = sweep.repaintings.index(result), sweep.table().values()
    shots = [Shot(each.segmentation.centres, each.palette) for each in sweep.repaintings]
    pictures = film(result.cloud, shots, first=0, sharp=at, outlines=s.outlines)
    names = [counted(int(k), "colour") for k in ks]

    def chart(name: str, title: str, values: Vector) -> Plot:
        tracks = marks.followed(marks.xy(ks, np.where(np.isfinite(values), values, np.nan)))
        across = Axis("colours, k", (0.85, 75), log=True, ticks={2**power: str(2**power) for power in range(7)})
        return Plot(name, title, tracks, x=across, timeline=ks)

    def caption(place: int) -> str:
        bits = counted(fidelity.bits_per_pixel(int(ks[place])), "bit")
        gain = psnr[place] - psnr[place - 1] if place and np.isfinite(psnr[place]) else None
        more = (
            ""
            if gain is None
            else f" ({number(abs(gain), 2)} {'more' if gain >= 0 else 'less'} than with {ks[place - 1]})"
        )
        return (
            f"{names[place]}: {decibels(psnr[place])}{more}. "
            f"At {bits} a pixel it is {ratio[place]:.1f} times smaller than raw RGB."
        )

    return Scene(
        [
            marks.board("photo", s.title, [*pictures, *wipe(photo, s.wipe, 0, Frames(names))], extent(photo)),
            chart("psnr", "Quality (PSNR), in dB", psnr),
            chart("ssim", "Structural similarity (SSIM)", ssim),
        ],
        [caption(place) for place in range(len(ks))],
        results=sweep.results,
        seconds=0.8,
        guide=guides.SWEEP,
        counter=Counter("k", ks),
        focus=at,
        sweep=Sweep("k", ks.tolist()),
        hint="Click a k on either chart to choose it, or step through them all.",
        metrics=[
            Metric("PSNR", Frames.of(decibels, psnr), PSNR_HELP),
            Metric("SSIM", Frames.of(number, ssim, 3), SSIM_HELP),
            Metric("Compression", Frames([f"{value:.1f}×" for value in ratio]), RATIO_HELP),
        ],
        notes=result.notes,
        notices=notices(result),
        chosen=chosen(result),
        formula=[
            r"\text{PSNR} = 10 \log_{10} \frac{255^2}{\text{mean squared error}}",
            r"\text{compression} = \frac{24 n}{n \max(\lceil \log_2 k \rceil, 1) + 24 k}",
        ],
        code=Code.of(fidelity.psnr, fidelity.compression_ratio),
        downloads=[Download.table("Scores for every k", "sweep.csv", sweep.table), *downloads(result)],
    )
