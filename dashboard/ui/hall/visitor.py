"""What a Streamlit page needs to know of the class, and of who is looking at it."""

import json
from collections.abc import Mapping

import streamlit as st

from ...lessons.lesson import Lesson
from ..code import addresses, code_folder
from ..guard import DOOR
from .hall import PRESENTER


def is_presenter() -> bool:
    return DOOR.hall is not None and DOOR.is_presenter(st.context.cookies)


def must_wait() -> bool:
    """The lessons hold their answers, so they are closed to students while one of their questions is being asked."""
    hall = DOOR.hall
    return hall is not None and hall.room.holds_an_answer and PRESENTER in hall.listeners and not is_presenter()


def class_lessons() -> Mapping[str, Lesson]:
    return DOOR.hall.lessons if DOOR.hall else {}


def follow_the_class() -> None:
    """Let the presenter call a student's tab back, or hand it something to try."""
    if DOOR.hall and not is_presenter():
        module, plotly = json.dumps(f"{code_folder()}/classroom/follower.js"), json.dumps(addresses()["plotly"])
        with st.container(key="follower"):
            script = f"<script>import({module}).then((follower) => follower.follow({plotly}))</script>"
            st.html(script, unsafe_allow_javascript=True)
