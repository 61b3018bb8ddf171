"""A run from Python as a session has it, for the player and for a recorded page."""

from contextlib import suppress

from ..session.state import State
from ..session.uploads import FileRef, Upload
from ..session.workspace import Workspace
from ..views.settings import Settings
from ..views.sources import kind_of


def session_of(view: str, settings: Settings) -> tuple[Workspace, State]:
    given = None if settings.upload is None else _as_upload(settings)
    uploads = {kind_of(given.data): given} if given else {}
    workspace = Workspace(uploads=uploads, own=settings.own, given=given, scripted=True)
    return workspace, State(view, settings.texts, given and given.ref)


def _as_upload(settings: Settings) -> Upload:
    """The run's data, as if it had been uploaded. A file's content comes too, since a remedy may read it anew."""
    data, content = settings.upload, b""
    if settings.path:
        with suppress(OSError):
            content = settings.path.read_bytes()
    return Upload(content, FileRef(data.name, data.digest[:12], dict(getattr(data, "options", {}))), data)
