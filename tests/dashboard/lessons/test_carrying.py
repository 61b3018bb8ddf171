"""A carried file gives students the lesson's numbers, and nothing that the lesson does not use."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import ExifTags, Image

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.session.playlists import lesson_from
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace

FORM = {"title": "T", "question": "Q", "explanation": "", "controls": [], "guess": False, "carry": True}


def people():
    rng = np.random.default_rng(0)
    height, age = rng.normal(170, 9, 80).round(1), rng.integers(18, 70, 80)
    frame = pd.DataFrame({"name": [f"Secret {n}" for n in range(80)], "height": height, "age": age})
    frame["salary"], frame["weight"] = rng.normal(4e4, 5e3, 80).round(), (height - 100 + rng.normal(0, 4, 80)).round(2)
    frame["team"] = np.where(height + rng.normal(0, 5, 80) > 170, "tall", "short")
    frame.loc[[3, 40], ["height", "weight"]] = np.nan
    return b"Staff of Secret Ltd\n" + frame.to_csv(index=False, sep=";", decimal=",").encode()


def carried(content, name, view, texts):
    """The lesson, and the results that the lecturer and a student get."""
    lecturer, student = Workspace(), Workspace()
    state = State(view, {"sample": "upload", **texts}, lecturer.load(content, name).ref)
    lesson = lesson_from(lecturer, state, FORM)
    scenes = lecturer.scene(state), student.scene(student.step_state(lesson, lesson.steps[0]))
    return lesson, *(results_of(scene) | {"notes": None, "left_out": None} for scene in scenes)


@pytest.mark.parametrize(
    "view, texts, columns",
    [
        ("estimation/fit", {"target": "weight", "columns": "height"}, {"height", "weight", "row number"}),
        ("optimization/line", {"target": "weight", "column": "age"}, {"age", "weight"}),
        ("classification/boundary", {"columns": "height,age"}, {"height", "age", "team"}),
        ("clustering/points", {"columns": "height,age"}, {"height", "age", "team"}),
        ("dimensionality/pca", {}, {"height", "age", "salary", "weight", "team"}),
    ],
)
def test_a_table_keeps_only_the_columns_in_use(view, texts, columns):
    lesson, before, after = carried(people(), "staff.csv", view, texts)
    assert set(pd.read_parquet(io.BytesIO(lesson.data.content))) == columns
    assert after == before


@pytest.mark.parametrize("kind, options", [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {})])
def test_a_photo_keeps_its_pixels_and_stays_upright_but_loses_its_metadata(kind, options):
    exif, file = Image.Exif(), io.BytesIO()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Secret"})
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    pixels = np.random.default_rng(0).integers(0, 256, (24, 40, 3), np.uint8)
    Image.fromarray(pixels).save(file, kind, exif=exif, comment="Secret", xmp=b"<Secret/>", **options)
    lesson, before, after = carried(file.getvalue() + b"Secret film", "me.jpg", "clustering/image", {"k": "3"})
    bare = Image.open(io.BytesIO(lesson.data.content))
    assert b"Secret" not in lesson.data.content
    assert set(bare.getexif()) <= {ExifTags.Base.Orientation}
    assert bare.format == ("JPEG" if kind == "JPEG" else "PNG")
    assert after == before
