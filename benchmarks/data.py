"""Reading files and preparing them for a model, beside what a competent user would write instead."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from PIL import Image, ImageOps
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Array
from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.features import choose_columns
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table

WITHIN_TWICE = 0.5


def comparisons() -> Iterator[Comparison]:
    million = numbers_as_csv(1_000_000, 20)
    yield reading("1,000,000 x 20 numbers", million)
    yield reading("The same with decimal commas", million.replace(b",", b";").replace(b".", b","), sep=";", decimal=",")
    yield reading("5,000 x 2,000 numbers", numbers_as_csv(5_000, 2_000))
    header, _, rows = load_sample("penguins").frame.to_csv(index=False, na_rep="NA").encode().partition(b"\n")
    yield reading("1,032,000 penguins, with labels and gaps", header + b"\n" + rows * 3000)
    yield reading("500,000 x 22 labels", labels_as_csv(500_000, 22))
    yield photo()
    yield encoding("Encoding 344 penguins", load_sample("penguins"))
    yield encoding("Encoding 1,000,000 used cars", load_sample("used_cars", size=1_000_000))


def numbers_as_csv(rows: int, columns: int) -> bytes:
    rng, file = np.random.default_rng(0), io.BytesIO()
    pyarrow.csv.write_csv(pa.table({f"c{place}": rng.normal(size=rows).round(4) for place in range(columns)}), file)
    return file.getvalue()


def labels_as_csv(rows: int, columns: int) -> bytes:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({f"c{place}": rng.choice(["oak", "elm", "ash", "birch"], rows) for place in range(columns)})
    return frame.to_csv(index=False).encode()


def reading(what: str, content: bytes, **told: Any) -> Comparison:
    def ours() -> pd.DataFrame:
        return read_file(content, "table.csv").frame

    def theirs() -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(content), **told)

    same = np.array_equal(ours().select_dtypes("number"), theirs().select_dtypes("number"), equal_nan=True)
    return compare(what, ours, "pandas.read_csv", theirs, target=WITHIN_TWICE, quality=f"equal numbers: {same}")


def photo() -> Comparison:
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(load_sample("coffee").pixels).resize((4000, 3000)).save(file, "JPEG", quality=92, exif=exif)
    content = file.getvalue()

    def ours() -> Array:
        read = read_file(content, "photo.jpg")
        read.reduced()
        return read.pixels

    def theirs() -> Array:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
        np.asarray(ImageOps.contain(image, (640, 640)))
        return np.asarray(image)

    quality = f"equal pixels: {np.array_equal(ours(), theirs())}"
    return compare("12 MP JPEG, upright, with a display copy", ours, "Pillow", theirs, target=1, quality=quality)


def encoding(what: str, table: Table) -> Comparison:
    training = np.arange(0, table.rows, 2)
    names = choose_columns(table, target=table.target).names
    numbers = [name for name in names if table.kinds[name] == "number"]
    labels = [name for name in names if name not in numbers]

    def ours() -> Array:
        return fit_encoder(table, choose_columns(table, target=table.target).names, training, scale=True).transform()

    def theirs() -> Array:
        steps = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
            (make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(sparse_output=False)), labels),
        )
        return steps.fit(table.frame.iloc[training]).transform(table.frame)

    same = np.allclose(ours().sum(axis=1), theirs().sum(axis=1))
    return compare(what, ours, "scikit-learn pipeline", theirs, target=2, quality=f"equal row sums: {same}")


if __name__ == "__main__":
    report(comparisons())
