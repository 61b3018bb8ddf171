"""The course's table of contents, as a tree of markup. progress.js fills in how far its reader has come."""

from collections.abc import Callable
from typing import Any

from .course import GOALS, Chapter, chapters
from .prose import Node, prose


def tag(selector: str, *children: "Node | None", **attributes: Any) -> Node:
    """`tag("a.card", "Words", href="/")` has the class ms-card. Underscores in attribute names become hyphens."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return selector, named, [child for child in children if child]


def chapter_list(link: Callable[[str], str]) -> list[Node]:
    """`link` gives a lesson's address from its name."""
    return [_chapter(number, chapter, link) for number, chapter in enumerate(chapters().values(), 1)]


def _chapter(number: int, chapter: Chapter, link: Callable[[str], str]) -> Node:
    titles = [GOALS, *[lesson.title for lesson in chapter.lessons.values()][1:]]
    links = (
        tag("li", tag("a", title, href=link(name), data_lesson=name))
        for name, title in zip(chapter.lessons, titles, strict=True)
    )
    progress = [tag("small", data_count=True), tag("progress", value=0, aria_label=f"Progress in {chapter.title}")]
    head = tag("header", tag("h2", tag("span", str(number)), chapter.title), *progress)
    return tag("section.chapter", head, tag(".aside", *prose(chapter.summary)), tag("ol", *links), data_chapter=True)
