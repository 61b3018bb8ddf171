"""One player's conversation, over whatever carries it. docs/architecture.md lists the messages.

Requests change the state in the order in which they were made. Only the newest state is drawn: a request stops the
scene before it at its next progress report.
"""

import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ...engine import progress
from ...engine.errors import InputError
from ..lessons.cards import blanks
from ..scene import Scene
from ..scene.packing import Packed, framed, pack
from ..views.catalogue import find_view
from ..views.settings import Settings
from ..views.spelling import spell
from .controls import describe
from .errands import Runner, run_errand
from .playlists import filled_card
from .scheduler import SCHEDULER, Job, Lane, Scheduler, Share
from .screen import Message, Screen
from .state import State
from .uploads import MissingUpload
from .workspace import Workspace

PROGRESS_SECONDS = 0.12
NEXT_MOVE_SECONDS = 0.04
UNEXPECTED = "mlscope could not draw this. Please undo the last change; the details are in its terminal."

_log = logging.getLogger("mlscope")


class Conversation:
    def __init__(
        self,
        workspace: Workspace,
        send: Callable[[str | bytes], object],
        *,
        presenter: bool = False,
        finished: Callable[[Settings, Scene], object] = lambda *_: None,
        scheduler: Scheduler = SCHEDULER,
        errand: Runner = run_errand,
    ) -> None:
        """`send` is called from worker threads, and must deliver in order. `finished` is given each whole run."""
        self.workspace, self.screen, self.share = workspace, Screen(workspace), Share(presenter)
        self._send, self._finished, self._scheduler = send, finished, scheduler
        self._errand = errand
        self._requests: Lane[Message] = Lane(self._answer)
        self._errands: Lane[tuple[Message, State, int | None]] = Lane(self._run_errand)
        self._scene_job = Job(self.share, self._check_scene)
        self._errand_job = Job(self.share, self._check_open, later=True)
        self._unanswered: Message | None = None  # the last request that was applied, until its run is out
        self._known: frozenset[str] = frozenset()  # the arrays that the player has: those of the last scene,
        self._known_rest: frozenset[str] = frozenset()  # and those of the last frames that were held back
        self._subject = ""  # of the last scene
        self._ghost: State | None = None  # the pinned run that the player has
        self._closed = False

    def receive(self, message: Message) -> None:
        """Take a message from the player. This returns at once."""
        self._requests.put(message)
        self._scene_job.woken.set()

    def wait(self) -> None:
        """Return once every request so far has its answer."""
        self._requests.idle.wait()

    def close(self) -> None:
        """Stop all work for this player."""
        self._closed = True
        self.screen.actions = {}  # they hold the data, and a conversation is only freed by a full collection
        self._scene_job.woken.set()
        self._errand_job.woken.set()

    def _check_open(self) -> None:
        if self._closed:
            raise progress.Cancelled

    def _check_scene(self) -> None:
        self._check_open()
        if self._next_request():
            raise progress.Cancelled

    def _next_request(self) -> Message | None:
        """The request that can be applied now, if any. Errands before it go their own way, with the present state."""
        waiting = self._requests.waiting
        while waiting and "ticket" in waiting[0]:
            self._errands.put((waiting.popleft(), self.screen.state, self.screen.lesson))
        return waiting[0] if waiting and self.screen.can_handle(waiting[0]) else None

    def _answer(self) -> None:
        if self._closed:
            return self._requests.waiting.clear()
        fault = None
        while self._next_request():
            self._unanswered, fault = self._requests.waiting.popleft(), None
            try:
                self.screen.handle(self._unanswered)
            except Exception as error:
                fault = error
        if self._unanswered is not None:
            with suppress(progress.Cancelled):
                self._draw(self._unanswered, fault)
                self._unanswered = None
        # With nothing left to draw, a gesture has nothing to wait for.
        self.screen.drawn |= self._unanswered is None

    def _draw(self, request: Message, fault: Exception | None) -> None:
        screen, state, job = self.screen, self.screen.state, self._scene_job
        header = {"number": request.get("number"), "view": state.view, "frame": screen.frame}
        header |= {"lesson": screen.lesson, "step": screen.step}
        settings, scene, job.later, showing = None, None, False, request.get("showing")
        try:
            with self._working(job, self._progress_teller()):
                settings = self.workspace.settings(state)
                if fault:
                    raise fault
                self._send_ghost(state.ghost)
                for scene in find_view(state.view).scenes(settings):
                    self._check_open()
                    about = describe(state, settings, scene.chosen, self.workspace)
                    packed = pack(scene, self._first_frames(scene, showing, about["subject"]))
                    self._known = self._send_packed(packed, {**header, **about, "memory": screen.memory()})
                    self._subject, screen.actions, job.later = about["subject"], packed.actions, True
                    if request.get("stroke"):
                        self._await_next_move()
                    self._scheduler.report(job)
                    if packed.held:
                        rest, showing = packed.rest(), None  # with every frame there, the timeline may move
                        job.check()
                        self._known_rest = self._send_packed(rest, {"type": "rest", "number": header["number"]})
                words = self._filled_words(scene, settings) if scene else {}
            self._tell({"type": "finished", "number": header["number"], **words})
            if scene:
                self._finished(settings, scene)
        except Exception as error:
            about = {"controls": [], "texts": state.link()}
            with suppress(Exception):
                about = describe(state, settings, {}, self.workspace) if settings else about
            self._tell({**header, **about, **_explained(error), "memory": screen.memory()})

    def _first_frames(self, scene: Scene, showing: int | None, subject: str) -> set[int]:
        """The frames that the player may land on. `showing` is the one on screen: -1 at the end, None if it moves."""
        if showing is None or scene.sweep:
            return set()
        last = len(scene.captions) - 1
        frames = {last if showing < 0 else showing, scene.focus, self.screen.frame}
        frames |= {0, last} if subject != self._subject else set()
        return {min(frame, last) for frame in frames if frame is not None}

    def _send_packed(self, packed: Packed, header: Message) -> frozenset[str]:
        self._send(packed.message(header, self._known | self._known_rest))
        return frozenset(packed.arrays)

    def _filled_words(self, scene: Scene, settings: Settings) -> dict[str, Any]:
        """The open step's card again, if it takes numbers from this run."""
        lesson, step = self.workspace.lesson(self.screen.lesson), self.screen.step
        if lesson and step in range(len(lesson.steps)) and blanks(lesson, step):
            return {"card": filled_card(self.workspace, lesson, step, scene, settings)}
        return {}

    def _await_next_move(self) -> None:
        """During a drag, the next move would make any fuller scene a waste."""
        job = self._scene_job
        with self._scheduler.idle(job):
            job.woken.clear()
            job.check()
            job.woken.wait(NEXT_MOVE_SECONDS)
            job.check()

    def _send_ghost(self, ghost: State | None) -> None:
        if ghost is None or ghost == self._ghost:
            return
        try:
            self._send(pack(self.workspace.scene(ghost)).message({"type": "pinned"}))
            self._ghost = ghost
        except InputError:
            self._tell({"type": "pinned"})
            self._ghost = None

    def _run_errand(self) -> None:
        message, state, lesson = self._errands.waiting.popleft()
        try:
            with suppress(progress.Cancelled), self._working(self._errand_job, lambda _: None):
                answer, content = self._errand(message, state, self.workspace, self.workspace.lesson(lesson))
                answer["ticket"] = message["ticket"]
                self._send(json.dumps(answer) if content is None else framed(answer, [content]))
        except Exception as error:
            self._tell({**_explained(error), "ticket": message["ticket"], "failed": True})

    @contextmanager
    def _working(self, job: Job, tell: progress.Watcher) -> Iterator[None]:
        def watch(share: float) -> None:
            self._scheduler.report(job)
            tell(share)

        with self._scheduler.running(job), progress.watching(watch, partial(self._scheduler.idle, job)):
            yield

    def _progress_teller(self) -> progress.Watcher:
        due, last, part = time.monotonic() + PROGRESS_SECONDS, ("", 0.0), 1

        def tell(share: float) -> None:
            nonlocal due, last, part
            if time.monotonic() > due:
                due, doing = time.monotonic() + PROGRESS_SECONDS, progress.doing()
                part = 1 if doing != last[0] else part + (share < last[1])
                last = doing, share
                words = (doing or "Computing") + (f", part {part}" if part > 1 else "")
                self._tell({"type": "progress", "share": share, "doing": words})

        return tell

    def _tell(self, message: Message) -> None:
        self._send(json.dumps(message))


def _explained(error: Exception) -> dict[str, Any]:
    if not isinstance(error, InputError):
        _log.error("A scene failed", exc_info=error)
        return {"message": UNEXPECTED}
    answer: dict[str, Any] = {"message": error.on_screen}
    if isinstance(error, MissingUpload):
        answer["wanted"] = {"name": error.file.name, "digest": error.file.digest}
    if error.remedy:
        changes = {key: None if value is None else spell(value) for key, value in error.remedy.changes.items()}
        answer["remedy"] = {"label": error.remedy.label, "changes": changes}
    return answer
