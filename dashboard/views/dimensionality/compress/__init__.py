"""A photo or the digits, rebuilt one principal component at a time."""

from dataclasses import replace

import PIL.Image

from .....engine.data.wording import counted
from .....engine.dimensionality.compression import rebuild
from .....engine.dimensionality.pca import PrincipalAxes
from .....engine.dimensionality.studies.compression import Compression, compression
from ....scene import Code, Counter, Download, Frames, Metric, Scene, Sweep
from ....scene.files import png_of
from ....scene.words import number, percent
from ...view import View
from ..shared.pictures import picture, slides
from .guide import GUIDE
from .panels import components_panel, errors_panel
from .pictures import clean_and_noisy, rebuilt_picture
from .settings import Settings
from .words import caption

_LADDER = (*range(17), 20, 24, 32, 48, 64, 96, 128, 256, 512)
_USUAL_REACH = 64
_ERROR_HELP = "The mean squared difference from the original."


def build(s: Settings) -> Scene:
    study = compression(s.data, s.components, noise=s.added_noise, seed=s.seed, patch=s.patch, longest=s.side)
    fit, kept, stored, counts = study.compressor, study.kept, study.stored, _counts(study)
    errors, noise, (rows, width) = fit.errors, fit.noisy_error, fit.clean.shape
    frames, (clean, noisy) = [rebuilt_picture(fit, count) for count in counts], clean_and_noisy(fit)
    saved, focus = study.saved, counts.index(study.components)
    titles = Frames([f"Reconstructed from {counted(k, 'component')}" for k in counts])
    panels = [
        slides("rebuilt", titles, frames),
        replace(picture("clean", "Original", clean, clean.shape, given=True), detail=bool(noise)),
        replace(components_panel(fit, counts, study.components), detail=True),
        errors_panel(errors, counts, noise),
    ]
    layout = ["rebuilt rebuilt rebuilt clean parts", "rebuilt rebuilt rebuilt errors errors"]
    if noise:
        panels.insert(1, picture("noisy", "With noise", noisy, noisy.shape, given=True))
        layout = ["rebuilt rebuilt noisy parts", "rebuilt rebuilt clean errors"]
    return Scene(
        panels,
        [caption(fit, counts, place) for place in range(len(counts))],
        results=study.results,
        guide=GUIDE,
        counter=Counter("Components", counts),
        layout=layout,
        seconds=0.35,
        focus=focus,
        sweep=Sweep("components", [count or None for count in counts]),
        hint="Click the error curve to choose how many to keep. Add noise, and see the dropped components remove it.",
        metrics=[
            Metric(
                "Variance kept",
                Frames([percent(kept[k]) for k in counts]),
                "In the examples that PCA was fitted to.",
                detail=bool(noise),
            ),
            Metric("Reconstruction error", Frames([number(errors[k], 3) for k in counts]), _ERROR_HELP),
            *[Metric("Error of the noisy picture", number(noise, 4), _ERROR_HELP)] * bool(noise),
            Metric(
                "Storage saved",
                Frames([percent(saved[k]) for k in counts]),
                "Scores, components and mean, against every pixel. It counts numbers, not bytes.",
            ),
        ],
        notes=study.notes,
        formula=[r"c_k = d_k^\top (x - \mu), \quad \hat{x} = \mu + c_1 d_1 + c_2 d_2 + \dots + c_K d_K"],
        arithmetic=[
            f"Stored: {rows:,} × {k} scores + {k} × {width} for the components + {width} for the mean = {stored[k]:,}"
            f" numbers, against {rows * width:,}"
            for k in counts
        ],
        code=Code.of(rebuild, PrincipalAxes.encode),
        downloads=[
            Download("Reconstruction", "rebuilt.png", lambda: png_of(PIL.Image.fromarray(frames[focus]))),
            Download("Error and storage", "compression.csv", study.table),
        ],
    )


def _counts(study: Compression) -> list[int]:
    """One more component a frame, and then ever more at a time. It goes on past the number that is kept."""
    most = len(study.kept) - 1
    reach = min(most, _USUAL_REACH) if study.components <= _USUAL_REACH else most
    return sorted({*(count for count in _LADDER if count < reach), reach, study.components})


VIEW = View("A picture is rebuilt one component at a time; the first few hold nearly all of it.", Settings, build)
