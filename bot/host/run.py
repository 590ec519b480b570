"""`umpire run`: the bot on Discord."""

import asyncio
import gc
import logging
import os

import aiohttp
import discord

from bot.client import create_bot
from bot.errors import Invalid
from bot.host.disks import disk_warning
from bot.host.logs import redacted, start_logging
from bot.play.engine.worker import warm_worker
from bot.present import warm_up
from bot.present.privacy import Host
from bot.rules.fow.army.files import all_samples
from bot.rules.w40k.input.prose import compile_patterns
from bot.settings import Settings
from bot.text import Text, t

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
COLLECT_AFTER = 50_000


async def run(settings: Settings, token: str) -> None:
    """The caller holds the database's lock."""
    start_logging(settings.umpire_log_level, token)
    if warning := disk_warning(settings, os.environ):
        log.warning(warning)
    bot = create_bot(settings.umpire_database, sharded=True, library=settings.umpire_library)
    bot.gate.job_seconds = settings.umpire_job_seconds
    bot.host = Host(settings.umpire_contact, settings.umpire_erase_after_days)

    @bot.listen()
    async def on_ready() -> None:
        print(f"Ready as {bot.user}. Servers: {len(bot.guilds)}.", flush=True)

    try:
        # Before logging in, because Discord resets a token that a crash loop uses too often.
        await bot.open()
        warming = asyncio.create_task(warm_worker(warm_up))
        async with bot:
            await bot.login(token)
            print(f"Invite the bot: {bot.invite_link()}", flush=True)
            compile_patterns()  # The panel reads abilities in this process too.
            all_samples()
            await warming
            # By default Python looks for cycles every few commands, often through all that it has imported.
            gc.freeze()
            gc.set_threshold(COLLECT_AFTER)
            await bot.connect()
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        if cause := _cause(error, token):
            raise Invalid(cause) from None
        raise
    finally:
        await bot.referee.close()


def _cause(error: Exception, token: str) -> Text | None:
    """What the host can act on; None for a fault in the bot, whose traceback is wanted."""
    why = " ".join(redacted(str(error), token).split())[:300] or type(error).__name__
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == AUTHENTICATION_FAILED:
        return t("Discord refused DISCORD_TOKEN. Get a new one from the developer portal: Bot, Reset Token.")
    if isinstance(
        error, discord.DiscordServerError | discord.GatewayNotFound | aiohttp.ClientError | OSError
    ):
        return t("Cannot reach Discord: {why}", why=why)
    if isinstance(error, discord.HTTPException | discord.ConnectionClosed):
        return t("Discord refused the bot: {why}", why=why)
    return None
