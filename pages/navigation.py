"""The frame around every page: its title, its style and the menu."""

from importlib.resources import files

import streamlit as st

from ..dashboard.ui.hall.visitor import follow_the_class
from . import classification, clustering, data, dimensionality, estimation, home, lessons, optimization

PAGES = (home, optimization, classification, clustering, estimation, dimensionality, lessons, data)
ASSETS = files("mlscope.assets")


def navigate() -> None:
    st.set_page_config(page_title="mlscope", page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "icon.svg"))
    st.html(f"<style>{(ASSETS / 'shell.css').read_text('utf-8')}</style>")
    follow_the_class()
    names = [module.__name__.rpartition(".")[2] for module in PAGES]
    st.session_state.pages = {
        name: st.Page(module.page, title=name.capitalize(), url_path=name, default=module is home)
        for name, module in zip(names, PAGES, strict=True)
    }
    st.navigation(list(st.session_state.pages.values()), position="top").run()
