"""Typed formulas: reading, differentiating, computing and typesetting them."""
