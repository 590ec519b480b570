"""40k by taps alone."""

import pytest

from bot.play.engine.caller import bot_caller
from bot.rules.w40k.battle.state import Battle
from tests.support.dice import load_dice, seed_dice
from tests.support.panel import Phone
from tests.support.random_presser import play_at_random

TYPING = {
    "Name": ["Scouts", "Brutes"],
    "Models and weapons": ["5x T4 4+ W1 Ld7; Rifle A2 3+ S4 AP0 D1; Knife melee A2 3+ S4 AP0 D1"],
}


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """What is offered next depends on the losses."""
    seed_dice(monkeypatch, 1)


async def battle_of(club):
    caller = bot_caller(club.guild.id, club.channel.id, club.env.now(), "")
    return await club.bot.referee.documents(caller).load(Battle, caller.channel)


async def play(phone, *labels):
    await phone.player.club.env.advance_time(30)
    await phone.open()
    return await phone.tap(*labels)


async def set_up(club, armies=("Sample Wardens", "Sample Reavers")):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    phones = Phone(club.alice), Phone(club.bob)
    for phone, army in zip(phones, armies, strict=True):
        await play(phone, "Deploy an army", army)
        await play(phone, "Standing order: allocate")
    return phones


async def skip_to(phone, phase):
    await play(phone, "Skip ahead", phase)


async def test_two_players_set_up_and_play_a_turn_each(club):
    alice, bob = await set_up(club)
    await play(alice, "Attach a leader", "Attach")
    await play(alice, "Take the first turn")
    await play(alice, "Command points", "+1")
    for phone, other, unit, target in (
        (alice, bob, "Bastion Walker", "Reaver Mob"),
        (bob, alice, "Dust Riders", "Warden Squad"),
    ):
        await skip_to(phone, "Movement")
        assert (
            "Advance: Move +"
            in (await play(phone, "Advance", "Warden" if phone is alice else "Reaver Chief", "Roll")).text
        )
        await skip_to(phone, "Shooting")
        assert f"{unit} shooting at {target}" in (await play(phone, "Shoot", unit, target, "Roll")).text
        await skip_to(phone, "Charge")
        assert unit in (await play(phone, "Charge", *([unit] if phone is bob else []), '2"', "Roll")).text
        assert "firing Overwatch" in (await play(other, "Overwatch", target, unit, "Roll")).text
        await skip_to(phone, "Fight")
        assert f"{unit} fighting {target}" in (await play(phone, "Fight", unit, target, "Roll")).text
        assert f"{target} fighting {unit}" in (await play(other, "Fight", target, unit, "Roll")).text
        battle = await battle_of(club)
        assert battle.deeds(next(each for each in battle.units if each.name == unit)) == (
            "shot",
            "charged",
            "fought",
        )
        await skip_to(phone, "Command")
        assert not (await battle_of(club)).acted


async def test_with_twenty_units_a_side_a_shot_takes_four_taps_and_no_unit_is_offered_twice(club):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    for player, name in ((club.alice, "Red"), (club.bob, "Blue")):
        for letter in "ABCDEFGHIJKLMNOPQRST":
            await club.env.advance_time(30)
            await player.slash("w40k unit", unit=f"{name} {letter}{letter} = 5x T4 4+ W9; Rifle A1 3+ S4")
    alice = Phone(club.alice)
    await play(alice, "Take the first turn")
    await skip_to(alice, "Shooting")
    await play(alice, "Shoot", "Red AA", "Blue TT", "Roll")
    alice.taps = 0
    await alice.tap("Next unit")
    assert "Red AA ×5" not in alice.offered
    result = await alice.tap("Red TT", "Blue TT", "Roll")
    assert ("Red TT shooting at Blue TT" in result.text, alice.taps) == (True, 4)
    await play(alice, "Shoot, with any unit")
    assert "Red AA ×5 ✓" in alice.offered


async def test_only_the_facts_that_matter_are_offered_and_the_roll_follows_the_preview(club):
    alice, bob = await set_up(club)
    await play(bob, "Shoot", "Reaver Mob", "Warden Squad")
    assert not [label for label in bob.offered if label.startswith("☐")]  # AP 0 against a 3+ save.
    screen = await play(alice, "Shoot", "Warden Squad", "Reaver Mob")
    assert [label for label in alice.offered if label.startswith("☐")] == ["☐ cover", '☐ Carbine within 12"']
    assert "8 × Carbine" in screen.text
    screen = await alice.tap("Carbine within", "+1 to hit", "Arc gun (surge)")
    assert "**Hit 2+** · **Wound 5+**" in screen.text
    assert "× Arc gun (steady)" not in screen.text
    result = (await alice.tap("Roll")).text
    assert all(each in result for each in ("Hit 2+", "Rapid Fire 1", "1 × Arc gun (surge)", "Hazardous"))


