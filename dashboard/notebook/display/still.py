"""The output that stands for a player where there is no kernel: its words at first, then its picture."""

import html
import secrets

from IPython.display import display

from ...scene import Scene
from .library import picture_address

# Without its kernel, the widget in the output before this one is only an error message.
_WITHOUT_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ .jp-OutputArea-child .ms-still):not(:has(.ms-notebook))"
    " { display: none !important; }</style>"
)


class Still:
    def __init__(self, title: str) -> None:
        self.name = f"ms-still-{secrets.token_hex(6)}"  # the class by which a live player hides it
        self._title, self._shown = title, False

    def show(self, scene: Scene) -> None:
        caption = scene.captions[-1 if scene.focus is None else scene.focus]
        self._shown = True
        self._publish(f"<p>{html.escape(caption)}</p>", caption, update=False)

    def replace(self, content: bytes, kind: str, width: int, words: str) -> None:
        if self._shown:
            address, alt = html.escape(picture_address(kind, content)), html.escape(words)
            picture = f'<img src="{address}" alt="{alt}" width="{int(width)}" style="max-width: 100%; height: auto">'
            self._publish(picture, words, update=True)

    def _publish(self, body: str, words: str, update: bool) -> None:
        about = f"<p><b>{html.escape(self._title)}</b> <small>Run this cell to play it.</small></p>"
        page = f'<div class="ms-still {self.name}">{about}{body}</div>{_WITHOUT_WIDGET}'
        display({"text/html": page, "text/plain": words}, raw=True, display_id=self.name, update=update)
