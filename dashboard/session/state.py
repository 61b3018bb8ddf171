"""The one value that the screen, the link, Undo, a lesson, a download and a script all come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..scene import Changes
from ..views.catalogue import find_view
from ..views.links import PINNED, READ, is_setting
from ..views.sources import PAINTED, Source
from ..views.spelling import spell
from .uploads import FileRef

_PIN = PINNED + "."


@dataclass(frozen=True)
class State:
    view: str
    texts: Mapping[str, str] = field(default_factory=dict)  # the settings that were given, as text
    file: FileRef | None = None  # what `sample=upload` means
    pinned: Mapping[str, str] | None = None  # the link of the run that stays as a ghost

    @classmethod
    def from_link(cls, view: str, link: Mapping[str, str]) -> "State":
        own = {key: text for key, text in link.items() if key != PINNED and not key.startswith(_PIN)}
        differing = {key.removeprefix(_PIN): text for key, text in link.items() if key.startswith(_PIN)}
        pinned = {key: text for key, text in (own | differing).items() if text}
        texts = {key: text for key, text in own.items() if is_setting(key)}
        return cls(view, texts, FileRef.from_link(own), pinned if differing or link.get(PINNED) == "true" else None)

    def link(self) -> dict[str, str]:
        """What `from_link` reads back. `controls.link_of` gives the link for people, with the defaults spelled out."""
        own = {**self.texts, **(self.file.link() if self.file else {})}
        if (pinned := self.pinned) is None:
            return own
        differing = {_PIN + key: pinned.get(key, "") for key in {**own, **pinned} if own.get(key) != pinned.get(key)}
        return own | (differing or {PINNED: "true"})

    @property
    def ghost(self) -> "State | None":
        return None if self.pinned is None else State.from_link(self.view, self.pinned)

    @property
    def source(self) -> Source | None:
        setting = find_view(self.view).settings.declared.get("sample")
        return setting if isinstance(setting, Source) else None

    @property
    def painting(self) -> dict[str, str]:
        """The settings that hold the painted points. They stay while other data is on show."""
        return {key: text for key, text in self.texts.items() if key.startswith(PAINTED)}

    def with_painting(self, painting: Mapping[str, str]) -> "State":
        others = {key: text for key, text in self.texts.items() if not key.startswith(PAINTED)}
        return replace(self, texts={**others, **painting})

    def after(self, later: "State") -> "State":
        """This earlier state, as Undo returns to it: what the user has seen since then stays seen."""
        declared = find_view(self.view).settings.declared
        seen = {key: text for key, text in later.texts.items() if key in declared and declared[key].lasting}
        return replace(self, texts={**self.texts, **seen}) if seen else self

    def changed(self, changes: Changes, new_data: bool = False) -> "State":
        """This state after `changes`, with the settings that depend on them back at their defaults."""
        declared = find_view(self.view).settings.declared
        wanted = {key: None if value is None else spell(value) for key, value in changes.items()}
        moved = [key for key in wanted if key in declared and self.texts.get(key) != wanted[key]]
        stale = {other for key in moved for other in declared[key].resets}
        if new_data or "sample" in moved:
            stale |= {key for key, setting in declared.items() if setting.of_data}
        held = find_view(self.view).settings(self.texts).held_by(moved)
        texts = {key: text for key, text in {**held, **self.texts}.items() if key not in stale} | wanted
        overrides = {key: text or "" for key, text in wanted.items() if key.startswith(READ)}
        return replace(
            self,
            texts={key: text for key, text in texts.items() if text is not None and is_setting(key)},
            file=self.file and FileRef.from_link(self.file.link() | overrides),
        )
