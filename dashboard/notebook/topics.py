"""`mlscope.TOPIC.VIEW`: a function for each view, made from its settings' declarations."""

import textwrap
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from ...engine.data.wording import did_you_mean
from ..views.catalogue import find_view, titles
from ..views.settings import Auto, Setting, keyword_of
from ..views.spelling import spell
from .view_run import ViewRun

_DATA = (
    "data\n    A DataFrame, an array, `(X, y)`, a Pillow image or a file's path. Without it, `sample` names built-in "
    "data.\n    Keywords such as `read__separator=';'` say how a file is read."
)


class Topic:
    """The views of one page of the dashboard."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.__doc__ = f"The {name} views, each a function: {', '.join(titles(name))}."

    def __dir__(self) -> list[str]:
        return list(titles(self._name))

    def __getattr__(self, view: str) -> Callable[..., ViewRun]:
        if view.startswith("_") or view not in dir(self):
            known = f" {self.__doc__}{did_you_mean(view, dir(self))}" if not view.startswith("_") else ""
            raise AttributeError(f"There is no view {view!r}.{known}")
        return vars(self).setdefault(view, _function_for(f"{self._name}/{view}"))

    def __repr__(self) -> str:
        return f"<mlscope.{self._name}: {', '.join(titles(self._name))}>"


def _function_for(name: str) -> Callable[..., ViewRun]:
    view = find_view(name)
    declared = {keyword_of(key): setting for key, setting in view.settings.declared.items()}
    declared |= {setting.also: setting for setting in declared.values() if setting.also}

    def function(data: Any = None, **values: Any) -> ViewRun:
        given = {keyword.replace("__", "."): value for keyword, value in values.items() if value is not None}
        return ViewRun(name, view.given(given, data))

    takes_data = "sample" in declared
    parameters = [Parameter("data", Parameter.POSITIONAL_OR_KEYWORD, default=None)] * takes_data
    parameters += [Parameter(word, Parameter.KEYWORD_ONLY, default=each.default) for word, each in declared.items()]
    entries = [_DATA] * takes_data + [_entry(word, each) for word, each in declared.items()]
    topic, function.__name__ = name.split("/")
    function.__module__, function.__qualname__ = f"mlscope.{topic}", function.__name__
    function.__doc__ = "\n".join([view.summary, "", "Parameters", "----------", *entries])
    vars(function)["__signature__"] = Signature(parameters, return_annotation=ViewRun)
    return function


def _entry(keyword: str, setting: Setting[Any]) -> str:
    about = setting.describe()
    allowed = f"{spell(about['min'])} to {spell(about['max'])}" if "min" in about else ""
    allowed = allowed or ", ".join(map(repr, about.get("choices", ())))
    text = setting.help + " With None, the view chooses." * isinstance(setting, Auto)
    if kind := getattr(getattr(setting, "inner", setting), "takes", None):
        text += f" It also takes {kind.words}."
    head = textwrap.fill(f"{keyword} : {allowed}" if allowed else keyword, 100, subsequent_indent=" " * 8)
    return f"{head}\n{textwrap.indent(textwrap.fill(text, 96), '    ')}"


optimization = Topic("optimization")
classification = Topic("classification")
clustering = Topic("clustering")
estimation = Topic("estimation")
dimensionality = Topic("dimensionality")
