"""The Home page's starter notebooks."""

from ...views.catalogue import TOPICS
from ..sheet import Node, tag


def notebooks() -> Node:
    lead = "Each topic has a Jupyter notebook in which you write its algorithms, and mlscope checks them."
    links = (
        tag("a.button", f"{topic}.ipynb", href=f"/mlscope/notebooks/{topic}.ipynb", download="") for topic in TOPICS
    )
    return tag(
        "section.part", tag("h2", "Write it yourself"), tag("p.lead", lead), tag("p.actions", *links), id="notebooks"
    )
