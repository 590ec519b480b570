"""A nine-player event, from sign-up to final standings."""

import csv
import io

import discord
import pytest
import simcord

from bot.play.engine.caller import bot_caller
from bot.play.tournament.event import event_meant
from bot.rules.pairing.field import Match, Result
from tests.support.tournament import drop, running_event


async def test_nine_players_play_swiss_and_a_top_cut(club):
    organiser = club.manager
    players = {f"P{number}": club.new_player(f"P{number}") for number in range(1, 10)}

    async def field():
        reader = bot_caller(club.guild.id, club.channel.id, discord.utils.utcnow(), "test")
        return (await event_meant(club.bot.referee.documents(reader), None)).field

    async def play_round():
        """The lower number always wins. Table 1 plays in its thread, and the others report."""
        await organiser.click(await organiser.slash("tournament pair"), "Publish")
        await club.restart()
        now = await field()
        for match in [each for each in now.matches if each.is_open]:
            names = sorted(now.entrant(each).name for each in (match.first, match.second))
            winner, loser = (players[name] for name in names)
            if match.table == 1 or match.knockout:
                threads = club.env.backend.active_threads(club.guild.id)
                thread = next(each for each in reversed(threads) if all(name in each.name for name in names))
                table = simcord.ChannelHandle(club.env, club.guild, thread)
                await winner.slash("game score", table, add=12)
                report = await loser.click(await winner.slash("game end", table), "Approve")
            else:
                report = await winner.slash("tournament report", result="won", score="12-3")
            assert not (await loser.click(report, "Confirm")).private

    created = await organiser.slash(
        "tournament create", name="Cup", ruleset="fow", rounds=3, cut=4, threads=True
    )
    for player in players.values():
        await player.submit(await player.click(created, "Sign up"), {})
    opened = await organiser.slash("tournament checkin")
    for player in players.values():
        await player.click(opened, "Check in")
    await organiser.slash("tournament start")

    await play_round()
    await drop(players["P9"])
    for _ in range(4):
        await play_round()
    ending = await organiser.click(await organiser.slash("tournament pair"), "Finish")
    assert "P1" in ending.text.splitlines()[0]

    swiss = [frozenset((each.first, each.second)) for each in (await field()).matches if not each.knockout]
    assert len(swiss) == len(set(swiss)) == 5 + 4 + 4
    sheet = (await organiser.slash("tournament export")).files["standings.csv"].decode("utf-8-sig")
    _, first, *rest = csv.reader(io.StringIO(sheet))
    assert ("P1" in first, len(rest)) == (True, 8)
    (bracket,) = (await organiser.slash("tournament bracket")).files.values()
    assert bracket.startswith(b"\x89PNG")


async def test_a_reported_result_outlives_a_drop_and_holds_up_the_finish(club):
    alice, bob, organiser = club.alice, club.bob, club.manager
    await running_event(
        club, [alice, bob, "C"], [Match(id=1, round=1, table=1, first=1, second=2)], system="round robin"
    )
    assert "under way" in (await organiser.slash("tournament add", name="Late")).text
    report = await alice.slash("tournament report", result="won", score="20-5")
    await drop(alice)
    assert "To confirm: Alice – Bob" in (await organiser.slash("tournament matches")).text
    assert "do not stand yet" in (await organiser.slash("tournament finish", early=True)).text
    await bob.click(report, "Confirm")
    assert "Alice" in (await organiser.slash("tournament finish", early=True)).text.splitlines()[0]


@pytest.mark.parametrize(("begun", "winner"), [(False, "Ann"), (True, "Ben")])
async def test_an_early_finish_counts_a_bye_only_if_its_round_was_begun(club, begun, winner):
    won = Result(winner="first", scores=(9, 0))
    matches = [
        Match(id=1, round=1, table=1, first=1, second=4, result=won),
        Match(id=2, round=1, table=2, first=2, second=5, result=won.but(scores=(1, 0))),
        Match(id=3, round=1, table=3, first=3, second=None),
        Match(id=4, round=2, table=1, first=1, second=3),
        Match(id=5, round=2, table=2, first=4, second=5, result=won if begun else None),
        Match(id=6, round=2, table=3, first=2, second=None),
    ]
    await running_event(club, ["Ann", "Ben", "Cid", "Dot", "Eve"], matches, tiebreakers=("difference",))
    finished = await club.manager.slash("tournament finish", early=True)
    assert winner in finished.text.splitlines()[0]
    standings = (await club.manager.slash("tournament standings")).text
    assert standings.index(winner) == min(standings.index("Ann"), standings.index("Ben"))


async def test_a_final_that_both_forfeit_has_no_winner(club):
    final = Match(
        id=1,
        round=1,
        table=1,
        first=1,
        second=2,
        knockout=True,
        result=Result(winner="neither", forfeit=True),
    )
    await running_event(club, ["Ann", "Ben"], [final], system="elimination")
    ending = await club.manager.slash("tournament finish")
    assert not ending.private
    assert "Ann" not in ending.text


async def test_a_player_is_suggested_without_their_accents(club):
    await running_event(club, ["Łukasz", "Ben"])
    assert await club.manager.suggest("tournament rule", "player", "luk") == ["#1"]
