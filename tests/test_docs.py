"""Every command and code sample in the manual runs, and every link in it leads somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from mlscope.dashboard.cli import main
from mlscope.dashboard.scene.packing import pack

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# These install the project or start a server; tests/dashboard/test_starting.py and this very run cover them.
SETTING_UP = ("scripts/", "pip ", "uv ", "streamlit ", "git ", "cd ", "mlscope --")


def samples(language):
    for page in PAGES:
        for place, text in enumerate(re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)):
            yield pytest.param(text, id=f"{page.stem}-{place}")


@pytest.mark.parametrize("text", list(samples("sh")))
def test_commands_run(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in text.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if line.startswith(SETTING_UP):
            assert not line.startswith("scripts/") or (ROOT / words[0]).exists()
        elif words[:1] == ["mlscope"]:
            assert main(words[1:]) == 0, line
        else:
            subprocess.run(line, shell=True, check=True)


@pytest.mark.parametrize("text", list(samples("python")))
def test_code_runs(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sample.py").write_text(text, "utf-8")
    module = ModuleType("mlscope.dashboard.views.estimation.sample")
    module.__package__ = "mlscope.dashboard.views.estimation"
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(compile(text, tmp_path / "sample.py", "exec"), vars(module))
    if view := getattr(module, "VIEW", None):
        assert pack(view.scene({})).arrays


def anchors(page):
    """Those that GitHub makes of the headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.+)", prose, re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_picture_is_used():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [file.name for file in ROOT.glob("docs/**/*.*") if file.name not in text] == []
