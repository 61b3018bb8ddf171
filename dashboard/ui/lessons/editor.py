"""Putting a playlist together on the Lessons page."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from ....engine.data.wording import counted
from ....engine.errors import InputError
from ...lessons.course import course
from ...lessons.fields import within
from ...lessons.lesson import MAX_TITLE, Lesson, Step
from ...lessons.lesson_file import read_lesson
from ...lessons.playlist import MAX_PLAYLIST_BYTES, Playlist, named, read_playlist, write_playlist
from ...session.carrying import carrying, what_is_carried
from ...session.playlists import (
    adopt_browser_copy,
    browser_copy,
    change_playlist,
    loaded_file,
    playlist_of,
    rehearse,
    spelled_out,
    undo_playlist,
)
from ...session.state import State
from ...views.catalogue import find_view
from ..plain import plain
from ..runtime import take_upload
from ..sheet import Node, action, show_sheet, tag
from ..tab import tab_workspace
from .export import show_export, show_site_export


def keep_in_browser() -> None:
    def adopt(text: str) -> None:
        with _reported():
            adopt_browser_copy(workspace, text)

    workspace = tab_workspace()
    kept = {"token": workspace.token, "text": browser_copy(workspace), "edited": workspace.playlist_edited}
    show_sheet("keeper", kept=kept, on_kept=adopt, on_act=lambda words: st.session_state.update(playlist_trouble=words))


def show_editor() -> None:
    workspace = tab_workspace()
    playlist = playlist_of(workspace)
    rows = [_row(place, lesson, len(playlist.lessons)) for place, lesson in enumerate(playlist.lessons)]
    empty = "Set up any view and choose Share, then Save as a lesson. Or add lessons from the course, or open a file."
    tools = [
        action("Rename", "rename", ".minor") if rows else None,
        action("Clear", "clear", ".minor") if rows else None,
        action("Undo", "undo", ".minor") if workspace.earlier_playlists else None,
    ]
    show_sheet(
        "playlist",
        tag(".heading", tag("h2", playlist.title), *tools),
        tag("ol.playlist", *rows) if rows else tag("p.aside", empty),
        tag("p.actions", action("Add a slide of text", "slide")),
        on_act=_act,
    )
    if trouble := st.session_state.pop("playlist_trouble", None):
        st.error(plain(trouble))
    if rows:
        with st.container(horizontal=True):
            name = f"{_stem(playlist.title)}.mlscope.json"
            st.download_button(
                "Download", lambda: write_playlist(playlist), name, "application/json", on_click="ignore"
            )
            if st.button("Export as HTML"):
                show_export(playlist.title, named(playlist), _stem(playlist.title))
            if st.button("Export as a site"):
                show_site_export(playlist.title, named(playlist), _stem(playlist.title))
    titles = {name: " · ".join(dict.fromkeys([lesson.title, lesson.chapter])) for name, lesson in course().items()}
    st.selectbox(
        "Add a lesson from the course", titles, None, titles.__getitem__,
        key="course_lesson", placeholder="Choose a lesson", on_change=_add_from_course,
    )  # fmt: skip
    st.file_uploader(
        "Open a playlist, or add a lesson written in Markdown", ["json", "md"],
        key=_opener(), on_change=_open_file, max_upload_size=MAX_PLAYLIST_BYTES // 2**20,
    )  # fmt: skip
    match st.session_state.pop("playlist_dialog", None):
        case "rename":
            _rename()
        case Playlist() as opened:
            _choose_how_to_open(opened)


def _row(place: int, lesson: Lesson, count: int) -> Node:
    def tool(label: str, act: str, name: str, disabled: bool = False) -> Node:
        said = f"{name}: {lesson.title}"
        return action(
            label,
            f"{act} {place} {_mark(lesson)}",
            ".minor",
            aria_label=said,
            title=name,
            disabled=disabled,
            data_once=True,
        )

    file = None
    if lesson.data:
        file = tag(
            "small", f"Carries {what_is_carried(lesson.data)}. ", tool("Leave out", "drop", "Leave the file out")
        )
    elif lesson.file:
        offer = loaded_file(tab_workspace(), lesson) and tool("Carry it", "carry", "Carry the file")
        file = tag("small", f"Asks for {lesson.file}, which it does not carry. ", offer)
    return tag(
        "li",
        tag("span.entry", tag("a", lesson.title, href=f"/lessons?lesson=mine-{place + 1}"), file, _fault(lesson)),
        tool("↑", "up", "Move up", place == 0),
        tool("↓", "down", "Move down", place == count - 1),
        tag(
            "a.minor", "Edit", href=f"/lessons?edit=mine-{place + 1}", aria_label=f"Edit: {lesson.title}", role="button"
        ),
        tool("×", "remove", "Remove"),
    )


def _mark(lesson: Lesson) -> str:
    return hashlib.sha256(repr(lesson).encode()).hexdigest()[:8]


def _fault(lesson: Lesson) -> "Node | None":
    """A playlist opens whole, even with a value that its view refuses. The user's file is not read for this."""
    for step in lesson.steps if lesson.view and not lesson.file else ():
        if (
            faults := find_view(lesson.view)
            .settings(State.from_link(lesson.view, lesson.settings_at(step)).texts)
            .faults
        ):
            return tag("small", f"Cannot be shown until this is mended: {faults[0]}")
    return None


