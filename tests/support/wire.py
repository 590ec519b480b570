"""Enough of Discord's REST API and gateway, on loopback, to drive `umpire run` as a real process."""

import asyncio
import itertools
import json
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from tests.support.limits import FILE_LIMIT, Request, request_faults

TOKEN = "the.fakes.token"
APPLICATION = "1000"
BOT = {"id": APPLICATION, "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}
ALICE = {"id": "2000", "username": "Alice", "discriminator": "0", "avatar": None}
DISPATCH, HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK = 0, 1, 2, 10, 11
# Only ends a test that has hung.
PATIENCE = 60
CHECKOUT = Path(__file__).parents[2]


def _json(body, status=200):
    # With a charset in the type, as `web.json_response` adds, discord.py takes the body for text.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class FakeDiscord:
    def __init__(self, folder):
        self.folder = folder
        self.port = None
        self.requests = []
        self.identified = []
        self.processes = []
        self.outage = None
        """A status with which to answer every request."""
        self.close_code = None
        """A code with which the gateway turns the bot away."""
        self.greets = True
        """If False, the gateway leaves the bot waiting in the handshake."""
        self.connected = asyncio.Event()
        self._socket = None
        self._sequence = itertools.count(1)
        self._answers = {}

    @property
    def syncs(self):
        return [request.body for request in self.requests if request.method == "PUT"]

    def environment(self, **changes):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("UMPIRE_")}
        path = os.pathsep.join([str(Path(__file__).parent / "loopback"), str(CHECKOUT)])
        own = {"PYTHONPATH": path, "FAKE_DISCORD_PORT": str(self.port), "DISCORD_TOKEN": TOKEN}
        return inherited | own | changes

    async def python(self, *arguments, **changes):
        """A Python that can reach only this fake, in a process group of its own."""
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=self.folder,
            env=self.environment(**changes),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    async def umpire(self, *arguments, **changes):
        return await self.python("-m", "bot", *arguments, **changes)

    async def slash(self, command, **options):
        """Alice's command in a DM. Returns the text of the reply; options are strings."""
        number = next(self._sequence)
        token = f"token{number}"
        self._answers[token] = answer = asyncio.get_running_loop().create_future()
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
        interaction = {
            "id": str(10**17 + number),
            "application_id": APPLICATION,
            "type": 2,
            "token": token,
            "version": 1,
            "user": ALICE,
            "channel": {"id": "3000", "type": 1, "recipients": [ALICE]},
            "locale": "en-US",
            "context": 1,
            "authorizing_integration_owners": {"0": "0"},
            "attachment_size_limit": FILE_LIMIT,
            "data": {"id": "4000", "name": command, "type": 1, "options": given},
        }
        await self._dispatch("INTERACTION_CREATE", interaction)
        return await asyncio.wait_for(answer, PATIENCE)

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connected.set()
        if self.greets:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == HEARTBEAT:
                with suppress(ConnectionError):
                    await socket.send_json({"op": HEARTBEAT_ACK})
            elif sent["op"] == IDENTIFY:
                await self._identify(sent["d"])
        return socket

    async def _identify(self, identity):
        self.identified.append(identity)
        if self.close_code:
            await self._socket.close(code=self.close_code)
            return
        ready = {
            "user": BOT,
            "guilds": [],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": identity.get("shard", [0, 1]),
            "application": {"id": APPLICATION, "flags": 0},
        }
        await self._dispatch("READY", ready)

    async def _rest(self, received):
        body = await received.json() if received.can_read_body else None
        request = Request(received.method, "/" + received.match_info["path"], body)
        self.requests.append(request)
        if self.outage:
            return _json({"message": "Unavailable", "code": 0}, self.outage)
        if request.path.startswith(("/interactions/", "/webhooks/")):
            return self._reply(request)
        if received.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
        application = {
            **dict.fromkeys(["name", "description", "verify_key"], "Umpire"),
            "id": APPLICATION,
            "icon": None,
            "owner": ALICE,
            "bot_public": True,
            "bot_require_code_grant": False,
        }
        known = {
            "/users/@me": BOT,
            "/gateway/bot": gateway,
            "/oauth2/applications/@me": application,
            f"/applications/{APPLICATION}/commands": [],
        }
        return _json(known[request.path]) if request.path in known else _json({"code": 0}, 404)

    def _reply(self, request):
        _, _, number, token, *_ = request.path.split("/")
        if request.message and not self._answers[token].done():
            self._answers[token].set_result(request.message["content"])
        if request.callback:
            return _json({"interaction": {"id": number, "type": 2}})
        return _json({"id": "5000", "channel_id": "3000", "type": 0, "author": BOT, "content": ""})


async def read_until(process, start):
    """The first line of the process's output that begins so."""
    async with asyncio.timeout(PATIENCE):
        async for line in process.stdout:
            if line.decode().startswith(start):
                return line.decode().strip()
        raise AssertionError(f"ended without {start!r}: {(await process.stderr.read()).decode()}")


async def ending(process):
    """The exit status, and the lines of standard error."""
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, errors.decode().splitlines()


@asynccontextmanager
async def fake_discord(folder):
    fake = FakeDiscord(folder)
    app = web.Application()
    app.add_routes([web.get("/gateway", fake._gateway), web.route("*", "/api/v10/{path:.*}", fake._rest)])
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    fake.port = runner.addresses[0][1]
    try:
        yield fake
    finally:
        for process in fake.processes:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                await process.communicate()
        await runner.cleanup()
    assert not [fault for request in fake.requests for fault in request_faults(request)]
