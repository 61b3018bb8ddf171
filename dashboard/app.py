"""The dashboard as a Streamlit app. `streamlit run dashboard/app.py` runs this file, hence the absolute imports."""

from importlib import import_module

import streamlit as st

import_module("mlscope.dashboard.threads").use_one_blas_thread()
app = st.App(**import_module("mlscope.dashboard.server").app_parts())
