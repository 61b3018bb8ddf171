"""Write docs/reference.md, the settings of every view from their declarations, and its results from a run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from mlscope.dashboard.views.catalogue import TOPICS, find_view, titles, view_names
from mlscope.dashboard.views.settings import Auto, Choice, Choices, Flag, Setting, Settings
from mlscope.dashboard.views.sources import Source
from mlscope.dashboard.views.spelling import spell
from mlscope.dashboard.views.view import PICTURE_KEYS, View
from mlscope.engine.data.samples import SAMPLES

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
SHARED_BY = 4  # a row that this many views have is printed once
HEADER = "| Key | Control | Default | Meaning |\n|---|---|---|---|"
OPENING = """\
<!-- Written by scripts/write_reference.py. Change a setting's declaration, then run that. -->
# Settings and results of every view

A key is the same in a link, a lesson, [a command](command-line.md) and [Python](notebooks.md). *auto* means that the
view chooses a value to suit the data. A setting without a control is set by a gesture, or by the view itself.
The results are those that `mlscope run` prints for the default data.

## Shared settings

Each view below names those that it has. See [your own data](data.md) for samples, painting and the task.
"""


def _allowed(setting: Setting[Any]) -> str:
    inner = setting.inner if isinstance(setting, Auto) else setting
    about = inner.describe()
    if isinstance(inner, Source):
        return f"Takes a {' or a '.join(inner.kinds)}{', or `painted`' * inner.paintable}."
    if isinstance(inner, Flag):
        return ""
    if "min" in about:
        return f"From {spell(about['min'])} to {spell(about['max'])}."
    choices = _listed(about.get("choices", ()))
    return choices and f"{'Any' if isinstance(inner, Choices) else 'One'} of {choices}."


def _row(setting: Setting[Any], scope: str = "") -> str:
    spelled = spell(setting.default)
    default = "*auto*" if setting.default is None else spelled and f"`{spelled}`"
    meaning = " ".join(filter(None, [setting.help.replace("*", r"\*"), _allowed(setting), scope]))
    cells = [f"`{setting.key}`", "" if setting.hidden else setting.label, default, meaning]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _choosers(kind: type[Settings]) -> dict[str, list[str]]:
    return {
        key: chooser.describe()["choices"]
        for key in PICTURE_KEYS
        if isinstance(chooser := getattr(kind.declared.get(key), "inner", kind.declared.get(key)), Choice)
        and chooser.describe().get("choices")
    }


def _scopes(kind: type[Settings]) -> Iterator[tuple[Setting[Any], str]]:
    """Each setting, with the pictures and models that use it at their defaults, if only some do."""
    choosers = _choosers(kind)
    pictures = [kind(dict(zip(choosers, values, strict=True))) for values in product(*choosers.values())]
    for key, setting in kind.declared.items():
        users = [picture for picture in pictures if picture.applies(key)]
        used = {name: list(dict.fromkeys(user[name] for user in users if user.applies(name))) for name in choosers}
        some = [f"`{name}={'|'.join(used[name])}`" for name in used if 0 < len(used[name]) < len(choosers[name])]
        yield setting, f"With {' and '.join(some)}." if some else ""


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _results(view: View[Any]) -> Iterator[str]:
    """The results that every picture has, and then those that each adds."""
    choices = [(key, value) for key, values in _choosers(view.settings).items() for value in values]
    found = {f"{key}={value}": view.scene({key: value}).results() for key, value in choices}
    found = found or {"": view.scene({}).results()}
    common = [name for name in next(iter(found.values())) if all(name in results for results in found.values())]
    if common:
        yield f"- Always: {_listed(common)}."
    pictures = defaultdict(list)
    for picture, results in found.items():
        pictures[_listed(name for name in results if name not in common)].append(picture)
    yield from (f"- With {_listed(users)}: {names}." for names, users in pictures.items() if names)
    for name, value in {name: value for results in found.values() for name, value in results.items()}.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield f"- Each of `{name}` has {_listed(value[0])}."


def _samples() -> Iterator[str]:
    yield "\n## Samples\n\nShapes and curves are generated, and take `size`, `noise` and `seed`.\n"
    for group in dict.fromkeys(sample.group for sample in SAMPLES.values()):
        yield f"- {group}: {_listed(name for name, sample in SAMPLES.items() if sample.group == group)}."


def reference() -> str:
    rows = {
        name: {setting.key: _row(setting, scope) for setting, scope in _scopes(find_view(name).settings)}
        for name in view_names()
    }
    plain = {name: {key: _row(each) for key, each in find_view(name).settings.declared.items()} for name in rows}
    uses = Counter(pair for view in plain.values() for pair in view.items())
    commonest = {key: row for (key, row), count in reversed(uses.most_common()) if count >= SHARED_BY}
    shared = {key: row for key, row in uses if commonest.get(key) == row and key != "sample"}
    lines = [OPENING, HEADER, *shared.values(), *_samples()]
    for topic in TOPICS:
        lines.append(f"\n## {topic.capitalize()}\n\n[The topic's page]({topic}.md) has the methods and limits.")
        for view, title in titles(topic).items():
            name = f"{topic}/{view}"
            borrowed = [key for key in shared if plain[name].get(key) == shared[key]]
            lines += [f"\n### {title}\n\n`{name}`: {find_view(name).summary}\n", HEADER]
            lines += [row for key, row in rows[name].items() if key not in borrowed]
            if borrowed:
                lines.append(f"\n[Shared](#shared-settings): {_listed(borrowed)}.")
            lines += ["\nResults:\n", *_results(find_view(name))]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
