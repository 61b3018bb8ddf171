"""Judging a model on rows that it has not seen: the splitter, cross-validation and scores."""
