"""Algorithms of the dimensionality page."""
