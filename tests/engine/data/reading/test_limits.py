import gzip

import numpy as np
import pytest

from mlscope.engine.data.files import open_file, read_file
from mlscope.engine.data.limits import MAX_FILE_BYTES
from mlscope.engine.errors import InputError


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.png", b"", "empty"),
        ("a.csv", b"\xef\xbb\xbf \r\n\r\n", "empty"),
        ("a.csv", b",,\n,,\n", "empty"),
        ("a.csv", np.random.default_rng(0).bytes(3000), "binary"),
        ("a.csv", bytes(3000), "binary"),
        ("a.csv", b"%PDF-1.7\n1 0 obj", "PDF"),
        ("a.csv", gzip.compress(b"x\n1\n", mtime=0), "gzip"),
        ("a.csv", b'[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON"),
        ("a.csv", b"<!DOCTYPE html>\n<html>\n<p>Not found</p>", "HTML"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(100), "Save it again as xlsx"),
        ("a.parquet", b"PAR1\x15" + bytes(100), "truncated"),
        ("a.arff", b"@relation a\n@attribute x {a,b}\n@data\nc\n", "line 4"),
        ("a.jpg", b"x,y\n1,2\n", "named like an image"),
        ("a.csv", "x,y\n1,2\n".encode("utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=f"Cannot read {name}: .*{cause}"):
        read_file(content, name)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="200 MB"):
        open_file(tmp_path / "a.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.csv: No such file"):
        open_file(tmp_path / "nowhere.csv")


def test_the_row_limit_is_exact():
    assert read_file(b"x\n" + b"1\n" * 2_000_000, "a.csv").rows == 2_000_000
    for rows in (2_000_001, 10_000_000):
        with pytest.raises(InputError, match="2,000,000 rows"):
            read_file(b"x\n" + b"1\n" * rows, "a.csv")


def test_line_breaks_in_cells_do_not_count_as_rows():
    assert read_file(b"x,y\n" + (b'1,"' + b"a\n" * 3000 + b'"\n') * 700, "a.csv").rows == 700


def test_the_column_limit_is_exact():
    def wide(columns):
        return (",".join(f"c{place}" for place in range(columns)) + "\n" + "1," * columns + "\n").encode()

    assert len(read_file(wide(5000), "a.csv").columns) == 5000
    with pytest.raises(InputError, match="5,000 columns"):
        read_file(wide(5001), "a.csv")


def test_empty_cells_cannot_fill_the_memory():
    content = (",".join(f"c{place}" for place in range(1000)) + "\n" + "1," * 999 + "1" + "\n" * 1_000_000).encode()
    with pytest.raises(InputError, match="200,000,000 cells"):
        read_file(content + b"1", "a.csv")
