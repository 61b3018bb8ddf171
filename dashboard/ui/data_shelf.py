"""The built-in samples, as cards."""

from html import escape
from itertools import groupby

import streamlit as st

from ...engine.data.samples import SAMPLES
from .links import page_link
from .plain import plain


def shelf() -> None:
    for group, entries in groupby(SAMPLES.items(), lambda entry: entry[1].group):
        st.markdown(f"**{group}**")
        cards = st.container(horizontal=True, gap="xsmall")
        for name, sample in entries:
            with cards.container(border=True, width=162, height="stretch", gap="xxsmall", key=f"card-{name}"):
                st.html(f'<img src="mlscope/samples/{name}.png" alt="">')
                page_link("data", {"sample": name}, f"**{plain(sample.title)}**")
                st.html(f"<small>{escape(sample.description)}</small><small>{escape(sample.credit)}</small>")
