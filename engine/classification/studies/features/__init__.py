"""Experiments on what a model is given."""