@contextmanager
def _reported() -> Iterator[None]:
    """Callbacks run before the page is drawn, so their faults wait for it."""
    try:
        yield
    except InputError as fault:
        st.session_state.playlist_trouble = str(fault)


def _act(act: str) -> None:
    workspace = tab_workspace()
    playlist = playlist_of(workspace)
    verb, *row = act.split()
    # The list may have changed since it was clicked, so a row is known by its lesson first and its place second.
    places = [place for place, lesson in enumerate(playlist.lessons) if not row or _mark(lesson) == row[1]]
    place = min(places, key=lambda place: abs(place - int(row[0])) if row else 0, default=None)
    with _reported():
        if verb == "undo":
            undo_playlist(workspace)
        elif verb == "slide":
            _add([Lesson("A slide of text", "", {}, (Step("Choose Edit to write it."),), markdown=True)])
        elif place is None:
            return  # a second click on a row that has just gone
        elif verb == "rename":
            st.session_state.playlist_dialog = verb
        elif verb in ("up", "down"):
            change_playlist(workspace, playlist.swapped(max(place - (verb == "up"), 0)))
        elif verb in ("carry", "drop"):
            lesson = replace(playlist.lessons[place], data=None)
            if verb == "carry" and (upload := loaded_file(workspace, lesson)):
                lesson = carrying(workspace, lesson, upload)
            change_playlist(workspace, playlist.spliced(place, place + 1, [lesson]))
        else:
            change_playlist(workspace, Playlist() if verb == "clear" else playlist.spliced(place, place + 1))


def _add(lessons: Sequence[Lesson]) -> None:
    change_playlist(tab_workspace(), playlist_of(tab_workspace()).extended(lessons))


def _add_from_course() -> None:
    name, st.session_state.course_lesson = st.session_state.course_lesson, None
    with _reported():
        _add([spelled_out(course()[name])] if name else [])


def _opener() -> str:
    """The uploader's key. A new one empties it, so that the same file can be opened again."""
    return f"opener-{st.session_state.get('files_opened', 0)}"


def _open_file() -> None:
    file = st.session_state[_opener()]
    st.session_state.files_opened = st.session_state.get("files_opened", 0) + 1
    if file is None:
        return
    with _reported(), within(f"Cannot open {file.name}"):
        if file.name.lower().endswith(".md"):
            return _add([spelled_out(rehearse(tab_workspace(), read_lesson(take_upload(file))))])
        opened, mine = read_playlist(take_upload(file)), playlist_of(tab_workspace())
        if not mine.lessons or mine == opened:
            change_playlist(tab_workspace(), opened)
        else:
            st.session_state.playlist_dialog = opened


@contextmanager
def _closing_dialog() -> Iterator[None]:
    """A dialog closes once its change is made, and stays, with what was typed, if that is refused."""
    try:
        yield
    except InputError as fault:
        st.error(plain(str(fault)))
    else:
        st.rerun()


@st.dialog("Open a playlist")
def _choose_how_to_open(opened: Playlist) -> None:
    mine = counted(len(playlist_of(tab_workspace()).lessons), "lesson")
    st.write(f"{plain(opened.title)} has {counted(len(opened.lessons), 'lesson')}. Your playlist has {mine} already.")
    row = st.container(horizontal=True)
    if row.button("Add after mine", type="primary"):
        with _closing_dialog():
            _add(opened.lessons)
    if row.button("Replace mine"):
        with _closing_dialog():
            change_playlist(tab_workspace(), opened)


@st.dialog("Rename the playlist")
def _rename() -> None:
    playlist = playlist_of(tab_workspace())
    with st.form("rename", border=False):
        title = st.text_input("Title", playlist.title, MAX_TITLE)
        if st.form_submit_button("Save", type="primary"):
            with _closing_dialog():
                change_playlist(tab_workspace(), replace(playlist, title=title.strip()))


def _stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "playlist"
