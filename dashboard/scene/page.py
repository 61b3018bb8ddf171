"""The files that a page needs to play a scene."""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path

PLAYER = Path(str(files("mlscope.assets") / "player"))
MATH_FONT = PLAYER / "math.woff2"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def player_style() -> str:
    """The font is written into it, since notebooks and pages on disk have nowhere to fetch one from."""
    sheets = [*sorted(PLAYER.glob("*.css")), *sorted(PLAYER.glob("*/*.css"))]
    font = f"data:font/woff2;base64,{b64encode(MATH_FONT.read_bytes()).decode()}"
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets).replace(MATH_FONT.name, font)


def player_modules() -> dict[str, Path]:
    """By their paths within the player's folder."""
    return {module.relative_to(PLAYER).as_posix(): module for module in sorted(PLAYER.rglob("*.js"))}
