"""What every view shows of the user's own estimator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...engine.data.wording import counted, quoted
from ...engine.own.estimator import Fitted
from ...engine.own.kinds import is_pipeline
from ...engine.own.stages import Film
from ..scene import Button, Counter, Grid, Guide, Notice, Pointer
from ..scene.words import short

_MOST_ROWS = 6
_UNEVEN = 10  # the ratio of two columns' spreads from which the wider one decides every distance


def doings(film: Film) -> list[str]:
    """How each frame's caption begins."""
    own, (*earlier, last) = film.fitted.trainer.own, film.counts.tolist()
    if film.way == "rows":
        texts = [f"{own}, fitted anew as the training set grows to {count:,} of {last:,} rows" for count in earlier]
    else:
        texts = [f"{own} after {count:,} of {counted(last, film.unit)}" for count in earlier]
    amount = f"on all {last:,} rows" if film.unit == "row" else f"with {counted(last, film.unit)}"
    return [*texts, f"{own} as fit leaves it, {amount}"]


def counter(film: Film) -> Counter:
    return Counter(film.unit.capitalize(), film.counts)


def guide(film: Film, purpose: str, reading: Mapping[str, str], controls: Sequence[str] = ()) -> Guide:
    """`reading` says what each mark is. There are no experiments, as nothing can be promised of an unknown model."""
    pointers = [Pointer(at, text, -1) for at, text in reading.items()]
    return Guide(film.fitted.trainer.own, purpose, reading=pointers, controls=controls)


def settings_grid(name: str, fitted: Fitted) -> Grid:
    """Each step of the estimator, with the settings that are not at their defaults."""
    rows = list(_steps(fitted.trainer.own.thing))
    rows = rows if len(rows) <= _MOST_ROWS else [["…", ""], *rows[1 - _MOST_ROWS :]]
    return Grid(name, "Your model", ["Step", "Settings"], rows)


def units_notices(fitted: Fitted, scale: bool | None) -> list[Notice]:
    """For a method that measures distances, unless the user has said whether to standardise."""
    own, encoder = fitted.trainer.own, fitted.trainer.feed.encoder
    if scale is not None or is_pipeline(own.thing) or not encoder.numeric.any():
        return []
    spreads = encoder.transform(fitted.final.rows).std(axis=0)
    if spreads.max() <= _UNEVEN * np.quantile(spreads, 0.5, method="lower"):
        return []
    widest = quoted(encoder.names[spreads.argmax()])
    text = f"{own} is given the columns in their own units, in which {widest} outweighs the others."
    return [Notice(text, Button.setting("Standardise", {"scale": True}))]


def _steps(estimator: Any) -> Iterator[list[str]]:
    if is_pipeline(estimator):
        for _, step in estimator.steps:
            yield from _steps(step)
    elif estimator not in (None, "passthrough"):
        settings = " ".join(repr(estimator).partition("(")[2].removesuffix(")").split())
        yield [short(type(estimator).__name__, 30), short(settings, 44) or "the defaults"]
