"""Watch machine learning happen.

Every view of the dashboard is a function, `mlscope.TOPIC.VIEW(data, **settings)`:

    run = mlscope.classification.boundary(df, target="species", model="tree", depth=3)
    run.results

The topics are optimization, classification, clustering, estimation and dimensionality. `mlscope.exercises()` lists
functions to write yourself, and `mlscope.check(name, function)` tests them.
"""

from importlib import import_module
from typing import Any

from .engine.errors import InputError

__all__ = ["InputError"]

# Each name's module is imported at its first use, so that `import mlscope` is instant.
_HOMES = dict.fromkeys(
    ("optimization", "classification", "clustering", "estimation", "dimensionality"), ".dashboard.notebook.topics"
) | {
    "record": ".engine.run",
    "check": ".dashboard.notebook.exercises.report",
    "exercise": ".engine.exercises.catalogue",
    "exercises": ".engine.exercises.catalogue",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        from .engine.data.wording import did_you_mean

        raise AttributeError(f"mlscope has no {name!r}.{did_you_mean(name, __dir__())}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, *_HOMES]
