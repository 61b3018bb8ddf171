"""The settings of the compression view."""

from .....engine.data.pixels import pixel_columns
from .....engine.data.samples import SAMPLES
from .....engine.data.wording import counted
from ...settings import Integer, Number
from ...sources import UPLOAD, DataSettings, kind_of, source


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

    @property
    def aim(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return "" if _is_photo(self) else f"Compress {counted(len(pixel_columns(self.table)), 'column')} of pixels"
