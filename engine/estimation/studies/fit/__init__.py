"""Predicting a number: by a polynomial, or by neighbours and trees."""
