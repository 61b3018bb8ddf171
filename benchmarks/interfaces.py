"""Every view that takes data, on small and large files, from Python and from the command line. Worst first."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from sklearn.datasets import make_classification

from benchmarks.timing import seconds
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import load_sample

TABLE_ROWS = (1000, 10_000, 1_900_000)
PHOTO_WIDTHS = (1200, 4000, 12_000)  # 1, 12 and 108 megapixels


def table(rows: int) -> bytes:
    values, labels = make_classification(rows, 8, n_informative=5, n_redundant=0, n_classes=3, random_state=1)
    frame = pd.DataFrame(values.round(4)).add_prefix("m").assign(kind=np.array(["ash", "elm", "oak"])[labels])
    return frame.to_csv(index=False).encode()


def photo(width: int) -> bytes:
    Image.fromarray(load_sample("rocket").pixels).resize((width, width * 3 // 4)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def main() -> None:
    files = {"table": [table(rows) for rows in TABLE_ROWS], "photo": [photo(width) for width in PHOTO_WIDTHS]}
    uploads = {kind: [read_file(content, kind) for content in contents] for kind, contents in files.items()}
    command, rows = [Path(sys.executable).with_name("mlscope"), "run"], []
    for name in view_names():
        view = find_view(name)
        source = view.settings.declared.get("sample")
        if source is None:
            continue
        kind = source.kinds[0]
        view.scene({})
        built = [seconds(lambda v=view, u=upload: pack(v.scene({"sample": "upload"}, u))) for upload in uploads[kind]]
        with tempfile.NamedTemporaryFile() as file:
            ran = []
            for content in files[kind][::2]:
                Path(file.name).write_bytes(content)
                ran.append(
                    seconds(
                        partial(subprocess.run, [*command, name, "--data", file.name], capture_output=True, check=True)
                    )
                )
        rows.append(
            (built[-1], f"| {name} | {kind} | " + " | ".join(f"{1000 * each:,.0f}" for each in built + ran) + " |")
        )
    print(
        "\n| View | File | Scene: small (ms) | 10x | near the limit | Command: small | near the limit |"
        "\n|---|---|--:|--:|--:|--:|--:|"
    )
    print(*(row for _, row in sorted(rows, reverse=True)), sep="\n")
