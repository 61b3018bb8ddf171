"""The course's table of contents and its concept index, as trees of markup."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from .concepts import Concept, concepts
from .course import GOALS, Chapter, chapters
from .prose import Node, prose


def tag(selector: str, *children: "Node | None", **attributes: Any) -> Node:
    """`tag("a.card", "Words", href="/")` has the class ms-card. Underscores in attribute names become hyphens."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return selector, named, [child for child in children if child]


def chapter_list(link: Callable[[str], str]) -> list[Node]:
    """`link` gives a lesson's address from its name. progress.js fills in how far the reader has come."""
    return [_chapter(number, chapter, link) for number, chapter in enumerate(chapters().values(), 1)]


def concept_list(entry: Callable[[Concept], Node]) -> list[Node]:
    topics = groupby(concepts(), lambda concept: concept.topic)
    return [tag("section", tag("h3", topic.capitalize()), tag("ul", *map(entry, group))) for topic, group in topics]


def concept_link(concept: Concept, address: str) -> Node:
    return tag("a", tag("b", concept.name), tag("span", concept.about), href=address)


def _chapter(number: int, chapter: Chapter, link: Callable[[str], str]) -> Node:
    titles = [GOALS, *[lesson.title for lesson in chapter.lessons.values()][1:]]
    links = (
        tag("li", tag("a", title, href=link(name), data_lesson=name))
        for name, title in zip(chapter.lessons, titles, strict=True)
    )
    progress = [tag("small", data_count=True), tag("progress", value=0, aria_label=f"Progress in {chapter.title}")]
    head = tag("header", tag("h2", tag("span", str(number)), chapter.title), *progress)
    return tag("section.chapter", head, tag(".aside", *prose(chapter.summary)), tag("ol", *links), data_chapter=True)
