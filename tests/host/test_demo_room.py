"""The demo's channel: its ready games, pasted commands, clock and players."""

import pytest

from bot.host.demo.page import _follow_newest, _take_turns
from bot.host.demo.ready_games import READY_GAMES
from bot.host.demo.room import Room
from bot.play.engine.caller import bot_caller
from bot.present.language import language
from cogs.glue.receiving import errors, gate
from tests.support.club import Player


@pytest.fixture
async def room(club):
    room = Room(club.env, club.bot, language())
    await room.open()
    return room


async def finish(room):
    while not room.jobs.empty():
        await room.jobs.get_nowait()()


def seen_by(room, player):
    stored = room.env.backend.messages[room.channel.id].values()
    return [message.content for message in stored if message.visible_to(player.id)]


@pytest.mark.parametrize(("seats", "names"), [("alone", ["Alice"]), ("two", ["Alice", "Bob"])])
async def test_each_button_begins_its_game_in_place_of_the_last(club, room, monkeypatch, seats, names):
    refusals, reply = [], errors._reply
    monkeypatch.setattr(errors, "_reply", lambda *said: refusals.append(said[2]) or reply(*said))
    alice = Player(club, room.players[0])
    opening = club.posts(room.channel)[0]
    if seats != "alone":  # The menu shows that already.
        opening = await alice.select(opening, [seats])
    for ready in READY_GAMES.values():
        await alice.click(opening, language().plain(ready.title))
        await finish(room)
        reader = bot_caller(None, room.channel.id, club.env.now(), "")
        game = (await club.bot.referee.documents(reader).table()).game
        assert refusals == []
        assert (game.ruleset, game.moment.turn) == (ready.ruleset, 1)
        assert [seat.player.name for seat in game.seats] == names
    assert (await alice.click(club.posts(room.channel)[-1], "Another game")).labels == opening.labels


async def test_the_quick_fights_roll(club, room):
    (opening,) = club.posts(room.channel)
    fights = [label for label in opening.labels if label.startswith("Quick fight")]
    assert len(fights) == 2
    for label in fights:
        assert not (await Player(club, room.players[0]).click(opening, label)).private


@pytest.mark.parametrize("line", ["/game secret text:Flank left", "/game secret Flank left"])
async def test_a_pasted_secret_does_not_stay_in_the_channel(room, line):
    alice, bob, *_ = room.players
    await alice.slash(room.channel, "game start", ruleset="asl", opponent=bob)
    before = len(seen_by(room, alice))
    await alice.send(room.channel, line)
    await finish(room)
    assert len(seen_by(room, alice)) > before
    assert not any("Flank" in text for text in seen_by(room, bob))


async def test_only_alice_is_a_manager(club, room):
    for member in room.players:
        await Player(club, member).slash("settings length", room.channel, value="cm")
        assert (club.witness.refusal is None) == (member.name == "Alice")


async def test_the_page_keeps_the_clock_going_and_follows_the_newest_reply(club, room, monkeypatch):
    monkeypatch.setattr(gate, "MAX_COMMANDS", gate.WINDOW_SECONDS)
    alice = Player(club, room.players[0])
    async with club.env.preview(room.channel, viewers=room.players, layout="channel") as preview:
        preview._action = lambda context, body: alice.slash("roll", room.channel, dice="d6")
        _take_turns(room, preview)
        _follow_newest(preview)
        for _ in range(gate.MAX_COMMANDS + 2):
            said = await preview._action(None, {})
            assert club.witness.refusal is None
        assert (await preview.snapshot())["targetId"] == str(said.message.id)
