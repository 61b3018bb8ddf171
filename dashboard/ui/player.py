"""Putting the player on a Streamlit page."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from ..lessons.concepts import concepts
from ..scene.page import PLAYER, player_style
from ..session.uploads import data_on_offer
from ..views.catalogue import titles
from .code import addresses
from .hall.visitor import is_presenter
from .tab import tab_workspace
from .warming import import_in_background


@cache
def _component() -> Any:
    script = (PLAYER / "component.js").read_text("utf-8")
    return component("mlscope_player", js=script, css=player_style(), isolate_styles=False)


def show_player(key: str, **setup: Any) -> None:
    """Mount the player. From then on it keeps the settings and the address itself; a new `key` starts it afresh."""
    shared = {"token": tab_workspace().token, **data_on_offer(), **addresses(), "presenter": is_presenter()}
    _component()(key=key, data={"lecture": st.query_params.get("lecture") == "true", **shared, **setup})


def show_topic(topic: str) -> None:
    views = titles(topic)
    texts = {key: text for key, text in st.query_params.items() if key not in ("lecture", "concept")}
    view = texts.pop("view", next(iter(views)))
    import_in_background(f"{topic}/{view}")
    tabs = [(f"{topic}/{name}", title) for name, title in views.items()]
    sought = st.query_params.get("concept")
    concept = next(({"name": each.name, "about": each.about} for each in concepts() if each.name == sought), None)
    st.session_state.left_the_index = concept is not None  # Home then opens where the reader left it
    show_player(f"player-{topic}", view=f"{topic}/{view}", texts=texts, views=tabs, concept=concept)