async def test_with_split_fire_each_target_has_its_own_cover_and_range(club, monkeypatch):
    load_dice(monkeypatch, ())  # Sixes, so that both targets have saves to take.
    alice, _ = await set_up(club)
    await play(alice, "Shoot", "Warden Squad", "Reaver Mob", "Split fire")
    await alice.fill({"Weapons, in place of those ticked": "4 carbine; 4 carbine at Dust Riders"})
    assert 'Carbine 24"' not in alice.offered
    await alice.tap("Dust Riders: cover", "Reaver Mob: Carbine within")
    at_mob, at_riders = (await alice.tap("Roll")).text.split("Carbine at Dust Riders")
    assert "Rapid Fire 1" in at_mob
    assert "Rapid Fire 1" not in at_riders
    assert "cover" not in at_mob
    assert "cover +1" in at_riders


async def test_a_typed_change_can_make_a_fact_matter_and_an_unclear_one_loses_none(club):
    alice, bob = await set_up(club)
    await play(bob, "Shoot", "Reaver Mob", "Warden Squad", "Split fire")
    await bob.fill({"Changes": "AP=-2"})
    assert "☐ cover" in bob.offered
    await play(alice, "Shoot", "Warden Squad", "Reaver Mob", "Carbine within", "Split fire")
    await alice.fill({"Changes": "lethel hits"})
    assert "Rapid Fire 1" in (await alice.tap("Roll", "Lethal Hits")).text


async def test_a_mixed_toughness_is_picked_and_remembered_but_a_leader_makes_none(club):
    alice, _ = await set_up(club)
    await club.bob.slash("w40k unit", unit="Herd = 20x Runt T2 W1; 2x Herder T5 W2")
    await club.bob.slash("w40k unit", unit="Brute = 1x T9 W5")
    await club.bob.slash("w40k unit", unit="Dust Riders", attach="Brute")
    screen = await play(alice, "Shoot", "Warden Squad", "Herd")
    assert "Herd has mixed Toughness" in screen.text
    assert "(S4 v T2)" in (await alice.tap("Toughness: 2", "Roll")).text
    assert "Wound 2+" in (await play(alice, "Shoot", "Warden Marshal", "Herd")).text
    screen = await play(alice, "Shoot", "Warden Squad", "Dust Riders")
    assert "Toughness" not in screen.text + (await alice.tap("Roll")).text


async def test_the_preview_names_the_roll_and_why_names_the_weapon(club):
    alice, _ = await set_up(club)
    screen = await play(alice, "Shoot", "Warden Squad", "Dust Riders", "Re-roll failed wounds")
    assert "↳ wound: re-roll failures" in screen.text
    result = await alice.tap("Roll")
    assert "For you to apply" not in result.text
    why = (await alice.tap("Why?")).text
    assert all(f"**{weapon}**: Each attack needed 3+" in why for weapon in ("Carbine", "Sidearm"))
    assert "No effect here" not in (await play(alice, "Shoot", "Bastion", "Dust Riders", "Roll")).text


async def test_a_leader_joins_and_leaves_in_a_line_and_an_effect_is_ended(club):
    alice, _ = await set_up(club)
    joined = (await play(alice, "Attach a leader", "Attach")).text
    assert "Warden Marshal joins Warden Squad" in joined
    assert "Now:" not in joined
    assert "Warden Marshal leaves Warden Squad" in (await play(alice, "Detach a leader", "Detach")).text
    await club.alice.slash("w40k unit", unit="Warden Squad", effect="Zeal", changes="+1 to hit", lasts="game")
    await play(alice, "End an effect", "End an effect")
    assert not (await battle_of(club)).named("Warden Squad", 0).effects


async def test_a_charge_shows_its_chance(club):
    alice = Phone(club.alice)
    assert "27.8%" in (await play(alice, "Warhammer", "Charge", '9"')).text
    assert "47.8%" in (await alice.tap("Free re-roll")).text


@pytest.mark.parametrize(
    ("edition", "phase", "test"), [(10, "Command", "Battle-shock test"), (9, "Fight", "Morale test")]
)
async def test_a_test_is_owed_when_it_is_due_and_only_once(club, edition, phase, test):
    await club.manager.slash("settings edition", value=str(edition))
    _, bob = await set_up(club)
    await play(bob, "Take the first turn")
    await play(bob, "Remove wounds", "Reaver Mob", "Reaver", "7", "Remove wounds")
    if edition == 9:
        await skip_to(bob, phase)

    async def owed():
        return [each["label"] for each in (await bob.open()).controls if each.get("style") == 4]

    assert await owed() == [test]
    assert "Reaver Mob" in (await bob.tap(test, "Roll")).text
    assert await owed() == []


