"""For whoever writes the course: what each step of a lesson or chapter can name, and how it looks.

python -m scripts.preview_lesson NAME [--shots FOLDER]
"""

import argparse
import io
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from mlscope.dashboard.lessons.cards import step_card
from mlscope.dashboard.lessons.course import chapters, course
from mlscope.dashboard.lessons.lesson import Lesson
from mlscope.dashboard.lessons.prose import Node
from mlscope.dashboard.lessons.rehearsal import track_names
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.session.playlists import filled_card, rehearse
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.site.pages import lessons_page
from mlscope.dashboard.site.recorder import Budget
from mlscope.scripts.chromium import chromium

WIDTH, HEIGHT, COLUMNS, ROWS = 1280, 660, 2, 3


def words(nodes: list[Node]) -> str:
    return " ".join(node.strip() if isinstance(node, str) else words(node[2]) for node in nodes)


def describe(lesson: Lesson) -> None:
    workspace, before = Workspace(), None
    for place, step in enumerate(lesson.steps):
        print(f"\n{lesson.title}, step {place + 1}: {step.heading}")
        card = step_card(lesson, place)
        if lesson.has_picture(step):
            state = workspace.step_state(lesson, step)
            scene = workspace.scene(state)
            card = filled_card(workspace, lesson, place, scene, workspace.settings(state))
            if state != before:
                print("  panels:", *(panel.name for panel in scene.panels), "\n  tracks:", *track_names(scene))
                print("  frames:", len(scene.captions))
                for key, value in results_of(scene).items():
                    print(f"  {key}:", textwrap.shorten(json.dumps(value, ensure_ascii=False), 300))
            before = state
        for nodes in filter(None, [*card["lines"][-1:], card["text"], card["key"]["explanation"]]):
            print("  >", words(nodes))
    rehearse(workspace, lesson)


def screens(page_file: Path) -> Iterator[Image.Image]:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
        page.goto(page_file.absolute().as_uri())
        card, onward = page.get_by_test_id("lesson"), page.get_by_role("button", name="Next ›")
        while True:
            card.wait_for()
            page.wait_for_selector(".ms-progress[hidden]", state="attached")
            page.wait_for_timeout(250)
            yield Image.open(io.BytesIO(page.screenshot()))
            if card.get_attribute("data-revealed") == "false":
                for key in ["l", "PageDown", "l"]:  # a lecturer reveals without answering
                    page.keyboard.press(key)
            elif onward.is_enabled():
                onward.click()
            else:
                return


def photograph(name: str, lessons: dict[str, Lesson], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    page = folder / f"{name}.html"
    page.write_bytes(lessons_page(Workspace(), name, lessons, budget=Budget(1e9, 0.3 * len(lessons))).content)
    shots = list(screens(page))
    for number, first in enumerate(range(0, len(shots), COLUMNS * ROWS), 1):
        sheet = Image.new("RGB", (COLUMNS * (WIDTH + 6), ROWS * (HEIGHT + 6)), "grey")
        for place, shot in enumerate(shots[first : first + COLUMNS * ROWS]):
            sheet.paste(shot, (place % COLUMNS * (WIDTH + 6), place // COLUMNS * (HEIGHT + 6)))
        sheet.save(file := folder / f"{name}-{number}.png")
        print(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=course(), metavar="NAME", help="of a lesson, or of a chapter")
    parser.add_argument("--shots", type=Path, help="save pictures of every step in this folder")
    arguments = parser.parse_args()
    name = arguments.name
    lessons = chapters()[name].lessons if name in chapters() else {name: course()[name]}
    if arguments.shots:
        return photograph(name, lessons, arguments.shots)
    for lesson in lessons.values():
        describe(lesson)


if __name__ == "__main__":
    main()
