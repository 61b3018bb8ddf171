import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlscope.dashboard.scene.words import number
from mlscope.dashboard.views.settings import Auto, Choice, Flag, Integer, Names, Number, Numbers, Settings
from mlscope.dashboard.views.spelling import spell


class Example(Settings):
    k = Integer(3, "k", "How many.", range=(1, 10))
    rate = Auto(Number(0.1, "Rate", "How fast.", range=(0, 1)))
    space = Choice("lab", "Space", "Which.", options={"rgb": "RGB", "lab": "Lab"})
    scale = Flag(True, "Scale", "Whether.")
    start = Numbers((), "Start", "Where.", per=2)
    names = Names((), "Names", "Who.")


def test_values_are_read_as_people_type_them():
    s = Example({"k": "5.0", "rate": "1e-2", "space": " RGB", "scale": "False", "start": "(1, −2)"})
    assert (s.k, s.rate, s.space, s.scale, s.start, s.faults) == (5, 0.01, "rgb", False, (1, -2), [])


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("k", "11", "from 1 to 10"),
        ("k", "2.5", "whole number"),
        ("rate", "nan", "from 0 to 1"),
        ("space", "hsv", "rgb, lab"),
        ("start", "1,2,3", "groups of 2"),
        ("scael", "true", "Did you mean scale?"),
    ],
)
def test_a_bad_value_is_named_with_what_is_expected(key, text, expected):
    (fault,) = Example({key: text}).faults
    assert key in str(fault)
    assert expected in str(fault)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text()), st.lists(st.floats(-1e99, 1e99), min_size=2, max_size=2))
def test_spelling_reads_back_equal(names, start):
    s = Example({"names": spell(names), "start": spell(start)})
    assert (s.names, s.start) == (tuple(names), tuple(start))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(st.sampled_from(list(Example.declared)) | st.text(), st.text() | st.text('0123456789.,-e"\n')))
def test_any_link_gives_values_or_faults_that_name_their_keys(texts):
    assert all(set(fault.remedy.changes) <= set(texts) for fault in Example(texts).faults)


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-0.125, "−0.125"), (15719.4, "15,719"), (999.99, "1000"), (1.5e-7, "1.5×10⁻⁷"), (2e12, "2×10¹²")],
)
def test_numbers_in_captions(value, text):
    assert number(value) == text


def test_a_decimal_comma_is_read_unless_it_may_mark_thousands():
    s = Example({"rate": "0,125", "start": "1,5; -2"})
    assert (s.rate, s.start, s.faults) == (0.125, (1.5, -2), [])
    assert Example({"k": "1,000"}).faults
