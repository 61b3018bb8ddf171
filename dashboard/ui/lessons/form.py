"""Writing one lesson of the playlist, beside a preview. Each change that can be shown is kept at once."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from ....engine.data.wording import quoted
from ....engine.errors import InputError
from ...lessons.concepts import concepts
from ...lessons.lesson import END, MAX_STEPS, MAX_TEXT, MAX_TITLE, Lesson, Step
from ...lessons.question import CHOICE, KINDS, MAX_ANSWERS, NUMBER, PLACE, Answer, Question
from ...lessons.records import COORDINATES, read_step
from ...lessons.rehearsal import flat_plots, track_names
from ...scene import Scene
from ...session.playlists import change_playlist, playlist_of, rehearse
from ...views.catalogue import find_view
from ..links import go_to
from ..plain import plain
from ..tab import tab_workspace
from .player import preview_lesson

_KINDS = {"": "None", CHOICE: "A choice", NUMBER: "A number", PLACE: "A place on the plot"}
_SYNTAX = "Markdown, with lists, links and $LaTeX$. @{NAME} is one of the run's results, as mlscope run prints them."


def show_form(place: int) -> None:
    lesson = playlist_of(tab_workspace()).lessons[place]
    session = st.session_state
    if session.get("form_of") != (place, lesson):  # newly opened, or changed in another tab
        _start(place, lesson, 0)
    left, right = st.columns([1, 2])
    at: int = session.form_step
    with left, st.container(key="lesson_form"):
        head = st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center")
        head.markdown(f"**Lesson {place + 1} of your playlist**")
        title = st.text_input("Title", lesson.title, MAX_TITLE, key=_key("title"))
        markdown = lesson.markdown or st.checkbox("Read the text as Markdown and LaTeX", key=_key("markdown"))
        picker = st.container()
        record = _step_fields(lesson, lesson.steps[at])
    trouble, kept = right.container(), True
    try:
        steps = (*lesson.steps[:at], read_step(_with_settings(record)), *lesson.steps[at + 1 :])
        if (written := replace(lesson, title=title.strip(), markdown=markdown, steps=steps)) != lesson:
            lesson = _keep(place, rehearse(tab_workspace(), written))
    except InputError as fault:
        kept = False
        trouble.error(plain(f"This change is not kept yet. {fault}"))
    # The click that leaves a field may also leave the step, so the ways out come after the keeping.
    if head.button("Done", type="primary") and kept:
        go_to("/lessons")
    with picker:
        _step_picker(place, lesson, at)
    with right:
        preview_lesson(lesson, at)


def _key(name: str) -> str:
    """New keys make the fields start again from the lesson."""
    return f"form-{st.session_state.form_round}-{name}"


def _start(place: int, lesson: Lesson, at: int) -> None:
    session = st.session_state
    session.update(form_of=(place, lesson), form_step=at, form_round=session.get("form_round", 0) + 1)


def _keep(place: int, lesson: Lesson) -> Lesson:
    change_playlist(tab_workspace(), playlist_of(tab_workspace()).spliced(place, place + 1, [lesson]))
    st.session_state.form_of = (place, lesson)
    return lesson


def _step_picker(place: int, lesson: Lesson, at: int) -> None:
    steps, here = lesson.steps, lesson.steps[at]
    picked = st.pills("Step", range(len(steps)), default=at, format_func=lambda at: str(at + 1), key=_key("step"))
    follower = replace(here, text="The next step.", explanation="", heading="", ask=None, hold=False, line="")
    changes = [
        ("Add a step", len(steps) < MAX_STEPS, (*steps[: at + 1], follower, *steps[at + 1 :]), at + 1),
        ("Move earlier", at > 0, (*steps[: at - 1], here, steps[at - 1], *steps[at + 1 :]), at - 1),
        ("Remove", len(steps) > 1, (*steps[:at], *steps[at + 1 :]), max(at - 1, 0)),
    ]
    row = st.container(horizontal=True)
    for label, possible, changed, then in changes:
        if row.button(label, type="tertiary", disabled=not possible) and possible:
            try:
                _start(place, _keep(place, replace(lesson, steps=changed)), then)
                st.rerun()
            except InputError as fault:
                st.error(plain(str(fault)))
    if picked is not None and picked != at:
        _start(place, lesson, picked)
        st.rerun()


def _step_fields(lesson: Lesson, step: Step) -> dict[str, Any]:
    """The step as typed, in the shape that a playlist has it."""
    scene = None
    with suppress(InputError):
        scene = tab_workspace().scene(tab_workspace().step_state(lesson, step)) if lesson.view else None
    words, question, picture = st.tabs(["Words", "Question", "Picture"], key=_key("tabs"))
    with words:
        record: dict[str, Any] = {
            "heading": st.text_input("Heading", step.heading, MAX_TITLE, key=_key("heading")),
            "text": st.text_area("Text", step.text, 170, MAX_TEXT, key=_key("text"), help=plain(_SYNTAX)),
            "line": st.text_input(
                "Line of a derivation, in LaTeX", step.line, MAX_TEXT, key=_key("line"),
                help=plain(r"The lines of steps in a row pile up. \lit{...} colours a term."),
            ),
            "teaches": _several("Concepts that it teaches", [each.name for each in concepts()], step.teaches),
        }  # fmt: skip
    with question:
        record |= _question_fields(step.ask, scene)
        label = "Explanation, shown at the reveal"
        record["explanation"] = st.text_area(label, step.explanation, 140, MAX_TEXT, key=_key("explanation"))
        if not (record.get("ask") or record["explanation"]):
            record["hold"] = st.checkbox("Wait for Reveal all the same", step.hold, key=_key("hold"))
    with picture:
        if lesson.view:
            return record | _picture_fields(lesson, step, scene)
        st.caption("These are slides of text. For a lesson with a picture, set up a view and choose Share.")
    return record


def _question_fields(ask: Question | None, scene: Scene | None) -> dict[str, Any]:
    kind = st.radio(
        "Kind of question", ["", *KINDS], list(_KINDS).index(ask.kind if ask else ""), _KINDS.__getitem__,
        key=_key("kind"), horizontal=True,
    )  # fmt: skip
    if not kind:
        return {}
    ask = ask if ask and ask.kind == kind else None
    answers, least = ask.answers if ask else (), 2 * (kind == CHOICE)
    record: dict[str, Any] = {"kind": kind}
    if kind == NUMBER:
        record["unit"] = st.text_input("Unit", ask.unit if ask else "", key=_key("unit"))
    if kind == PLACE:
        panels = list(dict.fromkeys([ask.panel if ask else "", "", *(flat_plots(scene) if scene else [])]))
        record["panel"] = st.selectbox("Panel", panels, format_func=lambda name: name or "Any", key=_key("panel"))
    count = st.number_input(
        "Choices" if kind == CHOICE else "Answers that you foresee", least, MAX_ANSWERS,
        len(answers) if ask else max(least, 1), key=_key(f"count-{kind}"),
    )  # fmt: skip
    typed = (
        _answer_fields(kind, number, answers[number] if number < len(answers) else None) for number in range(count)
    )
    record["answers"] = [answer for answer in typed if answer]
    if kind != CHOICE:
        otherwise = ask.otherwise if ask else ""
        record["otherwise"] = st.text_input("Feedback on any other answer", otherwise, key=_key("otherwise"))
    return {"ask": record}


def _answer_fields(kind: str, number: int, answer: Answer | None) -> dict[str, Any]:
    """Nothing, while it is still blank."""
    name, record = f"{kind}-{number}", dict[str, Any]()
    with st.container(border=True):
        if kind == CHOICE and (
            text := st.text_input(f"Choice {number + 1}", answer.text if answer else "", key=_key(name))
        ):
            record["text"] = text
        for axis, coordinate in enumerate(COORDINATES[kind]):
            span = answer.box[axis] if answer else (math.nan, math.nan)
            pair = [
                column.number_input(
                    f"{word} {coordinate}", value=end if math.isfinite(end) else None, format="%g",
                    key=_key(f"{name}-{word}-{coordinate}"), placeholder="Any",
                )
                for column, word, end in zip(st.columns(2), ["Lowest", "Highest"], span, strict=True)
            ]  # fmt: skip
            if pair != [None, None]:
                record[coordinate] = pair
        right = st.checkbox("This is right", answer.right if answer else False, key=_key(f"{name}-right"))
        say = st.text_input("Feedback", answer.say if answer else "", key=_key(f"{name}-say"))
    return record and record | {"right": right, "say": say}


def _picture_fields(lesson: Lesson, step: Step, scene: Scene | None) -> dict[str, Any]:
    slide = st.checkbox("Text only, with no picture", step.panels == (), key=_key("slide"))
    tracks = track_names(scene) if scene else []
    declared = find_view(lesson.view).settings.declared
    changes = "\n".join(f"{key} = {text}" for key, text in step.settings.items())
    panels = _several("Panels", [panel.name for panel in scene.panels] if scene else [], step.panels or (), "All")
    record = {
        "panels": [] if slide else panels or None,
        "tracks": _several("Show only these marks", tracks, step.tracks or (), "All") or None,
        "hide": _several("Hide these marks", tracks, step.hide),
        "spotlight": _several("Spotlight", tracks, step.spotlight),
        "controls": _several("Controls", [key for key in declared if not declared[key].hidden], step.controls),
        "settings": st.text_area("Changed settings", changes, key=_key("settings"), placeholder="learning_rate = 0.25"),
        "frame": st.number_input("Frame, from 0 (-1 is the last)", END, value=step.frame, key=_key("frame")),
        "play": st.checkbox("Play the run up to that frame", step.play, key=_key("play")),
        "bare": st.checkbox("Hide the scores, caption and timeline", step.bare, key=_key("bare")),
    }
    return {name: value for name, value in record.items() if value is not None}


def _several(label: str, options: Iterable[str], chosen: Sequence[str], nothing: str = "None") -> list[str]:
    return st.multiselect(label, list(dict.fromkeys([*options, *chosen])), chosen, key=_key(label), placeholder=nothing)


def _with_settings(record: dict[str, Any]) -> dict[str, Any]:
    settings = {}
    for line in filter(str.strip, record.get("settings", "").splitlines()):
        key, equals, text = line.partition("=")
        if not equals:
            raise InputError(f"Write each changed setting as key = value, not as {quoted(line)}.")
        settings[key.strip()] = text.strip()
    return record | {"settings": settings}
