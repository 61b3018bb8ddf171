"""Settings, declared once. Controls, links, the command line, lessons and contract tests all derive from them.

A view lists its settings as attributes of a `Settings` class, in the order of their controls.
Outside a view a value is always text, as in a link: `parse` reads it strictly and `spell` writes it.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from ...engine.data.wording import did_you_mean, listed, quoted
from ...engine.errors import InputError, Remedy
from ...engine.own.named import Kind, Own
from .spelling import MOST_LISTED, one_of, read_number, spell, split

T = TypeVar("T")


@dataclass(eq=False)
class Setting(Generic[T]):
    default: T
    label: str
    help: str
    _: KW_ONLY
    more: bool = False  # its control sits under "More"
    live: bool = False  # its slider responds while dragged
    hidden: bool = False  # it has no control: gestures on the picture set it
    when: Callable[[Any], bool] | None = None  # given the settings: does it affect this run?
    resets: tuple[str, ...] = ()  # keys that return to their defaults when the user changes this one
    subject: bool = False  # a new value is a new picture: zoom is dropped and it plays from the start
    of_data: bool = False  # it returns to its default when the user changes the data
    lasting: bool = False  # it records something that the user has seen, which Undo cannot take back
    part: str = ""  # the part of the table's task that it sets, whatever its key here: see task.py
    also: str = ""  # a second keyword for it in Python
    key: str = ""  # the attribute's name unless given

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = self.key or name

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: "Settings", owner: type) -> T: ...
    def __get__(self, settings: "Settings | None", owner: type) -> "Self | T":
        return self if settings is None else settings[self.key]

    def but(self, **changes: Any) -> Self:
        """This setting with another default or flag, for a view that inherits it."""
        return replace(self, **changes)

    def parse(self, text: str, settings: Any) -> T:
        """The value that `text` spells, or a ValueError that says what is expected."""
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        """The declaration, as `mlscope list --json` prints it."""
        return {"default": self.default, "help": self.help}

    def control(self, settings: Any) -> dict[str, Any]:
        """What the player needs to draw the control."""
        return {"widget": "text"}


@dataclass(eq=False)
class Text(Setting[str]):
    def parse(self, text: str, settings: Any) -> str:
        return text


@dataclass(eq=False)
class Flag(Setting[bool]):
    def parse(self, text: str, settings: Any) -> bool:
        return one_of(text, ("true", "false")) == "true"

    def control(self, settings: Any) -> dict[str, Any]:
        return {"widget": "switch"}


N = TypeVar("N", int, float)


@dataclass(eq=False, kw_only=True)
class _Ranged(Setting[N]):
    range: tuple[N, N]
    slider: tuple[N, N] | None = None  # the part of the range that the slider covers; the rest can be typed
    log: bool = False  # a logarithmic slider; if the range starts at 0, give a positive `slider`

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "min": self.range[0], "max": self.range[1]}

    def control(self, settings: Any) -> dict[str, Any]:
        return {"widget": "slider", "span": self.slider or self.range, "log": self.log, "zero": self.range[0] == 0}


@dataclass(eq=False, kw_only=True)
class Number(_Ranged[float]):
    def parse(self, text: str, settings: Any) -> float:
        return read_number(text, self.range)


@dataclass(eq=False, kw_only=True)
class Integer(_Ranged[int]):
    def parse(self, text: str, settings: Any) -> int:
        value = read_number(text, self.range)
        if not value.is_integer():
            raise ValueError("a whole number")
        return int(value)

    def control(self, settings: Any) -> dict[str, Any]:
        return {**super().control(settings), "whole": True}


@dataclass(eq=False, kw_only=True)
class _Optioned(Setting[T]):
    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]  # value to label, or a function of the settings
    takes: Kind | None = None  # from Python, an object of this kind joins the options
    reserved: Sequence[str] = ()  # the names, besides fixed options, that such an object is never given

    def offered(self, settings: Any) -> Mapping[str, str]:
        named = self.options(settings) if callable(self.options) else self.options
        return {**named, **{own: f"{own} (yours)" for own in settings.own.get(self.key, ())}} if self.takes else named

    def describe(self) -> dict[str, Any]:
        return super().describe() | ({} if callable(self.options) else {"choices": list(self.options)})


@dataclass(eq=False, kw_only=True)
class Choice(_Optioned[str]):
    def parse(self, text: str, settings: Any) -> str:
        return one_of(text, self.offered(settings))

    def control(self, settings: Any) -> dict[str, Any]:
        return {"widget": "choice", "options": list(self.offered(settings).items())}


@dataclass(eq=False, kw_only=True)
class Choices(_Optioned[tuple[str, ...]]):
    fewest: int = 1

    def parse(self, text: str, settings: Any) -> tuple[str, ...]:
        offered = self.offered(settings)
        values = tuple(dict.fromkeys(one_of(item, offered) for item in split(text)))
        if len(values) < self.fewest:
            raise ValueError(f"at least {self.fewest} of {listed(list(offered), MOST_LISTED, quote=str)}")
        return values

    def control(self, settings: Any) -> dict[str, Any]:
        return {"widget": "choices", "options": list(self.offered(settings).items())}


@dataclass(eq=False)
class Names(Setting[tuple[str, ...]]):
    """A list of texts."""

    def parse(self, text: str, settings: Any) -> tuple[str, ...]:
        return split(text)


@dataclass(eq=False, kw_only=True)
class Numbers(Setting[tuple[float, ...]]):
    """A list of numbers. Points are listed flat: `per=2` asks for x,y,x,y and so on."""

    count: tuple[int, int] = (0, 10_000)  # the fewest and the most numbers
    per: int = 1
    range: tuple[float, float] = (-1e100, 1e100)

    def parse(self, text: str, settings: Any) -> tuple[float, ...]:
        text = text.strip("()[] ")
        items = text.split(";") if ";" in text else split(text)  # 1,5; 2 is two numbers
        values = tuple(read_number(item, self.range) for item in items)
        fewest, most = self.count
        if not fewest <= len(values) <= most or len(values) % self.per:
            amount = fewest if fewest == most else f"{fewest} to {most:,}"
            raise ValueError(f"{amount} numbers between commas" + (f", in groups of {self.per}" * (self.per > 1)))
        return values


class Auto(Setting[T | None]):
    """A setting that is None until the user sets it: the view then chooses, and says so in `Scene.chosen`."""

    def __init__(self, inner: Setting[T]) -> None:
        common = {name: getattr(inner, name) for name in Setting.__dataclass_fields__ if name != "default"}
        super().__init__(None, **common)
        self.inner = inner

    def but(self, **changes: Any) -> Self:
        return type(self)(self.inner.but(**changes))

    def parse(self, text: str, settings: Any) -> T | None:
        return self.inner.parse(text, settings) if text else None

    def describe(self) -> dict[str, Any]:
        return {**self.inner.describe(), "default": None}

    def control(self, settings: Any) -> dict[str, Any]:
        return {**self.inner.control(settings), "auto": True, "usual": spell(self.inner.default)}


class Settings:
    """The values for one run. `extra` declares settings whose keys come from a catalogue; read them as `s[key]`."""

    extra: ClassVar[Sequence[Setting[Any]]] = ()
    declared: Mapping[str, Setting[Any]] = {}
    scripted = False  # they come from a command or a program, so nobody is there to click

    def __init_subclass__(cls) -> None:
        found: dict[str, Setting[Any]] = {}
        for owner in reversed(cls.__mro__):
            members = [*vars(owner).values(), *vars(owner).get("extra", ())]
            found |= {member.key: member for member in members if isinstance(member, Setting)}
        cls.declared = found

    def __init__(
        self,
        texts: Mapping[str, str],
        upload: Any = None,
        path: Path | None = None,
        own: Mapping[str, Sequence[Own]] = {},
    ) -> None:
        """Read `texts`. One that is invalid leaves the default in its place and an entry in `faults`."""
        self.texts, self.upload, self.path = texts, upload, path  # the path is known outside the dashboard only
        self.own = own  # the user's objects, by the setting that offers them. Only a Python call can bring any
        if own:
            self.declared = {**self.declared, **{setting.key: setting for setting in self.for_own()}}
        texts = {**self.implied(texts), **texts}
        self.faults: list[InputError] = []
        self._values = {key: setting.default for key, setting in self.declared.items()}
        for key, setting in self.declared.items():
            if key in texts:
                try:
                    self._values[key] = setting.parse(texts[key], self)
                except InputError as fault:
                    self.faults.append(fault)
                except ValueError as expected:
                    why = f"cannot be {quoted(texts[key])}: it must be {expected}."
                    remedy = Remedy("Use the default", {key: None})
                    self.faults.append(InputError(f"{key} {why}", remedy, on_screen=f"{setting.label} {why}"))
        for key in [key for key in texts if key not in self.declared]:
            guess = did_you_mean(key, list(self.declared))
            self.faults.append(InputError(f"There is no setting {quoted(key)}.{guess}", Remedy("Drop it", {key: None})))

    def in_script(self) -> Self:
        self.scripted = True
        return self

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Defaults that follow from what was given, such as the sample that suits one of a view's pictures."""
        return {}

    def held_by(self, moved: Container[str]) -> Mapping[str, str]:
        """Values that nobody gave, and that must stay as they are when the user changes the `moved` settings."""
        return {}

    def is_under_more(self, key: str) -> bool:
        return self.declared[key].more

    def for_own(self) -> Iterable[Setting[Any]]:
        """Settings that come with the user's objects, such as a learning rate for each."""
        return ()

    @property
    def all_own(self) -> list[Own]:
        return [own for offered in self.own.values() for own in offered]

    def own_in_use(self) -> list[Own]:
        values = [self[key] for key in self.own if self.applies(key)]
        items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
        return list(dict.fromkeys(item for item in items if isinstance(item, Own)))

    def refuse_own(self, what: str) -> None:
        """Scripts, links and lessons hold text alone, so that opening one never runs anybody's code."""
        if names := self.own_in_use():
            raise InputError(
                f"{what} cannot be made of this run: it uses your own code, {listed(names)}, which exists only in this "
                "Python process. Share your notebook, or save the run as .html."
            )

    def notes(self) -> Sequence[str]:
        """What every scene made from these settings must say."""
        return ()

    def chosen(self) -> Mapping[str, object]:
        """What automatic settings take, where that is known before any scene is made."""
        return {}

    def credit(self) -> str:
        """Whose work every picture made from these settings shows."""
        return ""

    def dates(self) -> Sequence[str]:
        """The columns of the data that hold dates."""
        return ()

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def applies(self, key: str) -> bool:
        when = self.declared[key].when
        return when is None or when(self)

    def keywords(self) -> dict[str, Any]:
        """The values that affect this run, as the Python interface takes them."""
        used = {keyword_of(key): self[key] for key in self.declared if self.applies(key)}
        return {word: value for word, value in used.items() if value not in (None, ())}

    def reads(self, path: Path) -> bool:
        return self.path is not None and path.exists() and path.samefile(self.path)


def keyword_of(key: str) -> str:
    """In Python, adam.learning_rate is spelled adam__learning_rate, as in scikit-learn."""
    return key.replace(".", "__")


def showing(*shows: str) -> Callable[[Any], bool]:
    """The `when` of a setting that only these values of `show` use."""
    return lambda s: s.show in shows


SEED = Integer(0, "Seed", "The same seed gives the same random draws.", range=(0, 2**32 - 1), slider=(0, 50), more=True)
