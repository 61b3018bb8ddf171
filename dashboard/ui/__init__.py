"""The web layer: the Streamlit shell, the player host and its live connection."""
