import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from mlscope.engine.data.files import read_file
from mlscope.engine.data.photo import Photo
from mlscope.engine.errors import InputError

pillow_heif.register_heif_opener()

# Four flat quarters, which even lossy formats keep.
QUARTERS = np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [220, 220, 220]]], np.uint8)
PICTURE = QUARTERS.repeat(32, axis=0).repeat(48, axis=1)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(image, kind="PNG", **options):
    return read_file(saved(image, kind, **options), "upload")


def quarters(photo):
    return photo.pixels[photo.height // 4 :: photo.height // 2, photo.width // 4 :: photo.width // 2].astype(int)


def png(width, height, depth, colour_type, rows, **chunks):
    parts = {"IHDR": struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0), **chunks}
    parts |= {"IDAT": zlib.compress(rows), "IEND": b""}
    packed = [(len(data), name.encode() + data) for name, data in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", size) + data + struct.pack(">I", zlib.crc32(data)) for size, data in packed
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF", "HEIF"])
def test_every_format_and_its_truncated_copy(kind):
    content = saved(Image.fromarray(PICTURE), kind)
    photo = read_file(content, "upload")
    assert photo.describe() == {"kind": "image", "width": 96, "height": 64, "transparent": False, "notes": []}
    assert np.abs(quarters(photo) - QUARTERS).max() <= 4
    with pytest.raises(InputError, match="truncated"):
        read_file(content[: len(content) * 2 // 3], "upload")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"), [(2, PICTURE[:, ::-1]), (6, np.rot90(PICTURE))], ids=["mirrored", "turned"]
)
def test_photos_are_upright(kind, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo = read(Image.fromarray(stored), kind, exif=exif.tobytes())
    assert photo.pixels.shape == PICTURE.shape
    assert np.abs(quarters(photo) - QUARTERS).max() <= 4


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_not_clipped(kind):
    photo = read(Image.fromarray(np.array([[0, 32896, 65535]], np.uint16)), kind)
    assert photo.pixels.tolist() == [[[0] * 3, [128] * 3, [255] * 3]]


def test_sixteen_bit_colour_and_floats():
    assert read_file(png(1, 1, 16, 2, b"\0" + struct.pack(">3H", 0, 32896, 65535)), "a").pixels.tolist() == [
        [[0, 128, 255]]
    ]
    assert read(Image.fromarray(np.array([[0, 0.2, 1]], np.float32)), "TIFF").pixels[0, :, 0].tolist() == [0, 51, 255]


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("1", "PNG"), ("L", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "PNG"), ("CMYK", "TIFF"), ("CMYK", "JPEG")],
)
def test_grey_palette_and_cmyk(mode, kind):
    image = Image.fromarray(PICTURE).convert(mode, dither=Image.Dither.NONE)
    photo = read(image, kind)
    assert np.abs(quarters(photo) - np.asarray(image.convert("RGB"))[16::32, 24::48]).max() <= 4
    assert photo.alpha is None


def test_alpha_and_colour_keys_are_kept():
    assert read(Image.fromarray(np.array([[[9, 8, 7, 0], [1, 2, 3, 128]]], np.uint8))).alpha.tolist() == [[0, 128]]
    palette = png(2, 1, 8, 3, b"\0\0\1", PLTE=bytes(range(6)), tRNS=b"\0")
    four_bit_grey = png(2, 1, 4, 0, b"\0\xf3", tRNS=b"\0\x0f")
    one_bit = png(2, 1, 1, 0, b"\0\x80", tRNS=b"\0\1")
    deep_colour = png(2, 1, 16, 2, b"\0" + b"\xff" * 6 + bytes(6), tRNS=b"\xff" * 6)
    for content in (palette, four_bit_grey, one_bit, deep_colour):
        assert read_file(content, "a.png").alpha.tolist() == [[0, 255]]


def test_colours_follow_the_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = Image.fromarray(PICTURE)
    assert np.abs(quarters(read(image, icc_profile=swapped)) - QUARTERS[..., ::-1]).max() <= 1
    assert np.array_equal(read(image, icc_profile=srgb).pixels, PICTURE)
    assert "profile is damaged" in read(image, icc_profile=b"nonsense").notes[0]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(InputError, match="120 megapixels"):
        read_file(png(side, side, 8, 2, b"\0"), "a.png")


def test_the_reduced_copy():
    pixels = PICTURE.repeat(10, axis=0).repeat(10, axis=1)
    photo = Photo.from_array(pixels, alpha=np.where(pixels[..., 0] == 200, 0, 255))
    small = photo.reduced(96)
    assert np.array_equal(small.alpha, np.where(PICTURE[..., 0] == 200, 0, 255))
    assert np.array_equal(small.pixels[32:], PICTURE[32:])
    assert photo.reduced(96) is small and photo.reduced(960) is photo and small.digest != photo.digest
    assert Photo.from_array(np.zeros((1, 5000, 3))).reduced(100).pixels.shape == (1, 100, 3)


def test_a_deep_tiff_in_which_zero_is_white():
    file = io.BytesIO()
    Image.fromarray(np.array([[0, 32896, 65535]], np.uint16)).save(file, "TIFF", tiffinfo={262: 0})
    assert read_file(file.getvalue(), "scan.tif").pixels[0, :, 0].tolist() == [255, 127, 0]


def test_display_p3_named_by_number_is_converted():
    stored = Image.new("RGB", (64, 64), (200, 80, 60))
    photo = read(stored, "HEIF", quality=-1, color_primaries=12, transfer_characteristics=13)
    linear = ((np.array([200, 80, 60]) / 255 + 0.055) / 1.055) ** 2.4
    p3_to_srgb = np.array([[1.2249, -0.2247, 0], [-0.0420, 1.0419, 0], [-0.0197, -0.0786, 1.0979]])
    assert photo.pixels[32, 32] == pytest.approx(255 * (1.055 * (p3_to_srgb @ linear) ** (1 / 2.4) - 0.055), abs=3)
