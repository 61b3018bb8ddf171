"""Algorithms of the estimation page."""
