"""The workspace of each browser tab. It goes when the tab's Streamlit session does."""

import streamlit as st

from ..session.workspace import Workspace, register
from .runtime import tab_is_open


def tab_workspace() -> Workspace:
    """The workspace of the tab whose page is running."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = register(Workspace(is_open=tab_is_open()))
    return st.session_state.workspace
