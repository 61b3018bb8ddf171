"""What every view must do. A view joins this suite by being in the catalogue."""

import fnmatch
import json
import os
import re
import tomllib
from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlscope.dashboard.scene import Frames, Grid, Plot
from mlscope.dashboard.scene.figure import figure_of
from mlscope.dashboard.scene.files import content_of, results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.dashboard.views.exports import script_of
from mlscope.dashboard.views.settings import Auto, Choice, Choices, Flag, Integer, Number
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.cache import forget
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError

SEED = int(os.environ.get("MLSCOPE_TEST_SEED", 0))
REFUSALS = tomllib.loads(Path(__file__).with_name("refusals.toml").read_text("utf-8"))
UNEXPLAINED = re.compile(r"\b(nan|inf|np\.\w+)\b")


def options_of(setting):
    setting = setting.inner if isinstance(setting, Auto) else setting
    if isinstance(setting, Flag):
        return ["true", "false"]
    fixed = isinstance(setting, Choice | Choices) and not callable(setting.options)
    return list(setting.options) if fixed else []


def context_for(view, key):
    """The fewest choices under which a setting has an effect."""
    choices = [{other: text} for other, each in view.settings.declared.items() for text in options_of(each)]
    choices += [{"sample": name} for name in ("moons", "painted")]
    for texts in [{}, *choices, *(first | second for first in choices for second in choices)]:
        settings = view.settings(texts)
        if not settings.faults and settings.applies(key):
            return texts
    return {}


def cases():
    for name in view_names():
        view = find_view(name)
        for key, setting in view.settings.declared.items():
            about = setting.describe()
            ends = [spell(about["min"]), spell(about["max"])] if "min" in about else []
            for text in ends or options_of(setting):
                if text != spell(setting.default):
                    yield pytest.param(name, key, text, id=f"{name}?{key}={text}")


def pictures():
    """Each view at its defaults, and each of its other pictures, models and methods."""
    for name in view_names():
        yield pytest.param(name, {}, id=name)
        for key in ("show", "model", "method"):
            setting = find_view(name).settings.declared.get(key)
            for text in options_of(setting) if setting else []:
                if text != setting.default:
                    yield pytest.param(name, {key: text}, id=f"{name}?{key}={text}")


def takes_tables(name):
    source = find_view(name).settings.declared.get("sample")
    return source is not None and "table" in source.kinds


def using_upload(name):
    return context_for(find_view(name), "sample") | {"sample": "upload"}


def untimed(results):
    return {key: value for key, value in results.items() if "seconds" not in key}


def check_well_formed(scene):
    frames = len(scene.captions)
    assert frames >= 1
    assert scene.focus is None or 0 <= scene.focus < frames
    assert len(scene.arithmetic) in (0, 1, frames)
    names = [panel.name for panel in scene.panels]
    assert len(set(names)) == len(names)
    assert not scene.layout or set(" ".join(scene.layout).split()) - {"."} == set(names)
    simple = {panel.name for panel in scene.panels if not panel.detail}
    assert names[0] in simple
    assert not scene.simple_layout or set(" ".join(scene.simple_layout).split()) - {"."} == simple
    assert scene.counter is None or len(scene.counter.values) == frames
    words = [*scene.captions, *scene.arithmetic]
    for metric in scene.metrics:
        words += list(metric.value.values) if isinstance(metric.value, Frames) else [metric.value]
    assert not [text for text in words if UNEXPLAINED.search(text)]
    for panel in scene.panels:
        for part in [panel] if isinstance(panel, Grid) else [panel, *panel.tracks]:
            for value in (getattr(part, field.name) for field in fields(part)):
                assert not isinstance(value, Frames) or len(value.values) >= 1
        for axis in (panel.x, panel.y) if isinstance(panel, Plot) else ():
            assert axis.range is None or (np.isfinite(axis.range).all() and axis.range[0] != axis.range[1])
    assert len(pack(scene).message({})) < 40e6
    json.dumps(results_of(scene), allow_nan=False)


