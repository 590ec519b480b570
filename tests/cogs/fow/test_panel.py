"""Flames of War by taps alone."""

import re

import pytest

from bot.play.engine.caller import bot_caller
from bot.rules.fow.battle import Battle
from tests.support.dice import seed_dice
from tests.support.panel import Phone
from tests.support.random_presser import play_at_random


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """What is offered next depends on the losses."""
    seed_dice(monkeypatch, 1)


async def battle(club):
    caller = bot_caller(club.guild.id, club.channel.id, club.env.now(), "")
    return await club.bot.referee.documents(caller).load(Battle, caller.channel)


async def do(phone, *labels):
    await phone.player.club.env.advance_time(30)  # Past the rate limit.
    await phone.open()
    return await phone.tap(*labels)


async def game_with(club, own, enemy):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    await club.alice.slash("fow deploy", platoons=own)
    await club.bob.slash("fow deploy", platoons=enemy)
    return Phone(club.alice), Phone(club.bob)


async def settle(club, *phones):
    """Whoever is asked takes the usual answer, until nothing is."""
    said = None
    for _ in range(60):
        for phone in phones:
            await do(phone)
            if asked := [each for each in phone.last.controls if each["custom_id"].startswith("decide:")]:
                said = (await phone.press(phone.last, asked[0])).last
                break
        else:
            return said
    raise AssertionError("the questions never end")


async def test_two_players_set_up_and_play_a_turn_each(club):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    alice, bob = Phone(club.alice), Phone(club.bob)
    for phone in (alice, bob):
        await do(
            phone,
            "Deploy samples",
            "Sample rifles",
            "Sample pioneers",
            "Sample tanks",
            "Sample train",
            "Deploy",
        )
    for phone in (alice, bob):
        await do(phone, "Give the train its line", "The table has", "Confirm")
        await settle(club, alice, bob)
    assert [line.length for line in (await battle(club)).lines] == [72, 72]
    await do(alice, "Take the first turn")
    for phone, tanks, train, enemy, pioneers in ((alice, "C", "D", "G ", "H "), (bob, "I", "J", "A ", "B ")):
        await do(phone, "Next: Movement")
        await do(phone, "Bring the train on", "west", "Confirm")
        assert (await battle(club)).named(train).train.front == 26  # Behind a supporting tank of 2".
        await do(phone, "Next: Shooting")
        await do(phone, "Shoot", f"{train} ", enemy, "To the left", "Target concealed", "Gone to", "Roll")
        await settle(club, alice, bob)
        assert f"{train}1/1" in (await battle(club)).named(train).train.fired
        assert f"{train}1/2" not in (await battle(club)).named(train).train.fired
        await do(phone, "Shoot", f"{tanks} ", enemy, "Over 16", "Roll")
        await settle(club, alice, bob)
        await do(phone, "Next: Assault")
        result = await do(phone, "Launch an assault", f"{tanks} ", pioneers, "Roll")
        result = await settle(club, alice, bob) or result
        assert re.search("won|wins|fails", result.text), result.text
        assert (await battle(club)).has(tanks, "assaulted")
        await do(phone, "Next")
    assert not (await battle(club)).done
    await do(alice, "Next: Movement")
    await do(alice, "Move the train", "Forwards", '12"', "Confirm")
    assert (await battle(club)).named("D").train.front == 38
    await do(alice, "Move the train", "Backwards")
    assert alice.offered[:2] == ['4"', '2"']


async def test_a_shot_takes_five_taps_and_its_platoon_is_then_left_out(club):
    own = "; ".join(["Sample rifles"] * 5 + ["Sample tanks"] * 3)
    alice, bob = await game_with(club, own, own)
    await do(bob, "Standing orders", "All of them", "Confirm")
    await club.alice.slash("game next", phase="shooting")
    result = await do(alice, "Shoot", "A ", "I ", "Roll")
    alice.taps = 0
    await alice.tap("Play", "Shoot", on=result)
    assert not any(label.startswith("A ") for label in alice.offered)
    await alice.tap("B ", "J ", "Roll")
    assert alice.taps == 5
    after = await battle(club)
    assert [letter for letter in "ABCDEFGH" if after.has(letter, "fired")] == ["A", "B"]
    assert "✓ has fired" in (await do(alice, "Shoot with any platoon")).text


async def test_the_picked_teams_and_weapons_fire(club):
    alice, _ = await game_with(club, "Sample tanks", "Sample rifles")
    ready = await do(alice, "Shoot", "A4 ", "ROF2 AT10", "AA MG", "Target concealed")
    assert "Hits on 4+" in ready.text
    assert "AT 10" not in ready.text
    await alice.tap("Roll")
    assert [team.aa_mg_fired for team in (await battle(club)).named("A").teams] == [True, True, True, False]


