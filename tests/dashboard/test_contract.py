"""What every view must do. A view joins this suite by being in the catalogue."""

import json
import os
import re
from dataclasses import fields
from functools import cache

import numpy as np
import pandas as pd
import pytest

from mlscope.dashboard.scene import Frames, Grid, Plot
from mlscope.dashboard.scene.files import content_of, plain, results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views import memo
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.dashboard.views.exports import script_of
from mlscope.dashboard.views.settings import Auto, Choice, Choices, Flag, Integer, Number, spell
from mlscope.engine.data.files import read_file
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError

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


def check_well_formed(scene):
    frames = len(scene.captions)
    assert frames >= 1
    assert scene.focus is None or 0 <= scene.focus < frames
    assert len(scene.arithmetic) in (0, 1, frames)
    names = [panel.name for panel in scene.panels]
    assert len(set(names)) == len(names)
    assert not scene.layout or set(" ".join(scene.layout).split()) - {"."} == set(names)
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
    try:
        check_well_formed(view.scene(texts))
    except InputError as refusal:
        assert len(str(refusal)) > 20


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
    assert any(download.filename.endswith(".csv") for download in scene.downloads)
    assert all(content_of(download) for download in scene.downloads)
    memo.forget()
    again = view.scene(texts)
    untimed = [
        {key: value for key, value in results_of(each).items() if "seconds" not in key} for each in (scene, again)
    ]
    assert untimed[0] == untimed[1]
    if isinstance(content, pd.DataFrame):
        pd.testing.assert_frame_equal(content, before)
    else:
        np.testing.assert_array_equal(content, before)


def assert_close(ours, theirs, where):
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            assert_close(ours[key], value, f"{where}.{key}")
    elif isinstance(theirs, list):
        for mine, value in zip(ours, theirs, strict=True):
            assert_close(mine, value, where)
    else:
        assert ours == (pytest.approx(theirs, rel=1e-6, abs=1e-9) if isinstance(theirs, float) else theirs), where


@pytest.mark.parametrize(("name", "texts"), list(pictures()))
def test_the_exported_script_reproduces_the_numbers_with_the_engine_alone(name, texts, capsys):
    view = find_view(name)
    scene = view.scene(texts)
    script = script_of(view.settings(texts), scene)
    assert "dashboard" not in script
    exec(script, {})
    printed = json.loads(capsys.readouterr().out)
    assert printed
    assert_close(results_of(scene), plain(printed), "results")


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


@pytest.mark.parametrize(("name", "picture"), list(pictures()))
def test_awkward_tables_and_random_settings_give_a_scene_or_a_message(name, picture):
    view, rng = find_view(name), np.random.default_rng(int(os.environ.get("MLSCOPE_TEST_SEED", 0)))
    trials = [("its sample", picture, None)] * 2
    own = picture | {"sample": "upload"}
    if takes_tables(name) and view.settings(own).applies("sample"):
        trials += [(kind, own, table) for kind, table in awkward_tables().items()]
    for kind, texts, upload in trials:
        texts = (random_settings(view, rng) if upload is None or rng.random() < 0.5 else {}) | texts
        try:
            check_well_formed(view.scene(texts, upload))
        except InputError as refusal:
            assert len(str(refusal)) > 20
        except Exception as crash:
            raise AssertionError(f"{kind}: {texts}") from crash
