"""Soviets against British in third edition, played on the panel."""

from tests.cogs.fow.test_panel import battle, do, settle
from tests.support.dice import load_dice
from tests.support.panel import Phone
from tests.support.random_presser import table_of

RIFLE = 'ROF1 AT2 FP6 16"'
SOVIETS = f"""
Strelkovy = CT, Quality of Quantity: 1 command rifle team {RIFLE}, 1 komissar, 6 rifle teams {RIFLE}
Tankovy = CT, Hen and Chicks: 3 T-34 6/5/1 32" ROF2 AT9 FP3+
"""
BRITISH = f"""
Rifles = CV, British Bulldog: 1 command rifle team {RIFLE}, 6 rifle teams {RIFLE}
Troop = CT, Semi-indirect Fire: 3 Sherman 6/4/1 32" ROF2 AT10 FP3+ Smoke
"""


async def deployed(player, force):
    phone = Phone(player)
    await do(phone, "Upload or paste")
    await phone.fill({"Or paste its text": force})
    await do(phone, "Deploy saved", "Deploy")
    return phone


async def test_two_players_finish_two_turns_with_a_restart(club, monkeypatch):
    async def roll(faces, phone, *labels):
        """Any die past `faces` is a 6."""
        load_dice(monkeypatch, faces)
        return (await do(phone, *labels, "Roll")).text

    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    soviet, british = await deployed(club.alice, SOVIETS), await deployed(club.bob, BRITISH)

    await do(soviet, "Take the first turn")
    await do(soviet, "Next: Movement")
    await do(soviet, "Record a move", "B ", "Confirm")
    await do(soviet, "Next: Shooting")
    assert "+1 Hen and Chicks" in await roll([3, 3, 3], soviet, "Shoot", "B ", "D ")
    await do(soviet, "Next: Assault")
    await do(soviet, "Next")

    await do(british, "Next: Movement")
    await roll([3], british, "Dig in")
    assert (await battle(club)).named("C").dug_in
    await do(british, "Next: Shooting")
    await roll([], british, "Shoot", "C ", "A ")
    await settle(club, soviet, british)
    assert (await battle(club)).named("A").pinned
    assert "smoke" in (await roll([], british, "Shoot", "B ", "Fire smoke")).lower()
    await do(british, "Next: Assault")
    await do(british, "Next")

    load_dice(monkeypatch, [1])
    assert "unless it re-rolls" in (await do(soviet, "Rally: A")).text
    await club.restart()
    load_dice(monkeypatch, [4])
    assert "rallies" in (await do(soviet, "Destroy A")).text
    await do(soviet, "Next: Movement")
    await do(soviet, "Next: Shooting")
    await do(soviet, "Next: Assault")
    await roll([], soviet, "Launch an assault", "A ", "C ")
    load_dice(monkeypatch, [4, 1, 1, 1, 1, 1, 1, 1, 4])
    await do(british, "Hold fire")
    assert "~~1~~ ↻4 → Rifles passes" in (await do(british, "Accept")).text  # British Bulldog.
    await settle(club, soviet, british)
    assert (await battle(club)).has("A", "assaulted")
    await do(soviet, "Next")

    for step in ("Next: Movement", "Next: Shooting", "Next: Assault", "Next"):
        await do(british, step)
    assert (await table_of(club)).game.moment.turn == 3
