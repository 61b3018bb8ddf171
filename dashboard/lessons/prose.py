"""A lesson's words as the player takes them: a tree of [tag, attributes, children] and texts, never markup."""

import html
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .numbers import BLANK, UNKNOWN

Node: TypeAlias = "str | tuple[str, dict[str, str], list[Node]]"
Fill: TypeAlias = Callable[[re.Match[str]], str]

_PRODUCT = re.compile(r"(?<=[\w)])\*+(?=[\w(])")


def _product(state: StateInline, silent: bool) -> bool:
    """The asterisks of x**2 + 2*x*y are arithmetic, not emphasis."""
    if found := _PRODUCT.match(state.src, state.pos):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


# With every other rule off, HTML stays the text that was typed. So do prices: $5 or $6.
_MARKDOWN = (
    MarkdownIt("zero")
    .enable(["emphasis", "backticks", "escape", "newline", "list", "link", "autolink", "image", "fence"])
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
)
_MARKDOWN.inline.ruler.before("emphasis", "product", _product)
_MARKDOWN.validateLink = lambda url: re.match(r"https?://[^/]", url, re.IGNORECASE) is not None

# In a narrow column, η = 0.5 and (3, 4) should each stay on one line.
_UNBROKEN = re.compile(r"\w = \S|\([−\d.]+(, [−\d.]+)+\)")
_FIRST_MARK = 0xF0000  # private characters stand for the blanks while the text is parsed
_MARK = re.compile("[\U000f0000-\U000ffffd]")
_MATH_ATTRIBUTES = {
    "accent", "accentunder", "columnalign", "columnspacing", "display", "displaystyle", "fence", "form", "largeop",
    "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel",
    "stretchy", "width",
}  # fmt: skip


def prose(text: str, markdown: bool = True, fill: Fill = lambda _: UNKNOWN) -> list[Node]:
    if not markdown:
        return [("p", {}, [line.strip()]) for line in text.splitlines() if line.strip()]
    return _filled(text, fill, _parsed)


def formula(latex: str, fill: Fill = lambda _: UNKNOWN) -> list[Node]:
    """One line of mathematics, on its own."""
    return _filled(latex, fill, lambda marked: [_displayed(marked)])


def _filled(text: str, fill: Fill, parse: Callable[[str], list[Node]]) -> list[Node]:
    """Values go in after the parsing, so that a word from a user's table is never read as Markdown or LaTeX."""
    values: dict[int, str] = {}

    def mark(blank: re.Match[str]) -> str:
        values[code := _FIRST_MARK + len(values)] = fill(blank)
        return chr(code)

    def put(node: Node) -> Node:
        return node.translate(values) if isinstance(node, str) else (node[0], node[1], list(map(put, node[2])))

    return list(map(put, parse(BLANK.sub(mark, text))))


@lru_cache(maxsize=4096)
def _parsed(text: str) -> list[Node]:
    try:
        return list(_nodes(SyntaxTreeNode(_MARKDOWN.parse(text))))
    except RecursionError:
        return prose(text, markdown=False)


def _nodes(parent: SyntaxTreeNode) -> Iterator[Node]:
    words = ""
    for node in parent.children:
        if node.type in ("text", "softbreak"):
            words += node.content or " " * (node.type == "softbreak")
            continue
        yield from _words(words)
        words = ""
        if node.type == "inline" or (node.type == "paragraph" and node.hidden):
            yield from _nodes(node)
        elif node.type.startswith("math"):
            yield _math(node.content, False) if node.type == "math_inline" else _displayed(node.content)
        elif node.type == "image":  # nothing loads from outside
            yield f"![{node.content}]({node.attrs['src']})"
        elif node.type in ("code_inline", "fence"):
            yield ("pre" if node.type == "fence" else "code", {}, [node.content.rstrip("\n")])
        else:
            attributes = {name: str(value) for name, value in node.attrs.items() if name in ("href", "start")}
            outward = {"target": "_blank", "rel": "noopener noreferrer"} if node.tag == "a" else {}
            yield (node.tag, attributes | outward, list(_nodes(node)))
    yield from _words(words)


def _words(text: str) -> list[Node]:
    return [_UNBROKEN.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)] if text else []


def _displayed(latex: str) -> Node:
    r"""MathML cannot wrap, so a line is cut at each \quad, where it may."""
    return "span.equation", {}, [_math(part, True) for part in re.split(r"\\q?quad\b", latex) if part.strip()]


@lru_cache(maxsize=4096)
def _math(latex: str, display: bool) -> Node:
    from latex2mathml.converter import convert_to_element

    known = _MARK.sub(r"{\\text{\g<0>}}", latex).replace(r"\lit{", r"{\color{lit} ")
    known = re.sub(r"\\(log|ln|exp|sin|cos)(?= )", r"\\,\g<0>\\,", known)  # MathML sets no space around these
    try:
        _, _, children = _mathml(convert_to_element(known))
    except Exception:  # the converter's many errors share no base class
        return "code.untypeset", {"title": "This is not valid LaTeX."}, [latex]
    return "math", {"displaystyle": "true"} if display else {}, children


def _mathml(element: Element) -> tuple[str, dict[str, str], list[Node]]:
    text = html.unescape(element.text or "")
    if element.tag == "mi" and re.fullmatch(r"&|\\\w+", text):
        raise ValueError("The converter passes on what it does not know.")
    attributes = {name: value for name, value in element.attrib.items() if name in _MATH_ATTRIBUTES}
    lit = {"class": "ms-term"} if element.get("mathcolor") == "lit" else {}
    tag = "mn" if _MARK.fullmatch(text) else element.tag  # an operator beside text gets no space around it
    return tag, attributes | lit, [*([text] if text else []), *map(_mathml, element)]
