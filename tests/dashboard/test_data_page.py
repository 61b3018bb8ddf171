from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from mlscope.dashboard.ui.data_report import column_changes
from mlscope.dashboard.ui.data_summary import summarise
from mlscope.dashboard.ui.plain import plain
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import SAMPLES
from mlscope.engine.data.table import Table


@pytest.mark.parametrize("text", ["![x](a.png)", "**a** _b_ `c` $d$", "<b>a</b> &amp; \\", "# 1. [a]: b", "a | ~~b~~"])
def test_markdown_stays_text(text):
    (inline,) = (token for token in MarkdownIt("js-default").parse(plain(text)) if token.type == "inline")
    assert [(token.type, token.content.replace("\u2060", "")) for token in inline.children] == [("text", text)]


def test_every_sample_has_its_thumbnail():
    assert {file.name for file in files("mlscope.assets").joinpath("samples").iterdir()} == {
        f"{name}.png" for name in SAMPLES
    }


def test_the_summary_of_awkward_columns():
    columns = {
        "wide": [-1e308, 1e308, np.nan],
        "same": [2, 2, 2],
        "blank": [np.nan] * 3,
        "kind": ["a", "b", "b"],
        "day": pd.to_datetime(["2024-01-31", "2024-03-01", None]),
    }
    summary = summarise(Table.from_frame(pd.DataFrame(columns))).set_index("name")
    assert summary["gaps"].tolist() == [1, 0, 3, 0, 1]
    assert summary["role"].tolist() == ["ignore", "ignore", "ignore", "feature", "ignore"]
    assert summary["spread"]["wide"] == [1, *[0] * 14, 1] and summary["spread"]["kind"] == [2, 1]
    assert summary["values"]["day"] == "2024-01-31 to 2024-03-01"


def test_a_new_target_takes_over_from_the_old():
    table = read_file(b"a,b\n1,2\n3,4\n", "a.csv", {"role.a": "target"})
    assert column_changes(table, {1: {"role": "target"}}) == {"role.a": None, "role.b": "target"}
