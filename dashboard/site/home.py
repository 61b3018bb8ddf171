"""A site's first page: a way into each topic, and the lessons."""

from collections.abc import Mapping, Sequence

from ..lessons.contents import chapter_list, tag
from ..lessons.course import course
from ..lessons.lesson import Lesson
from ..lessons.prose import Node
from ..scene.page import PLAYER
from ..views.catalogue import ABOUT, TOPICS, titles
from .html import markup


def home(title: str, lessons: Mapping[str, Lesson], views: Sequence[str], holds: str) -> str:
    whole = lessons.keys() == course().keys()
    start = "Start the course" if whole else "Start the lessons"
    actions = [tag("a.button.primary", start, href=_link(name), data_continue=True) for name in list(lessons)[:1]]
    if views:
        race = f"{views[0]}.html"
        actions.append(tag("a.button", "Watch gradient descent", href=race))
        lead = "Play an algorithm step by step, and change its settings. There is nothing to install."
        words = tag(
            "div",
            tag("p.brand", title),
            tag("h1", "Watch machine learning happen"),
            tag("p.lead", lead),
            tag("p.actions", *actions),
        )
        picture = tag("a", _picture("race"), href=race, aria_label="Three optimizers race down a valley")
        head = [tag("header.welcome", words, picture), tag("nav.gallery", *map(_topic, TOPICS), aria_label="Topics")]
        head.append(tag("h2.part", "The course" if whole else "Lessons"))
    else:
        head = [tag("p.brand", "mlscope"), tag("h1", title), tag("p.actions", *actions)]
    links = (tag("li", tag("a", lesson.title, href=_link(name))) for name, lesson in lessons.items())
    contents = chapter_list(_link) if whole else [tag("ol.lesson-list", *links)]
    made = "This site plays runs that were recorded with mlscope, so its controls snap to the recorded values."
    sheet = tag(
        "main.sheet",
        tag("noscript", tag("p.lead", "The pictures and lessons need JavaScript, which is switched off.")),
        *head,
        tag(".contents", *contents),
        tag("footer.aside", f"{made} {holds}".strip()),
    )
    return f"<style>{PLAYER.with_name('shell.css').read_text('utf-8')}</style>{markup(sheet)}"


def _link(name: str) -> str:
    return f"lessons/{name}.html"


def _picture(name: str) -> Node:
    return tag(
        "span.shot", style="; ".join(f"--{theme}: url(gallery/{name}-{theme}.webp)" for theme in ("light", "dark"))
    )


def _topic(topic: str) -> Node:
    pages = {f"{topic}/{view}.html": title for view, title in titles(topic).items()}
    door = tag("a.door", _picture(topic), tag("h2", topic.capitalize()), tag("p", ABOUT[topic]), href=next(iter(pages)))
    return tag(".topic", door, tag("ul", *(tag("li", tag("a", title, href=link)) for link, title in pages.items())))
