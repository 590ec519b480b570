"""ASL and War Storm by taps alone."""

from dataclasses import replace

import pytest

from bot.play.engine.caller import Person, bot_caller
from bot.play.saved.panel import picked_here
from bot.present.panel.building import build
from bot.present.panel.move_screen import previewed
from bot.present.panel.picks import Kind
from cogs.panel import offered_moves
from tests.support.dice import load_dice
from tests.support.panel import Phone
from tests.support.random_presser import play_at_random

TYPING = {
    "asl": {"Hex": ["K6", "M5", "O6", "L4"], "A hex": ["L5", "N5"], "Firepower": ["5"]},
    "warstorm": {"Hex": ["1104", "903"], "A hex": ["1104", "1204"], "Stationary": ["4/6"], "Moving": ["6"]},
}


async def started(club, game, *, blind=False, channel=None):
    await club.alice.slash("game start", channel, ruleset=game, opponent=club.bob)
    alice, bob = Phone(club.alice, channel), Phone(club.bob, channel)
    if blind:
        await do(alice, "Play double-blind", "Switch it on")
    return alice, bob


async def set_up(club, game, **options):
    alice, bob = await started(club, game, **options)
    await do(alice, "Sample map and units")
    await do(bob, "Sample units")
    return alice, bob


async def do(phone, *labels):
    await phone.open()
    return await phone.tap(*labels)


async def test_two_players_set_up_check_sight_and_fire_in_asl(club, monkeypatch):
    alice, bob = await set_up(club, "asl")
    seen = await do(bob, "Check sight", "Anton", "Able")
    assert not seen.private
    assert "Line of sight is clear" in seen.text
    await do(alice, "Take the first turn")
    await do(alice, "Next: Prep Fire")
    assert "Fire" not in (await bob.open()).labels

    ready = await do(alice, "Fire", "Able", "Anton", "Change the figures", "Firepower: 8", "Leader: -1")
    assert "Column 8, DRM -1" in ready.text
    load_dice(monkeypatch, [3, 4, 6, 5, 6, 5])
    shot = await alice.tap("Fire")
    assert "Anton: broken" in shot.text.splitlines()[0]
    assert all(words in shot.text for words in ("1MC", "Able (K5) → Anton (M5)", "6 5 +1 → 12"))
    assert "A DR of 7 with DRM -1 makes 6" in (await club.alice.click(shot, "Why?")).text

    await alice.tap("Next unit")
    assert "Able (K5)" not in alice.offered
    assert "✓ has fired" in (await alice.open()).text
    assert "Column 8, DRM -1" in (await alice.tap("Fire with any unit", "Able", "Anton")).text

    await do(alice, "Next: Movement")
    assert "J4 → K5 → K6" in (await do(alice, "Move a unit", "Sergeant", "↘ K5", "↓ K6", "Stop here")).text
    await club.alice.slash("game next", phase="rally")
    assert "✓" not in (await alice.open()).text


async def test_a_squad_that_crosses_a_gap_in_double_blind_play_sees_and_is_seen(club):
    alice, _ = await started(club, "asl", blind=True)
    await club.alice.slash("map set", terrain="woods: J4-J8 L4-L8 J3 L3")
    await club.alice.slash("asl place", unit="Able", hex="J5")
    await club.bob.slash("asl place", unit="Anton", hex="K1", concealed=True)
    await do(alice, "Move a unit", "Another hex")
    await alice.fill({"A hex, or each hex of the path": "K2 L5"})
    assert "not neighbours" in alice.last.text
    notice = await do(alice, "Move a unit", "↘ K6", "↗ L5", "Stop here")
    own = await club.alice.click(notice, "My view")
    assert "Seen during the move:** ? K1" in own.text
    assert "Anton" not in own.text
    assert "K6" not in notice.text
    told = (await club.bob.click(notice, "My view")).text
    assert "Able in K6" in told
    assert "L5" not in told


async def test_double_blind_play_warns_that_it_is_final_once_units_are_on_the_map(club):
    alice, _ = await set_up(club, "asl")
    assert "on the map already" in (await do(alice, "Play double-blind")).text


async def test_a_quick_result_leads_back_to_the_panel(club):
    alice = Phone(club.alice)
    assert "Play" in (await do(alice, "Advanced Squad Leader", "Fire by range", "Fire")).labels
    assert "Play" in (await club.alice.slash("warstorm table")).labels


async def test_a_mistyped_hex_keeps_its_form(club):
    alice, _ = await set_up(club, "asl")
    await do(alice, "Fire", "Able", "Another hex")
    await alice.fill({"Hex": "K55"})
    assert "is not a hex" in alice.last.text
    await alice.tap("At what?")
    await alice.fill({"Hex": "O6"})
    assert "Fire" in alice.last.labels


async def test_two_players_set_up_check_sight_and_fire_in_war_storm(club, monkeypatch):
    alice, bob = await set_up(club, "warstorm")
    assert "Seen" in (await do(alice, "Check sight", "Rifles", "Scouts")).text
    assert "stationary" not in (await do(alice, "Begin the first turn")).text
    load_dice(monkeypatch, [3, 4])
    shot = await do(bob, "Fire", "Scouts", "Picket", "Fire")
    assert all(words in shot.text for words in ("Fire roll: 7", "Scouts → Picket"))
    assert "✓ has fired" in (await bob.open()).text


