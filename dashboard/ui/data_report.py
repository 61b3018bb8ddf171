"""A table or photo on the Data page: what it holds, how it was read, and where to use it."""

from collections.abc import Mapping
from typing import get_args

import numpy as np
import pandas as pd
import streamlit as st

from ...engine.data.export import to_csv
from ...engine.data.photo import Photo
from ...engine.data.roles import Kind, Role
from ...engine.data.table import Table
from ...engine.data.wording import counted
from ..session.uploads import Upload
from ..views.catalogue import view_names
from ..views.sources import kind_of
from .data_intake import attempt, reading_controls, reread
from .data_summary import summarise
from .data_task import correct_task, task_sentence
from .links import view_link
from .plain import plain

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 60
_USES = {
    "table": {
        "classification/boundary": "Classify",
        "clustering/points": "Cluster",
        "estimation/fit": "Fit a curve",
        "dimensionality/pca": "Find its axes",
        "optimization/line": "Descend to a line",
    },
    "photo": {"clustering/image": "Repaint with k-means", "dimensionality/compress": "Compress"},
}


def report(data: Table | Photo, title: str, sample: str, upload: Upload | None = None) -> None:
    """`sample` is the value of that setting which picks this data in a view."""
    heading = st.container(horizontal=True, vertical_alignment="bottom")
    heading.subheader(plain(title), anchor=False, width="content")
    heading.caption(_size(data))
    if upload and isinstance(data, Table):
        task_sentence(upload)
    uses = st.container(horizontal=True, key=f"uses-{sample}-{kind_of(data)}")
    with uses:
        for view, label in _USES[kind_of(data)].items():
            if view in view_names():
                view_link(view, {"sample": sample, **(upload.ref.link() if upload else {})}, f"{label} →")
    if data.notes:
        st.info("\n".join(f"- {plain(note)}" for note in data.notes))
    elif upload:
        st.caption("Read as it stands: nothing was skipped or guessed.")
    if isinstance(data, Photo):
        small = data.reduced()
        st.image(small.pixels if small.alpha is None else np.dstack([small.pixels, small.alpha]), output_format="PNG")
        return
    if upload:
        _overrides(data, upload)
    _columns(data, upload)
    _preview(data, sample)


def _size(data: Table | Photo) -> str:
    if isinstance(data, Photo):
        return f"{data.width:,} × {data.height:,} pixels" + ", partly transparent" * (data.alpha is not None)
    return f"{counted(data.rows, 'row')}, {counted(len(data.columns), 'column')}"


def _overrides(table: Table, upload: Upload) -> None:
    offers = st.container(horizontal=True)
    for place, offer in enumerate(table.offers):
        offers.button(plain(offer.label[:60]), key=f"offer-{place}", on_click=reread, args=(upload, offer.changes))
    if upload.options:
        cleared = dict.fromkeys(upload.options)
        offers.button("Undo my overrides", on_click=reread, args=(upload, cleared), type="tertiary")
    with st.expander("Change how it is read"):
        reading_controls(upload)


def _columns(table: Table, upload: Upload | None) -> None:
    state = f"summary-{bool(upload)}"
    if st.session_state.get(state, ("",))[0] != table.digest:
        st.session_state[state] = table.digest, summarise(table)
    summary: pd.DataFrame = st.session_state[state][1]
    config = st.column_config
    looks = {
        "name": config.TextColumn("Column", pinned=True),
        "type": config.SelectboxColumn("Type", options=get_args(Kind), required=True, width=100),
        "role": config.SelectboxColumn("Role", options=get_args(Role), required=True, width=100),
        "gaps": config.NumberColumn("Missing", format="localized", width=80),
        "spread": config.BarChartColumn("Histogram", y_min=0, width=170, color="blue"),
        "values": config.TextColumn("Values", width=340),
        "missing": config.TextColumn("Also missing", help="Values to take as missing, such as -200")
        if upload
        else None,
    }
    height = 38 + 35 * min(len(summary), 12)
    if upload is None:
        st.dataframe(summary, column_config=looks, hide_index=True, height=height)
        return
    st.caption("Double-click a type or role to change it. Views leave out identifiers and ignored columns.")
    key = f"columns-{attempt()}-{table.digest}"
    st.data_editor(
        summary, column_config=looks, hide_index=True, height=height, disabled=["name", "gaps", "spread", "values"],
        key=key, on_change=lambda: _edit(upload, column_changes(table, st.session_state[key]["edited_rows"])),
    )  # fmt: skip


def _edit(upload: Upload, changes: Mapping[str, str | None]) -> None:
    if "target" in changes.values():  # the newer choice wins
        correct_task(upload, "target", None)
    reread(upload, changes)


def column_changes(table: Table, edits: Mapping[int, Mapping[str, str | None]]) -> dict[str, str | None]:
    """The overrides that edited cells of the summary stand for. A new target takes over from the old."""
    changes: dict[str, str | None] = {}
    for place, cells in edits.items():
        if cells.get("role") == "target" and table.target:
            changes[f"role.{table.target}"] = None
        changes |= {f"{option}.{table.columns[place]}": value for option, value in cells.items()}
    return changes


def _preview(table: Table, sample: str) -> None:
    shown = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    dates = [name for name in shown if table.kinds[name] == "date"]
    shown = shown.astype(dict.fromkeys(dates, "str"))
    part = f"The first {counted(len(shown), 'row')}" if len(shown) < table.rows else "All rows"
    st.caption(part + f" and {PREVIEW_COLUMNS} columns" * (len(table.columns) > PREVIEW_COLUMNS) + ", as read:")
    st.dataframe(shown, hide_index=True, height=38 + 35 * min(len(shown), 7), placeholder="missing")
    name = f"{table.name.rpartition('.')[0] or table.name}-clean.csv"
    st.download_button(
        "Download as clean CSV", lambda: to_csv(table.frame), name, "text/csv", f"clean-{sample}", on_click="ignore"
    )
