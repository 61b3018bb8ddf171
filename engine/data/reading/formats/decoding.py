"""A text file's bytes, in whatever encoding, as UTF-8."""

import codecs
import re

import chardet

from ....errors import InputError, Remedy
from ...wording import quoted
from ..options import Account

CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_CANDIDATES = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES]
_BLOCK = 2**16
_PLAIN_LINE = re.compile(rb"(?<![^\r\n])[^\0\r\n\x80-\xff]*+([\r\n]|\Z)")  # a NUL may be half a UTF-16 letter


def to_utf8(content: bytes, chosen: str | None, account: Account) -> bytes:
    sample = _accented_lines(content)
    encoding = chosen or chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError("it holds binary data, not a table or an image of a kind that mlscope reads.")
    try:
        text = content if not chosen and encoding == "ascii" else content.decode(encoding).encode()
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"line {line:,} is not valid {encoding}: the file is cut short, or in another encoding. "
            "Save it as UTF-8, or choose its encoding.",
            Remedy("Guess the encoding", {"read.encoding": None}) if chosen else None,
        ) from None
    account.reading["encoding"] = "utf-8" if encoding == "ascii" else encoding
    if not chosen and encoding in CODE_PAGES and not sample.isascii():
        _offer_other_pages(sample.splitlines()[0], encoding, account)
    text = text.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    return text.replace(b"\0", b"") if b"\0" in text else text


def _accented_lines(content: bytes) -> bytes:
    """The first lines that are not plain ASCII. The others read alike in every code page, and would drown these."""
    for start in range(0, len(content), _BLOCK):
        if not content[start : start + _BLOCK].isascii():
            return _PLAIN_LINE.sub(b"", content[start : start + 2 * _BLOCK])
    return content[:_BLOCK]


def _offer_other_pages(line: bytes, guess: str, account: Account) -> None:
    """A code page can only be guessed, so show how each spells the first line that they differ on: often the header."""
    previews = {page: _preview(line.decode(page, "replace")) for page in CODE_PAGES}
    others = {
        page: f"{CODE_PAGES[page]}: {preview}"
        for page, preview in previews.items()
        if page != guess and "\ufffd" not in preview
    }
    guessed = (
        f"The file is not Unicode. Guessed that it is {CODE_PAGES[guess]} ({guess}), which gives {previews[guess]}."
    )
    account.doubt(guessed, "encoding", others)


def _preview(line: str) -> str:
    return quoted(", ".join(cell for cell in re.split(r'[,;|"\t\r]', line) if not cell.isascii()), 36)
