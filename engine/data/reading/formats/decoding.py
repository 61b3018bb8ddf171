"""A text file's bytes, in whatever encoding, as UTF-8."""

import re

import chardet

from ....errors import InputError
from ..options import Account

CODE_PAGES = {"cp1252": "Western", "cp1251": "Cyrillic", "cp932": "Japanese", "gb18030": "Chinese", "cp949": "Korean"}
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_BLOCK = 2**16
_BETWEEN_CHARACTERS = re.compile(rb"[\r\n\t,; ]")
# Other scripts make whole words of high bytes. An accent or two inside a Latin word does not.
_OTHER_SCRIPT = re.compile(
    rb"(?<![A-Za-z\x80-\xff])([\x80-\xff]{2}|[\x81-\x9f][\x40-\x7e])|[\x80-\xff]{3}|[\x81\x83\x8d\x8f\x90]"
)


def to_utf8(content: bytes, encoding: str | None, account: Account) -> bytes:
    if encoding is None:
        evidence = _evidence(content)
        pages = list(CODE_PAGES) if _OTHER_SCRIPT.search(evidence) else ["cp1252"]
        encoding = chardet.detect(evidence, include_encodings=_UNICODE + pages, compat_names=False)["encoding"]
        if encoding is None:
            raise InputError("it holds binary data, not a table or an image of a kind that mlscope reads.")
        if encoding in CODE_PAGES:
            others = {page: f"Read as {script}" for page, script in CODE_PAGES.items() if page != encoding}
            account.doubt(
                f"The file is not Unicode; read it as {CODE_PAGES[encoding]} ({encoding}).", "encoding", others
            )
    account.reading["encoding"] = encoding
    try:
        text = content if encoding == "utf-8" and content.isascii() else content.decode(encoding).encode()
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"line {line:,} is not valid {encoding}: the file is cut short, or in another encoding. "
            "Save it as UTF-8, or choose its encoding."
        ) from None
    text = text.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a")
    return text.replace(b"\0", b"") if b"\0" in text else text


def _evidence(content: bytes) -> bytes:
    """The part that tells the encoding: lines of plain digits would drown an accent in the header."""
    head = content[:4096]
    controls = len(re.findall(rb"[\0-\x08]", head))
    if head.startswith((b"\xff\xfe", b"\xfe\xff")) or controls > len(head) // 50 + 1:
        return head
    lines = b""
    start = 0
    while start < len(content) and len(lines) < _BLOCK:
        # A block ends where no character can be cut in two.
        space = _BETWEEN_CHARACTERS.search(content, start + _BLOCK, start + 2 * _BLOCK)
        end = space.end() if space else start + 2 * _BLOCK
        if not (block := content[start:end]).isascii():
            lines += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
        start = end
    return lines
