"""The concept index: every idea of the course, with a link to the picture that shows it."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_FILLERS = {"a", "an", "and", "the", "of", "in", "by", "s", "vs", "versus", "against", "algorithm", "method"}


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
    """The concepts in which every word of `query` starts a word, or failing that most do. The closest come first."""
    typed = _words(query)
    wanted = [word for word in typed if word not in _FILLERS] or typed
    if len(typed) > 1 and (joined := _matching(["".join(typed)], 1)):  # "back propagation", "i.i.d."
        apart = _matching(wanted, len(wanted)) if len(typed[0]) > 1 else []  # a lone letter starts too many words
        return joined + [each for each in apart if each not in joined]
    return _matching(wanted, len(wanted)) or _matching(wanted, len(wanted) // 2 + 1)


def _matching(wanted: list[str], least: int) -> list[Concept]:
    stems = [word.removesuffix("s") or word for word in wanted]

    def hits(*texts: str) -> float:
        """A whole word counts for a little more than the start of one."""
        words = _words(" ".join(texts))
        words += ["".join(words[place : place + run]) for run in (2, 3) for place in range(len(words))]
        whole = {word.removesuffix("s") for word in words}
        return sum(any(word.startswith(stem) for word in words) + 0.01 * (stem in whole) for stem in stems)

    found = [each for each in concepts() if hits(each.name, each.also, each.about, each.topic) >= least]
    return sorted(found, key=lambda each: (-hits(each.name), -hits(each.name, each.also)))


def _words(text: str) -> list[str]:
    """Words without case or accents, and with British and American spellings made alike."""
    letters = "".join(
        each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each)
    )
    return re.findall(r"\w+", letters.replace("z", "s").replace("our", "or").replace("center", "centre"))
