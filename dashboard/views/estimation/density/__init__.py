"""Density estimation: choose a bandwidth by cross-validation, then put the density to use."""

from dataclasses import replace

from .....engine.estimation.studies.density.fitting import density_fit
from ....scene import Scene
from ...task import copies_notices
from ...view import View
from .anomalies import anomalies_scene
from .draw import draw_scene
from .fit import fit_scene
from .guide import guide_to
from .impute import impute_scene
from .panels import Picture
from .settings import Settings
from .words import FORMULAS

SCENES = {"fit": fit_scene, "draw": draw_scene, "anomalies": anomalies_scene, "impute": impute_scene}


def build(s: Settings) -> Scene:
    fit = density_fit(
        s.table, s.table_task, s.columns or (), usual_columns=1 if s.show == "fit" else 2, method=s.method,
        setting=s.components if s.method == "mixture" else s.bandwidth, hide=s.hide if s.show == "impute" else 0.0,
        test_share=s.test_share, seed=s.seed,
    )  # fmt: skip
    picture, parts = Picture(fit), fit.setup.parts
    scene = SCENES[s.show](s, fit, picture)
    return replace(
        scene,
        guide=guide_to(s),
        notes=[*fit.notes, *picture.notes],
        notices=[*scene.notices, *copies_notices(parts.copies)],
        chosen={"columns": picture.data.names, fit.varied: fit.setting},
        formula=[FORMULAS[s.method], *scene.formula],
    )


VIEW = View("Estimate where data lies, then draw new points, flag odd ones and fill in gaps.", Settings, build)
