"""Python values as settings: each becomes text, and an object of the user's is kept beside the name it is given."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.errors import InputError
from ...engine.own.named import Kind, Own, name_of
from .settings import Choices, Setting
from .spelling import spell


def texts_and_own(
    values: Mapping[str, Any], declared: Mapping[str, Setting[Any]]
) -> tuple[dict[str, str], dict[str, tuple[Own, ...]]]:
    texts, own, taken = {}, {}, []
    keys = {setting.also: key for key, setting in declared.items() if setting.also}
    for word, value in values.items():
        if (key := keys.get(word, word)) in texts:
            raise InputError(f"{key} and {declared[key].also} are the same setting here. Give only one of them.")
        setting: Any = declared.get(key)
        setting = getattr(setting, "inner", setting)
        if getattr(setting, "takes", None) and value is not None:
            taken += [*setting.reserved, *(() if callable(setting.options) else setting.options)]
            value = list(_named(setting, value, taken))
            if objects := tuple(item for item in value if isinstance(item, Own)):
                own[key] = objects
            value = value[0] if len(value) == 1 and not (objects and isinstance(setting, Choices)) else value
        try:
            texts[key] = spell(value)
        except TypeError:
            raise InputError(f"{key} cannot be a {type(value).__name__}: give a number, a text or a list.") from None
    return texts, own


def _named(setting: Any, value: Any, taken: list[str]) -> Iterator[str]:
    """`value` is one item, a list, or a dict from names of the user's choosing to objects."""
    kind: Kind = setting.takes
    listed = value if isinstance(value, list | tuple) else [value]
    items = list(value.items()) if isinstance(value, dict) else [("", item) for item in listed]
    if len(items) > 1 and not isinstance(setting, Choices):
        raise InputError(f"{setting.key} takes one value here, not {len(items)}.")
    for name, item in items:
        if isinstance(item, str) and not isinstance(item, Own):
            yield str(item)
            continue
        name, item = (name or str(item), item.thing) if isinstance(item, Own) else (str(name), item)
        try:
            thing = kind.adopt(item)
        except TypeError as why:
            raise InputError(f"{setting.key} must be a name or {kind.words}: {why}.") from None
        taken.append(name_of(name.strip() or thing, taken))
        yield Own(taken[-1], thing)
