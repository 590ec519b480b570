"""Where real Discord differs from its simulator, and what a host must offer."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.lexicon.durations import DAY
from bot.play.engine import outbox
from bot.play.engine.outbox import Welcome
from bot.present.language import language
from bot.present.privacy import Host
from bot.text import Code
from cogs.glue.sending.conversation import defer
from tests.support.process.wire import until


def entries(club):
    with closing(sqlite3.connect(club.database)) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


async def closed_channel(club, **denied):
    channel = club.new_channel(
        "closed", overwrites={club.guild.default_role: discord.PermissionOverwrite(**denied)}
    )
    await club.settle()
    return channel


@pytest.mark.parametrize(
    ("locale", "example", "printed"),
    [
        (
            "en",
            "/game start ruleset:w40k opponent:@Bob",
            "/game start ruleset:Warhammer 40,000 opponent:@Bob",
        ),
        (
            "en",
            "/tournament create name:fow ruleset:fow",
            "/tournament create name:fow ruleset:Flames of War",
        ),
        ("en", "game:asl", "game:Advanced Squad Leader"),
        ("pl", "/tournament timer change:pause", "/tournament timer change:wstrzymaj"),
        ("pl", "change:pause", "change:pause"),
    ],
)
async def test_an_example_names_its_choice_as_the_client_does(club, locale, example, printed):
    assert language(locale, False, club.bot.mentions).markdown(Code(example)) == f"`{printed}`"


async def test_a_reply_that_was_deferred_still_notifies(club, monkeypatch):
    async def slow(caller, command):
        await defer(interactions[-1], private=False)
        return await act(caller, command)

    async def note(interaction):
        interactions.append(interaction)

    act, interactions = club.bot.referee.act, []
    club.bot.add_listener(note, "on_interaction")
    monkeypatch.setattr(club.bot.referee, "act", lambda *given: asyncio.ensure_future(slow(*given)))
    said = await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    assert (said.pings, said.followups[0].pings) == ([], [club.bob.id])


async def test_a_form_has_a_new_id_each_time(club):
    first, second = [await club.manager.slash("ruling add") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    assert "Cocked" in (await club.manager.submit(first, {"Title": "Cocked", "The ruling": "No."})).text


async def test_a_game_is_told_at_its_start_which_permission_is_missing(club):
    assert "lacks" not in (await club.alice.slash("game start", ruleset="fow")).text
    channel = await closed_channel(club, send_messages=False, attach_files=False)
    started = await club.alice.slash("game start", channel, ruleset="fow")
    assert not started.private
    assert "lacks **Send Messages** here, so it cannot post reminders" in started.text
    assert "lacks **Attach Files**" in started.text
    assert "lacks" not in (await club.alice.slash("game start", channel, ruleset="fow")).text


async def test_threads_are_promised_only_where_they_can_be_made(club):
    channel = await closed_channel(club, create_public_threads=False)
    for command, options, is_warned in (
        ("tournament create", {"name": "A"}, False),
        ("tournament create", {"name": "B", "threads": True}, True),
        ("campaign create", {"name": "C"}, True),
    ):
        said = await club.manager.slash(command, channel, ruleset="fow", **options)
        assert ("lacks **Create Public Threads**" in said.text) == is_warned


@pytest.mark.parametrize("command", ["tournament create", "campaign create"])
async def test_an_event_is_refused_with_the_invite_where_only_a_user_has_umpire(club, command):
    said = await club.manager.using(user_installed=True).slash(command, name="Cup", ruleset="fow")
    assert club.bot.invite_link() in said.text
    assert entries(club) == 0


async def test_a_task_that_discord_holds_up_delays_only_its_own_lane(club, monkeypatch):
    async def run(task, locale):
        begun.append(task.server)
        if len(begun) == 1:
            await released.wait()

    monkeypatch.setattr(outbox, "ALONE_SECONDS", 0.01)
    referee, begun, released = club.bot.referee, [], asyncio.Event()
    referee._outbox._run = run
    for key, server in enumerate((1, 1, 2)):
        await referee.send_soon(str(key), Welcome(server=server))
    await until(lambda: begun == [1, 2])
    released.set()
    await until(lambda: begun == [1, 2, 1])
    await club.settle()
    assert await referee.store.next_task() is None


async def test_a_task_that_is_given_up_is_logged(club, caplog):
    async def fail(task, locale):
        raise OSError

    club.bot.referee._outbox._run = fail
    await club.join_server()
    await club.env.advance_time(DAY)
    await club.settle()
    assert caplog.messages[-1].endswith(" is given up")


async def test_a_reminder_that_cannot_be_posted_is_logged(club, caplog):
    channel = await closed_channel(club, send_messages=False)
    await club.alice.slash("game start", channel, ruleset="fow", opponent=club.bob)
    await club.alice.slash("game next", channel)
    await club.env.advance_time(3 * DAY)
    await club.settle()
    assert any(f"channel {channel.id} is given up" in message for message in caplog.messages)


async def test_the_privacy_policy_is_reached_from_help_and_data(club):
    club.bot.host = Host("host@example.org", 30)
    for command in ("help", "data show"):
        policy = await club.alice.click(await club.alice.slash(command), "Privacy")
        assert policy.text == (await club.alice.slash("data privacy")).text
    assert all(words in policy.text for words in ("example.org", "erased 30 days after"))


@pytest.mark.parametrize(
    ("days", "returns", "is_erased"), [(7, False, True), (7, True, False), (None, False, False)]
)
async def test_a_servers_data_is_erased_some_time_after_its_removal(club, days, returns, is_erased):
    async def announce(event, payload):
        club.env.backend.emit(event, payload)
        await club.settle()

    club.bot.host = Host(erase_after_days=days)
    await club.alice.slash("roll", dice="2d6")
    await club.join_server()
    guild = guild_create_payload(club.env.backend, club.env.backend.get_guild(club.guild.id))
    await announce("GUILD_DELETE", {"id": guild["id"]})
    await club.env.advance_time(6 * DAY)
    assert entries(club) == 1
    if returns:
        await announce("GUILD_CREATE", guild | {"unavailable": None})
    await club.env.advance_time(2 * DAY)
    await club.settle()
    assert entries(club) == (0 if is_erased else 1)
