"""The reference of settings is the one that their declarations give."""

from mlscope.scripts.write_reference import PAGE, reference


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "Run: python scripts/write_reference.py"
