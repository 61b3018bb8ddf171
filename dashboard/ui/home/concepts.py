"""The Home page's concept index."""

from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from ...lessons.concepts import Concept, concepts, search
from ...lessons.contents import concept_link, concept_list
from ...lessons.course import course, taught_in
from ..sheet import Node, show_sheet, tag


@st.fragment
def show_concepts() -> None:
    lead = tag("p.lead", f"{len(concepts())} ideas, each with a picture that shows it.")
    show_sheet("index-title", tag("section.part", tag("h2", "Concept index"), lead, id="concepts"))
    query = st.text_input(
        "Search the concepts", max_chars=100, type="search", live="120ms", width=480, label_visibility="collapsed",
        placeholder="Search: overfitting, kernel, softmax…", key="search", persist_state="session",
    )  # fmt: skip
    entry = partial(_entry, taught_in(course()))
    listed = _found(query, entry) if query and query.strip() else concept_list(entry)
    # The page is long enough to scroll to the index only once this list is on it.
    back = {"data_scroll_to": "concepts"} if st.session_state.pop("left_the_index", False) else {}
    show_sheet("index", tag(".index", *listed, **back))


def _found(query: str, entry: Callable[[Concept], Node]) -> list[Node]:
    found = search(query)
    nothing = f"No concept matches “{query}”. Try one word, or the start of one."
    return [tag("ul", *map(entry, found)) if found else tag("p.aside", nothing, role="status")]


def _entry(taught: Mapping[str, tuple[str, int]], concept: Concept) -> Node:
    address = concept.link + ("&" if "?" in concept.link else "?") + urlencode({"concept": concept.name})
    lesson = _lesson_link(concept, *taught[concept.name]) if concept.name in taught else None
    return tag("li", concept_link(concept, address), lesson)


def _lesson_link(concept: Concept, lesson: str, place: int) -> Node:
    address = "/lessons?" + urlencode({"lesson": lesson, "step": place + 1})
    return tag("a.taught", "Learn it in the course", href=address, aria_description=concept.name)
