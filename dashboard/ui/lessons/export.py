"""The Lessons page's exports: one HTML file, or a site as a zip."""

from collections.abc import Mapping, Sequence

import streamlit as st

from ....engine.data.wording import counted
from ....engine.errors import InputError
from ...lessons.lesson import Lesson
from ...site.folder import build_site, zipped
from ...site.pages import lessons_page
from ..plain import plain
from ..tab import tab_workspace


@st.dialog("Export as HTML")
def show_export(title: str, lessons: Mapping[str, Lesson], stem: str) -> None:
    identifiers, bar = _wants_identifiers(lessons), st.progress(0.0, "Recording runs")
    try:
        page = lessons_page(
            tab_workspace(), title, lessons, lambda share: bar.progress(share, "Recording runs"), identifiers
        )
    except InputError as fault:
        bar.error(plain(str(fault)))
        return
    size = f"{counted(len(lessons), 'lesson')} in one file of {len(page.content) / 1e6:.0f} MB"
    bar.write(plain(f"{size}. It plays in a browser, with no network and no mlscope. {page.holds}"))
    st.download_button(
        "Save the HTML file", page.content, f"{stem}.html", "text/html", on_click="ignore", type="primary"
    )


@st.dialog("Export as a site")
def show_site_export(title: str, lessons: Mapping[str, Lesson], stem: str, views: Sequence[str] = ()) -> None:
    doing = "Recording runs" + ". The whole course takes a few minutes." * bool(views)
    identifiers, bar = _wants_identifiers(lessons), st.progress(0.0, doing)
    try:
        site = build_site(tab_workspace(), title, lessons, views, lambda share: bar.progress(share, doing), identifiers)
    except InputError as fault:
        bar.error(plain(str(fault)))
        return
    use = "Unpack the zip and open index.html, or put its files on any web server or course system."
    bar.write(plain(f"A site of {site.megabytes:.0f} MB, with {counted(len(lessons), 'lesson')}. {use} {site.holds}"))
    st.download_button(
        "Save the zip", zipped(site), f"{stem}.zip", "application/zip", on_click="ignore", type="primary"
    )


def _wants_identifiers(lessons: Mapping[str, Lesson]) -> bool:
    return any(lesson.file for lesson in lessons.values()) and st.checkbox("Include identifier columns, such as names")
