"""The top of the Home page: the welcome, the five topics, and in a classroom the way to join."""

from ...views.catalogue import ABOUT, TOPICS, titles
from ..guard import DOOR
from ..hall.visitor import is_presenter
from ..sheet import Node, tag


def picture(name: str) -> Node:
    """One of the pictures that scripts/draw_gallery.py makes. The browser fetches only the theme that it shows."""
    themes = (f"--{theme}: url({DOOR.base}/mlscope/gallery/{name}-{theme}.webp)" for theme in ("light", "dark"))
    return tag("span.shot", style="; ".join(themes))


def welcome() -> Node:
    lead = "Play an algorithm step by step, drag its start, change a setting, and try it on your own table or photo."
    actions = tag(
        "p.actions",
        tag("a.button.primary.watch", "Watch gradient descent", href="/optimization"),
        tag("a.button", "Take the course", href="/lessons"),
        tag("a.button", "Find a concept", href="#concepts"),
    )
    words = tag(
        "div", tag("p.brand", "mlscope"), tag("h1", "Watch machine learning happen"), tag("p.lead", lead), actions
    )
    race = tag("a", picture("race"), href="/optimization", aria_label="Three optimizers race down a valley")
    return tag("header.welcome", words, race)


def gallery() -> Node:
    return tag("nav.gallery", *map(_topic, TOPICS), aria_label="Topics")


def invitation() -> "Node | None":
    if not (DOOR.hall and is_presenter()):
        return None
    about = DOOR.hall.invitation()
    words = tag(
        "div",
        tag("h2", "Join this class"),
        tag("p.join-link", about["link"]),
        tag("p.aside", "Students scan the code or type the link. Open any lesson or view, and press Present."),
    )
    return tag("section.join", tag("img", src=about["qr"], alt="QR code of the link"), words)


def _topic(topic: str) -> Node:
    door = tag("a.door", picture(topic), tag("h2", topic.capitalize()), tag("p", ABOUT[topic]), href=f"/{topic}")
    views = (tag("li", tag("a", title, href=f"/{topic}?view={view}")) for view, title in titles(topic).items())
    return tag(".topic", door, tag("ul", *views))
