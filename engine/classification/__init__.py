"""Algorithms of the classification page."""
