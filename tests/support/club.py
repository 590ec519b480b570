"""A server with players and the real bot, on a simulated Discord. Every action checks Discord's limits."""

import math
import pickle
import re
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from unittest.mock import patch

import discord
import simcord
from discord import app_commands
from simcord.actors import _component_interaction
from simcord.backend.serializers import guild_create_payload

from bot.host.demo import read_command
from tests.support.discord_checks.limits import components, text_of
from tests.support.discord_checks.witness import USER_INSTALL, Witness

BUTTON, RADIO_GROUP = 2, 21
COMMAND_MENTION = re.compile(r"(?<!\\)</([-\w ]+):\d+>")
SELECTS = (3, 5, 6, 7, 8)
# Room for a worker process to start on a busy machine.
SETTLE_SECONDS = 30
# The simulator looks every 50 ms for the bot to have finished, which is most of an action's time.
POLL_SECONDS = 0.002


@dataclass(frozen=True)
class Said:
    """A message as it stood when the bot had finished. `message` follows later edits."""

    text: str = ""
    """A command's mention reads as its name in code, as it does where its id is unknown."""
    private: bool = False
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    pings: list[int] = field(default_factory=list)
    controls: list[dict] = field(default_factory=list, repr=False)
    modal: dict | None = None
    followups: list["Said"] = field(default_factory=list)
    message: simcord.ResponseMessage | None = field(default=None, repr=False)
    result: simcord.InteractionResult | None = field(default=None, repr=False)

    @property
    def last(self):
        """The newest message of the answer, such as the result that follows a closed question."""
        return self.followups[-1] if self.followups else self

    @property
    def labels(self):
        return [control.get("label") for control in self.controls if control["type"] == BUTTON]

    @property
    def fields(self):
        """The controls of the modal, by label."""
        labelled = (part for part in components(self.modal) if part.get("label"))
        return {part["label"]: part.get("component", part) for part in labelled}


