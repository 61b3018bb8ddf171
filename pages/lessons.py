"""The Lessons page: the course and the tab's own playlist, or one of their lessons in the player."""

from itertools import groupby

import streamlit as st

from ..dashboard.lessons.lesson_file import course
from ..dashboard.session.playlists import playlist_of
from ..dashboard.ui.lesson_editor import MINE, keep_in_browser, show_editor, show_export
from ..dashboard.ui.lesson_player import play_lessons
from ..dashboard.ui.plain import plain
from ..dashboard.ui.sheet import Node, action, show_sheet, tag
from ..dashboard.ui.tab import tab_workspace
from ..engine.data.wording import quoted


def page() -> None:
    name = st.query_params.get("lesson", "")
    mine = {f"{MINE}{number}": each for number, each in enumerate(playlist_of(tab_workspace()).lessons, 1)}
    lessons = mine if name.startswith(MINE) else course()
    keep_in_browser()
    if name in lessons:
        return play_lessons(lessons, name)
    if name.startswith(MINE):
        st.info("This link is to a lesson in a playlist. Open that playlist's file to see it.")
    elif name:
        st.warning(plain(f"There is no lesson {quoted(name)}. Choose one below."))
    left, right = st.columns([5, 3], gap="large")
    with left:
        show_sheet("course", *_course(), on_act=lambda _: st.session_state.update(export_course=True))
    with right, st.container(key="editor"):
        show_editor()
    if st.session_state.pop("export_course", False):
        show_export("The mlscope course", list(course().values()))


def _course() -> list[Node]:
    lead = "Each lesson asks a question. Predict the answer, reveal the run, then read why."
    start = tag("a.button.primary", "Start the course", href=f"/lessons?lesson={next(iter(course()))}")
    nodes = [tag("h1", "Lessons"), tag("p.lead", lead), tag("p.actions", start, action("Export the course", "export"))]
    numbered = enumerate(course().items(), 1)
    for topic, group in groupby(numbered, lambda entry: entry[1][1].view.partition("/")[0]):
        links = (
            tag("li", tag("a", tag("span", str(number)), lesson.title, href=f"/lessons?lesson={name}"))
            for number, (name, lesson) in group
        )
        nodes.append(tag("section.chapter", tag("h2", topic.capitalize()), tag("ol", *links)))
    return nodes
