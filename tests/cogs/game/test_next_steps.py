"""A newcomer is told what to do next, and what they are told to type works."""

import re

import pytest

from bot.host.demo import read_command
from tests.support.panel import is_panel


async def follow(player, line):
    name, options = read_command(player.club.bot.tree, line)
    return await player.slash(name, **options)


def offered(said):
    return re.findall(r"`(/[^`]+)`", said.text)


@pytest.mark.parametrize("game", ["asl", "warstorm"])
async def test_the_maps_offered_suit_the_game(club, game):
    started = await club.alice.slash("game start", ruleset=game)
    assert started.labels == ["Play"]
    assert is_panel(started.followups[0])
    sample, typed = offered(await club.alice.slash("map load"))
    for line in (sample, typed):
        assert "Map loaded" in (await follow(club.alice, line)).text


async def test_hexes_typed_with_asl_names_are_split_off_once_confirmed(club):
    asked = await club.alice.slash("asl place", unit="Able K5, Sgt Baker k6")
    assert "**Sgt Baker**: K6" in (await club.alice.click(asked, "Yes, that is its hex")).text


@pytest.mark.parametrize(("enemy", "is_known"), [("K7", True), ("K9", False)])
async def test_a_starshell_is_aimed_at_a_unit_by_name_only_if_it_is_known(club, enemy, is_known):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("asl night", nvr=2)
    await club.alice.slash("map set", double_blind=True)
    await club.alice.slash("asl place", unit="Able", hex="K5")
    await club.bob.slash("asl place", unit="Fritz", hex=enemy)
    said = await club.alice.slash("asl starshell", method=2, firer="Able", target="fritz", rolled="1 1 1")
    assert ("Starshell in K6" if is_known else "is not a hex") in [said, *said.followups][-1].text


async def test_a_tournament_leads_its_organiser_from_step_to_step(club):
    organiser = club.manager
    created = await organiser.slash("tournament create", name="Cup", ruleset="asl")
    for name in ("Ann", "Ben", "Cid", "Dot"):
        await organiser.slash("tournament add", name=name)
    assert offered(await organiser.slash("tournament pair")) == offered(created) == ["/tournament start"]
    started = await follow(organiser, offered(created)[0])
    assert offered(await organiser.slash("tournament matches")) == offered(started)[-1:]
    published = await organiser.click(await follow(organiser, offered(started)[-1]), "Publish")
    for name in re.findall(r"Table \d: (\w+)", published.text):
        ruled = await organiser.slash("tournament rule", player=name, result="won")
    await organiser.click(await organiser.click(ruled, "Go on to the next round"), "Publish")
    assert "still to come" in (await organiser.slash("tournament standings")).text
    await organiser.slash("tournament finish", early=True)
    assert "still to come" not in (await organiser.slash("tournament standings")).text


async def test_an_organiser_who_played_a_guest_is_told_how_to_settle_it(club):
    for line in ("create name:Cup ruleset:asl", "join", "add name:Guest", "start", "pair"):
        said = await follow(club.manager, f"/tournament {line}")
    await club.manager.click(said, "Publish")
    assert offered(await club.manager.slash("tournament report", result="won")) == ["/tournament rule"]
