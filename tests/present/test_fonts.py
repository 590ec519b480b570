import unicodedata
from importlib.resources import files

import pytest
from babel.messages.mofile import read_mo

from bot.present.drawing import Canvas, _font, drawable
from bot.present.language import language, languages

ALPHABETS = "ąćęłńóśźżáéíúüñäöß"
PUNCTUATION = "„”“«»¿¡–…"


def _in_the_catalogues():
    """Letters and punctuation. Symbols, such as those on buttons, are drawn by Discord."""
    for each in languages()[1:]:
        with (files("data") / "locale" / f"{each.locale}.mo").open("rb") as source:
            text = "".join("".join(message.string) for message in read_mo(source) if message.id)
        yield from (sign for sign in set(text) if unicodedata.category(sign)[0] in "LMNP")


def drawn(text, bold=False):
    canvas = Canvas(language(), 40, 300)
    canvas.text(text, (150, 20), 24, bold=bold)
    return canvas.png()


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_letter_and_mark_of_every_language(bold):
    font = _font(24, bold=bold)
    wanted = {*ALPHABETS, *ALPHABETS.upper(), *PUNCTUATION, *_in_the_catalogues()}
    missing = bytes(font.getmask("漢"))
    assert bytes(font.getmask("字")) == missing
    assert sorted(sign for sign in wanted if bytes(font.getmask(sign)) == missing) == []


def test_names_that_the_font_lacks_are_told_apart_and_cannot_reverse_a_title():
    names = ["🐉", "🦊", "田中", "鈴木", "דוד", "משה", "김민수", "محمد"]
    assert len(set(map(drawn, names))) == len(names)
    assert drawable("Łucja 田中 🦊") == "Łucja TianZhong :fox:"
    assert drawn("Cup \u202e2027") == drawn("Cup 2027")
