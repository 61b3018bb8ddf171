"""The Lessons page: the course and the tab's own playlist, or one of their lessons in the player or the editor."""

import streamlit as st

from ..dashboard.lessons.contents import chapter_list
from ..dashboard.lessons.course import TITLE, course
from ..dashboard.lessons.playlist import named
from ..dashboard.session.playlists import playlist_of
from ..dashboard.ui.guard import DOOR
from ..dashboard.ui.hall.visitor import class_lessons, must_wait
from ..dashboard.ui.lessons.editor import keep_in_browser, show_editor
from ..dashboard.ui.lessons.export import show_site_export
from ..dashboard.ui.lessons.form import show_form
from ..dashboard.ui.lessons.player import play_lessons
from ..dashboard.ui.plain import plain
from ..dashboard.ui.sheet import Node, action, show_sheet, tag
from ..dashboard.ui.tab import tab_workspace
from ..dashboard.views.catalogue import view_names
from ..engine.data.wording import quoted


def page() -> None:
    name, edited = st.query_params.get("lesson", ""), st.query_params.get("edit")
    if must_wait():
        st.info("Your class is answering a question. The lessons open again once its answer is revealed.")
        return
    if handed_out := class_lessons().get(name):
        return play_lessons({name: handed_out}, name, st.query_params.get("step", ""))
    mine = named(playlist_of(tab_workspace()))
    if edited in mine:
        show_form(list(mine).index(edited))
        return keep_in_browser()
    keep_in_browser()
    st.session_state.pop("form_of", None)
    if name in mine or name in course():
        return play_lessons(mine if name in mine else course(), name, st.query_params.get("step", ""))
    if name.startswith("mine-"):
        st.info("This link is to a lesson in a playlist. Open that playlist's file to see it.")
    elif name:
        st.warning(plain(f"There is no lesson {quoted(name)}. Choose one below."))
    left, right = st.columns([5, 3], gap="large")
    with left:
        show_sheet("course", *_course(), on_act=lambda _: st.session_state.update(export_course=True))
    with right, st.container(key="editor"):
        show_editor()
    if st.session_state.pop("export_course", False):
        show_site_export(TITLE, course(), "mlscope-course", view_names())


def _course() -> list[Node]:
    lead = "Each chapter builds one idea beside a live picture, then asks you to predict what will happen."
    start = tag("a.button.primary", "Start the course", href=_link(next(iter(course()))), data_continue=True)
    head = [tag("h1", "Lessons"), tag("p.lead", lead), tag("p.actions", start, action("Export the course", "export"))]
    return [*head, *chapter_list(lambda name: DOOR.base + _link(name))]


def _link(name: str) -> str:
    return f"/lessons?lesson={name}"
