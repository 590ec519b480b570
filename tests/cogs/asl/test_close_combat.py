import pytest

from tests.cogs.panel.test_hex_games import do, started
from tests.support.dice import load_dice


async def test_a_quick_close_combat_needs_no_game(club):
    reply = await club.alice.slash("asl cc", attack="4-6-7 9-1", defend="4-4-7", rolled="2 3 6 6")
    assert "4-4-7: eliminated" in reply.text.splitlines()[0]
    bare = await club.alice.slash("asl cc", attack="21", defend="2", hand_to_hand=True, rolled="6 6 6 6")
    assert bare.text.count("nconfirmed") == 2


@pytest.mark.parametrize("blind", [False, True])
async def test_two_players_fight_a_close_combat_by_taps(club, monkeypatch, blind):
    alice, bob = await started(club, "asl", blind=blind)
    await club.alice.slash("map load", terrain="woods: M5")
    await club.alice.slash("asl place", unit="4-6-7, 9-1", hex="K5")
    await club.bob.slash("asl place", unit="4-4-7", hex="K5")
    await club.alice.slash("game next", phase="close-combat")
    assert "kill number 5" in (await do(alice, "Close combat", "Begin")).text
    await do(alice, "All against all")
    load_dice(monkeypatch, [3, 3, 6, 6])
    await do(bob, "All against all")
    assert all(words in club.posts()[-1].text for words in ("Melee in K5", "reduced to a half-squad"))
    assert "Close combat" not in (await alice.open()).labels


async def test_the_defender_gives_his_figures_and_an_attack_is_split(club, monkeypatch):
    alice, bob = await started(club, "asl")
    await club.alice.slash("asl place", unit="4-6-7, 9-1", hex="K5")
    await club.bob.slash("asl place", unit="Anton, 4-4-7", hex="K5")
    await do(alice, "Close combat", "Begin", "It did not")
    await do(bob, "Give the figures", "Answer")
    await bob.fill({"Anton: firepower": "5"})
    await do(alice, "Split or modify")
    await alice.fill({"Attackers": ["4-6-7", "9-1"], "Defenders": ["Anton"], "Other DRM": ["-1"]})
    load_dice(monkeypatch, [3, 3])
    await do(bob, "No further attack")
    assert "Anton: eliminated" in club.posts()[-1].text


async def test_a_sniper_is_placed_strikes_and_is_checked(club, monkeypatch):
    alice, bob = await started(club, "asl")
    await club.bob.slash("asl place", unit="4-4-7, 4-5-8", hex="K5")
    await do(alice, "Place the sniper")
    await alice.fill({"Hex": "K2"})
    load_dice(monkeypatch, [1, 4, 2, 6, 1, 1, 1])
    assert "4-4-7: broken" in (await do(alice, "Roll for your sniper", "Roll")).text
    assert "SAN falls" in (await do(bob, "Sniper check", "Roll")).text
