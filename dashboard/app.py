"""The dashboard as a Streamlit app. `streamlit run dashboard/app.py` runs this file, hence the absolute import."""

import streamlit as st

from mlscope.dashboard.server import app_parts  # pyright: ignore[reportMissingImports]

app = st.App(**app_parts())
