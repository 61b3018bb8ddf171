"""Write docs/reference.md, the settings of every view, from their declarations."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from mlscope.dashboard.views.catalogue import TOPICS, find_view, titles, view_names
from mlscope.dashboard.views.settings import Auto, Choice, Choices, Flag, Setting, Settings
from mlscope.dashboard.views.sources import Source
from mlscope.dashboard.views.spelling import spell
from mlscope.dashboard.views.view import PICTURE_KEYS

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
SHARED_BY = 4  # a row that this many views have is printed once
HEADER = "| Key | Control | Default | Meaning |\n|---|---|---|---|"
OPENING = """\
<!-- Written by scripts/write_reference.py. Change a setting's declaration, then run that. -->
# Settings of every view

A key is the same in a link, a lesson, [a command](command-line.md) and [Python](notebooks.md). *auto* means that the
view chooses a value to suit the data. A setting without a control is set by a gesture, or by the view itself.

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
    choices = ", ".join(f"`{choice}`" for choice in about.get("choices", ()))
    return choices and f"{'Any' if isinstance(inner, Choices) else 'One'} of {choices}."


def _row(setting: Setting[Any], scope: str = "") -> str:
    spelled = spell(setting.default)
    default = "*auto*" if setting.default is None else spelled and f"`{spelled}`"
    meaning = " ".join(filter(None, [setting.help.replace("*", r"\*"), _allowed(setting), scope]))
    cells = [f"`{setting.key}`", "" if setting.hidden else setting.label, default, meaning]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _scopes(kind: type[Settings]) -> Iterator[tuple[Setting[Any], str]]:
    """Each setting, with the pictures and models that use it at their defaults, if only some do."""
    choosers = {
        key: chooser.describe()["choices"]
        for key in PICTURE_KEYS
        if isinstance(chooser := getattr(kind.declared.get(key), "inner", kind.declared.get(key)), Choice)
        and chooser.describe().get("choices")
    }
    pictures = [kind(dict(zip(choosers, values, strict=True))) for values in product(*choosers.values())]
    for key, setting in kind.declared.items():
        users = [picture for picture in pictures if picture.applies(key)]
        used = {name: list(dict.fromkeys(user[name] for user in users if user.applies(name))) for name in choosers}
        some = [f"`{name}={'|'.join(used[name])}`" for name in used if 0 < len(used[name]) < len(choosers[name])]
        yield setting, f"With {' and '.join(some)}." if some else ""


def reference() -> str:
    rows = {
        name: {setting.key: _row(setting, scope) for setting, scope in _scopes(find_view(name).settings)}
        for name in view_names()
    }
    plain = {name: {key: _row(each) for key, each in find_view(name).settings.declared.items()} for name in rows}
    uses = Counter(pair for view in plain.values() for pair in view.items())
    commonest = {key: row for (key, row), count in reversed(uses.most_common()) if count >= SHARED_BY}
    shared = {key: row for key, row in uses if commonest.get(key) == row and key != "sample"}
    lines = [OPENING, HEADER, *shared.values()]
    for topic in TOPICS:
        lines.append(f"\n## {topic.capitalize()}\n\n[The topic's page]({topic}.md) has the methods and results.")
        for view, title in titles(topic).items():
            name = f"{topic}/{view}"
            borrowed = [key for key in shared if plain[name].get(key) == shared[key]]
            lines += [f"\n### {title}\n\n`{name}`: {find_view(name).summary}\n", HEADER]
            lines += [row for key, row in rows[name].items() if key not in borrowed]
            if borrowed:
                lines.append(f"\n[Shared](#shared-settings): {', '.join(f'`{key}`' for key in borrowed)}.")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
