"""Pages of our own markup, for what Streamlit's widgets cannot lay out. A string in the tree is always text."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from ..lessons import contents
from ..lessons.prose import Node
from ..scene.page import PLAYER
from .code import addresses
from .guard import DOOR
from .links import go_to


def tag(selector: str, *children: "Node | None", **attributes: Any) -> Node:
    """A node whose link, if it starts with a slash, starts at the dashboard's own address."""
    if attributes.get("href", "").startswith("/"):
        attributes["href"] = DOOR.base + attributes["href"]
    return contents.tag(selector, *children, **attributes)


def action(label: "Node", act: str, selector: str = ".button", **attributes: Any) -> Node:
    """A button. `show_sheet` hands its `act` to `on_act`."""
    return tag("button" + selector, label, type="button", data_act=act, **attributes)


@cache
def _component() -> Any:
    return component("mlscope_sheet", js=(PLAYER / "sheet.js").read_text("utf-8"), isolate_styles=False)


def show_sheet(
    key: str,
    *tree: "Node | None",
    on_act: Callable[[str], object] | None = None,
    kept: dict[str, object] | None = None,
    on_kept: Callable[[str], object] | None = None,
) -> None:
    """Callbacks run before the page does. `kept` and `on_kept` are the two directions of lesson/playlist.js."""

    def calling(callback: Callable[[str], object] | None, event: str) -> Callable[[], object]:
        return lambda: callback and (value := st.session_state[key].get(event)) and callback(value)

    events = _component()(
        key=key,
        data={"tree": [node for node in tree if node], "player": addresses()["player"], "kept": kept},
        on_go_change=lambda: None,
        on_act_change=calling(on_act, "act"),
        on_kept_change=calling(on_kept, "kept"),
    )
    if events.go:
        go_to(events.go)
