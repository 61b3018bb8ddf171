"""The Home page's concept index."""

from itertools import groupby
from urllib.parse import urlencode

import streamlit as st

from ..lessons.concepts import Concept, concepts, search
from ..lessons.course import taught_in
from .sheet import Node, show_sheet, tag


@st.fragment
def show_concepts() -> None:
    back = {"data_return": "true"} if st.session_state.pop("left_the_index", False) else {}
    lead = tag("p.lead", f"{len(concepts())} ideas, each a click away from a picture that shows it.")
    show_sheet("index-title", tag("section.part", tag("h2", "Concept index"), lead, id="concepts", **back))
    query = st.text_input(
        "Search the concepts", max_chars=100, type="search", live="120ms", width=480, label_visibility="collapsed",
        placeholder="Search: overfitting, kernel, softmax…", key="search", persist_state="session",
    )  # fmt: skip
    show_sheet("index", tag(".index", *(_found(query) if query and query.strip() else _by_topic())))


def _by_topic() -> list[Node]:
    topics = groupby(concepts(), lambda concept: concept.topic)
    return [tag("section", tag("h3", topic.capitalize()), tag("ul", *map(_entry, group))) for topic, group in topics]


def _found(query: str) -> list[Node]:
    found = search(query)
    nothing = f"No concept matches “{query}”. Try one word, or the start of one."
    return [tag("ul", *map(_entry, found)) if found else tag("p.aside", nothing, role="status")]


def _entry(concept: Concept) -> Node:
    address = concept.link + ("&" if "?" in concept.link else "?") + urlencode({"concept": concept.name})
    picture = tag("a", tag("b", concept.name), tag("span", concept.about), href=address)
    return tag("li", picture, _lesson_link(concept) if concept.name in taught_in() else None)


def _lesson_link(concept: Concept) -> Node:
    lesson, place = taught_in()[concept.name]
    address = "/lessons?" + urlencode({"lesson": lesson, "step": place + 1})
    return tag("a.taught", "Learn it in the course", href=address, aria_description=concept.name)
