"""Codes learned from data: an autoencoder, a sparse dictionary, and independent components."""
