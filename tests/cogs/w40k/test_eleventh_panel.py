"""An 11th edition game's bookkeeping, by taps."""

from bot.rules.w40k.datasheets.units import Army, ArmyRules, Stratagem
from bot.rules.w40k.input.units import read_unit
from tests.support.dice import load_dice
from tests.support.panel import Phone

GUN = "Gun A1 3+ S4 AP0 D1"
RED = (
    f"Squad = 4x T4 4+ W1 Ld7; {GUN}; keywords: Infantry, Grenades",
    f"Scouts = 4x T4 4+ W1 Ld7; {GUN}; keywords: Infantry",
    f"Tank = T9 3+ W4 Ld6; {GUN}; keywords: Vehicle, Smoke; abilities: Deadly Demise D3",
)
BLUE = (f"Foes = 10x T4 4+ W1 Ld7; {GUN}", f"Others = 2x T4 4+ W1 Ld7; {GUN}")


async def play(phone, *labels):
    await phone.player.club.env.advance_time(30)
    await phone.open()
    return (await phone.tap(*labels)).text


async def set_up(club):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await club.manager.slash("settings edition", value="11")
    for player, units in ((club.alice, RED), (club.bob, BLUE)):
        for unit in units:
            await club.env.advance_time(30)
            await player.slash("w40k unit", unit=unit)
    return Phone(club.alice), Phone(club.bob)


async def test_a_transport_is_wrecked_and_explodes(club, monkeypatch):
    alice, bob = await set_up(club)
    await play(alice, "Embark", "Squad", "Embark")
    await alice.tap("Answer")
    await alice.fill({"Models that the transport holds": "6"})
    await play(alice, "Place in reserve", "Scouts", "Place in reserve")
    status = await play(bob)
    assert "aboard Tank" in status
    assert "in reserve" in status
    assert "at Tank" in await play(bob, "Shoot", "Others", "Roll")
    await play(bob, "Mortal wounds", "Tank", "4", "Roll")
    assert "Deadly Demise" in bob.offered
    load_dice(monkeypatch, [1, 3, 3, 3])
    assert "cannot charge" in await play(alice, "Emergency disembark", "Roll")
    load_dice(monkeypatch, [6])
    assert "Tank explodes" in await play(bob, "Deadly Demise", "Roll")
    load_dice(monkeypatch, [2, 3])
    blast = await play(bob, "Units within", "Squad", "Foes", "Roll")
    assert "2 units are caught" in blast
    assert "Foes: 7 of 10 models" in await play(bob)
    assert 'Units within 6"' not in bob.offered


async def test_points_tests_stratagems_and_score(club, monkeypatch):
    alice, bob = await set_up(club)
    for unit in ("Squad", "Scouts"):
        await play(bob, "Mortal wounds", unit, "2", "Roll")
    begun = await play(alice, "Take the first turn")
    assert "side 1 has 1, side 2 has 1" in begun
    assert "To test for Battle-shock: Squad, Scouts" in begun
    load_dice(monkeypatch, [6, 6, 1, 1])
    assert "Battle-shocked: Scouts" in await play(alice, "Roll all 2")
    await play(alice, "Score VP", "Primary", "+10", "Score VP")
    assert "side 1: 15" in await play(alice, "Score VP", "Primary", "+8", "Score VP")
    assert "Primary VP: 15 (R1 15)" in await play(alice, "Post the status")
    await play(alice, "Skip ahead", "Movement")
    load_dice(monkeypatch, [1, 1])
    assert "1 CP spent, 0 left" in await play(bob, "Overwatch", "Others", "Tank", "Roll")
    await play(alice, "Skip ahead", "Shooting")
    load_dice(monkeypatch, [1, 2, 3, 4, 5, 6])
    assert "3 mortal wounds" in await play(alice, "Stratagem", "Foes", "Use it")
    await play(alice)
    assert "Stratagem" not in alice.offered


async def test_a_detachments_stratagem_is_offered_in_its_phase_and_changes_the_attack(club, monkeypatch):
    effect = "Your unit's ranged attacks have +1 to <b>hit rolls</b>."
    volley = Stratagem(name="Volley", cost=1, phases=("shooting",), turn="own", effect=effect)
    army = Army(name="Ours", edition=11, units=(read_unit(RED[1]),), rules=ArmyRules(stratagems=(volley,)))
    monkeypatch.setattr("bot.present.w40k.panel.set_up.samples", lambda: (army, army.but(name="Theirs")))
    load_dice(monkeypatch, [1, 1, 1, 1])
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    alice, bob = Phone(club.alice), Phone(club.bob)
    await play(alice, "Deploy an army", "Ours")
    await play(bob, "Deploy an army", "Theirs")
    await play(alice, "Take the first turn")
    await play(alice)
    assert "Stratagem" not in alice.offered
    await play(alice, "Skip ahead", "Shooting")
    assert "1 CP spent, 0 left" in await play(alice, "Stratagem", "Scouts", "Use it")
    shot = await play(alice, "Shoot", "Roll")
    assert "Hit 2+" in shot
    assert "Applied: Volley" in shot