async def test_a_bombardment_falls_on_the_picked_teams(club):
    alice, _ = await game_with(club, "Sample artillery", "Sample anti-tank guns; Sample rifles")
    await do(alice, "Bombard", "B ", "C Sample", "B1 ", "B2 ", *(f"C{n} " for n in range(2, 8)), "Repeat")
    assert "B3 B4 C1" in (await alice.tap("Roll")).text


async def test_both_rounds_of_an_assault_are_picked_from_lists(club):
    alice, bob = await game_with(club, "Sample rifles", "Sample pioneers")
    ready = await do(alice, "Launch an assault", "A6 ", "A7 ", "B6 ")
    assert "5 dice, hitting on 4+" in ready.text
    await alice.tap("More options", "Added to the die: -3", "Roll")  # No hit, so no test to counterattack.
    await do(bob, "Hold fire")
    await do(bob, "Pick the teams")
    ticked = [
        each["label"][:2] for each in bob.form.fields["Teams that strike"]["options"] if each["default"]
    ]
    assert ticked == ["B1", "B2", "B3", "B4", "B5"]
    said = await bob.fill(
        {"Teams that strike": ["B2 infantry", "B6 infantry"], "Enemies in reach": ["A7 infantry"]}
    )
    assert re.search(r"B2 B6[^$]*A7", said.last.text), said.last.text


async def test_an_owed_test_is_offered_once(club):
    alice, _ = await game_with(club, "Sample rifles; Sample tanks", "Sample rifles")
    await do(alice, "Correct a platoon", "A ", "pinned", "Confirm")
    await do(alice, "Correct a platoon", "B ", "Some of its teams", "B2 ", "bailed out", "Confirm")
    await do(alice, "Take the first turn")
    await do(alice)
    assert alice.offered[:2] == ["Rally: A Sample rifles", "Remount: B Sample tanks"]
    await club.alice.slash("fow test", test="rally", who="A", rolled="1")
    await do(alice, "Remount")
    await do(alice)
    assert (await battle(club)).named("A").pinned
    assert not any(label.startswith(("Rally", "Remount")) for label in alice.offered)


async def test_one_player_types_pastes_and_deploys_both_sides(club):
    await club.alice.slash("game start", ruleset="fow")
    alice = Phone(club.alice)
    await do(alice, "Type a platoon", "Side 2")
    await alice.fill({"Its ratings and teams": "Foe = CV: 3 infantry ROF2 AT2 FP6"})
    await do(alice, "Upload or paste")
    await alice.fill(
        {"Or paste its text": "One = CT: 2 infantry ROF2 AT2 FP6\nTwo = CT: 4 infantry ROF1 AT2 FP6"}
    )
    await do(alice, "Deploy saved platoons", "Side 1", "Deploy")
    assert [(each.name, each.side) for each in (await battle(club)).platoons] == [
        ("Foe", 1),
        ("One", 0),
        ("Two", 0),
    ]


async def test_a_train_parts_from_its_platoons_and_has_its_track_cut(club):
    alice, bob = await game_with(club, "Sample train", "Sample pioneers")
    await do(alice, "Give the train its line", "The table has", "Confirm")
    await do(alice, "Bring the train on", "east", "Confirm")
    await do(alice, "Dismount from", "B4 ", "Confirm")
    await do(alice, "Detach tanks", "Confirm")
    now = await battle(club)
    assert [team.id for team in now.named("B").standing] == ["B1", "B2", "B3"]
    assert not any(team.coupled for team in now.named("C").teams)
    await do(bob, "Cut the track")
    assert "Skill needs 3+" in (await bob.fill({"Where along the line": "20-22"})).text
    assert "D6" in (await bob.tap("Roll")).text
    assert "Counts as 4 weapons" in (await do(alice, "Bombard")).text


@pytest.mark.parametrize(
    ("taps", "shown"),
    [
        (("Shoot", "Sample tanks", "Sample pioneers", "Over 16"), "Hits on 5+"),
        (("Launch an assault", "Sample pioneers", "Sample train"), "6 dice, hitting on 3+"),
        (("Take a test", "Rally", "Fearless"), "Rally needs 3+"),
    ],
)
async def test_a_quick_fight_or_test_needs_no_game(club, taps, shown):
    alice = Phone(club.alice)
    assert shown in (await do(alice, "Flames of War", *taps)).text
    assert not (await alice.tap("Roll")).private
    assert not club.witness.refusal


