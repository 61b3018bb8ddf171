"""An uploaded table's task on the Data page, as the same sentence that the views show."""

from typing import Any

import streamlit as st

from ...engine.data.dependence import Scheme
from ...engine.data.guessing import guesses
from ...engine.data.wording import counted
from ...engine.errors import InputError
from ..session.sentence import tested_on
from ..session.state import State
from ..session.tasks import recall, remember, remembered
from ..session.uploads import Upload
from ..views.sources import UPLOAD, DataSettings
from .plain import plain
from .tab import tab_workspace

_EITHER = "estimation/folds"  # a view that can predict both classes and numbers
_SHARE = 0.25


def correct_task(upload: Upload, key: str, value: object) -> None:
    state = _state(upload)
    remember(tab_workspace(), state, state.changed({key: value or None}))


def task_sentence(upload: Upload) -> None:
    state = _state(upload)
    settings = tab_workspace().settings(state)
    assert isinstance(settings, DataSettings)
    try:
        task, columns = settings.table_task, settings.table.columns
    except InputError:
        return

    possible = {*guesses(settings.table).classes, *guesses(settings.table).numbers}
    share = float(remembered(tab_workspace(), state, "share") or _SHARE)

    def wired(key: str) -> dict[str, Any]:
        widget = f"task-{key}-{settings.table.digest}-{sorted(state.texts.items())}"
        change = {"on_change": lambda: correct_task(upload, key, st.session_state[widget])}
        return {"key": widget, "label_visibility": "collapsed", **change}

    with st.container(horizontal=True, vertical_alignment="center", key="task"):
        st.markdown("Predict", width="content")
        likeliest = list(
            dict.fromkeys([task.target, *task.others[:4], *(name for name in columns if name in possible)])
        )
        st.selectbox("Predict", likeliest, width=200, **wired("target"))
        st.markdown("(a guess) from" if task.guessed else "from", width="content")
        with st.popover(counted(len(task.features), "column")):
            others = [name for name in columns if name != task.target]
            st.multiselect("Features", others, task.features, **wired("columns"))
            st.caption(plain(" ".join(task.notes[task.guessed :])))
        st.markdown("testing on", width="content")
        schemes = {task.scheme.name: task.scheme}
        schemes |= {name: Scheme(name, None, []) for name in ("shuffled", "grouped", "in_order") if name not in schemes}
        words = {name: tested_on(scheme, share) for name, scheme in schemes.items()}
        st.selectbox("Split", list(words), format_func=words.__getitem__, width=280, **wired("scheme"))


def _state(upload: Upload) -> State:
    return recall(tab_workspace(), State(_EITHER, {"sample": UPLOAD}, upload.ref))
