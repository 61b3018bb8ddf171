"""What a table's rows usually look like: the measure for telling titles, names and footers from data."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..limits import check_shape
from .values.cells import shape_of

Row = Sequence[str]


def filled(row: Row) -> int:
    return len(row) - list(map(str.strip, row)).count("")


def span(row: Row) -> int:
    """The width of a row without the empty cells at its end."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def words(row: Row) -> int:
    return len(" ".join(row).split())


def is_comment(line: str) -> bool:
    return line.startswith(("# ", "##"))


def all_text(row: Row) -> bool:
    return set(map(shape_of, row)) - {""} == {"text"}


class Pattern(NamedTuple):
    width: int  # cells in a row
    used: int  # columns that hold anything
    shapes: dict[int, str]  # the `shape_of` each column of numbers or dates
    sample: list[Row]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Pattern":
        """The pattern of the later of these rows, none of which is empty."""
        rows = [row for row in rows if not is_comment(row[0])] or rows
        # Titles and footers may outnumber the rows of a small table, but they hold fewer cells.
        votes: Counter[int] = Counter()
        for row in reversed(rows):
            votes[len(row)] += 1 if len(rows) > 30 else min(filled(row), 4)
        width = votes.most_common(1)[0][0]
        regular = [row for row in rows if len(row) == width]
        check_shape(columns=max(map(span, regular)))
        regular = [row for row in regular if filled(row) > 1] or regular
        later = regular[(len(regular) + 2) // 3 :] or regular
        sample = later[:: len(later) // min(20, 3 + 5000 // width) + 1]
        used, shapes = 0, {}
        for place, column in enumerate(zip(*sample, strict=True)):
            used += filled(column) > 0
            seen = [shape for shape in map(shape_of, column) if shape]
            typed = Counter(shape for shape in seen if shape != "text")
            if typed and 2 * typed.total() >= len(seen):
                shapes[place] = typed.most_common(1)[0][0]
        return cls(width, used, shapes, sample)

    def compare(self, row: Row) -> tuple[list[int], list[int]]:
        """Of the number and date columns: those where this row's cell fits, and those where it is something else."""
        fitting: list[int] = []
        foreign: list[int] = []
        for column, usual in self.shapes.items():
            if column < len(row) and (shape := shape_of(row[column])):
                (fitting if shape in (usual, usual.partition(" ")[0]) else foreign).append(column)
        return fitting, foreign

    def is_data(self, row: Row) -> bool:
        fitting, foreign = self.compare(row)
        return len(row) == self.width and len(fitting) > len(foreign)
