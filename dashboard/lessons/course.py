"""The built-in course. Each folder of assets/lessons is a chapter: its chapter.md, and its lessons in order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from .fields import within
from .lesson import Lesson, Step
from .lesson_file import read_lesson, sections

TITLE = "The mlscope course"
GOALS = "What you will learn"


@dataclass(frozen=True)
class Chapter:
    title: str
    summary: str  # Markdown
    lessons: dict[str, Lesson]  # by name: first what you will learn, and last the recap with the exercise


@cache
def chapters() -> dict[str, Chapter]:
    folders = _in_order(files("mlscope.assets") / "lessons")
    return {_name(folder): _chapter(folder) for folder in folders if folder.is_dir()}


@cache
def course() -> dict[str, Lesson]:
    """Every lesson by its name in links, in teaching order. The file 010-speed-limit.md holds `speed-limit`."""
    return {name: lesson for chapter in chapters().values() for name, lesson in chapter.lessons.items()}


def taught_in(lessons: Mapping[str, Lesson]) -> dict[str, tuple[str, int]]:
    """For each concept that these lessons teach, the first lesson to do so and the place of its step."""
    first: dict[str, tuple[str, int]] = {}
    for name, lesson in lessons.items():
        for place, step in enumerate(lesson.steps):
            for concept in step.teaches:
                first.setdefault(concept, (name, place))
    return first


def _chapter(folder: Traversable) -> Chapter:
    """In chapter.md the first ## section opens the chapter, and the others close it."""
    (_, lead), (_, goals), *closing = sections((folder / "chapter.md").read_text("utf-8"))
    title, _, summary = lead.removeprefix("# ").partition("\n")
    opening = Step(f"{summary.strip()}\n\n**{GOALS}**\n\n{goals}")
    lessons = {_name(folder): Lesson(title, "", {}, (opening,), markdown=True)}
    for file in _in_order(folder):
        if file.name.endswith(".md") and file.name != "chapter.md":
            with within(f"{folder.name}/{file.name}"):
                lessons[_name(file)] = read_lesson(file.read_bytes())
    if steps := tuple(Step(text, heading=heading) for heading, text in closing):
        lessons[f"{_name(folder)}-recap"] = Lesson("Recap and exercise", "", {}, steps, markdown=True)
    return Chapter(title, summary.strip(), {name: replace(each, chapter=title) for name, each in lessons.items()})


def _in_order(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda entry: entry.name)


def _name(entry: Traversable) -> str:
    return entry.name.removesuffix(".md").partition("-")[2]
