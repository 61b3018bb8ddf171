"""The Home page: a way into each topic, a map of learning tasks, and the concept index."""

from ..dashboard.ui.home_bandit import show_bandit
from ..dashboard.ui.home_concepts import show_concepts
from ..dashboard.ui.home_gallery import gallery, invitation, welcome
from ..dashboard.ui.home_notebooks import notebooks
from ..dashboard.ui.home_tasks import kinds_of_learning, task_cards
from ..dashboard.ui.sheet import show_sheet


def page() -> None:
    show_sheet("gallery", invitation(), welcome(), gallery(), kinds_of_learning())
    show_bandit()
    show_sheet("tasks", *task_cards(), notebooks())
    show_concepts()
