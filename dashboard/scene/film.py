"""Joining the player's PNG frames into a GIF or an MP4 video."""

import io
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np
from PIL import Image

from ...engine.arrays import Array

SHORTEST_MS = 20  # browsers slow down any frame of a GIF that is shorter
REST_MS = 2000  # on the last frame, before the loop starts again
FRAMES_A_SECOND = 30  # slide programs want a steady rate, so a frame that lasts is repeated
_BT709, _LIMITED_RANGE = 1, 1


def joined(files: Sequence[IO[bytes]], milliseconds: int, kind: str = "gif") -> bytes:
    return (_mp4 if kind == "mp4" else _gif)(files, milliseconds)


def _frames(files: Sequence[IO[bytes]]) -> Iterator[Image.Image]:
    return (Image.open(file, formats=["PNG"]).convert("RGB") for file in files)


def _codes(frame: Image.Image) -> Array:
    """Each pixel's colour as one number."""
    return np.asarray(frame.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF


def _colours(codes: Array) -> Array:
    return codes.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(float)


def _palette(frames: Iterator[Image.Image]) -> Array:
    """255 colours by k-means. Wide areas count for most, so a gradient gets many shades. The commonest is exact."""
    from sklearn.cluster import KMeans

    codes, counts = np.unique(np.concatenate([_codes(frame).ravel() for frame in frames]), return_counts=True)
    if len(codes) <= 255:
        return _colours(codes)
    order = np.argsort(-counts)
    stride = len(order) // 8000 + 1
    common, rare = order[:4000], order[4000::stride]
    weights = np.concatenate([counts[common], counts[rare] * stride])
    means = KMeans(254, max_iter=20, random_state=0)
    means.fit(_colours(codes[np.concatenate([common, rare])]), sample_weight=weights)
    return np.vstack([_colours(codes[order[:1]]), means.cluster_centers_.round()])


def _gif(files: Sequence[IO[bytes]], milliseconds: int) -> bytes:
    from scipy.spatial import KDTree

    # With one palette for all, what stands still neither flickers nor is stored twice.
    palette = _palette(_frames([*files[:: len(files) // 5 or 1], files[-1]]))
    # Pillow's own look-up treats colours within four levels as one, which shows as bands.
    nearest, known = KDTree(palette), np.full(2**24, 255, np.uint8)

    def indexed(frame: Image.Image) -> Image.Image:
        codes = _codes(frame)
        new = np.unique(codes[known[codes] == 255])
        known[new] = nearest.query(_colours(new))[1]
        image = Image.fromarray(known[codes])
        image.putpalette(palette.astype(np.uint8).tobytes())
        return image

    first, *rest = map(indexed, _frames(files))
    durations = [max(milliseconds, SHORTEST_MS)] * len(rest) + [REST_MS]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations if rest else REST_MS, loop=0)
    return gif.getvalue()


def _mp4(files: Sequence[IO[bytes]], milliseconds: int) -> bytes:
    """H.264 in the form that PowerPoint, Keynote and browsers all play: 4:2:0 colour, and an even size."""
    import av

    ends = np.cumsum([min(milliseconds, 10_000)] * (len(files) - 1) + [REST_MS]) * FRAMES_A_SECOND / 1000
    with av.open(video := io.BytesIO(), "w", format="mp4") as container:
        stream = container.add_stream("libx264", FRAMES_A_SECOND, {"crf": "17", "preset": "veryfast"})
        width, height = (length - length % 2 for length in Image.open(files[0], formats=["PNG"]).size)
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
        coder, shown = stream.codec_context, 0
        coder.colorspace = coder.color_primaries = coder.color_trc = _BT709
        coder.color_range = _LIMITED_RANGE
        for image, end in zip(_frames(files), ends, strict=True):
            frame = av.VideoFrame.from_image(image.crop((0, 0, width, height)))
            frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
            while shown < round(end):
                frame.pts, shown = shown, shown + 1
                container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return video.getvalue()
