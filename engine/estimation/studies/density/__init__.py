"""Fitting a density, and putting it to use."""
