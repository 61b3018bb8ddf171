"""Algorithms of the optimization page."""
