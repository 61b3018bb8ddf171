import pytest

from mlscope.engine.data.files import read_file

ROWS = [("1,5", "2"), ("3,75", "4"), ("12,1", "8"), ("7,2", "9"), ("6,25", "1")]


@pytest.mark.parametrize("title", ["Survey, 2024", "Results, spring term", "Table 1, heights"])
@pytest.mark.parametrize("separator", [";", "\t", "  "])
def test_a_comma_in_a_title_does_not_make_decimal_commas_the_separator(title, separator):
    table = read_file("\n".join([title, *map(separator.join, ROWS)]).encode(), "own.csv")
    assert table.frame.to_numpy().tolist() == [[1.5, 2], [3.75, 4], [12.1, 8], [7.2, 9], [6.25, 1]]


@pytest.mark.parametrize("first", ["1", "Ann Lee"])
def test_a_space_after_the_comma_in_the_header_alone_changes_nothing(first):
    text = f"name, height\n{first},162\n{first}0,180\n{first}00,175\n"
    spaced, clean = (read_file(each.encode(), "own.csv").frame for each in (text, text.replace(", ", ",")))
    assert spaced.equals(clean)
    assert spaced["height"].tolist() == [162, 180, 175]
