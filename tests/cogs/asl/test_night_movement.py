from tests.support.dice import load_dice
from tests.support.panel import Phone


async def do(phone, *labels):
    await phone.open()
    return await own_view(phone, await phone.tap(*labels))


async def own_view(phone, said):
    return await phone.player.click(said, "My view") if "My view" in said.labels else said


async def test_each_roll_is_one_command_with_no_map_or_units(club):
    slash = club.alice.slash
    strays = await slash("asl nightroll", roll="straying", stealth="lax", rolled="6 1 3 3")
    assert all(words in strays.text for words in ("direction 3", "nearest defender jitter fires, if Lax"))
    assert "Free to move" in (await slash("asl nightroll", roll="freedom", elr=3, rolled="2")).text
    assert "nationality" in (await slash("asl nightroll", roll="recon")).text


async def test_a_double_blind_night_move_by_taps(club, monkeypatch):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("asl night", nvr=1)
    alice, bob = Phone(club.alice), Phone(club.bob)
    await do(alice, "Play double-blind", "Switch it on")
    await do(alice, "Name the Scenario Defender", "Side 2")
    await club.alice.slash("asl place", unit="Able 4-6-7", hex="K2")
    await club.bob.slash("asl place", unit="Anton", hex="P7", type="squad")
    await club.bob.slash("asl place", unit="8-0", hex="A9")
    await club.alice.slash("asl place", unit="Dog", hex="A1", type="squad")
    assert "Cloaked: Able" in (await do(alice, "Hide, cloak", "Cloaked", "Able", "Save")).text
    load_dice(monkeypatch, [4])
    await do(alice, "Recon", "Stealth: Lax", "Roll")
    assert "reveals 4 hexes" in (await alice.tap("Russian")).text
    await club.alice.slash("game next", phase="prep-fire")
    load_dice(monkeypatch, [6, 5])
    await club.alice.slash("asl fire", firer="Able", target="K3")
    await club.alice.slash("asl place", unit="Baker", hex="M5", type="squad")
    await do(alice, "Hide, cloak", "Lax", "Baker", "Save")
    await club.alice.slash("game next", phase="movement")

    load_dice(monkeypatch, [6, 1, 1, 1, 4, 4])
    strayed = await do(alice, "Movement DR", "M5", "Roll")
    assert strayed.private
    assert all(words in strayed.text for words in ("M5 → M4 → M3", "Gunflash seen:** P7"))
    assert "Anton" not in strayed.text
    assert "Jitter fire in P7" in (await club.bob.slash("game log")).text
    assert "Strays to M3, TI" in (await do(alice, "Say how far", "M3", "It stops with")).text

    load_dice(monkeypatch, [1, 1])
    await club.alice.slash("game next", phase="movement")
    load_dice(monkeypatch, [2])
    await do(bob, "Freedom of movement", "Roll")
    await bob.tap("Answer")
    freed = (await bob.fill({"Side 2: ELR": "3"})).followups[0]
    assert freed.private
    assert "Free to move" in freed.text