@pytest.mark.parametrize("game", TYPING)
async def test_the_form_for_units_works_as_it_opens(club, game):
    alice, _ = await started(club, game)
    assert "Able" in (await do(alice, "Place units", "Place")).text
    assert "Baker" in (await do(alice, "Place units", "Place")).text


@pytest.mark.parametrize(("game", "turns"), [("asl", 1), ("warstorm", 2)])
async def test_a_random_presser_plays_double_blind(club, game, turns):
    await set_up(club, game, blind=True)
    session = await play_at_random(club, 1, turns=turns, typing=TYPING[game])
    assert not session.refusals


async def test_a_night_set_before_the_game_is_shown_at_its_start_and_in_its_status(club):
    await club.alice.slash("asl night", nvr=2)
    assert "Night: NVR 2" in (await club.alice.slash("game start", ruleset="asl", opponent=club.bob)).text
    assert "Night: NVR 2" in (await club.bob.slash("game status")).text


async def test_wind_change_is_owed_if_night_falls_in_a_later_rally_phase(club):
    alice, bob = await set_up(club, "asl")
    for _ in range(2):
        await club.alice.slash("game next", phase="rally")
    await do(alice, "Set the night", "NVR: 2", "Set the night")
    assert "Roll Wind Change" in (await bob.open()).labels
    assert "Wind Change DR" in (await bob.tap("Roll Wind Change")).text
    await bob.open()
    assert "Roll Wind Change" not in bob.offered


async def test_a_map_of_any_size_loads_in_double_blind_play_until_a_unit_is_placed(club):
    alice, bob = await started(club, "warstorm", blind=True)
    await do(bob, "Load a map", "Upload or paste")
    await bob.fill({"Or paste its text": "size: 9x9; woods: 305"})
    assert "Map loaded" in bob.last.text
    await do(alice, "Place units", "Place")
    assert "cannot change" in (await club.alice.slash("map load", saved="sample")).text


async def test_unseen_fire_waits_for_the_side_under_it_whoever_is_there(club, monkeypatch):
    _, bob = await started(club, "asl", blind=True)
    await club.alice.slash("asl night", nvr=1)
    await club.alice.slash("asl place", unit="Able", hex="K5")
    await club.bob.slash("asl place", unit="Anton", hex="K8")
    notices = []
    for target, effect in (("L8", "no unit there"), ("K8", "owes 1MC")):
        shot = {"firepower": 8, "firer": "Able", "target": target, "light": "within NVR"}
        load_dice(monkeypatch, [2, 3])
        (notice,) = (await club.alice.slash("asl fire", **shot)).followups
        notices.append((notice.text.split("-#")[0], notice.labels, notice.pings))
        assert target in (await club.bob.click(notice, "My view")).text
        assert "nothing more" in (await club.carol.click(notice, "My view")).text
        assert "decision is still open" in (await club.alice.slash("game next")).text
        assert effect in (await club.bob.click(notice, "See the effect")).text
    assert notices[0] == notices[1]
    load_dice(monkeypatch, [6, 5])
    await do(bob, "Take a check", "7")
    assert "morale 7, broken" in (await bob.open()).text
    await do(bob, "Take a check", "5")  # Its ELR.
    assert "Take a check" not in bob.offered


async def every_screen(club, channel, game, depth=3):
    """What each of Alice's moves asks, previews and would do, down every pick."""
    caller = bot_caller(club.guild.id, channel.id, club.env.now(), "")
    documents = club.bot.referee.documents(replace(caller, person=Person(id=club.alice.id, name="Alice")))
    fresh, screens = await picked_here(documents), []
    for move in await offered_moves(documents, game):
        waiting = [{}]
        while waiting:
            picks = waiting.pop()
            built = await build(move, fresh.but(move=move.name, picks=picks))
            lines, refusal = previewed(built)
            screens.append(
                (move.name, move.place, built.picks.inputs, lines, refusal and refusal.cause, built.work)
            )
            if (asked := built.open_input) and asked.kind is Kind.ONE and len(picks) < depth:
                waiting += (picks | {asked.key: (value,)} for value in asked.options)
    return screens


@pytest.mark.parametrize(
    ("game", "twins"),
    [
        ("asl", ("Ghost", "G5", "Ghost, Shade", "K2 N9")),
        ("warstorm", ("Ghost", "1210", "Ghost, Shade", "1004")),
    ],
)
async def test_the_panel_is_the_same_whatever_the_other_side_hides(club, game, twins):
    seen = []
    for units, hexes in (twins[:2], twins[2:]):
        channel = club.new_channel(f"twin-{len(seen)}")
        alice, bob = await started(club, game, blind=True, channel=channel)
        if game == "asl":
            await club.alice.slash("asl night", channel, nvr=2)
        await do(alice, "Sample map and units")
        await do(bob, "Sample units")
        await club.bob.slash(f"{game} place", channel, unit=units, hex=hexes)
        seen.append(((await alice.open()).text, alice.offered, await every_screen(club, channel, game)))
    assert seen[0] == seen[1]
    assert any(name == "fire" and work for name, *_, work in seen[0][2])
