"""A table as the points that are clustered."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Matrix
from ...cache import cached
from ...data.dependence import NO_GROUP
from ...data.encoder import Encoder, fit_encoder
from ...data.features import choose_columns
from ...data.table import Levels, Table
from ...data.targets import known_labels
from ...data.wording import quoted
from ...errors import InputError, Remedy


@dataclass(frozen=True, eq=False)
class Space:
    encoder: Encoder
    columns: list[str]
    scaled: bool
    target: str | None
    points: Matrix  # (n, d)
    notes: list[str]

    @property
    def table(self) -> Table:
        return self.encoder.table

    @property
    def truth(self) -> Levels | None:
        return self.table.levels(self.target) if self.target else None


def roles(table: Table, columns: tuple[str, ...], target: str | None) -> tuple[str | None, list[str]]:
    """The column of known labels, guessed if `target` is None, and the columns that may be clustered on."""
    target = known_labels(table, columns) if target is None else None if target == NO_GROUP else target
    others = (target, *table.identifiers)
    return target, list(columns) or [
        name for name, kind in table.kinds.items() if kind == "number" and name not in others
    ]


@cached
def space_of(table: Table, columns: tuple[str, ...] = (), target: str | None = None, scale: bool = True) -> Space:
    """The named `columns`, or else those of numbers. `target` only judges the clusters."""
    if target in columns:
        raise InputError(
            f"{quoted(target)} holds the known labels, so it cannot also be clustered on.",
            Remedy("Use no labels", {"target": NO_GROUP}),
        )
    chosen = choose_columns(table, columns, target=target, kinds=("number",))
    encoder = fit_encoder(table, chosen.names, scale=scale)
    notes = [*chosen.notes, *encoder.notes]
    if target:
        notes.append(f"{quoted(target)} is not clustered on: the clusters are compared with it.")
    return Space(encoder, chosen.names, scale, target, np.asfortranarray(encoder.transform()), notes)