@pytest.mark.parametrize(
    ("words", "needed", "left"),
    [
        ("concealed", 4, False),
        ("concealed, gone to ground", 5, False),
        ("concealed and gone to ground, bulletproof", 5, False),
        ("ukryci", 4, False),
        ("not concealed", 3, True),
        ("hull down", 3, True),
    ],
)
async def test_cover_typed_with_the_target_applies(club, words, needed, left):
    said = await club.alice.slash(
        "fow shoot", platoon="Sample rifles", target=f"6 rifles CT {words}", check=True
    )
    assert f"Hits on {needed}+" in said.text
    assert ("Not applied" in said.text) == left


async def test_a_game_pressed_at_random_meets_no_refusal(club):
    await game_with(
        club,
        "Sample tanks; Sample train; Sample artillery; Sample half-tracks",
        "Sample pioneers; Sample train; Sample anti-tank guns; Sample rifles",
    )
    typing = {"Where along": ["20-22", "40-42"], "Where on": ["20"], "Length of": ["72"], "How far": ["3"]}
    session = await play_at_random(club, 1, turns=1, typing=typing)
    assert not session.refusals


async def test_a_platoon_with_no_name_is_listed_by_what_it_is(club):
    alice, _ = await game_with(club, "Sample tanks", "CV: 3 infantry; CV: 2 Sherman tank 6/4/1")
    await do(alice, "Shoot")
    assert alice.offered[:2] == ["B Infantry", "C Sherman"]
    assert "B Infantry: 3 of 3 teams" in (await club.alice.slash("game status")).text
    assert (await alice.tap("B ")).text.count("4+") == 2  # The score, and where it comes from.


async def test_a_deployed_train_is_one_tap_from_its_line(club):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    deployed = await club.alice.slash("fow deploy", platoons="Sample train")
    assert "Is there a railway" in (await Phone(club.alice).tap("Give the train", on=deployed)).text


async def test_a_destroyed_platoon_is_not_offered_states(club):
    alice, _ = await game_with(club, "CV: 2 infantry", "Sample rifles")
    await club.alice.slash("fow correct", change="A1 A2 destroyed")
    await do(alice, "Correct a platoon")
    assert "dug in" not in alice.offered
    assert "taken out of the game" in alice.offered


async def test_a_fight_with_a_train_is_named_without_those_who_travel_with_it(club):
    alice, bob = await game_with(club, "Sample rifles", "Sample train")
    await do(bob, "Give the train its line", "The table has", "Confirm")
    await do(bob, "Bring the train on", "west", "Confirm")
    await do(alice, "Launch an assault", "B ", "Roll")
    await do(alice)
    assert "Stop Sample rifles – Sample train" in alice.offered


async def test_a_fourth_edition_assault_is_fought_by_taps_across_a_restart(club):
    alice, bob = await game_with(club, "Sample V4 grenadiers", "Sample V4 tanks")
    ready = await do(alice, "Launch an assault", "More options")
    assert "6 dice, hitting on 3+" in ready.text
    assert "1 die, hitting on 5+" in ready.text
    assert not any("Going" in label or "inside" in label for label in alice.offered)
    await alice.tap("Roll")
    await club.restart()
    await do(bob, "Hold fire")
    assert "Assault won by" in (await settle(club, alice, bob)).text


async def test_reserves_ambush_digging_in_and_stormtroopers(club):
    rifles = "CV, Stormtroopers: 3 infantry ROF2 AT2 FP6"
    alice, _ = await game_with(
        club, f"One = {rifles}; Two = {rifles}; Three = {rifles}", "Sample Soviet rifles"
    )
    await do(alice, "Hold in reserve", "B Two", "in ambush", "Confirm")
    await do(alice, "Hold in reserve", "C Three", "in reserve", "Confirm")
    await do(alice, "Take the first turn")
    await do(alice, "Spring an ambush", "Confirm")
    await do(alice, "Roll for reserves")
    assert (await battle(club)).has("C", "rolled reserves")
    await club.alice.slash("game next")
    await club.alice.slash("fow test", test="dig in", who="One", rolled="3")
    await do(alice, "Record a move", "B Two", "Confirm")
    for _ in range(2):
        await club.alice.slash("game next")
    await do(alice, "Stormtroopers", "B Two", "Roll")
    state = await battle(club)
    assert (state.named("One").dug_in, state.named("Two").held) == (True, None)
    assert state.has("B", "moved")
    assert state.has("B", "stormtrooped")


async def test_an_assault_warns_of_halted_fire_and_tank_terror_before_the_roll(club):
    alice, _ = await game_with(club, "CT: 3 tank 6/4/1 ROF2 AT10 FP3", "CT: 9 infantry")
    await club.alice.slash("game next", phase="shooting")
    await do(alice, "Shoot", "Roll")
    await club.alice.slash("game next")
    shown = (await do(alice, "Launch an assault")).text
    assert "halted ROF" in shown
    assert "Tank terror" in shown
