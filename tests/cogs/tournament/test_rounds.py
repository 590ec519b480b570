from collections import Counter
from datetime import timedelta
from itertools import product

import discord
import simcord

from bot.dice.sources import ScriptedDice
from bot.lexicon.durations import DAY, HOUR
from bot.play.engine import chain
from bot.play.engine.caller import bot_caller
from bot.play.engine.table import Table
from bot.play.tournament.event import Event
from bot.play.tournament.rounds import draw_lots
from bot.play.tournament.tables import OpenTable
from bot.rules.pairing.field import Entrant, Field, Format, Match, Result
from bot.store.rows import Changes, DocumentRow
from tests.support.tournament import publish_round, running_event

WON = Result(winner="first")


def documents(club, channel=None):
    reader = bot_caller(club.guild.id, (channel or club.channel).id, discord.utils.utcnow(), "test")
    return club.bot.referee.documents(reader)


async def stored(club, event):
    return await documents(club).find(Event, event.key)


async def rewrite(club, event):
    row = DocumentRow(event.key, event.kind, club.guild.id, chain.canonical(event.stored()))
    await club.bot.referee.store.commit(Changes(documents=[row]))


async def after(club, seconds):
    seen = len(club.posts())
    await club.env.advance_time(seconds)
    await club.settle()
    return club.posts()[seen:]


async def in_two_days(club):
    """By the simulated clock."""
    said = await club.alice.slash("help")
    return discord.utils.snowflake_time(said.message.id) + timedelta(days=2)


def threads(club):
    found = club.env.backend.active_threads(club.guild.id)
    return [simcord.ChannelHandle(club.env, club.guild, thread) for thread in found]


def test_every_order_of_lots_is_as_likely():
    field = Field(format=Format(), entrants=[Entrant(id=n, name=str(n)) for n in (1, 2, 3)])
    orders = Counter(draw_lots(field, (), ScriptedDice(faces)) for faces in product((1, 2), (1, 2, 3)))
    assert list(orders.values()) == [1] * 6
    assert draw_lots(field, (2, 1), ScriptedDice((2,))) == (2, 3, 1)


async def test_a_preview_is_private_is_drawn_once_and_is_published_once(club):
    event = await running_event(club, [club.alice, club.bob, *"CDEFG"])
    assert "Only an organiser" in (await club.alice.slash("tournament pair")).text
    first, again = [await club.manager.slash("tournament pair") for _ in range(2)]
    assert first.private
    assert "lots drawn" in first.text
    assert again.text == first.text.rpartition("\n")[0]
    assert "Table" not in (await club.alice.slash("tournament matches")).text
    await club.restart()
    published = await club.manager.click(first, "Publish")
    assert not published.private
    assert "has a bye" in published.text
    assert "No round is waiting" in (await club.manager.click(again, "Publish")).text
    assert len((await stored(club, event)).field.matches) == 4
    assert "3 matches still need" in (await club.manager.slash("tournament pair")).text
    assert "still has matches" in (await club.manager.slash("tournament finish")).text


async def test_a_swap_warns_of_rematches_and_outdates_the_earlier_preview(club):
    played = [Match(id=n, round=1, table=n, first=2 * n - 1, second=2 * n, result=WON) for n in (1, 2)]
    event = await running_event(club, "ABCD", played)
    preview = await club.manager.slash("tournament pair")
    assert "Rematch" not in preview.text
    changed = await club.manager.slash("tournament swap", player="B", other="C")
    assert changed.text.count("Rematch") == 2
    assert "out of date" in (await club.manager.click(preview, "Publish")).text
    await club.manager.click(changed, "Publish")
    matches = (await stored(club, event)).field.matches[2:]
    assert sorted(sorted((match.first, match.second)) for match in matches) == [[1, 2], [3, 4]]


