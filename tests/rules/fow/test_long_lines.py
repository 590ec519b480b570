"""The cost of cutting text into platoons, counted in characters read, grows no faster than the text."""

import pytest

from bot.rules.fow.input.rosters import lines


@pytest.mark.parametrize(
    ("piece", "between", "platoons"),
    [
        ("CT: 2 infantry ROF1", ", ", 40),
        ("2 infantry CT", " and ", 40),
        ("2 infantry", "; ", 1),
        ("B", "; ", 1),
    ],
)
def test_twice_the_text_is_not_much_more_than_twice_the_reading(monkeypatch, piece, between, platoons):
    def characters_read(times):
        read = set()
        monkeypatch.setattr(lines, "tokens", lambda text: read.add(text) or tokens(text))
        found = lines.platoon_lines(
            between.join(f"{piece} ROF{n}" if platoons > 1 else piece for n in range(times))
        )
        return sum(map(len, read)), len(found)

    tokens = lines.tokens
    half = 20 if platoons > 1 else 100
    (few, _), (many, found) = characters_read(half), characters_read(2 * half)
    assert found == platoons
    assert many < 2.5 * few
