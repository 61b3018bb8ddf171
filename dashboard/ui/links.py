"""Links from one page to another. They go through Streamlit, so the tab keeps its uploads."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from ..views.spelling import spell
from .guard import DOOR


def page_link(page: str, query: Mapping[str, object], label: str, **look: Any) -> None:
    """`label` is Markdown."""
    texts = {key: spell(value) for key, value in query.items()}
    st.page_link(st.session_state.pages[page], label=label, query_params=texts, **look)


def go_to(address: str) -> None:
    """Open one of our own addresses, such as /clustering?view=image&k=8."""
    parts = urlsplit(address)
    page = parts.path.removeprefix(DOOR.base).strip("/") or "home"
    st.switch_page(st.session_state.pages[page], query_params=parse_qsl(parts.query))


def view_link(view: str, settings: Mapping[str, object], label: str, **look: Any) -> None:
    topic, _, name = view.partition("/")
    page_link(topic, {"view": name, **settings}, label, **look)


def is_secure(address: str) -> bool:
    """Whether a browser lends its camera to a page at `address`. It does not over plain HTTP from another machine."""
    parts = urlsplit(address)
    return parts.scheme != "http" or bool(re.fullmatch(r"localhost|127(\.\d+){3}|::1", parts.hostname or ""))
