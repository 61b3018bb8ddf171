"""A user's file: its content, and the few words by which a link knows it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...engine.data.files import read_file
from ...engine.data.limits import MAX_FILE_BYTES
from ...engine.data.photo import Photo
from ...engine.data.samples import SAMPLES
from ...engine.data.table import Table
from ...engine.errors import InputError, Remedy
from ...engine.once import cached_property
from ..views.links import DIGEST, FILE, READ
from ..views.sources import UPLOAD


@dataclass(frozen=True)
class FileRef:
    """Which file, and how it is read. A link that gives no digest means any file of that name."""

    name: str
    digest: str = ""
    options: Mapping[str, str] = field(default_factory=dict)  # the reader overrides, without their prefix

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> "FileRef | None":
        options = {key.removeprefix(READ): text for key, text in link.items() if key.startswith(READ) and text}
        return cls(link[FILE], link.get(DIGEST, ""), options) if link.get(FILE) else None

    def link(self) -> dict[str, str]:
        digest = {DIGEST: self.digest} if self.digest else {}
        return {FILE: self.name, **digest, **{READ + key: text for key, text in self.options.items()}}

    def means(self, other: "FileRef") -> bool:
        return other.digest == self.digest if self.digest else other.name == self.name


def data_on_offer() -> dict[str, Any]:
    """The part of a player's setup that its data control needs."""
    samples = {
        name: {"title": sample.title, "description": sample.description, "credit": sample.credit}
        for name, sample in SAMPLES.items()
    }
    return {"samples": samples, "largestFile": MAX_FILE_BYTES}


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@dataclass(frozen=True, eq=False)
class Upload:
    content: bytes  # kept so that the file can be read again with other options
    ref: FileRef
    data: Table | Photo

    @classmethod
    def read(cls, content: bytes, name: str, options: Mapping[str, str]) -> "Upload":
        return cls(content, FileRef(name, digest_of(content), dict(options)), read_file(content, name, options))

    @property
    def name(self) -> str:
        return self.ref.name

    @property
    def options(self) -> Mapping[str, str]:
        return self.ref.options

    @cached_property
    def bytes_held(self) -> int:
        if isinstance(data := self.data, Photo):
            return len(self.content) + data.pixels.nbytes + (0 if data.alpha is None else data.alpha.nbytes)
        return len(self.content) + int(data.frame.memory_usage().sum())


class Refusal(NamedTuple):
    """A file that could not be read, kept so that an override can rescue it."""

    content: bytes
    name: str
    options: Mapping[str, str]
    message: str
    remedy: Remedy | None


class NoRoom(InputError):
    """The server holds as many files as it may."""


class MissingUpload(InputError):
    def __init__(self, file: FileRef, sample: str, namesake: bool) -> None:
        if namesake:
            message = f"The {file.name} that is loaded differs from the one that this picture was made with."
            remedy = Remedy("Use it anyway", {"sample": UPLOAD, FILE: file.name})
        else:
            message = f"This picture uses the file {file.name}, which is not loaded. "
            message += "Upload it to go on with these settings."
            remedy = Remedy("Use a sample instead", {"sample": sample})
        super().__init__(message, remedy)
        self.file = file
