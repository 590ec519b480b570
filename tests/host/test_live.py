"""The host's commands and the log, beside a real `umpire run`. A start is slow, so each test does much."""

import asyncio
import itertools
import os
import signal
from pathlib import Path

import pytest
from aiohttp import web

from tests.support.discord_checks.limits import components
from tests.support.process.databases import sql
from tests.support.process.wire import TOKEN, ending, read_until
from tests.support.process.wire_payloads import BOB, CHANNEL, User

ORDER = "Attack at dawn"
# Discord wants 5 seconds between shards, and the fake none. /odds fails as a fault in the worker would.
HASTY_AND_FAULTY = """
import asyncio, sys, warnings, discord, bot.host.cli, bot.play.engine.referee as referee
from bot.play.engine.worker import in_worker

async def answer(self, caller, query):
    warnings.warn(repr(query))
    await in_worker(lambda: (warnings.warn(repr(query)), int(repr(query))))

referee.Referee.answer = answer
discord.Client.before_identify_hook = lambda *_, initial: asyncio.sleep(0)
sys.exit(bot.host.cli.main(["run"]))
"""


async def backup_under_load(wire, umpire):
    """Gives the rolls that were answered before the backup began."""
    answered, players = [], (User(number, "Player") for number in itertools.count(10_000))

    async def roll(channel):
        turn = await wire.ask(wire.command("roll", user=next(players), channel=channel, dice="2d6"))
        answered.append(turn.id)

    async def keep_rolling(channel):
        while not backing_up.done():
            await roll(channel)

    await asyncio.gather(*map(roll, range(1, 21)))
    before = set(answered)
    backing_up = asyncio.create_task(asyncio.to_thread(lambda: [umpire("backup", "b.db"), umpire("check")]))
    await asyncio.gather(*map(keep_rolling, range(1, 21)))
    assert [status for status, _ in backing_up.result()] == [0, 0]
    return before


def children(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="needs Linux's list of children")
async def test_an_assault_is_backed_up_lost_restored_and_fought_on(wire, umpire, tmp_path):
    database, process = tmp_path / "umpire.db", await wire.boot()
    await wire.slash("game start", ruleset="fow", opponent=BOB)
    await wire.slash("fow deploy", platoons="fearless veteran: 8 infantry")
    await wire.slash("fow deploy", user=BOB, platoons="fearless trained: 5 infantry ROF1 AT2 FP6")
    charge = (await wire.ask(wire.command("fow assault", attacker="A", defenders="B"))).messages[-1]
    fire = next(each["label"] for each in components(charge) if "label" in each)

    answered = await backup_under_load(wire, umpire)
    assert answered <= {nonce for (nonce,) in sql(tmp_path / "b.db", "SELECT nonce FROM entries")}
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("umpire.db-[ws]*")} == {0o600}

    (tmp_path / "link.db").symlink_to(database)
    requests = len(wire.requests)
    status, [line] = await ending(await wire.umpire("run", UMPIRE_DATABASE=f"../{tmp_path.name}/link.db"))
    assert (status, len(wire.requests)) == (1, requests)
    assert "another Umpire is running" in line
    assert "another Umpire is running" in (await asyncio.to_thread(umpire, "restore", "b.db"))[1]

    assert not (await wire.ask(wire.press(charge, fire, BOB))).private
    [(revealed,)] = sql(database, "SELECT commitment FROM seeds WHERE journal = ?", f"channel:{CHANNEL}")
    asked = await wire.ask(wire.command("game end"))
    agree = next(each["label"] for each in components(asked.messages[-1]) if "label" in each)
    await wire.ask(wire.press(asked.messages[-1], agree, BOB))

    [worker] = children(process)
    os.kill(worker, signal.SIGSTOP)  # So that it outlives the bot, with whatever it inherited.
    try:
        process.kill()
        while process.returncode is None:  # noqa: ASYNC110 (`wait` would wait for the worker's pipe too)
            await asyncio.sleep(0.01)
        status, said = await asyncio.to_thread(umpire, "restore", "b.db")
    finally:
        os.kill(worker, signal.SIGKILL)
    assert (status, "now retired: 1" in said) == (0, True), said
    [kept] = tmp_path.glob("umpire-replaced-*")
    assert sql(kept, "SELECT 1 FROM entries WHERE nonce = ?", asked.id)

    await wire.boot()
    assert len(wire.syncs) == 2
    again = await wire.ask(wire.press(charge, fire, BOB))
    [(dice, commitment)] = sql(database, "SELECT dice, commitment FROM entries WHERE nonce = ?", again.id)
    assert not again.private
    assert dice != "[]"
    assert commitment != revealed


async def test_two_shards_serve_and_no_error_puts_a_secret_in_the_log(wire, tmp_path, monkeypatch):
    wire.shards, database = 2, tmp_path / "umpire.db"
    erased = {"UMPIRE_REPLICATED": "", "RAILWAY_VOLUME_MOUNT_PATH": "/volume"}
    process = await wire.python("-c", HASTY_AND_FAULTY, UMPIRE_LOG_LEVEL="INFO", **erased)
    await read_until(process, "Ready")
    assert [identity["shard"] for identity in wire.identified] == [[0, 2], [1, 2]]
    for shard in (0, 1):
        wire.use_shard(shard)
        assert not (await wire.ask(wire.command("roll", dice="2d6"))).private

    for channel in (CHANNEL, CHANNEL + 1):
        await wire.slash("game start", channel=channel, ruleset="fow", opponent=BOB)
    await wire.slash("game secret", text=ORDER)
    spoil = """INSERT INTO documents SELECT ?, name, server, replace(body, '"text"', '"words"')
               FROM documents WHERE name = 'secrets' AND scope = ?"""
    sql(database, spoil, f"channel:{CHANNEL + 2}", f"channel:{CHANNEL}")
    await wire.slash("game start", channel=CHANNEL + 2, ruleset="fow", opponent=BOB)
    assert "went wrong" in await wire.slash("game secret", channel=CHANNEL + 2)
    assert "went wrong" in await wire.slash("odds", dice="2d6+987654")

    # An endless redirect makes aiohttp raise an error that quotes the address.
    monkeypatch.setattr(
        wire,
        "_reply",
        lambda request: web.Response(status=307, headers={"Location": f"/api/v10{request.path}"}),
    )
    lost = await wire.deliver(wire.command("roll", dice="2d6+987654", private=True))
    log = ""
    async with asyncio.timeout(60):
        while "TooManyRedirects" not in log:
            log += (await process.stderr.readline()).decode()
    process.terminate()
    log += b"".join(await process.communicate()).decode()

    for told in ("will be lost", "Shard ID 1 has connected", "ValidationError", "In the worker", "[hidden]"):
        assert told in log
    seeds = [form for (seed,) in sql(database, "SELECT seed FROM seeds") for form in (seed.hex(), repr(seed))]
    for secret in (TOKEN, lost.payload["token"], ORDER, "987654", *seeds):
        assert secret not in log
