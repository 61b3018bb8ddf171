"""The Home page: a way into each topic, a map of learning tasks, and the concept index."""

from ..dashboard.ui.home.bandit import show_bandit
from ..dashboard.ui.home.concepts import show_concepts
from ..dashboard.ui.home.gallery import gallery, invitation, welcome
from ..dashboard.ui.home.notebooks import notebooks
from ..dashboard.ui.home.tasks import kinds_of_learning, task_cards
from ..dashboard.ui.sheet import show_sheet


def page() -> None:
    show_sheet("gallery", invitation(), welcome(), gallery(), kinds_of_learning())
    show_bandit()
    show_sheet("tasks", *task_cards(), notebooks())
    show_concepts()