async def test_a_command_reroll_offers_only_ones_own_failed_dice(club):
    alice, bob = await set_up(club)
    await play(alice, "Command points", "+1")
    await club.alice.slash("w40k shoot", unit="Marshal", target="Dust Riders", rolled="1")
    await bob.open()
    assert "Command Re-roll" not in bob.offered
    result = await play(alice, "Command Re-roll", "Roll")
    assert "hit ~~1~~ ↻" in result.text
    assert (await battle_of(club)).command_points == (0, 0)


async def test_somebody_who_plays_both_sides_pays_with_the_points_of_the_unit(club):
    await club.alice.slash("game start", ruleset="w40k")
    alice = Phone(club.alice)
    await play(alice, "Deploy an army", "Side 2", "Sample Reavers")
    await play(alice, "Deploy an army", "Sample Wardens")
    await play(alice, "Command points", "Side 2", "+2")
    await play(alice, "Charge", "Dust Riders", '14"', "Roll")
    assert "Charge fails" in (await play(alice, "Command Re-roll", "Roll")).text
    assert (await battle_of(club)).command_points == (0, 1)


async def test_the_same_sample_on_both_sides_is_told_apart(club):
    _, bob = await set_up(club, ("Sample Wardens", "Sample Wardens"))
    result = await play(bob, "Shoot", "Warden Squad", "Warden Squad", "Roll")
    assert "Warden Squad (side 2) shooting at Warden Squad (side 1)" in result.text


async def test_a_quick_attack_on_a_typed_unit(club):
    alice = Phone(club.alice)
    await play(alice, "Warhammer", "Shoot", "Sample Wardens", "Warden Squad", "Type a unit")
    await alice.fill({"Models and weapons": "10x 4+"})
    assert "Roll" not in alice.offered
    await alice.tap("Who is attacked?")
    await alice.fill({"Models and weapons": "30x T1 W1"})
    assert " models slain" in (await alice.tap("Roll")).text


async def test_a_unit_that_is_not_deployed_is_asked_about(club):
    await club.alice.slash("game start", ruleset="w40k")
    await club.alice.slash("w40k army", deploy="Sample Reavers", enemy=True)
    before, phone = await battle_of(club), Phone(club.alice)
    attack = {"unit": "Warden Marshal", "target": "Reaver Chief", "rolled": "6 6 1"}
    asked = await club.alice.slash("w40k shoot", **attack)
    assert "Not deployed in this game: Warden Marshal" in asked.text
    assert "Not recorded" in (await phone.tap("Roll, and keep no losses", on=asked)).text
    assert await battle_of(club) == before
    await phone.tap("Deploy and roll", on=await club.alice.slash("w40k shoot", **attack))
    battle = await battle_of(club)
    assert battle.named("Warden Marshal", 0).deployed
    assert battle.named("Reaver Chief", 1).models[0].lost == 1


async def test_a_typed_attack_in_a_game_says_that_it_is_not_recorded(club):
    await set_up(club)
    profile = {"attacks": "20", "skill": "2+", "strength": 8, "toughness": 4}
    assert "Not recorded" in (await club.alice.slash("w40k attack", **profile, target="Reaver Mob")).text


async def test_random_taps_play_a_turn(club):
    await set_up(club)
    session = await play_at_random(club, 1, turns=1, typing=TYPING)
    assert session.results["w40k.volley_ended"]
    assert not session.refusals


async def test_facts_of_one_attack_are_ticked_and_not_kept_for_the_next_attacker(club):
    await club.manager.slash("settings edition", value="11")
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    for name in ("Snipers", "Gunners"):
        await club.alice.slash("w40k unit", unit=f"{name} = 2x T4 W1; Rifle A1 4+ S4 AP0 D1")
    await club.bob.slash("w40k unit", unit="Tank = 1x T9 W12; keywords: Vehicle")
    alice = Phone(club.alice)
    assert "Hit 4+" in (await play(alice, "Shoot", "Snipers")).text
    assert "Hit 3+" in (await alice.tap("plunging fire")).text
    assert "Hit 4+" in (await alice.tap("target engaged")).text
    assert "plunging fire +1" in (await alice.tap("Roll")).text
    assert "plunging fire +1" not in (await play(alice, "Shoot", "Gunners")).text
