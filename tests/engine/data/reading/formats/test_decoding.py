import pytest

from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError

TOWNS = {
    "cp1252": ("Größe", "München Köln Berlin"),
    "cp1250": ("płeć", "Łódź Kraków Gdańsk"),
    "cp1251": ("город", "Москва Казань"),
    "cp1253": ("πόλη", "Αθήνα Πάτρα"),
    "cp1254": ("Ağırlık", "İzmir Muğla Eskişehir"),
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


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("page", "name"),
    [(page, name) for page, (name, _) in TOWNS.items()] + [("cp1252", name) for name in ("Año", "durée", "Løn", "°C")],
)
def test_accents_in_the_header_alone_are_enough(page, name, end):
    content = (f"{name},sex{end}" + f"12,male{end}3.5,female{end}" * 500).encode(page)
    assert read_file(content, "a.csv").columns == [name, "sex"]


def test_where_one_letter_fits_two_pages_the_right_spelling_is_read_or_offered():
    content = "şehir,x\n12,3.5\n".encode("cp1254")  # or Icelandic: þehir
    table = read_file(content, "a.csv")
    offered = [offer.changes["read.encoding"] for offer in table.offers if "şehir" in offer.label]
    page = offered[0] if offered else table.reading["encoding"]
    assert read_file(content, "a.csv", {"encoding": page}).columns == ["şehir", "x"]


@pytest.mark.parametrize("end", ["\x1a", "\0\0\0", "3,a\x01b\n"])
def test_a_stray_control_character_is_not_binary_data_or_a_code_page(end):
    table = read_file(("x,y\n" + "1,a\n2,b\n" * 200 + end).encode(), "a.csv")
    assert (table.columns, table.notes) == (["x", "y"], ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "gb18030"])
@pytest.mark.parametrize("padding", range(3))
def test_a_long_file_may_have_a_character_across_any_place(encoding, padding):
    content = ("n" + "n" * padding + ",x\n" + "東京の上に不動,1\n大阪,2\n" * 8000).encode(encoding)
    assert read_file(content, "a.csv").frame.iloc[-2, 0] == "東京の上に不動"


def test_an_accent_far_down_is_found():
    table = read_file(("x,y\n" + "1,a\n" * 100_000 + "2,años\n").encode("cp1252"), "a.csv")
    assert table.levels("y").names == ("a", "años")


def test_any_other_encoding_by_the_override():
    content = "גובה,x\n1,2\n".encode("cp1255")
    assert read_file(content, "a.csv", {"encoding": "cp1255"}).columns == ["גובה", "x"]
    with pytest.raises(InputError, match="line 1 is not valid utf-8"):
        read_file(content, "a.csv", {"encoding": "utf-8"})
