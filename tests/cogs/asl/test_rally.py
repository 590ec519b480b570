"""Rally, repair and owed checks, as players meet them."""

from tests.support.dice import load_dice
from tests.support.panel import Phone


async def test_a_rally_needs_no_game(club):
    said = await club.alice.slash("asl rally", morale=7, leader=-1, dm=True, rolled="1 3")
    assert "rallies" in said.text
    assert "+3 → 7 against morale 7" in said.text


async def test_a_placed_leader_helps_and_his_squad_is_rallied_on_the_panel(club, monkeypatch):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("asl place", unit="4-4-7, 9-2", hex="K5")
    shot = {"firepower": 8, "target": "K5", "range": 3, "tem": 0}
    assert "→ 6 against morale 7" in (await club.bob.slash("asl fire", **shot, rolled="4 3 3 2 4 3")).text
    assert "**Owed** ELR" in (await club.bob.slash("asl fire", **shot, rolled="4 3 3 2 5 4")).text
    alice = Phone(club.alice)
    await alice.open()
    await alice.tap("Take a check", "3")
    await club.alice.slash("game next")
    await alice.open()
    assert "Rallies on a DR of 5 or less" in (await alice.tap("Rally", "7")).text
    load_dice(monkeypatch, [2, 3])
    await alice.tap("Roll")
    assert "4-4-7: rallies" in club.posts()[-1].text
