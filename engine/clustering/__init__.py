"""Algorithms of the clustering page."""
