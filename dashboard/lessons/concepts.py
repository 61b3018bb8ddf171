"""The concept index: every idea of the course, with a link to the picture that shows it."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Concept:
    topic: str
    name: str
    about: str
    link: str  # an address in the dashboard
    also: str = ""  # other words that people search for it by


@cache
def concepts() -> tuple[Concept, ...]:
    topics = tomllib.loads((files("mlscope.assets") / "concepts.toml").read_text("utf-8"))
    return tuple(Concept(topic, **entry) for topic, entries in topics.items() for entry in entries)


def search(query: str) -> list[Concept]:
    """The concepts in which every word of `query` starts a word. Those that have it in their name come first."""
    wanted = [word.removesuffix("s") or word for word in _words(query)]

    def hits(*texts: str) -> int:
        words = _words(" ".join(texts))
        return sum(any(word.startswith(start) for word in words) for start in wanted)

    found = [each for each in concepts() if hits(each.name, each.also, each.about, each.topic) == len(wanted)]
    return sorted(found, key=lambda each: (-hits(each.name), -hits(each.name, each.also)))


def _words(text: str) -> list[str]:
    """Words without case or accents, and with British and American spellings made alike."""
    letters = "".join(
        each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each)
    )
    return re.findall(r"\w+", letters.replace("z", "s").replace("our", "or").replace("center", "centre"))
