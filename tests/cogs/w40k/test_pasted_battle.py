"""Pasted 11th edition lists, with an invented library, played by taps."""

import json

from tests.support.dice import load_dice
from tests.support.panel import Phone
from tests.support.w40k.datacards import card, faction_file, stats, weapon
from tests.support.w40k.text_lists import APP

GRUDGE = (
    "At the start of your Command phase, select one unit from your opponent's army. Until the start of your "
    "next Command phase, each time a model with this ability makes an attack that targets that unit, "
    "add 1 to the Hit roll."
)
WAAAGH = (
    "Once per battle, at the start of your Command phase, you can call a Waaagh!. If you do, until the start "
    "of your next Command phase, models from your army with this ability have a 5+ invulnerable save."
)
EAGER = {"name": "Eager", "description": "You can re-roll Charge rolls made for this unit."}
SHOAL = """Shoal (200 Points)

Reef Clan
Incursion (1,000 Points)

OTHER DATASHEETS

Skiff (100 Points)
  • 1x Harpoon
  • 1x Gaff

Skiff (100 Points)
  • 1x Harpoon
  • 1x Gaff

Exported with App Version: v2.1.0 (1), Data Version: v900
"""


def faction(name, rule, text, sheet, parent=None):
    given = json.loads(faction_file(sheet | {"factions": [name]}, name=name))
    rules = {"army": [{"name": rule, "rules": [{"order": 1, "text": text}]}]}
    return json.dumps(given | {"rules": rules, "parent_name": parent}).encode()


def library():
    """A chapter that points to its parent's rule, and Orks from before their Trukk had a ram."""
    skiff = card(
        "Skiff",
        stats=[stats("Skiff", 4, 4, 9)],
        meleeWeapons=[weapon("Gaff", reach="Melee")],
        abilities={"faction": ["Grudge"], "other": [EAGER]},
    )
    yield faction("Reef Clan", "Grudge", "It is described in full elsewhere.", skiff, "Tide Clans")
    yield faction("Tide Clans", "Grudge", GRUDGE, card("Rower"))
    orks = json.loads(faction("Orks", "Waaagh!", WAAAGH, card("Trukk")))
    orks["datasheets"].append(card("Lookout", factions=["Orks"], abilities={"faction": ["Waaagh!"]}))
    yield json.dumps(orks).encode()


async def play(phone, *labels):
    await phone.player.club.env.advance_time(30)
    await phone.open()
    return (await phone.tap(*labels)).text


async def set_up(club):
    for content in library():
        await club.manager.slash("library add", file=("faction.json", content))
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    orks = APP.replace("Trukk (", "Lookout (0 Points)\n  • 1x Harpoon\n\nTrukk (")
    for player, text in ((club.alice, SHOAL), (club.bob, orks)):
        form = await player.click(await player.slash("play"), "Paste a list")
        reply = await player.submit(form, {"Or paste its text": text})
        saved = next(each for each in (reply, *reply.followups) if "Deploy" in each.labels)
        await player.click(saved, "Deploy")
    return Phone(club.alice), Phone(club.bob)


async def test_a_battle_round(club, monkeypatch):
    alice, bob = await set_up(club)
    await play(bob, "Embark", "Lookout", "Embark")
    await play(alice, "Take the first turn")
    assert "Grudge on Trukk" in await play(alice, "Grudge", "Trukk")
    await play(alice, "Skip ahead", "Shooting")
    load_dice(monkeypatch, [1, 1])
    shot = await play(alice, "Shoot", "Skiff 2", "Trukk", "Roll")
    assert "Hit 2+" in shot
    assert "Applied: Grudge" in shot
    await play(alice, "Next")
    assert "not applied: Eager" in await play(alice, "Charge", "Skiff 2", "7")
    load_dice(monkeypatch, [3, 4])
    assert "Charge made" in (await alice.tap("Roll")).text
    await play(alice, "Next")
    await club.restart()
    load_dice(monkeypatch, [6, 1, 6, 1])
    assert "1 wound lost" in await play(alice, "Fight", "Skiff 2", "Trukk", "Roll")

    assert "side 1 has 2, side 2 has 2" in await play(alice, "Next")
    assert "Waaagh! is in force" in await play(bob, "Waaagh!", "Use it")
    await play(bob, "Next")
    load_dice(monkeypatch, [6, 1, 6, 5])
    overwatch = await club.alice.slash("w40k shoot", unit="Skiff 2", target="Gretchin", overwatch=True)
    assert "1 CP spent, 1 left" in overwatch.text
    assert "Invulnerable 5+" in overwatch.text
    await play(bob, "Skip ahead", "Fight")
    assert "Skiff 2 has 7 wounds left" in await play(bob, "Mortal wounds", "Skiff 2", "2", "Roll")
    await play(bob, "Score VP", "Primary", "+10", "Score VP")

    assert "Turn 2, side 1: Command phase" in await play(bob, "Next")
    await play(alice)
    assert "Grudge" in alice.offered
    assert "Invulnerable 5+" in await play(alice, "Shoot", "Skiff 2", "Gretchin")

    await play(alice, "Correct an ability")
    assert {"Skiff", "Skiff 2"} <= set(alice.offered)
