"""Lessons, playlists and the concept index, as data. Nothing here knows Streamlit."""
