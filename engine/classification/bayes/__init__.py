"""Naive Bayes, on categories and on measurements."""