async def test_a_change_of_players_stops_publishing(club):
    event = await running_event(club, "ABCD")
    preview = await club.manager.slash("tournament pair")
    await rewrite(club, event.but(field=event.field.with_entrant(Entrant(id=5, name="Late"))))
    assert "have changed" in (await club.manager.click(preview, "Publish")).text
    assert "Late" in (await publish_round(club)).text


async def test_a_complete_event_is_finished_once(club):
    await running_event(club, "AB", [Match(id=1, round=1, table=1, first=2, second=1, result=WON)])
    offer = await club.manager.slash("tournament pair")
    finished = await club.manager.click(offer, "Finish")
    assert "B wins Winter Cup" in finished.text
    assert "Final standings" in finished.followups[0].text
    assert "is over" in (await club.manager.slash("tournament finish")).text


async def test_a_table_gets_one_thread_and_game_even_if_its_task_runs_again(club):
    event = await running_event(club, [club.alice, club.bob, "C"], options={"threads": True}, system="league")
    await publish_round(club)
    (thread,) = threads(club)
    match = next(each for each in (await stored(club, event)).field.matches if not each.has(3))
    await club.restart()
    task = OpenTable(event=event.key, server=event.server, channel=event.channel, match=match.id)
    await club.bot.referee.send_soon("again", task)
    await club.settle()
    assert len(threads(club)) == 1
    assert [post.pings for post in club.posts(thread)] == [[club.alice.id, club.bob.id]]
    game = (await documents(club).load(Table, f"channel:{thread.id}")).game
    assert game.linked == (event.key,)
    assert [game.side_of(player.id) for player in (club.alice, club.bob)] == [0, 1]


async def test_a_thread_made_just_before_a_restart_is_used(club):
    await running_event(club, [club.alice, club.bob], options={"threads": True}, system="league")
    club.env.backend.create_thread(club.channel.id, "Winter Cup 1.1: Alice – Bob", club.bot.user.id)
    await publish_round(club)
    (thread,) = threads(club)
    assert "round 1, table 1" in club.posts(thread)[0].text


async def test_a_missing_permission_is_named_once(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.new_channel("no-threads", overwrites=closed)
    players = [club.alice, club.bob, club.carol, club.manager]
    event = await running_event(club, players, options={"threads": True})
    await publish_round(club)
    assert sum("Create Public Threads" in post.text for post in club.posts()) == 1
    assert len((await stored(club, event)).field.matches) == 2


async def test_players_are_warned_of_the_deadline_and_the_organiser_is_told(club):
    await running_event(club, [club.alice, club.bob], options={"round_seconds": 4 * HOUR})
    assert "due by" in (await publish_round(club)).text
    await club.restart()
    (warning,) = await after(club, 3 * HOUR + 60)
    assert set(warning.pings) == {club.alice.id, club.bob.id}
    (told,) = await after(club, HOUR)
    assert told.pings == [club.manager.id]


async def test_a_league_lists_fixtures_and_may_finish_unplayed_once_closed(club):
    closes = await in_two_days(club)
    await running_event(club, [club.alice, "Bea", "Cy"], options={"closes": closes}, system="league")
    await publish_round(club)
    listed = await club.alice.slash("tournament matches")
    assert "3 matches to play" in listed.text
    (own,) = listed.followups
    assert own.private
    assert "Bea" in own.text
    assert "Cy" in own.text
    assert "still has matches" in (await club.manager.slash("tournament finish")).text
    assert "has closed" in (await after(club, 2 * DAY + 60))[-1].text
    assert "3 matches were not played" in (await club.manager.slash("tournament finish")).text


async def test_a_late_entrant_to_a_league_gets_threads_and_the_closing_date_still_counts(club):
    options = {"threads": True, "closes": await in_two_days(club)}
    await running_event(club, [club.alice, club.bob], options=options, system="league")
    await publish_round(club)
    await club.manager.slash("tournament add", user=club.carol)
    await club.settle()
    assert len(threads(club)) == 3
    assert "3 matches have no result" in (await after(club, 2 * DAY + 60))[-1].text
