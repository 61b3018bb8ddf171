import json
import subprocess
import sys

import pandas as pd
import pytest

from mlscope.dashboard.cli import main


@pytest.fixture
def line(tmp_path):
    (tmp_path / "line.csv").write_text('"x, cm",y\n1,3\n2,5\n3,7\n5,11\n')
    return str(tmp_path / "line.csv")


def printed(capsys, *arguments):
    assert main(arguments) == 0
    return json.loads(capsys.readouterr().out)


def test_list_gives_defaults_ranges_and_choices(capsys):
    (image,) = [entry for entry in printed(capsys, "list", "--json") if entry["view"] == "clustering/image"]
    assert image["settings"]["k"].items() >= {"default": 8, "min": 1, "max": 64}.items()
    assert image["settings"]["space"]["choices"] == ["rgb", "lab"]


def test_inspect_describes_a_table(capsys, line):
    table = printed(capsys, "inspect", line, "read.separator=,")
    assert (table["rows"], [column["mean"] for column in table["columns"]]) == (4, [2.75, 6.5])


def test_run_takes_settings_before_and_after_its_options(capsys, line, tmp_path):
    words = [
        "target=y",
        'columns="x, cm"',
        "--data",
        line,
        "degree=1",
        "--out",
        str(tmp_path / "o.csv"),
        "test_share=0",
    ]
    results = printed(capsys, "run", "estimation/fit", *words)
    assert results["coefficients"] == pytest.approx([1, 2])
    assert isinstance(results["notes"], list)
    assert len(pd.read_csv(tmp_path / "o.csv"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "clustering/nothing"], "no view"),
        (["run", "clustering/image", "k=0"], "k cannot be “0”"),
        (["run", "clustering/image", "k"], "key=value"),
        (["run", "clustering/image", "--data", "LINE"], "needs a photo"),
        (["run", "estimation/fit", "--data", "LINE", "target=z"], "no “z”"),
        (["run", "estimation/fit", "--data", "LINE", "--out", "LINE"], "overwrite"),
        (["run", "estimation/fit", "--out", "fit.doc"], ".doc"),
        (["inspect", "absent.csv"], "absent.csv"),
        (["--port", "many"], "many"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, line, arguments, cause):
    assert main([line if word == "LINE" else word for word in arguments]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_the_engine_runs_without_streamlit_or_plotly():
    program = """
import importlib, pkgutil, sys
sys.modules.update(streamlit=None, plotly=None)
import mlscope.engine as engine
print(len([importlib.import_module(m.name) for m in pkgutil.walk_packages(engine.__path__, "mlscope.engine.")]))
"""
    assert int(subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout) > 30


def test_the_command_line_names_the_key_behind_each_button(tmp_path, capsys):
    file = tmp_path / "a.csv"
    file.write_text("x,y\n1,2\n3,5\n4,4\n9,1\nTotal,12\n")
    assert "read.footer=0" in printed(capsys, "run", "clustering/points", "k=2", "--data", str(file))["notes"][0]
    file.write_text("x,y,z\n1,2,3\n4,5,6\n7,8")
    assert main(["inspect", str(file)]) == 2
    assert "read.footer=1" in capsys.readouterr().err


def test_a_download_is_chosen_by_name(tmp_path, capsys):
    command = ["run", "estimation/predict", "models=ridge", "--out", str(tmp_path / "x.csv"), "--download"]
    assert main([*command, "importances"]) == 0
    assert (tmp_path / "x.csv").read_text("utf-8-sig").startswith("column,importance")
    assert main([*command, "report"]) == 2
    assert "report.html" in capsys.readouterr().err
