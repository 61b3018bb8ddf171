"""Stand-ins for systems that the tests do not run on."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from mlscope.scripts import prepare

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_python_and_every_dependency_have_an_upper_bound():
    allowed = SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(30, 0, -1))
    assert list(allowed) == prepare.versions("linux", "x86_64")
    assert [each for each in PROJECT["dependencies"] if "<" not in each] == []


@pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("system", "installed", "chosen"),
    [
        ("linux x86_64", ["3.15", "3.14", "3.12"], "python3.14"),
        ("darwin arm64", ["3.12", "3.14"], "python3"),
        ("darwin x86_64", ["3.14", "3.13"], "python3.13"),
        ("darwin arm64", ["3.9", "3.11"], "python3.11"),
        ("linux x86_64", ["3.15", "3.10"], None),
    ],
)
def test_setup_picks_a_python_that_has_wheels(system, installed, chosen, tmp_path, monkeypatch):
    for name, version in [("3", installed[0]), *zip(installed, installed, strict=True)]:
        (tmp_path / f"python{name}").write_text(f"#!/bin/sh\necho {version} {system}\n")
        (tmp_path / f"python{name}").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYTHON", "python3")
    if chosen:
        assert prepare.find_python() == [chosen]
    else:
        with pytest.raises(SystemExit, match=r"needs Python 3\.11 to 3\.1\d"):
            prepare.find_python()


def test_each_windows_script_has_the_line_ends_that_cmd_needs():
    for name in ("setup", "run", "test"):
        content = (ROOT / "scripts" / f"{name}.cmd").read_bytes()
        assert content.count(b"\n") == content.count(b"\r\n") > 0


def test_the_engine_runs_where_nothing_can_be_written(tmp_path):
    """Permissions do not stop root, so a file stands where each folder would have to be made."""
    package = tmp_path / "mlscope"
    for name in ("engine", "dashboard"):
        shutil.copytree(ROOT / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "__init__.py", package)
    for start in list(package.rglob("__init__.py")):
        start.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    program = """
import os, mlscope
from mlscope.dashboard.views.catalogue import find_view
assert os.getcwd() in mlscope.__file__
print(len(find_view("clustering/points").scene({}).captions))
"""
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(home))
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=os.environ | homes, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    assert int(run.stdout) > 1
    assert not list(package.rglob("*.nbi"))
    caching = [file.name for file in package.rglob("*.py") if "cache=True" in file.read_text("utf-8")]
    assert caching == ["compiling.py"]
