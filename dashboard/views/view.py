"""A view: a pure function from settings, which carry the data, to a Scene."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ..scene import Scene
from .settings import Settings

S = TypeVar("S", bound=Settings)


def stages(built: Scene | Iterator[Scene]) -> Iterable[Scene]:
    """What a `build` gives, as scenes in turn."""
    return [built] if isinstance(built, Scene) else built


@dataclass(frozen=True)
class View(Generic[S]):
    summary: str  # one sentence: what there is to see
    settings: type[S]
    build: Callable[[S], Scene | Iterator[Scene]]  # long work yields early scenes first; the last one counts

    def scenes(self, settings: S) -> Iterator[Scene]:
        if settings.faults:
            raise settings.faults[0]
        for scene in stages(self.build(settings)):
            notes = dict.fromkeys([*scene.notes, *settings.notes(), settings.credit()])
            yield replace(scene, notes=[note for note in notes if note], credit=settings.credit())

    def finished(self, settings: S) -> Scene:
        *_, last = self.scenes(settings)
        return last

    def scene(self, texts: Mapping[str, str], upload: Any = None) -> Scene:
        """The finished scene for settings given as text, as in a link."""
        return self.finished(self.settings(texts, upload))