@dataclass(frozen=True)
class Player:
    club: "Club"
    member: simcord.MemberActor
    locale: str = "en-US"
    user_installed: bool = False

    @property
    def id(self):
        return self.member.id

    @property
    def mention(self):
        return self.member.mention

    @property
    def dm(self):
        return self.member.user.dm_channel

    def using(self, **client):
        """The same person with another `locale`, or with `user_installed=True`."""
        return replace(self, **client)

    async def slash(self, command, /, channel=None, **options):
        """An attachment is given as `(name, bytes)`, and a user as a `Player`."""
        if self.user_installed:
            root = self.club.env.backend.find_command(command.split()[0], None)
            assert int(USER_INSTALL) in (root.get("integration_types") or []), "not a user-installed command"
        channel = channel or self.club.channel
        options = {name: _handle(value) for name, value in options.items()}
        if channel.guild is None:
            return await self._act(self.member.user.slash(command, **options))
        return await self._act(self.member.slash(channel, command, **options))

    async def paste(self, line, channel=None):
        """Run a whole command, such as `/game start ruleset:fow opponent:@Bob`."""
        command, options = self.club.read_command(line)
        return await self.slash(command, channel, **options)

    async def use_menu(self, name, text="", files=()):
        """Post a message, and pick a context menu on it. A file is given as `(name, bytes)`."""
        posted = await self.member.send(self.club.channel, text, attachments=files)
        return await self._act(self.member.context_menu(self.club.channel, name, posted))

    async def click(self, reply, label, *, stale=False):
        """With `stale`, press the button as `reply` showed it, even if it has since gone."""
        assert label in reply.labels, f"no button {label!r} among {reply.labels}"
        actor = self._actor(reply.message.channel_id)
        if not stale:
            return await self._act(actor.click(reply.message, label=label))
        button = next(control for control in reply.controls if control.get("label") == label)
        stored = self.club.env.backend.get_message(reply.message.channel_id, reply.message.id)
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return await self._act(_component_interaction(actor, stored, data))

    async def select(self, reply, values, placeholder=None):
        """Each of `values` is an option's value or label, or a `Player`."""
        menus = [control for control in reply.controls if control["type"] in SELECTS]
        matching = [menu for menu in menus if placeholder in (None, menu.get("placeholder"))]
        assert len(matching) == 1, f"the placeholders are {[menu.get('placeholder') for menu in menus]}"
        options = matching[0].get("options", [])
        known = {option[key]: option["value"] for key in ("label", "value") for option in options}
        chosen = [known.get(value, value) if isinstance(value, str) else _handle(value) for value in values]
        shown = [option["value"] for option in options if option.get("default")]
        assert not shown or sorted(shown) != sorted(chosen), "picking what a menu shows sends nothing"
        actor = self._actor(reply.message.channel_id)
        return await self._act(actor.select(reply.message, chosen, custom_id=matching[0]["custom_id"]))

    async def submit(self, reply, typed):
        """Fill in the modal by label, and pick options by theirs. Other fields stay as they were opened."""
        assert reply.modal, f"no modal was opened: {reply}"
        fields = reply.fields
        assert set(typed) <= set(fields), f"the fields are {list(fields)}"
        filled = {
            control["custom_id"]: _filled(control, typed.get(label)) for label, control in fields.items()
        }
        values = {box: value for box, value in filled.items() if value is not None}
        actor = self._actor(reply.result._interaction.channel_id)
        return await self._act(actor.submit_modal(reply.result, values))

    async def answer(self, question, typed):
        """Open a question's form, and submit it."""
        return await self.submit(await self.click(question, question.labels[-1]), typed)

    async def suggest(self, command, option, typed, /, channel=None, **filled):
        """The values that autocomplete offers."""
        return [value for _, value in await self.offers(command, option, typed, channel, **filled)]

    async def offers(self, command, option, typed, /, channel=None, **filled):
        """The labels that autocomplete shows, each with its value."""
        channel = channel or self.club.channel
        filled = {name: _handle(value) for name, value in filled.items()}
        if channel.guild is None:
            asking = self.member.user.autocomplete(command, option, typed, **filled)
        else:
            asking = self.member.autocomplete(channel, command, option, typed, **filled)
        return [(choice["name"], choice["value"]) for choice in await self._checked(asking)]

    def _actor(self, channel_id):
        in_server = self.club.env.backend.get_channel(channel_id).guild_id
        return self.member if in_server else self.member.user

    async def _checked(self, action):
        witness = self.club.witness
        witness.locale, witness.user_installed = self.locale, self.user_installed
        try:
            result = await action
        finally:
            witness.user_installed = False
        witness.check()
        return result

    async def _act(self, action):
        result = await self._checked(action)
        said = self.club.read(result.response) if result.response else Said()
        followups = [self.club.read(message) for message in result.followups]
        return replace(said, modal=result.modal, followups=followups, result=result)


def _filled(control, given):
    if "options" not in control:  # A file is given as `(name, bytes)`.
        return control.get("value") if given is None else given
    values = {option["label"]: option["value"] for option in control["options"]}
    if given is None:
        picked = [option["value"] for option in control["options"] if option.get("default")]
    else:
        picked = [values[label] for label in ([given] if isinstance(given, str) else given)]
    return next(iter(picked), None) if control["type"] == RADIO_GROUP else picked


def _handle(value):
    return value.member if isinstance(value, Player) else value


