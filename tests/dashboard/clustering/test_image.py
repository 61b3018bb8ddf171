import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from skimage.measure import label
from skimage.metrics import peak_signal_noise_ratio

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import content_of, results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError
from mlscope.tests.dashboard.scenes import view_scene

SMALL = load_sample("china_small")


def scene(photo=SMALL, **settings):
    return view_scene("clustering/image", photo, **settings)


def download(made, filename):
    return io.BytesIO(content_of(next(each for each in made.downloads if each.filename == filename)))


@pytest.mark.parametrize(("k", "psnr", "ratio"), [(2, 17.0, 23.9), (4, 21.6, 12.0), (16, 27.5, 6.0)])
def test_painting_the_pagoda_by_numbers(k, psnr, ratio):
    results = results_of(scene(k=k, space="rgb"))
    assert (results["colours"], results["width"], results["height"]) == (11_033, 160, 107)
    assert results["psnr"] == pytest.approx(psnr, abs=0.1)
    assert results["compression_ratio"] == pytest.approx(ratio, abs=0.05)
    assert results_of(scene(k=k, space="rgb", shuffle=True))["palette"] == results["palette"]


@pytest.mark.parametrize("position", [0, 1])
def test_downloads_are_full_size_and_match_the_results(position):
    photo = Photo.from_array(SMALL.pixels.repeat(6, axis=0).repeat(6, axis=1))
    made = scene(photo, k=4, position=position)
    results, painted = results_of(made), np.asarray(Image.open(download(made, "segmented.png")).convert("RGB"))
    assert peak_signal_noise_ratio(photo.pixels, painted) == pytest.approx(results["psnr"])
    with zipfile.ZipFile(download(made, "masks.zip")) as archive:
        masks = [np.asarray(Image.open(io.BytesIO(archive.read(name)))) for name in archive.namelist()]
    for mask, colour, share in zip(masks, results["palette"], results["shares"], strict=True):
        assert np.array_equal(mask, (painted == colour).all(axis=2))
        assert mask.mean() == pytest.approx(share)
    assert results["hex"][0] in download(made, "palette.csv").read().decode()


@pytest.mark.parametrize("space", ["rgb", "lab"])
def test_two_colours_give_two_clusters_and_say_so(space):
    results = results_of(scene(Photo.from_array(np.array([[[250, 3, 9], [0, 60, 200]]] * 9)), k=3, space=space))
    assert sorted(results["palette"]) == [[0, 60, 200], [250, 3, 9]]
    assert results["psnr"] is None
    assert any("only 2 distinct colours" in note for note in results["notes"])


def test_transparency_survives():
    alpha = np.random.default_rng(0).choice([0, 90, 255], SMALL.pixels.shape[:2])
    painted = Image.open(download(scene(Photo.from_array(SMALL.pixels, alpha=alpha)), "segmented.png"))
    assert np.array_equal(np.asarray(painted)[..., 3], alpha)
    with pytest.raises(InputError, match="transparent all over"):
        scene(Photo.from_array(SMALL.pixels, alpha=0 * alpha))


def test_position_turns_colour_groups_into_regions():
    def pieces(position):
        return label(np.asarray(Image.open(download(scene(position=position), "segmented.png"))) + 1).max()

    assert pieces(10) < pieces(0) / 10


def test_a_click_starts_a_centre_on_that_pixel():
    changes = scene().panel("photo").on_click(Gesture(x=40.5, y=SMALL.height - 60.5))
    assert spell(changes["picks"]) == "40,60"
    assert bytes(SMALL.pixels[60, 40]).hex().upper() in scene(**changes).captions[1]
    with pytest.raises(InputError, match="outside"):
        scene(picks=[900, 0])


def test_a_swatch_isolates_its_cluster():
    swatches = scene().panel("palette").track("swatches")
    made = scene(**swatches.on_click(Gesture(item=2)))
    palette = made.panel("photo").track("repainting").palette[:8, :3]
    assert (palette == results_of(made)["palette"]).all(axis=1).tolist() == [n == 2 for n in range(8)]


def test_the_sweep_holds_the_chosen_run():
    results = results_of(scene(show="sweep", k=5, space="rgb", restarts=1))
    sweep = results["sweep"]
    assert sweep["psnr"][sweep["k"].index(5)] == results_of(scene(k=5, space="rgb", restarts=1))["psnr"]
    assert sweep["psnr"] == sorted(sweep["psnr"])


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (3, 2), (8, 8)])
@pytest.mark.parametrize(
    "settings", [{"cloud": "2d"}, {"position": 1, "outlines": True}, {"show": "slic", "regions": 400}]
)
def test_tiny_and_thin_photos(shape, settings):
    made = scene(Photo.from_array(np.random.default_rng(0).integers(0, 2, (*shape, 3)) * 255), **settings)
    assert pack(made).arrays
    assert Image.open(io.BytesIO(content_of(made.downloads[0]))).size == shape[::-1]


@pytest.mark.parametrize("settings", [{}, {"position": 1}, {"show": "slic"}, {"shuffle": True}])
def test_the_colours_under_fully_transparent_pixels_change_nothing(settings):
    alpha = np.full(SMALL.pixels.shape[:2], 255)
    alpha[:, :70] = 0

    def hiding(colour):
        pixels = np.where(alpha[..., None] > 0, SMALL.pixels, colour)
        return results_of(scene(Photo.from_array(pixels, alpha=alpha), k=4, **settings))

    noise = np.random.default_rng(0).integers(0, 256, SMALL.pixels.shape)
    assert hiding((255, 0, 255)) == hiding(noise)
    assert hiding(noise)["colours"] == len(np.unique(SMALL.pixels[:, 70:].reshape(-1, 3), axis=0))
