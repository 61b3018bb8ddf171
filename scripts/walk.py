"""Walk pictures and lessons at every size of screen, and list the text that is clipped, overlapping or covered.

python -m mlscope.scripts.walk optimization/descent           every picture of the views that start so
python -m mlscope.scripts.walk "clustering/points?k=8"        one picture, with these settings
python -m mlscope.scripts.walk lessons/speed-limit --shots out     "lessons" alone walks them all
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from playwright.sync_api import Page

from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.dashboard.views.settings import Auto, Choice
from mlscope.dashboard.views.view import PICTURE_KEYS
from mlscope.scripts.chromium import chromium

SCREENS = {1280: 720, 1024: 768, 1920: 1080, 390: 844}
PHONE = 390


class Finding(NamedTuple):
    case: str
    screen: str
    text: str
    fault: bool  # else it is a remark: the player left something out or made it scroll, to keep the rest readable


def every_case() -> Iterator[str]:
    for name in view_names():
        yield name
        for key in PICTURE_KEYS:
            setting = find_view(name).settings.declared.get(key)
            choice = setting.inner if isinstance(setting, Auto) else setting
            options = choice.options if isinstance(choice, Choice) and not callable(choice.options) else ()
            yield from (f"{name}?{key}={option}" for option in options if option != setting.default)
    for name, lesson in course().items():
        pictured = (number for number, step in enumerate(lesson.steps, 1) if lesson.has_picture(step))
        yield from (f"lessons/{name}?step={number}" for number in pictured)


def walk(
    page: Page,
    server: str,
    cases: Sequence[str],
    *,
    widths: Sequence[int] = tuple(SCREENS),
    closely: Sequence[int] = tuple(SCREENS),
    shares: Sequence[float] = (1,),
    beside: str | None = None,
    shots: Path | None = None,
) -> Iterator[Finding]:
    """Each topic's page is opened once, and each scene computed once. `shares` are places on the timeline.

    At the widths in `closely`, it also looks with Details on, and at a lesson's question.
    """
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    for topic, group in groupby(cases, lambda case: case.partition("/")[0]):
        names = list(group)
        page.goto(server + (names[0].replace("?", "&").replace("/", "?lesson=") if topic == "lessons" else topic))
        page.wait_for_selector("[data-final=true]", timeout=120_000)
        has_details = [page.evaluate("fetchCase", _wanted(name)) for name in names]
        for width in widths:
            page.set_viewport_size({"width": width, "height": SCREENS[width]})
            for lecture, (place, name) in product((False, True)[: 1 + (width != PHONE)], enumerate(names)):
                modes = ["", *["details"] * has_details[place], *["question"] * (topic == "lessons")]
                for mode, share in product(modes if width in closely else [""], shares):
                    state = {"place": place, "lecture": lecture, "share": share, "beside": beside}
                    found = page.evaluate(
                        "showCase", state | {"detailed": mode == "details", "asking": mode == "question"}
                    )
                    screen = "-".join(
                        filter(None, [str(width), "lecture" * lecture, mode, f"at{share}" * (share != 1)])
                    )
                    yield from (Finding(name, screen, text, kind == "faults") for kind in found for text in found[kind])
                    if shots and share == 1:
                        _photograph(page, shots / f"{re.sub(r'[^a-zA-Z0-9]+', '-', name)}_{screen}.png", width)


def _wanted(case: str) -> dict[str, Any]:
    view, _, query = case.partition("?")
    topic, _, name = view.partition("/")
    return (
        {"lesson": list(course()).index(name), "step": int(dict(parse_qsl(query)).get("step", 1)) - 1}
        if topic == "lessons"
        else {"view": view, "texts": dict(parse_qsl(query))}
    )


def _photograph(page: Page, path: Path, width: int) -> None:
    if width == PHONE:  # the page scrolls inside Streamlit, so only a taller window shows it all
        page.set_viewport_size({"width": width, "height": 1700})
    page.screenshot(path=path)
    page.set_viewport_size({"width": width, "height": SCREENS[width]})


def report(findings: Sequence[Finding]) -> str:
    screens = defaultdict(list)
    for case, screen, text, fault in findings:
        screens[case, "FAULT " if fault else "remark", text].append(screen)
    return "\n".join(
        f"{kind} {case}: {text}  [{' '.join(where)}]" for (case, kind, text), where in sorted(screens.items())
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", default=[""])
    parser.add_argument("--widths", type=int, nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--shots", type=Path, help="a folder for a screenshot of each")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--frames", action="store_true", help="check the first and the middle frame too")
    parser.add_argument("--beside", choices=["Formula", "Code"])
    asked = parser.parse_args()
    known = list(every_case())
    cases = [case for each in asked.cases for case in ([each] if "?" in each else known) if case.startswith(each)]
    if not cases:
        parser.error("No view or lesson starts so.")
    command = [Path(sys.executable).with_name("mlscope"), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, chromium() as browser:
        try:
            server = re.findall(r"http://\S+", process.stdout.readline() if process.stdout else "")[0]
            page = browser.new_page(reduced_motion="reduce", color_scheme="dark" if asked.dark else "light")
            shares = (0, 0.5, 1) if asked.frames else (1,)
            findings = list(
                walk(page, server, cases, widths=asked.widths, shares=shares, beside=asked.beside, shots=asked.shots)
            )
        finally:
            process.kill()
    faults = {(each.case, each.text) for each in findings if each.fault}
    print(f"{report(findings)}\nWalked: {len(cases)}. Faults: {len(faults)}.".strip())
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
