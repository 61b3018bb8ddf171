"""Image files as upright 8-bit sRGB."""

import io
import struct
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps

from ....arrays import Array
from ....errors import InputError
from ...limits import MAX_PIXELS
from ...photo import Photo

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF", "HEIF")
# Rows converted at a time: a strip stays in the processor's cache, and no second copy of the photo is made.
_STRIP = 64
# The red, green and blue of the gamuts that HEIC names by number, as XYZ under D50: Display P3 and BT.2020.
_PRIMARIES = {
    12: ((0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)),
    9: ((0.67348, 0.27904, -0.00194), (0.16566, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)),
}

# Pillow warns from 89 megapixels on; the limit here is MAX_PIXELS.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
_DECODING = threading.Semaphore(2)  # a photo takes twice its size while it is read, and a class uploads together


def read_image(content: bytes, name: str, digest: str) -> Photo:
    notes: list[str] = []
    try:
        with _DECODING:
            image, colour_key = _decode(content, notes)
            alpha = _alpha(image, colour_key)
            pixels = _to_srgb(_eight_bit(image, notes), _profile(image), notes)
    except Image.DecompressionBombError:
        raise _too_large() from None
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError(
            "the image is truncated or damaged, or a rare kind of its format. Save it again, as PNG."
        ) from None
    if alpha is not None and alpha.min() == 255:
        alpha = None
    return Photo(name, pixels, alpha, digest, tuple(notes))


@cache
def _add_heic() -> None:
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _decode(content: bytes, notes: list[str]) -> tuple[Image.Image, Array | None]:
    """The first frame, upright, and the colour that a grey or RGB PNG declares transparent."""
    heif = content[4:8] == b"ftyp"
    if heif:
        _add_heic()
    image = Image.open(io.BytesIO(content), formats=FORMATS if heif else FORMATS[:-2])
    if image.width * image.height > MAX_PIXELS:
        raise _too_large()
    key = None
    if image.format == "PNG" and "transparency" in image.info and image.mode in ("1", "L", "I;16", "RGB"):
        # The key is given at the file's bit depth, to which Pillow does not hold the pixels.
        key, depth = np.array(image.info["transparency"]), content[24]
        if image.mode == "1":
            key = key > 0
        elif image.mode == "RGB" and depth == 16:
            key = key >> 8
        elif depth in (2, 4):
            key = key * (255 // (2**depth - 1))
    if getattr(image, "is_animated", False):
        notes.append("The file holds several pictures; the first is used.")
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    return image, key


def _profile(image: Image.Image) -> bytes | None:
    """The image's ICC profile. For one that only names its gamut, that of sRGB with the three primaries replaced."""
    primaries = _PRIMARIES.get((image.info.get("nclx_profile") or {}).get("color_primaries", 0))
    if image.info.get("icc_profile") or not primaries:
        return image.info.get("icc_profile")
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, colour in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag, 128) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 2**16) for part in colour))
    return bytes(profile)


def _alpha(image: Image.Image, colour_key: Array | None) -> Array | None:
    if colour_key is not None:
        opaque = np.atleast_3d(np.asarray(image) != colour_key).any(axis=2)
        return np.where(opaque, np.uint8(255), np.uint8(0))
    if not image.has_transparency_data:
        return None
    return np.asarray((image if "A" in image.getbands() else image.convert("RGBA")).getchannel("A"))


def _eight_bit(image: Image.Image, notes: list[str]) -> Image.Image:
    """Deep greys scaled to 0-255, where Pillow's own conversion would clip them."""
    if image.mode.startswith("I;16"):
        notes.append("Scaled 16-bit values to 0-255.")
        greys = np.rint(np.arange(2**16) / 257).astype(np.uint8)
        # A TIFF may say that 0 is white, which Pillow follows only up to 8 bits.
        zero_is_white = getattr(image, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation) == 0
        return Image.fromarray((greys[::-1] if zero_is_white else greys)[np.asarray(image)])
    if image.mode not in ("I", "F"):
        return image
    values = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    low, high = min(float(values.min()), 0), float(values.max())
    high = next((top for top in (1, 255, 65535) if low == 0 and high <= top), max(high, 0))
    notes.append(f"Scaled values from {low:g} to {high:g} to 0-255.")
    return Image.fromarray(np.rint((values / 2 - low / 2) * (510 / (high - low))).astype(np.uint8))


def _to_srgb(image: Image.Image, profile: bytes | None, notes: list[str]) -> Array:
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    transform = _colour_transform(profile, mode, notes) if profile else None
    image.info.pop("transparency", None)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(_STRIP, 2**18 // image.width)

    def convert(top: int) -> None:
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if transform:
            strip = transform.apply(strip if strip.mode == mode else strip.convert(mode))
        pixels[top : top + rows] = np.asarray(strip if strip.mode == "RGB" else strip.convert("RGB"))

    with ThreadPoolExecutor(4 if transform else 1) as pool:
        list(pool.map(convert, range(0, image.height, rows)))
    return pixels


def _colour_transform(profile: bytes, mode: str, notes: list[str]) -> ImageCms.ImageCmsTransform | None:
    """From the embedded profile to sRGB, or None if that would change nothing."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        # Without its one-pixel cache a transform can be shared between threads.
        flags = ImageCms.Flags.NOCACHE | (ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE)
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
    except (OSError, ImageCms.PyCMSError):
        notes.append("The colour profile is damaged or does not fit the image, so the colours are taken as sRGB.")
        return None
    if mode == "RGB":
        colours = np.indices((6, 6, 6), np.uint8).reshape(3, 1, -1).T.copy() * np.uint8(51)
        if np.abs(np.asarray(transform.apply(Image.fromarray(colours)), int) - colours).max() <= 1:
            return None
    notes.append("Converted the colours from the file's own profile to sRGB.")
    return transform


def _too_large() -> InputError:
    return InputError(f"it has more than the limit of {MAX_PIXELS // 10**6} megapixels. Save a smaller copy.")
