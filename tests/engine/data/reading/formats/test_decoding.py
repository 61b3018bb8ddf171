import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError

TOWNS = {
    "cp1252": ("Größe", "München Köln Berlin"),
    "cp1250": ("płeć", "Łódź Kraków Gdańsk"),
    "cp1251": ("город", "Москва Казань"),
    "cp1253": ("πόλη", "Αθήνα Πάτρα"),
    "cp1254": ("şehir", "İzmir Muğla Eskişehir"),
    "cp932": ("都市", "東京 大阪"),
    "gb18030": ("城市", "北京 上海"),
    "cp949": ("도시", "서울 부산"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Größe", "£", "身長", "plain"])
def test_unicode_is_never_in_doubt(encoding, name):
    table = read_file((f"{name},x\n" + "12,3.5\n" * 500).encode(encoding), "a.csv")
    assert (table.columns, table.notes) == ([name, "x"], ())


@pytest.mark.parametrize("page", TOWNS)
def test_a_code_page_is_guessed_and_named(page):
    name, towns = TOWNS[page]
    table = read_file((f"{name};x\n" + "".join(f"{town};1\n" for town in towns.split() * 5)).encode(page), "a.csv")
    assert table.levels(name).names == tuple(towns.split())
    assert page in table.notes[0] and name in table.notes[0]


@pytest.mark.parametrize("page", TOWNS)
def test_where_only_the_header_shows_it_the_right_spelling_is_read_or_offered(page):
    name = TOWNS[page][0]
    content = (f"{name},x\n" + "12,3.5\n" * 500).encode(page)
    table = read_file(content, "a.csv")
    if name not in table.columns:
        offer = next(offer for offer in table.offers if name in offer.label)
        table = read_file(content, "a.csv", {"encoding": offer.changes["read.encoding"]})
    assert table.columns == [name, "x"]


def test_an_accent_far_down_is_found():
    table = read_file(("x,y\n" + "1,a\n" * 100_000 + "2,años\n").encode("cp1252"), "a.csv")
    assert table.levels("y").names == ("a", "años")


def test_any_other_encoding_by_the_override():
    content = "גובה,x\n1,2\n".encode("cp1255")
    assert read_file(content, "a.csv", {"encoding": "cp1255"}).columns == ["גובה", "x"]
    with pytest.raises(InputError, match="line 1 is not valid utf-8"):
        read_file(content, "a.csv", {"encoding": "utf-8"})
