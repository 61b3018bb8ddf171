"""Nothing is cut off: every picture, at every size of screen, in and out of lecture mode."""

from pathlib import Path

import pytest

from mlscope.dashboard.views.catalogue import TOPICS
from mlscope.scripts.walk import every_case, report, walk

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize("topic", TOPICS)
def test_no_text_is_clipped_overlapping_or_covered(tab, topic):
    findings = walk(
        tab.page, tab.server, [case for case in every_case() if case.startswith(topic)], closely=(1024, 390)
    )
    assert report([finding for finding in findings if finding.fault]) == ""
    tab.page.add_script_tag(path=AXE)
    for width, height in [(390, 844), (1280, 720)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("showCase", {"place": 0, "lecture": False, "detailed": True, "beside": "Code", "share": 1})
        faults = tab.page.evaluate("axe.run('.ms-app').then(report => report.violations)")
        assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in faults] == []


def test_no_text_of_a_lesson_is_clipped_overlapping_or_covered(tab):
    """A long derivation, three controls, a table, a choice, and three panels. scripts/walk.py walks them all."""
    steps = "line-gradient?step=7", "change-of-units?step=1", "backpropagation?step=1", "softmax?step=1"
    findings = walk(tab.page, tab.server, [f"lessons/{step}" for step in steps], widths=(1024, 390))
    assert report([finding for finding in findings if finding.fault]) == ""


def test_the_walk_finds_each_kind_of_fault(tab):
    assert not [each for each in walk(tab.page, tab.server, ["optimization/descent"], widths=[1280]) if each.fault]
    faults = tab.page.evaluate(
        """() => {
            const pen = document.querySelector(".ms-plot-area > canvas").getContext("2d");
            for (const [text, x] of [["one label", 100], ["another", 110], ["off the edge", -20]])
                pen.fillText(text, x, 50);
            document.querySelector(".ms-caption").style = "height: 8px; overflow: hidden";
            document.querySelector(".ms-play").style = "position: fixed; top: 0; width: 100%; height: 40px";
            return inspect().faults.join();
        }"""
    )
    for fault in ["overlap: “one label” (map) and “another”", "clipped: “off the edge”", "(ms-caption)", "covered: "]:
        assert fault in faults