class Club:
    def __init__(self, env, witness, database, create_bot):
        self.env = env
        self.witness = witness
        self.database = database
        self._create_bot = create_bot

    async def _furnish(self):
        self.guild = self.env.create_guild("Club")
        self.channel = self.new_channel("table")
        self.alice, self.bob, self.carol = map(self.new_player, ("Alice", "Bob", "Carol"))
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.new_player("Manager", roles=[managers])
        await self.settle()

    @property
    def bot(self):
        return self.env.bot

    def read_command(self, line):
        members = [player.member for player in (self.alice, self.bob, self.carol, self.manager)]
        return read_command(self.bot.tree, line, members)

    def new_player(self, name, **membership):
        return Player(self, self.guild.add_member(self.env.create_user(name), **membership))

    def new_channel(self, name, **settings):
        return self.guild.create_text_channel(name, **settings)

    def new_thread(self, name):
        thread = self.env.backend.create_thread(self.channel.id, name, self.alice.id)
        return simcord.ChannelHandle(self.env, self.guild, thread)

    async def join_server(self, *, may_post=True):
        """Add the bot to another server, and return that server's one channel."""
        guild = self.env.create_guild("Another club")
        closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        channel = guild.create_text_channel("general", overwrites=None if may_post else closed)
        await self.settle()
        # The simulator announces every server as one that was there all along.
        joined = guild_create_payload(self.env.backend, self.env.backend.get_guild(guild.id))
        self.env.backend.emit("GUILD_CREATE", joined | {"unavailable": None})
        await self.settle()
        return channel

    async def settle(self):
        """Let the bot finish what it is doing, and check it."""
        await self.env.settle()
        self.witness.check()

    async def restart(self):
        """Swap the bot for a new one that shares only the database file."""
        await self.settle()
        await self.bot.referee.close()
        await self.env.restart_bot(self._create_bot(self.database))
        await self.settle()

    def posts(self, channel=None):
        """The bot's public messages in a channel, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        own = (stored[key] for key in sorted(stored) if stored[key].author_id == self.bot.user.id)
        posts = (self.read(simcord.ResponseMessage(self.env, message)) for message in own)
        return [post for post in posts if not post.private]

    def read(self, message):
        sent = self.witness.notified.get(message.id, {})
        allowed = map(int, (sent.get("allowed_mentions") or {}).get("users", []))
        named = set(map(int, re.findall(r"<@!?(\d+)>", text_of(sent))))
        return Said(
            text=COMMAND_MENTION.sub(
                r"`/\1`", text_of({"content": message.content, "components": message.components})
            ),
            private=message.ephemeral,
            files={file.filename: self.env.backend.cdn.get(file.url) for file in message.attachments},
            pings=[user for user in allowed if user in named],
            controls=[each for each in components({"components": message.components}) if "custom_id" in each],
            message=message,
        )

    @contextmanager
    def expect_error(self):
        """The block must log an error. Yields the list that the records are added to."""
        self.witness.errors = records = []
        self.witness.expecting_errors = True
        try:
            yield records
        finally:
            self.witness.expecting_errors = False
        assert records, "no error was logged"


_TRANSLATED = {}


def translate_groups_once(monkeypatch):
    """Translating the same command tree for every test would take longer than many of the tests."""
    translate = app_commands.Group.get_translated_payload

    async def remembered(group, tree, translator):
        key = group.qualified_name, *(each.qualified_name for each in group.walk_commands())
        if key not in _TRANSLATED:
            _TRANSLATED[key] = pickle.dumps(await translate(group, tree, translator))
        return pickle.loads(_TRANSLATED[key])

    monkeypatch.setattr(app_commands.Group, "get_translated_payload", remembered)


@asynccontextmanager
async def open_club(create_bot, database):
    # Not `simcord.run`, which must be left in the task that entered it, as a fixture is not.
    env = simcord.Env(create_bot(database), settle_timeout=SETTLE_SECONDS)
    env._settle_internal = partial(env._settle_internal, idle=POLL_SECONDS)
    # With no time budget a simulation runs all its trials, however busy the machine is.
    with Witness().watching() as witness, patch("bot.play.engine.budget.SECONDS", math.inf):
        try:
            await env.start()
            club = Club(env, witness, database, create_bot)
            await club._furnish()
            yield club
            await club.settle()
        finally:
            # The simulator never closes the bot, and an open database keeps the process alive.
            await env.bot.referee.close()
            await env.shutdown()
        witness.check()
