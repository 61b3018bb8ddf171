"""What one kind of model adds to the boundary view."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import SupportsIndex

from .....engine.arrays import Vector
from .....engine.classification.studies.boundary import Boundary
from .....engine.data.wording import quoted
from ....scene import Button, Code, Key, Metric, Notice, Panel, Track
from ....scene.frames import Values
from ....scene.words import short


@dataclass(frozen=True)
class Story:
    insides: Panel
    captions: Sequence[str]
    _: KW_ONLY
    step_name: str
    formula: Sequence[str]
    arithmetic: Sequence[str]
    code: Code
    lead: Panel | None = None  # it shows first, and `insides` is then a detail
    chart: str = ""  # "loss" or "accuracy", if that curve is no detail
    field: Sequence[Track] | None = None  # in place of the usual regions
    under: Sequence[Track] = ()  # on the map, between the field and the rows
    over: Sequence[Track] = ()
    born: Vector | None = None  # of the drawn rows
    sizes: Values | None = None
    keys: Sequence[Key] = ()
    metrics: Sequence[Metric] = ()
    notes: Sequence[str] = ()
    notices: Sequence[Notice] = ()
    buttons: Sequence[Button] = ()
    hint: str = ""


def called(study: Boundary, label: SupportsIndex) -> str:
    """A class's name. In a sentence full of numbers, a class called 8 needs quotes."""
    name = study.problem.classes[label]
    return quoted(name, 18) if name[:1].isdigit() else short(name, 18)


def names_of(study: Boundary) -> list[str]:
    return [called(study, label) for label in range(len(study.problem.classes))]
