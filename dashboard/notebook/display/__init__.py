"""Showing a scene in a notebook. This is imported only when something is shown."""
