"""The Data page's ways in: a file, pasted text or the camera, and the overrides for how a table is read."""

from collections.abc import Mapping

import streamlit as st

from ...engine.data.limits import MAX_FILE_BYTES
from ...engine.data.reading.formats.decoding import CODE_PAGES
from ...engine.data.reading.options import SEPARATORS
from ...engine.data.table import Table
from ...engine.errors import InputError
from ..session.uploads import NoRoom, Refusal, Upload
from .links import is_secure
from .plain import plain
from .runtime import take_upload
from .tab import tab_workspace

_CHOICES = {
    "separator": ("Separator", list(SEPARATORS)),
    "encoding": ("Encoding", ["utf-8", "utf-16", *CODE_PAGES, "big5"]),
    "decimal": ("Decimal mark", ["point", "comma"]),
    "dates": ("Dates such as 01/02/2024", ["day-first", "month-first", "year-first"]),
    "case": ("Labels that differ only in case", ["merge", "keep"]),
}
_TEXTS = {
    "header": ("Line of the column names", "A line number, counted from 1, or none."),
    "footer": ("Rows to skip at the end", "0 keeps totals and notes as rows."),
    "missing": ("Also missing", "Values that mean “not measured” in any column, such as -200, 999."),
    "keep": ("Not missing", "Labels such as NA that are real answers."),
}


def load(content: bytes, name: str, options: Mapping[str, str] | None = None) -> None:
    """Read a file into the tab's workspace, or keep the reason why not. Without `options` it is read as before."""
    # Widgets are keyed by attempt, so each starts again from what is really loaded.
    st.session_state.attempt = attempt() + 1
    tab_workspace().refusal = None
    options = options and {key: text for key, text in options.items() if text}
    try:
        tab_workspace().load(content, name, options)
    except InputError as error:
        kept = b"" if isinstance(error, NoRoom) else content
        tab_workspace().refusal = Refusal(kept, name, options or {}, str(error), error.remedy)


def attempt() -> int:
    return st.session_state.get("attempt", 0)


def reread(file: Upload | Refusal, changes: Mapping[str, object]) -> None:
    """Read a file again with some overrides changed. An empty value leaves the choice to the reader."""
    texts = {key.removeprefix("read."): str(value or "") for key, value in changes.items()}
    load(file.content, file.name, {**file.options, **texts})


def ways_in() -> None:
    camera = ["Take a photo"] if is_secure(st.context.url or "") else []
    file_tab, paste_tab, *camera_tabs = st.tabs(["Open a file", "Paste a table", *camera])
    file_key, camera_key = f"file-{attempt()}", f"camera-{attempt()}"
    file_tab.file_uploader(
        "A table (CSV, text, xlsx, xls, ods, Parquet, ARFF) or a photo (PNG, JPEG, HEIC, WebP, GIF, TIFF, BMP, AVIF)",
        key=file_key, on_change=_take, args=(file_key,), max_upload_size=MAX_FILE_BYTES // 2**20,
    )  # fmt: skip
    with paste_tab.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet or a page, or typed", key="pasted", height=130)
        st.form_submit_button("Use this table", on_click=_take_pasted, type="primary")
    for tab in camera_tabs:
        if tab.toggle("Turn the camera on", key=f"camera-on-{attempt()}"):
            tab.camera_input("Photo", key=camera_key, on_change=_take, args=(camera_key, "camera.jpg"), width=480)
    if refusal := tab_workspace().refusal:
        _explain(refusal)


def reading_controls(file: Upload | Refusal) -> None:
    """One control for each override. An empty one shows what the reader chose."""
    table = file.data if isinstance(file, Upload) and isinstance(file.data, Table) else None
    found, choices = table.reading if table else {}, _CHOICES
    if table and table.sheets:
        choices = {"sheet": ("Sheet", list(table.sheets))} | {
            key: _CHOICES[key] for key in ("decimal", "dates", "case")
        }
    row = st.container(horizontal=True)
    for option, (label, about) in (choices | _TEXTS).items():
        key, value = f"read-{type(file).__name__}-{attempt()}-{option}", file.options.get(option)
        common = {"key": key, "on_change": _override, "args": (file, option, key), "width": 208}
        usual = "Automatic" if option not in ("missing", "keep") else ""
        placeholder = f"{usual}: {found[option]}" if option in found else usual
        if isinstance(about, str):
            row.text_input(label, value or "", help=about, placeholder=placeholder, **common)
        else:
            offered = list(dict.fromkeys([*about, *filter(None, [value])]))
            index, open_ended = offered.index(value) if value else None, option in ("separator", "encoding")
            row.selectbox(label, offered, index, placeholder=placeholder, accept_new_options=open_ended, **common)


def _take(key: str, name: str | None = None) -> None:
    if file := st.session_state[key]:
        load(take_upload(file), name or file.name)


def _take_pasted() -> None:
    load(st.session_state.pasted.encode(errors="replace") + b"\n", "pasted.csv")


def _override(file: Upload | Refusal, option: str, key: str) -> None:
    if option == "sheet":  # the other overrides were about the previous sheet
        load(file.content, file.name, {"sheet": st.session_state[key] or ""})
    else:
        reread(file, {option: st.session_state[key]})


def _explain(refusal: Refusal) -> None:
    uploads = tab_workspace().uploads.values()
    st.error(plain(refusal.message + " What was loaded before is unchanged." * bool(uploads)))
    actions = st.container(horizontal=True)
    if refusal.remedy:
        actions.button(plain(refusal.remedy.label), on_click=reread, args=(refusal, refusal.remedy.changes))
    actions.button("Dismiss", on_click=setattr, args=(tab_workspace(), "refusal", None))
    about_its_text = refusal.remedy or "line " in refusal.message
    if about_its_text and all(upload.content is not refusal.content for upload in uploads):
        with st.expander("Try reading it another way", expanded=True):
            reading_controls(refusal)
