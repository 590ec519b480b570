"""The whole bot, put together."""

import asyncio
import hashlib
import importlib
import json
import logging
import pkgutil
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.lexicon.phrasebook import Phrasebook
from bot.play.engine import chain
from bot.play.engine.outbox import Again, Clock
from bot.play.engine.referee import Referee
from bot.play.library.stocking import stock_library
from bot.play.reminders.waiting import track_waits
from bot.present import load_wording
from bot.present.language import NO_MENTIONS, CommandMentions, language
from bot.present.privacy import Host
from bot.rules.records import Record
from bot.store.maintenance.inspection import COMMAND_TREE
from bot.store.rows import Changes, DocumentRow
from cogs.glue.receiving.gate import Gate
from cogs.glue.routing import CLICKS, Descriptions, Router, Tree
from cogs.glue.sending.delivery import FAILURES
from cogs.glue.sending.outbox import Messenger, run_task

log = logging.getLogger(__name__)

SYNC_SECONDS = 30
"""Past its ration of changes, Discord asks for a wait of hours."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


def choices_of(command: app_commands.Command[Any, ..., Any]) -> dict[str, dict[str, str]]:
    """For each option, the names of any choices by their values."""
    return {
        each.display_name: {str(one.value): one.name for one in each.choices} for each in command.parameters
    }


class Umpire(commands.Bot):
    def __init__(self, database: Path, library: Path | None = None) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Voice is never used.
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            tree_cls=Tree,
        )
        self._library = library
        self.gate = Gate()
        self.host = Host()
        self.mentions = NO_MENTIONS
        self.referee = Referee(
            database, Clock(lambda: discord.utils.utcnow(), discord.utils.sleep_until), track_waits
        )

    async def open(self) -> None:
        """The database, and the host's library."""
        await self.referee.open()
        for file in await stock_library(self.referee, self._library):
            log.warning("Left out of the library: %s: %s", file.name, language().plain(file.cause))

    async def setup_hook(self) -> None:
        await self.open()
        await self.load_cogs()
        ids = await self._sync_if_changed()
        leaves = [each for each in self.tree.walk_commands() if isinstance(each, app_commands.Command)]
        # A subcommand is mentioned by its group's id.
        roots = {each.qualified_name: each.qualified_name.split()[0] for each in leaves}
        self.mentions = CommandMentions(
            {name: ids[root] for name, root in roots.items() if root in ids},
            {each.qualified_name: choices_of(each) for each in leaves},
        )

    async def load_cogs(self) -> None:
        """Each module in `cogs` that has a `COG` is one."""
        load_wording()
        modules = (
            importlib.import_module(f"cogs.{each.name}") for each in pkgutil.iter_modules(cogs.__path__)
        )
        found = [module.COG(self, self.referee) for module in modules if hasattr(module, "COG")]
        for cog in found:
            await self.add_cog(cog)
        Phrasebook.read_all()
        self.router = Router(found)
        self.add_listener(self.router.answer, "on_click")
        await self.tree.set_translator(Descriptions())

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Clicks get their own event, since a listener to all interactions costs every command a task."""
        super().dispatch(
            "click" if event == "interaction" and args[0].type in CLICKS else event, *args, **kwargs
        )

    async def translated_tree(self) -> list[dict[str, Any]]:
        """What a sync sends."""
        assert self.tree.translator
        return [
            await each.get_translated_payload(self.tree, self.tree.translator)
            for each in self.tree.get_commands()
        ]

    async def _sync_if_changed(self) -> dict[str, int]:
        """Gives each top-level command's id.

        Discord rations changes to commands, and a sync makes every client reload them.
        """
        fingerprint = hashlib.sha256(chain.canonical(await self.translated_tree()).encode()).hexdigest()
        key = (f"bot:{self.application_id}", COMMAND_TREE)
        synced, _, ids = (await self.referee.store.document(*key) or "").partition(" ")
        if synced != fingerprint or not ids:
            try:
                async with asyncio.timeout(SYNC_SECONDS):
                    ids = json.dumps({each.name: each.id for each in await self.tree.sync()})
            except FAILURES as error:  # It is tried again at the next start.
                log.warning(
                    "The commands could not be sent to Discord, which keeps the earlier ones: %r", error
                )
                return dict(json.loads(ids or "{}"))
            await self.referee.store.commit(
                Changes(documents=[DocumentRow(*key, None, f"{fingerprint} {ids}")])
            )
        return dict(json.loads(ids))

    async def on_ready(self) -> None:
        self.referee.start_outbox(self._run_task)

    async def _run_task(self, task: Record, locale: str) -> Again | None:
        return await run_task(task, Messenger(self, self.referee, locale, self.mentions))

    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def close(self) -> None:
        await self.gate.close()
        await super().close()
        await self.referee.close()


class ShardedUmpire(Umpire, discord.AutoShardedClient):
    """Discord requires shards from 2,500 servers."""


def create_bot(database: str | Path, *, sharded: bool = False, library: str | Path | None = None) -> Umpire:
    """The bot, ready to log in. It needs no token and reads no environment."""
    return (ShardedUmpire if sharded else Umpire)(Path(database), Path(library) if library else None)
