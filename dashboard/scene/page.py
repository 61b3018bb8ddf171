"""The files that a page needs to play a scene."""

from importlib.resources import files
from pathlib import Path

PLAYER = Path(str(files("mlscope.assets") / "player"))
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def player_style() -> str:
    return "\n".join(
        sheet.read_text("utf-8") for sheet in [*sorted(PLAYER.glob("*.css")), *sorted(PLAYER.glob("*/*.css"))]
    )


def player_modules() -> dict[str, Path]:
    """By their paths within the player's folder."""
    return {module.relative_to(PLAYER).as_posix(): module for module in sorted(PLAYER.rglob("*.js"))}
