"""Clustering the pixels of a photo."""
