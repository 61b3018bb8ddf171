"""Views: pure functions from settings and data to a Scene."""
