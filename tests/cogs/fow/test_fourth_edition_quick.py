"""Fourth edition's tests, taken by a rating or a typed card."""

import pytest

from tests.cogs.fow.test_panel import game_with

CARD = "5 infantry, motivation 4+, rally 3+, last stand 2+, skill 5+, tactics 3+, is hit on 4+, save 3+"


@pytest.mark.parametrize(
    ("test", "who", "score"),
    [
        ("blitz", "veteran", "Blitz 3+"),
        ("follow me", "reluctant", "Follow Me 5+"),
        ("last stand", "4+", "Last Stand 4+"),
        ("cross", "3+", "Cross 3+"),
        ("remount", "2+", "Remount 2+"),
        ("rally", CARD, "Rally 3+"),
        ("last stand", CARD, "Last Stand 2+"),
        ("blitz", CARD, "Blitz 3+"),
    ],
)
async def test_a_quick_test_goes_by_the_number_given_and_names_its_edition(club, test, who, score):
    said = await club.alice.slash("fow test", test=test, who=who)
    assert score in said.text
    assert "4th edition" in said.text


async def test_several_are_taken_at_once(club):
    said = await club.alice.slash("fow test", test="cross", who="3 x 4+", rolled="3 4 6")
    assert "2 of 3 passed" in said.text


async def test_a_missing_rating_is_asked_for_as_the_card_prints_it(club):
    said = await club.alice.slash("fow test", test="cross")
    assert {"2+", "6+"} <= {*said.labels}


@pytest.mark.parametrize(
    ("platoon", "test", "who", "edition"),
    [
        ("Sample V4 tanks", "bogging", "", "Fourth"),
        ("Sample V4 tanks", "sole survivor", "confident", "Fourth"),
        ("Sample tanks", "blitz", "veteran", "Third"),
    ],
)
async def test_a_game_refuses_the_other_editions_tests(club, platoon, test, who, edition):
    await game_with(club, platoon, platoon)
    said = await club.alice.slash("fow test", test=test, **({"who": who} if who else {}))
    assert f"{edition} edition has no such test" in said.text
