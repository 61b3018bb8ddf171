"""The output that stands for a player where there is no kernel: its words at first, then its picture."""

import html
import secrets

from IPython.display import display

from ...scene import Scene
from ...scene.frames import at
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
        frame = len(scene.captions) - 1 if scene.focus is None else scene.focus
        numbers = " · ".join(f"{metric.label}: {at(metric.value, frame)}" for metric in scene.metrics)
        lines = [line for line in (scene.guide and scene.guide.purpose, numbers, scene.captions[frame]) if line]
        self._shown = True
        self._publish("".join(f"<p>{html.escape(line)}</p>" for line in lines), "\n".join(lines), update=False)

    def replace(self, content: bytes, kind: str, width: int, words: str) -> None:
        if self._shown:
            address, alt = html.escape(picture_address(kind, content)), html.escape(words)
            picture = f'<img src="{address}" alt="{alt}" width="{int(width)}" style="max-width: 100%; height: auto">'
            self._publish(picture, words, update=True)

    def _publish(self, body: str, words: str, update: bool) -> None:
        note = "This is how the player was left. " * update
        about = f"<p><b>{html.escape(self._title)}</b> <small>{note}Run this cell to play it.</small></p>"
        page = f'<div class="ms-still {self.name}">{about}{body}</div>{_WITHOUT_WIDGET}'
        display({"text/html": page, "text/plain": words}, raw=True, display_id=self.name, update=update)
