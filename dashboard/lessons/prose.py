"""A lesson's words as the player takes them: paragraphs of [style, text] runs, never markup."""

import re
from typing import TypeAlias

from markdown_it import MarkdownIt
from markdown_it.token import Token

Runs: TypeAlias = list[tuple[str, str]]

# With every other rule off, links, pictures and HTML stay the text that was typed.
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "escape", "newline"])
# In a narrow column, η = 0.5 and (3, 4) should each stay on one line.
_UNBROKEN = re.compile(r"\w = \S|\([−\d.]+(, [−\d.]+)+\)")


def paragraphs(text: str, markdown: bool) -> list[Runs]:
    if not markdown:
        return [[("", line.strip())] for line in text.splitlines() if line.strip()]
    text = _UNBROKEN.sub(
        lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), re.sub(r"(?<=\S)\n(?=\S)", " ", text)
    )
    return [_runs(token.children) for token in _MARKDOWN.parse(text) if token.children]


def _runs(tokens: list[Token]) -> Runs:
    runs: Runs = []
    styles = [""]
    for token in tokens:
        if token.nesting > 0:
            styles.append(token.tag)
        elif token.nesting < 0:
            styles.pop()
        elif text := " " if token.tag == "br" else token.content:
            runs.append(("code" if token.tag == "code" else styles[-1], text))
    return runs
