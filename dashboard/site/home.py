"""A site's first page: a way into each topic, the lessons and the concept index."""

from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..lessons.concepts import Concept
from ..lessons.contents import chapter_list, concept_link, concept_list, tag
from ..lessons.course import course, taught_in
from ..lessons.lesson import Lesson
from ..lessons.prose import Node
from ..scene.page import PLAYER
from ..views.catalogue import ABOUT, TOPICS, titles
from .html import markup
from .takes import playable


def home(title: str, lessons: Mapping[str, Lesson], views: Sequence[str], holds: str) -> str:
    whole = lessons.keys() == course().keys()
    start = "Start the course" if whole else "Start the lessons"
    actions = [tag("a.button.primary", start, href=_link(name), data_continue=True) for name in list(lessons)[:1]]
    if views:
        race = f"{views[0]}.html"
        actions.append(tag("a.button", "Watch gradient descent", href=race))
        actions.append(tag("a.button", "Look up a concept", href="#concepts"))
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
        _index(lessons) if views else None,
        tag("footer.aside", f"{made} {holds}".strip()),
    )
    return f"<style>{PLAYER.with_name('shell.css').read_text('utf-8')}</style>{markup(sheet)}"


def _link(name: str) -> str:
    return f"lessons/{name}.html"


def _index(lessons: Mapping[str, Lesson]) -> Node:
    """A concept leads to the step that teaches it, whose run was recorded exactly. Failing that, to its view."""
    taught = taught_in({name: playable(lesson) for name, lesson in lessons.items()})

    def entry(concept: Concept) -> Node:
        if concept.name in taught:
            name, place = taught[concept.name]
            return tag("li", concept_link(concept, f"{_link(name)}#step={place + 1}"))
        link = urlsplit(concept.link)
        topic, texts = link.path.strip("/"), dict(parse_qsl(link.query))
        if topic not in TOPICS:  # the dashboard's own pages
            return ""
        view = texts.pop("view", next(iter(titles(topic))))
        return tag("li", concept_link(concept, f"{topic}/{view}.html#{urlencode(texts)}"))

    return tag("section", tag("h2.part", "Concept index"), tag(".index", *concept_list(entry)), id="concepts")


def _picture(name: str) -> Node:
    return tag(
        "span.shot", style="; ".join(f"--{theme}: url(gallery/{name}-{theme}.webp)" for theme in ("light", "dark"))
    )


def _topic(topic: str) -> Node:
    pages = {f"{topic}/{view}.html": title for view, title in titles(topic).items()}
    door = tag("a.door", _picture(topic), tag("h2", topic.capitalize()), tag("p", ABOUT[topic]), href=next(iter(pages)))
    return tag(".topic", door, tag("ul", *(tag("li", tag("a", title, href=link)) for link, title in pages.items())))