@pytest.mark.parametrize(("name", "key", "text"), list(cases()))
def test_every_choice_and_both_ends_of_every_range_run(name, key, text):
    view = find_view(name)
    texts = context_for(view, key) | {key: text}
    assert not view.settings(texts).faults
    if cause := REFUSALS.get(name, {}).get(f"{key}={text}"):
        with pytest.raises(InputError, match=cause):
            view.scene(texts)
    else:
        check_well_formed(view.scene(texts))


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_a_picture_is_complete_and_repeatable_and_leaves_its_data_alone(name, texts):
    view = find_view(name)
    settings = view.settings(texts)
    data = (
        load_sample(settings["sample"]) if "sample" in settings.declared and settings["sample"] != "painted" else None
    )
    content = None if data is None else data.frame if hasattr(data, "frame") else data.pixels
    before = None if content is None else content.copy()
    scene = view.scene(texts)
    check_well_formed(scene)
    assert scene.formula
    assert scene.code
    assert len(figure_of(scene).to_json()) < 5e6
    assert any(download.filename.endswith(".csv") for download in scene.downloads)
    assert all(content_of(download) for download in scene.downloads)
    forget()
    *early, again = view.scenes(view.given(texts))
    assert not again.draft
    for each in early:  # the player calls such a frame current
        assert each.draft or all(
            pack(each).outline[part] == pack(again).outline[part] for part in ("panels", "metrics")
        )
    assert untimed(results_of(scene)) == untimed(results_of(again))
    if isinstance(content, pd.DataFrame):
        pd.testing.assert_frame_equal(content, before)
    else:
        np.testing.assert_array_equal(content, before)


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_a_picture_explains_itself(name, texts):
    view = find_view(name)
    scene, settings = view.scene(texts), view.settings(texts)
    guide = scene.guide
    assert guide.method and guide.purpose.endswith(".") and len(guide.purpose) <= 120
    assert len([panel for panel in scene.panels if not panel.detail]) <= 3
    assert len([metric for metric in scene.metrics if not metric.detail]) <= 3
    assert scene.counter or len(scene.captions) == 1
    assert 1 <= len(guide.controls) <= 3
    assert all(settings.applies(key) and not settings.declared[key].hidden for key in guide.controls)
    marks = [panel.name for panel in scene.panels]
    marks += [f"{panel.name}/{track.name}" for panel in scene.panels for track in getattr(panel, "tracks", ())]
    assert len(guide.reading) >= 2
    for pointer in guide.reading:
        assert all(fnmatch.filter(marks, mark) for mark in np.atleast_1d(pointer.at).tolist()), pointer
        assert -1 <= (pointer.frame or 0) < len(scene.captions)
    assert len(guide.experiments) == 3
    for experiment in guide.experiments:
        tried = view.scene(texts | {key: text for key, text in experiment.changes.items() if text is not None})
        assert set(pack(tried).arrays) != set(pack(scene).arrays) or tried.focus != scene.focus, experiment.label


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_the_exported_script_reproduces_every_result(name, texts, capsys):
    view = find_view(name)
    exec(script_of(name, view.settings(texts)), {})
    assert untimed(json.loads(capsys.readouterr().out)) == untimed(results_of(view.scene(texts)))


def another_value(settings, key):
    """A valid value near the present one, so that the run costs about the same."""
    setting = settings.declared[key]
    setting = setting.inner if isinstance(setting, Auto) else setting
    if isinstance(setting, Integer | Number):
        step = 1 if isinstance(setting, Integer) else 0.2 * setting.default or 0.05
        return spell(next(v for v in (setting.default - step, setting.default + step) if setting.range[0] <= v))
    options = list(setting.offered(settings)) if isinstance(setting, Choice) else options_of(setting)
    return next((option for option in reversed(options) if option != spell(settings[key])), None)


def all_that_shows(view, texts):
    try:
        scene = view.scene(texts)
    except InputError as refusal:
        return str(refusal)
    return untimed(results_of(scene)), list(scene.captions), set(pack(scene).arrays)


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_each_setting_changed_on_a_warm_cache_gives_what_a_cold_one_does(name, texts):
    view = find_view(name)
    settings = view.settings(texts)
    keys = [key for key in settings.declared if settings.applies(key) and key not in ("show", "model", "method")]
    trials = [texts | {key: text} for key in keys if (text := another_value(settings, key))]
    view.scene(texts)
    warm = [all_that_shows(view, trial) for trial in trials]
    for trial, shown in zip(trials, warm, strict=True):
        forget()
        assert all_that_shows(view, trial) == shown, trial


@pytest.mark.parametrize("name", view_names())
def test_settings_are_explained_and_survive_being_spelled(name):
    kind = find_view(name).settings
    texts = {key: spell(setting.default) for key, setting in kind.declared.items()}
    settings = kind(texts)
    assert not settings.faults
    for key, setting in kind.declared.items():
        assert setting.label and setting.help
        assert settings[key] == setting.default
        assert set(setting.resets) <= set(kind.declared)
    assert not {"view", "frame", "upload", "lecture", "join"} & set(kind.declared)


@pytest.mark.parametrize("name", [name for name in view_names() if takes_tables(name)])
def test_what_the_reader_guessed_is_said_in_every_view(name):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 15))).add_prefix("m")
    frame = frame.assign(mass=[f"1,{row * 37 % 900 + 100}" for row in range(40)], kind=["elm", "oak"] * 20)
    upload = read_file(b"A title\n" + frame.to_csv(index=False).encode(), "trees.csv")
    assert upload.notes
    assert set(upload.notes) <= set(find_view(name).scene(using_upload(name), upload).notes)


