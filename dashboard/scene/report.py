"""One printable page of words, a table and still pictures. It needs no server and no network."""

import base64
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from .page import PLOTLY
from .scene import Scene


class Section(NamedTuple):
    title: str
    paragraphs: Sequence[str]


class Listing(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    picked: int  # the row that stands out
    verdict: str


class Report(NamedTuple):
    """All of its text is plain text."""

    title: str
    findings: Sequence[str]  # the result first, then any trouble with it
    sections: Sequence[Section]
    listing: Listing
    pictures: Sequence[Scene]  # of one frame each
    notes: Sequence[str]


def page_of(report: Report) -> bytes:
    listing = report.listing
    rows = [
        f"<tr{' class=picked' * (place == listing.picked)}>{_each('td', row)}</tr>"
        for place, row in enumerate(listing.rows)
    ]
    table = f"<table><tr>{_each('th', listing.header)}</tr>{''.join(rows)}</table>"
    parts = {
        "title": escape(report.title),
        "findings": _each("p", report.findings),
        "sections": "".join(_each("h2", [title]) + _each("p", paragraphs) for title, paragraphs in report.sections),
        "listing": _each("h2", [listing.title]) + table + _each("p", [listing.verdict]),
        "pictures": "".join(f"<figure>{_each('figcaption', scene.captions)}</figure>" for scene in report.pictures),
        "notes": escape(" ".join(report.notes)),
        "figures": json.dumps([*map(_figure, report.pictures)]).replace("<", r"\u003c"),
        "plotly": base64.b64encode(PLOTLY.read_bytes()).decode(),
    }
    return Template((files("mlscope.assets") / "report.html").read_text("utf-8")).substitute(parts).encode()


def _each(tag: str, texts: Sequence[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _figure(scene: Scene) -> object:
    """The panels alone: the page has its own title and captions."""
    from .figure import figure_of

    figure = json.loads(str(figure_of(scene).to_json()))
    layout = figure["layout"]
    del layout["title"], layout["annotations"][:2]
    layout["margin"] |= {"t": 4, "b": 4}
    return {"data": figure["data"], "layout": layout}
