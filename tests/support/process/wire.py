"""Enough of Discord's REST API and gateway, on loopback, to drive `umpire run` as a real process."""

import asyncio
import itertools
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import discord
from aiohttp import web

from tests.support.discord_checks.limits import Request, components, request_faults, text_of
from tests.support.process import wire_payloads as payloads
from tests.support.process.wire_payloads import ALICE, APPLICATION, BOT, CHANNEL, SERVER

TOKEN = "the.fakes.token"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
ALREADY_ACKNOWLEDGED, UNKNOWN_WEBHOOK, EPHEMERAL = 40060, 10015, 64
DEFERRAL, FORM = 5, 9
# Only ends a test that has hung.
PATIENCE = 60
CHECKOUT = Path(__file__).parents[3]
LOOPBACK = Path(__file__).parent / "loopback"
"""Its sitecustomize.py points a process at the fake."""


@dataclass
class Turn:
    """One interaction, and what the bot has made of it. Times are `time.perf_counter`'s."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    messages: list = field(default_factory=list)
    deferred_flags: int = 0
    thinking: bool = False
    form: dict | None = None
    _heard: asyncio.Event = field(default_factory=asyncio.Event)
    _panel: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return self.payload["id"]

    @property
    def channel(self):
        return int(self.payload["channel"]["id"])

    @property
    def text(self):
        return text_of(self.messages[-1])

    @property
    def private(self):
        return bool(self.messages[-1]["flags"] & EPHEMERAL)

    @property
    def starts_a_game(self):
        data = self.payload["data"]
        return data.get("name") == "game" and data["options"][0]["name"] == "start"

    def hear(self, message):
        if self.starts_a_game and self.messages:  # The panel follows, and is not the answer.
            self._panel.set()
            return
        self.answered = self.answered or time.perf_counter()
        self.messages.append(message)
        self._heard.set()

    def see_form(self, form):
        self.form = form
        self._heard.set()

    async def answer(self):
        async with asyncio.timeout(PATIENCE):
            await self._heard.wait()
            if self.starts_a_game and not self.private:
                await self._panel.wait()
        return self


@dataclass
class Fault:
    """How Discord fails the next `times` requests that `strikes` picks."""

    strikes: Callable[[Request], object]
    status: int | None
    """None drops the connection."""
    code: int = 0
    times: float = 1
    takes_effect: bool = False
    """Whether the request is carried out, and only its response is lost."""

    def response(self, received):
        self.times -= 1
        if self.status is None:
            received.transport.abort()
        response = _json({"message": "A fault", "code": self.code, "retry_after": 0.01}, self.status or 500)
        response.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
        return response


def _json(body, status=200):
    # With a charset in the type, as `web.json_response` adds, discord.py takes the body for text.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class FakeDiscord:
    def __init__(self, folder):
        self.folder = folder
        self.port = None
        self.requests = []
        self.keeps_requests = True
        self.posts = []
        """Messages that the bot sent to a channel, not in reply to an interaction."""
        self.identified = []
        self.shards = 1
        self._shard_sockets = {}
        self.processes = []
        self.outage = None
        """A status with which to answer every request."""
        self.faults = []
        self.resumed = 0
        self._missed = []
        self.close_code = None
        """A code with which the gateway turns the bot away."""
        self.greets = True
        """If False, the gateway leaves the bot waiting in the handshake."""
        self.connected = asyncio.Event()
        self._socket = None
        self._sequence = itertools.count(1)
        self._ids = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self._turns = {}
        self._files = {}

    @property
    def syncs(self):
        return [request.body for request in self.requests if request.method == "PUT"]

    def environment(self, **changes):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("UMPIRE_")}
        path = os.pathsep.join([str(LOOPBACK), str(CHECKOUT)])
        own = {"PYTHONPATH": path, "FAKE_DISCORD_PORT": str(self.port), "DISCORD_TOKEN": TOKEN}
        # The tests' folder may well be on a disk that the bot would warn of, and their machine busy.
        return inherited | own | {"UMPIRE_REPLICATED": "true", "UMPIRE_JOB_SECONDS": "60"} | changes

    async def python(self, *arguments, **changes):
        """A Python that can reach only this fake, in a process group of its own."""
        environment = self.environment(**changes)
        assert str(LOOPBACK) in environment["PYTHONPATH"], "it would try to reach Discord itself"
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=self.folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    async def umpire(self, *arguments, **changes):
        return await self.python("-m", "bot", *arguments, **changes)

    async def boot(self, **changes):
        process = await self.umpire("run", **changes)
        await read_until(process, "Ready as Umpire")
        return process

    async def deliver(self, payload):
        """Send an interaction, and wait for nothing."""
        turn = self._turns[payload["token"]] = Turn(payload)
        await self._dispatch("INTERACTION_CREATE", payload)
        return turn

    def command(self, command, /, user=ALICE, channel=CHANNEL, **options):
        data = payloads.command_data(command, options)
        for file in (each for each in options.values() if isinstance(each, payloads.Attachment)):
            self._files[str(file.id)], url = file.content, f"http://127.0.0.1:{self.port}/cdn/{file.id}"
            listed = {"id": str(file.id), "filename": file.name, "size": len(file.content)}
            data.setdefault("resolved", {})["attachments"] = {
                listed["id"]: listed | {"url": url, "proxy_url": url}
            }
        return payloads.interaction(next(self._ids), payloads.COMMAND, data, user, channel)

    def press(self, message, label, user=ALICE):
        button = next(each for each in components(message) if each.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        click = payloads.interaction(next(self._ids), payloads.CLICK, data, user, message["channel_id"])
        return click | {"message": message}

    def submit(self, turn, *typed, user=ALICE):
        """Fill in the form that `turn` opened."""
        boxes = [{"type": 4, "custom_id": str(place), "value": text} for place, text in enumerate(typed)]
        data = {
            "custom_id": turn.form["custom_id"],
            "components": [{"type": 18, "component": box} for box in boxes],
        }
        return payloads.interaction(next(self._ids), payloads.SUBMISSION, data, user, turn.channel)

    async def repeat(self, turn):
        """Deliver an interaction again."""
        await self._dispatch("INTERACTION_CREATE", turn.payload)

    def requests_for(self, turn):
        return [request for request in self.requests if f"/{turn.payload['token']}/" in f"{request.path}/"]

    def fail(self, *fault, **details):
        self.faults.append(Fault(*fault, **details))

    async def drop_gateway(self, *missed):
        """Close the connection. The interactions in `missed` are replayed when the bot resumes."""
        self._missed = [Turn(payload) for payload in missed]
        self._turns |= {turn.payload["token"]: turn for turn in self._missed}
        turns = list(self._missed)
        await self._socket.close(code=4000)
        return turns

    async def end_session(self):
        """Make the bot identify afresh."""
        await self._socket.send_json({"op": INVALID_SESSION, "d": False})

    async def ask(self, payload):
        """Send an interaction, and wait for its first message."""
        return await (await self.deliver(payload)).answer()

    async def slash(self, command, /, **options):
        return (await self.ask(self.command(command, **options))).text

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    def use_shard(self, shard):
        """Send what follows down that shard's connection."""
        self._socket = self._shard_sockets[shard]

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connected.set()
        if self.greets:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == HEARTBEAT:
                # discord.py notes a heartbeat after sending it, and takes an earlier answer for a late one.
                await asyncio.sleep(0.05)
                with suppress(ConnectionError):
                    await socket.send_json({"op": HEARTBEAT_ACK})
            elif sent["op"] == IDENTIFY:
                await self._identify(sent["d"])
            elif sent["op"] == RESUME:
                while self._missed:
                    await self.repeat(self._missed.pop(0))
                await self._dispatch("RESUMED", {})
                self.resumed += 1
        return socket

    async def _identify(self, identity):
        self.identified.append(identity)
        self._shard_sockets[identity.get("shard", [0])[0]] = self._socket
        if self.close_code:
            await self._socket.close(code=self.close_code)
            return
        ready = {
            "user": BOT,
            "guilds": [{"id": SERVER, "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": identity.get("shard", [0, 1]),
            "application": {"id": APPLICATION, "flags": 0},
        }
        await self._dispatch("READY", ready)
        await self._dispatch("GUILD_CREATE", payloads.GUILD)

    async def _file(self, received):
        return web.Response(body=self._files[received.match_info["id"]])

    async def _rest(self, received):
        request = await _read(received)
        if self.keeps_requests:
            self.requests.append(request)
        for fault in self.faults:
            if fault.times and fault.strikes(request):
                if fault.takes_effect:
                    self._serve(received, request)
                return fault.response(received)
        return self._serve(received, request)

    def _serve(self, received, request):
        if self.outage:
            return _json({"message": "Unavailable", "code": 0}, self.outage)
        if request.path.startswith(("/interactions/", "/webhooks/")):
            return self._reply(request)
        if received.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://127.0.0.1:{self.port}/gateway", "session_start_limit": limit}
        gateway["shards"] = self.shards
        if request.path.startswith("/channels/") and request.message is not None:
            posted = payloads.message(next(self._ids), request.path.split("/")[2], request.message)
            if request.method == "POST":
                self.posts.append(posted)
            return _json(posted)
        known = {
            "/users/@me": BOT,
            "/gateway/bot": gateway,
            "/oauth2/applications/@me": payloads.APPLICATION_INFO,
            f"/applications/{APPLICATION}/commands": [],
        }
        return _json(known[request.path]) if request.path in known else _json({"code": 0}, 404)

    def _reply(self, request):
        _, _, number, token, *_ = request.path.split("/")
        turn = self._turns[token]
        if request.callback:
            if turn.acknowledged:
                return _json({"message": "Already acknowledged", "code": ALREADY_ACKNOWLEDGED}, 400)
            turn.acknowledged = time.perf_counter()
            turn.deferred_flags = request.body.get("data", {}).get("flags", 0)
            if request.callback == FORM:
                turn.see_form(request.body["data"])
        elif not turn.acknowledged:
            return _json({"message": "Unknown webhook", "code": UNKNOWN_WEBHOOK}, 404)
        # An edit keeps the audience of the first response, as does whatever ends a deferral.
        keeps_audience = request.method == "PATCH" or turn.thinking
        turn.thinking = request.callback == DEFERRAL
        if request.method == "DELETE":
            return web.Response(status=204)
        written = (request.message or {}) | ({"flags": turn.deferred_flags} if keeps_audience else {})
        message = payloads.message(next(self._ids), turn.channel, written)
        if request.message and message["content"] != "…":
            turn.hear(message)
        return _json({"interaction": {"id": number, "type": 2}} if request.callback else message)


async def _read(received):
    path = "/" + received.match_info["path"]
    if received.content_type != "multipart/form-data":
        return Request(received.method, path, await received.json() if received.can_read_body else None)
    parts = {part.name: await part.read() async for part in await received.multipart()}
    body = json.loads(parts.pop("payload_json"))
    return Request(received.method, path, body, tuple(map(len, parts.values())))


async def read_until(process, start):
    """The first line of the process's output that begins so."""
    async with asyncio.timeout(PATIENCE):
        async for line in process.stdout:
            if line.decode().startswith(start):
                return line.decode().strip()
        raise AssertionError(f"ended without {start!r}: {(await process.stderr.read()).decode()}")


async def until(condition):
    """The first true value of `condition`."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110 (nothing signals what another process does)
            await asyncio.sleep(0.01)
    return value


async def ending(process):
    """The exit status, and the lines of standard error."""
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, errors.decode().splitlines()


@asynccontextmanager
async def fake_discord(folder):
    fake = FakeDiscord(folder)
    app = web.Application()
    app.add_routes([web.get("/gateway", fake._gateway), web.route("*", "/api/v10/{path:.*}", fake._rest)])
    app.add_routes([web.get("/cdn/{id}", fake._file)])
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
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
