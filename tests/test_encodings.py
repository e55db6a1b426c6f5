"""A file in an old code page gives the right text, or a stop that names the doubt."""

from pathlib import Path

import pytest
from helpers import read_csv

from ssr_panel.errors import InputError
from ssr_panel.tables.read import read_table

POLISH = "Łódź: obsługa była świetna, jedzenie pyszne."
DOUBTFUL = "Također"


def read(text, encoding, language=None):
    Path("in.csv").write_bytes(f"text\n{text}\n".encode(encoding))
    return read_table(Path("in.csv"), expected=["text"], language=language).column("text")[0]


@pytest.mark.parametrize("language", [None, "en"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (POLISH, "cp1250"),
        ("We ate in Łódź and loved the food", "cp1250"),
        ("Çok güzel bir ürün ve teşekkür ederim", "cp1254"),
        ("Очень вкусно", "cp1251"),
        ("とても美味しい", "cp932"),
        ("Sehr schön und größer als gedacht", "mac-roman"),
        ("How would you rate your knowledge\xa0of cuisines?", "mac-roman"),
        ("Sehr schön und größer als gedacht", "cp1252"),
        ("¿qué pasó con el niño?", "cp1252"),
        ("It’s fine but I wouldn’t buy it again", "cp1252"),
        ("£4.50", "cp1252"),
        ("José", "cp1252"),
    ],
)
def test_the_text_is_right(text, encoding, language):
    assert read(text, encoding, language) == text


def test_the_language_settles_a_doubt(provider, cli):
    with pytest.raises(InputError, match=r"encoding of in\.csv is in doubt: it could read"):
        read(DOUBTFUL, "cp1250")
    flags = "--embedder", "openai:text-embedding-3-small", "--language", "hr", "--out", "out.csv"
    assert cli("rate", "in.csv", *flags).status == 0
    assert read_csv("out.csv")[0]["text"] == DOUBTFUL


def test_a_guess_against_the_language_stops_the_job():
    with pytest.raises(InputError, match=r"is in doubt.* in cp932"):
        read("NetworkManager が起動していません", "cp932", "ja")


def test_the_language_overrules_no_clear_finding():
    assert read(POLISH, "cp1250", "de") == POLISH


@pytest.mark.parametrize("language", [None, "en"])
@pytest.mark.parametrize(
    "text",
    [
        "don’t",
        "I don’t like it",
        "Coke™Zero",
        "Oreo®cookies",
        "a bit naïve",
        "keep at 25°C",
        "good—but dear",
        "the 1½oz bar",
        "I don’t like Coke™Zero at 25°C and the ad is naïve",
    ],
)
def test_english_with_a_few_signs_is_windows_1252(text, language):
    assert read(text, "cp1252", language) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Omogoči pojavni meni", "cp1250"),
        ("Vienos eilutės veiksena", "cp1257"),
        ("Tamaño del indicador desplegable", "mac-roman"),
        ("It’s fine", "mac-roman"),
    ],
)
def test_one_letter_can_still_tell_another_code_page(text, encoding):
    assert read(text, encoding) == text
