"""An upright sRGB picture, and the account of how it was read."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from ..arrays import Array
from ..once import cached_property

DISPLAY_SIDE = 640


@dataclass(frozen=True, eq=False)
class Photo:
    """Photos are shared between views and users, so their arrays are read-only."""

    name: str
    pixels: Array  # (height, width, 3) uint8 sRGB
    alpha: Array | None  # (height, width) uint8, or None when every pixel is opaque
    digest: str  # equal digests mean equal content
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for array in (self.pixels, self.alpha):
            if array is not None:
                array.flags.writeable = False

    @classmethod
    def from_array(cls, pixels: Array, name: str = "photo", alpha: Array | None = None) -> "Photo":
        """A photo from (height, width, 3) values of 0-255."""
        pixels = np.array(pixels, dtype=np.uint8, order="C")
        alpha = None if alpha is None else np.array(alpha, dtype=np.uint8, order="C")
        content = hashlib.sha256(repr((name, pixels.shape)).encode())
        content.update(pixels.data)
        content.update(b"" if alpha is None else alpha.data)
        return cls(name, pixels, alpha, content.hexdigest()[:32])

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    def reduced(self, side: int = DISPLAY_SIDE) -> "Photo":
        """A copy for display whose longer side is at most `side`, or the photo itself if it is that small."""
        longer = max(self.width, self.height)
        if longer <= side:
            return self
        if side not in self._reduced:
            size = (max(round(self.width * side / longer), 1), max(round(self.height * side / longer), 1))
            # Averaging 2 x 2 samples for each new pixel looks as good as averaging all, in a fraction of the time.
            stride = max(longer // (2 * side), 1)
            stride = stride if min(self.width, self.height) > stride else 1
            samples = (slice(stride // 2, None, stride),) * 2
            image = Image.fromarray(np.ascontiguousarray(self.pixels[samples]))
            if self.alpha is not None:
                image.putalpha(Image.fromarray(np.ascontiguousarray(self.alpha[samples])))
            small = np.asarray(image.resize(size, Image.Resampling.BOX))
            alpha = None if self.alpha is None else small[..., 3].copy()
            self._reduced[side] = Photo(self.name, small[..., :3].copy(), alpha, f"{self.digest}@{side}", self.notes)
        return self._reduced[side]

    def describe(self) -> dict[str, Any]:
        """How the image was read, ready for JSON."""
        transparent = self.alpha is not None
        return {
            "kind": "image",
            "width": self.width,
            "height": self.height,
            "transparent": transparent,
            "notes": list(self.notes),
        }

    @cached_property
    def _reduced(self) -> dict[int, "Photo"]:
        return {}
