"""The page with a box for the join code. It is whole in itself, since nothing else is served without the code."""

from collections.abc import Sequence
from html import escape
from string import Template

from starlette.responses import HTMLResponse

from ...scene.page import PLAYER

_PAGE = Template((PLAYER.parent / "classroom" / "join.html").read_text("utf-8"))


def join_page(query: Sequence[tuple[str, str]], trouble: str = "", status: int = 403) -> HTMLResponse:
    """The form leads back to the address that was asked for, `query` and all, so a Share link survives it."""
    kept = "".join(f'<input type="hidden" name="{escape(key)}" value="{escape(value)}">' for key, value in query)
    return HTMLResponse(_PAGE.substitute(kept=kept, trouble=escape(trouble)), status, {"Cache-Control": "no-store"})
