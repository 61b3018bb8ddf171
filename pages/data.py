"""The Data page: load a table or photo once, check how it was read, and browse the samples."""

from importlib.resources import files

import streamlit as st

from ..dashboard.scene.page import PLAYER
from ..dashboard.session.uploads import FileRef
from ..dashboard.ui.data_intake import ways_in
from ..dashboard.ui.data_report import report
from ..dashboard.ui.data_shelf import shelf
from ..dashboard.ui.links import page_link, view_link
from ..dashboard.ui.plain import plain
from ..dashboard.ui.tab import tab_workspace
from ..dashboard.views.sources import PAINTED, UPLOAD
from ..engine.data.samples import SAMPLES, load_sample
from ..engine.errors import InputError


def page() -> None:
    st.html(f"<style>{(files('mlscope.assets') / 'data.css').read_text('utf-8')}</style>")
    with st.container(key="keeper"):
        st.html(f"<script>{(PLAYER / 'chosen.js').read_text('utf-8')}</script>", unsafe_allow_javascript=True)
    if name := st.query_params.get("sample"):
        _sample(name)
        return
    st.header("Your data", anchor=False)
    st.caption("Load a table or a photo once and use it on every page. It stays in memory, private to this tab.")
    _keep_corrections()
    ways_in()
    for upload in reversed(tab_workspace().uploads.values()):
        with st.container(border=True):
            report(upload.data, upload.name, UPLOAD, upload)
    heading = st.container(horizontal=True, vertical_alignment="bottom", key="uses-painting")
    heading.subheader("Samples", anchor=False)
    with heading:
        view_link("classification/boundary", {"sample": PAINTED}, "Paint your own points →")
    shelf()


def _keep_corrections() -> None:
    """The address says how the table is read, so the same file is read in the same way after a reload."""
    workspace = tab_workspace()
    if table := workspace.uploads.get("table"):
        st.query_params.from_dict(table.ref.link())
    elif file := FileRef.from_link(st.query_params.to_dict()):
        workspace.expect(file)
        if file.options:
            st.info(plain(f"Open {file.name} again, and it will be read with your corrections."))


def _sample(name: str) -> None:
    page_link("data", {}, "← All data")
    try:
        data = load_sample(name)
    except InputError as error:
        st.error(plain(str(error)))
        return
    report(data, SAMPLES[name].title, name)
    st.caption(plain(f"{SAMPLES[name].description} Source: {SAMPLES[name].credit}."))
