import pytest

from bot.errors import Invalid
from bot.present.language import language
from bot.questions import Unclear
from bot.rules.conquest.input.maps import read_map, write_map


def read(text, answers=None):
    land, _ = read_map(text, answers or {})
    return land.holders, set(map(frozenset, land.links))


@pytest.mark.parametrize(
    "text",
    [
        "Orel (Axis): Kursk\nKursk (Allies): Orel, Sumy\nSumy",
        "# The front\n1. Orel [Axis] -> kursk.\n2. Kursk (Allies) – SUMY\n3. Sumy (neutral):",
        "Orel (Axis) - Kursk - Sumy\nKursk (Allies)\nSumy",
        'My map\nTerritory,Holder,Links\nOrel,Axis,Kursk\nKursk,Allies,"Orel; Sumy"\nSumy,-,',
        "Name\tOwner\tLink 1\tLink 2\nOrel\tAxis\nKursk\tAllies\tOrel\tSumy\nSumy",
        "Gebiet;Besitzer;Nachbarn\nOrel;Axis\nKursk;Allies;Orel;Sumy\nSumy;niemand;keine",
        "From,To,Side\nOrel,Kursk,Axis\nKursk,Sumy,Allies\nKursk,Orel,\nSumy,Kursk,",
    ],
)
def test_one_map_in_many_forms(text):
    holders, links = read(text)
    assert holders == {"Orel": "Axis", "Kursk": "Allies", "Sumy": None}
    assert links == {frozenset(("Orel", "Kursk")), frozenset(("Kursk", "Sumy"))}
    assert read(write_map(read_map(text, {})[0])) == (holders, links)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "2 to 30 territories"),
        ("\n".join(f"Hill {n}: Hill {n + 1}" for n in range(31)), "2 to 30 territories"),
        ("\n".join(f"Hill {n}: " + ", ".join(f"Hill {m}" for m in range(n)) for n in range(13)), "75 links"),
        ("Orel,Axis,Kursk", "Line 1: Put a colon"),
        ("Orel: Kursk\nKursk: Kursk", "Line 2: `Kursk` is linked to itself"),
        ("Orel: Kursk\nKursk\nMy campaign", "`My campaign` is linked to no other"),
        ("Orel (Axis): Kursk\nOrel (Allies)", "two holders"),
        ("Orel: Kursk (Allies)", "cannot be read as one name"),
        (f"{'x' * 25}: Kursk", "1 to 24 characters"),
        ("Territory,Links\n,Kursk", "Line 2: Each row names one territory"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid) as refused:
        read(text)
    assert cause in language().plain(refused.value.cause)


@pytest.mark.parametrize(
    ("text", "pick", "names"),
    [
        ("Orel: Belgorad\nBelgorod: Orel", "Belgorod", ["Orel", "Belgorod"]),
        ("Orel: Sumy", "yes", ["Orel", "Sumy"]),
        ("Orel: Sumy\nSumy\nRome: Bari\nBari", "yes", ["Orel", "Sumy", "Rome", "Bari"]),
    ],
)
def test_a_slip_an_unlisted_territory_and_an_island_are_asked_about(text, pick, names):
    with pytest.raises(Unclear) as asked:
        read(text)
    assert list(read(text, {asked.value.questions[0].key: (pick,)})[0]) == names
