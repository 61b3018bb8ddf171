"""Jupyter notebooks that repeat a view's analysis with only pandas, scikit-learn and Plotly.

A user's text reaches a notebook only as a Python literal, written by `literal`, and never in a Markdown cell.
"""

from .cells import Cell, Code, Words, comparison, download, literal
from .data import data_cells, preparation

__all__ = ["Cell", "Code", "Words", "comparison", "data_cells", "download", "literal", "preparation"]