@cache
def awkward_tables():
    rng = np.random.default_rng(0)
    usual = pd.DataFrame({"a": rng.normal(size=40), "b": rng.normal(size=40), "kind": ["elm", "oak"] * 20})
    frames = {
        "usual": usual,
        "one row": usual[:1],
        "three rows": usual[:3],
        "one column": usual[["a"]],
        "constant": usual.assign(a=1.0, b=2.0),
        "all missing": usual.assign(a=np.nan),
        "mostly missing": usual.assign(a=usual.a.where(usual.index < 2), b=usual.b.where(usual.index > 3)),
        "huge": usual.assign(a=usual.a * 1e200, b=usual.b * 1e12),
        "tiny": usual.assign(a=usual.a * 1e-200, b=usual.b * 1e-12),
        "offset": usual.assign(a=usual.a + 1e12),
        "copies": pd.concat([usual[:2]] * 20),
        "collinear": usual.assign(b=2 * usual.a),
        "labels only": usual.assign(a=list("pqrs") * 10, b=["u", "u", "v", "w"] * 10),
        "wide": pd.DataFrame(rng.normal(size=(8, 30))).add_prefix("c").assign(kind=["elm", "oak"] * 4),
    }
    return {name: read_file(frame.to_csv(index=False).encode(), "own.csv") for name, frame in frames.items()}


def random_settings(view, rng):
    """A few settings at valid values drawn at random, within what their sliders offer."""
    texts = {}
    keys = [key for key in view.settings.declared if key not in ("sample", "size")]
    for key in rng.permutation(keys)[:4]:
        setting = view.settings.declared[key]
        setting = setting.inner if isinstance(setting, Auto) else setting
        if options := options_of(setting):
            texts[str(key)] = str(rng.choice(options))
        elif isinstance(setting, Integer | Number):
            low, high = setting.slider or setting.range
            value = low + (high - low) * rng.random() ** 4
            texts[str(key)] = spell(round(value) if isinstance(setting, Integer) else value)
    return texts


def refusal_of(view, texts, upload=None):
    """The message, or None once the scene has been checked."""
    try:
        check_well_formed(view.scene(texts, upload))
    except InputError as refusal:
        return refusal
    except Exception as crash:
        raise AssertionError(texts) from crash


@pytest.mark.parametrize(("name", "picture"), list(pictures()))
def test_random_settings_give_a_scene_or_a_way_out(name, picture):
    view, rng = find_view(name), np.random.default_rng(SEED)
    for texts in [random_settings(view, rng) | picture for _ in range(3)]:
        refusal = refusal_of(view, texts)
        assert refusal is None or refusal.remedy, (texts, refusal)


def pictures_of_tables():
    for case in pictures():
        name, picture = case.values
        if takes_tables(name) and find_view(name).settings(picture | {"sample": "upload"}).applies("sample"):
            yield case


@pytest.mark.parametrize(("name", "picture"), list(pictures_of_tables()))
def test_only_the_expected_awkward_tables_are_refused(name, picture):
    view, rng, own = find_view(name), np.random.default_rng(SEED), picture | {"sample": "upload"}
    listed = REFUSALS.get(name, {})
    expected = listed.get(f"tables.{picture.get('show')}", listed.get("tables", []))
    assert [kind for kind, table in awkward_tables().items() if refusal_of(view, own, table)] == expected
    for kind, table in awkward_tables().items():
        if rng.random() < 0.5:
            refusal = refusal_of(view, texts := random_settings(view, rng) | own, table)
            assert refusal is None or refusal.remedy or kind != "usual" or kind in expected, (texts, refusal)


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_a_frame_of_a_sweep_shows_the_model_that_its_value_gives(name, texts):
    view = find_view(name)
    scene = view.scene(texts)
    values = scene.sweep.values if scene.sweep else []
    assert len(values) in (0, len(scene.captions))
    named = [frame for frame, value in enumerate(values) if value is not None]
    for frame in named and [named[0], named[len(named) // 2], named[-1]]:
        moved = view.scene(texts | {scene.sweep.key: spell(values[frame])})
        assert moved.sweep.values[moved.focus] == values[frame]
        assert readings(moved, moved.focus) == readings(scene, frame)
        assert set(values) - set(moved.sweep.values) <= {values[scene.focus]}  # the way back stays open


def readings(scene, frame):
    return [metric.value.values[frame] for metric in scene.metrics if isinstance(metric.value, Frames)]
