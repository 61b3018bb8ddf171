"""The Dimensionality page."""

from ..dashboard.ui.player import show_topic


def page() -> None:
    show_topic("dimensionality")
