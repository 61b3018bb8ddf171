"""PCA of any table: watch it centre, turn and project, or turn an axis by hand."""

from ....scene import Scene
from ...painting import with_painting
from ...view import View
from .hand import by_hand
from .settings import Settings
from .table import whole_table


@with_painting
def build(s: Settings) -> Scene:
    return whole_table(s) if s.show == "table" else by_hand(s)


VIEW = View("PCA turns a table onto the axes along which it varies most, and drops the rest.", Settings, build)
