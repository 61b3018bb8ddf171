"""The photo at every k: what more colours buy, and what they cost."""

from collections.abc import Iterator

import numpy as np

from ....engine.arrays import Vector
from ....engine.clustering import fidelity
from ....engine.progress import tracked
from ...scene import Axis, Changes, Code, Download, Frames, Gesture, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.words import counted, number
from ..memo import remember
from .image_film import Shot, axes, film, wipe
from .image_result import PSNR_HELP, RATIO_HELP, SSIM_HELP, Result, decibels, result_for, script
from .image_settings import MOST_COLOURS, Settings

_KS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, MOST_COLOURS)


def scenes(s: Settings) -> Iterator[Scene]:
    chosen = result_for(s, s.k)
    chosen.score()
    most = MOST_COLOURS if s.position else len(s.pixels.colours)
    ks = sorted({min(k, most) for k in (*_KS, s.k)})
    if not result_for(s, ks[0]).scored:
        yield _scene(s, [chosen], chosen)
    results = [chosen if k == min(s.k, most) else result_for(s, k) for k in tracked(ks, len(ks))]
    for result in tracked(results, len(results)):
        result.score()
    yield _scene(s, results, chosen)


def _scene(s: Settings, results: list[Result], chosen: Result) -> Scene:
    photo, at = s.picture, [result is chosen for result in results].index(True)
    ks = np.array([len(result.palette) for result in results])
    psnr, ssim, ratio = np.array([(result.psnr, result.ssim, result.ratio) for result in results]).T
    shots = [Shot(result.segmentation.centres, result.palette) for result in results]
    pictures = remember(
        (s.run_key(s.k), s.outlines, len(shots)), lambda: film(s.pixels, shots, first=0, sharp=at, outlines=s.outlines)
    )
    names = [counted(int(k), "colour") for k in ks]

    def choose(gesture: Gesture) -> Changes:
        place = int(np.abs(np.log(ks / max(gesture.x, 0.5))).argmin())
        return {"k": int(ks[place]), "isolate": None}

    def chart(name: str, title: str, values: Vector) -> Plot:
        curve = marks.xy(ks, np.where(np.isfinite(values), values, np.nan))
        tracks = [Lines(curve, dots=6), Points(Frames(curve[:, None], glide=True), colour=theme.ACCENT, size=13)]
        across = Axis("colours, k", (0.85, 75), log=True, ticks={2**power: str(2**power) for power in range(7)})
        return Plot(name, title, tracks, x=across, timeline=ks, on_click=choose)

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

    table = {"k": ks, "psnr": psnr, "ssim": ssim, "compression_ratio": ratio}
    x, y = axes(photo)
    return Scene(
        [
            Plot("photo", s.title, [*pictures, *wipe(photo, s.wipe, 0, Frames(names))], x=x, y=y, equal=True),
            chart("psnr", "PSNR, in dB", psnr),
            chart("ssim", "SSIM", ssim),
        ],
        [caption(place) for place in range(len(ks))],
        results=lambda: {**chosen.numbers(), "sweep": table},
        seconds=0.8,
        focus=at,
        hint="Click a k on either chart to choose it, or step through them all.",
        metrics=[
            Metric("PSNR", Frames([decibels(value) for value in psnr]), PSNR_HELP),
            Metric("SSIM", Frames([number(value, 3) for value in ssim]), SSIM_HELP),
            Metric("Compression", Frames([f"{value:.1f}×" for value in ratio]), RATIO_HELP),
        ],
        notes=chosen.notes(),
        notices=chosen.notices(),
        chosen=chosen.chosen(),
        formula=[
            r"\text{PSNR} = 10 \log_{10} \frac{255^2}{\text{mean squared error}}",
            r"\text{compression} = \frac{24 n}{n \max(\lceil \log_2 k \rceil, 1) + 24 k}",
        ],
        code=Code.of(fidelity.psnr, fidelity.compression_ratio),
        script=lambda: script(s),
        downloads=[Download.table("Scores for every k", "sweep.csv", lambda: table), *chosen.downloads()],
    )
