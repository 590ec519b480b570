"""`umpire run` as a real process, against a fake Discord on loopback."""

import asyncio
import os
import signal
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.errors import Invalid
from bot.settings import read_settings
from tests.support.process.wire import PATIENCE, TOKEN, ending, read_until
from tests.support.process.wire_payloads import APPLICATION


async def one_line(process):
    status, errors = await ending(process)
    assert (status, len(errors)) == (1, 1), errors
    return errors[0]


async def test_it_boots_rolls_and_stops_on_sigterm(wire, tmp_path):
    process = await wire.umpire("run", UMPIRE_DATABASE="games/club.db")
    assert f"client_id={APPLICATION}" in await read_until(process, "Invite")
    await read_until(process, "Ready")
    [identity] = wire.identified
    assert (identity["intents"], identity["shard"]) == (discord.Intents(guilds=True).value, [0, 1])

    reply = await wire.slash("roll", dice="1d6+700")
    assert any(str(total) in reply for total in range(701, 707))

    process.terminate()
    assert await ending(process) == (0, [])
    # SQLite removes its write-ahead log only when the database is closed.
    assert [file.name for file in (tmp_path / "games").iterdir() if file.suffix != ".db-lock"] == ["club.db"]


async def test_ctrl_c_stops_the_bot_and_its_worker_quietly(wire):
    process = await wire.boot()
    assert "7" in await wire.slash("odds", dice="2d6")
    os.killpg(process.pid, signal.SIGINT)
    assert await ending(process) == (0, [])


async def test_a_signal_in_the_handshake_is_not_lost(wire):
    wire.greets = False
    process = await wire.umpire("run")
    await asyncio.wait_for(wire.connected.wait(), PATIENCE)
    process.send_signal(signal.SIGINT)
    assert await ending(process) == (0, [])


async def test_commands_are_synced_only_when_they_changed(wire, tmp_path):
    async def syncs_after_a_start():
        process = await wire.umpire("run")
        await read_until(process, "Invite")
        process.terminate()
        assert await ending(process) == (0, [])
        return len(wire.syncs)

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1

    with closing(sqlite3.connect(tmp_path / "umpire.db")) as database, database:
        database.execute("UPDATE documents SET body = 'an older tree' WHERE name = 'command-tree'")
    assert await syncs_after_a_start() == 2


async def test_a_missing_token_is_one_line(wire, tmp_path):
    assert "DISCORD_TOKEN is not set" in await one_line(await wire.umpire("run", DISCORD_TOKEN=""))
    assert (wire.requests, list(tmp_path.iterdir())) == ([], [])


async def test_a_wrong_token_is_one_line_that_does_not_repeat_it(wire):
    line = await one_line(await wire.umpire("run", DISCORD_TOKEN="not.the.one"))
    assert "refused DISCORD_TOKEN" in line
    assert "not.the.one" not in line


async def test_a_token_that_the_gateway_refuses_is_not_tried_again(wire):
    wire.close_code = 4004
    assert "refused DISCORD_TOKEN" in await one_line(await wire.umpire("run"))
    assert len(wire.identified) == 1


async def test_an_unusable_database_is_one_line_before_any_request(wire, tmp_path):
    (tmp_path / "file").touch()
    assert "file/umpire.db" in await one_line(await wire.umpire("run", UMPIRE_DATABASE="file/umpire.db"))
    assert wire.requests == []


async def test_an_outage_is_one_line(wire):
    wire.outage = 503
    assert "Cannot reach Discord" in await one_line(await wire.umpire("run"))


async def test_no_connection_is_one_line(wire):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        process = await wire.umpire("run", FAKE_DISCORD_PORT=str(deaf.getsockname()[1]))
        assert "Cannot reach Discord" in await one_line(process)


async def test_the_process_can_reach_nothing_but_the_fake(wire):
    with socket.create_server(("127.0.0.1", 0)) as other:
        process = await wire.python("-c", f"import socket; socket.socket().connect({other.getsockname()})")
        _, errors = await ending(process)
    assert "tests may not reach" in errors[-1]


@pytest.mark.parametrize("pasted", [f"{TOKEN}\r\n", f'"{TOKEN}"', f"Bot {TOKEN}"])
def test_a_token_is_read_as_people_paste_it(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    settings = read_settings()
    assert settings.require_token() == TOKEN
    assert TOKEN not in repr(settings)


def test_a_token_broken_across_lines_is_refused(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "first\nsecond")
    with pytest.raises(Invalid, match="Copy it again"):
        read_settings().require_token()


@pytest.mark.parametrize(("given", "path"), [("", Path("umpire.db")), ("~/a.db", Path.home() / "a.db")])
def test_the_database_path(monkeypatch, given, path):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("UMPIRE_DATABASE", given)
    assert read_settings().umpire_database == path


async def test_a_failed_sync_leaves_the_bot_running(wire):
    wire.fail(lambda request: request.method == "PUT", 400, 50035)
    process = await wire.boot()
    assert "2d6" in await wire.slash("roll", dice="2d6")
    process.terminate()
    status, errors = await ending(process)
    assert status == 0
    assert "keeps the earlier ones" in "".join(errors)
