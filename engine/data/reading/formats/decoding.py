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


def to_utf8(content: bytes, chosen: str | None, account: Account) -> bytes:
    encoding = chosen or chardet.detect(
        content, max_bytes=len(content), include_encodings=_CANDIDATES, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise InputError("it holds binary data, not a table or an image of a kind that mlscope reads.")
    try:
        text = content if not chosen and encoding in ("ascii", "utf-8") else content.decode(encoding).encode()
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"line {line:,} is not valid {encoding}: the file is cut short, or in another encoding. "
            "Save it as UTF-8, or choose its encoding.",
            Remedy("Guess the encoding", {"read.encoding": None}) if chosen else None,
        ) from None
    account.reading["encoding"] = "utf-8" if encoding == "ascii" else encoding
    if not chosen and encoding in CODE_PAGES:
        _offer_other_pages(content, encoding, account)
    text = text.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    return text.replace(b"\0", b"") if b"\0" in text else text


def _offer_other_pages(content: bytes, guess: str, account: Account) -> None:
    """A code page can only be guessed, so show how each spells the first line that they differ on: often the header."""
    accent = re.search(rb"[\x80-\xff]", content)
    start = content.rfind(b"\n", 0, accent.start()) + 1 if accent else 0
    line = content[start : start + 2**16].partition(b"\n")[0]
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
