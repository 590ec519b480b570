"""/data: what is stored, and deleting it."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Illegal, Invalid
from bot.play.engine.outbox import Again
from bot.play.erasure import jobs
from bot.play.erasure.leaving import Notice
from bot.play.erasure.removal import Removed, note_servers
from bot.play.erasure.servers import EraseServer, require_deletable_server
from bot.play.erasure.users import EraseUser
from bot.play.saved.totals import saved_totals
from bot.present import erasure
from bot.present.privacy import PRIVACY, Host, privacy_reply
from bot.present.reply import Reply
from bot.store.writer import NotSaved
from bot.text import Code, t
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.sending.conversation import caller, replace_clicked, send, show_form
from cogs.glue.sending.delivery import FAILURES
from cogs.glue.sending.outbox import Messenger, run_task

log = logging.getLogger(__name__)

LOOK_AGAIN = timedelta(seconds=10)


def _erase_after_days(bot: Any) -> int | None:
    host: Host = bot.host
    return host.erase_after_days


def _require_asker(interaction: discord.Interaction, click: Click) -> None:
    if int(click.arguments[0]) != interaction.user.id:
        raise Illegal(t("That button is for whoever asked for it."), ["/data show"])


async def _direct_messages(user: discord.User | discord.Member) -> tuple[int, ...]:
    """Without it, that channel is blanked like a shared one."""
    with suppress(*FAILURES):
        return ((await user.create_dm()).id,)
    return ()


class Data(UmpireCog):
    group = app_commands.Group(name="data", description="What Umpire stores, and deleting it")

    @group.command(description="What Umpire stores about you")
    async def show(self, interaction: discord.Interaction) -> None:
        held = await saved_totals(self.documents(interaction))
        await send(interaction, erasure.totals_reply(held, self.referee.quota.spent(caller(interaction))))

    @group.command(description="The privacy policy")
    async def privacy(self, interaction: discord.Interaction[Any]) -> None:
        await send(interaction, privacy_reply(interaction.client.host))

    @on_click(PRIVACY.id)
    async def press_privacy(self, interaction: discord.Interaction[Any], click: Click) -> None:
        await send(interaction, privacy_reply(interaction.client.host))

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def note_servers(self, *guild: discord.Guild) -> None:
        if (days := _erase_after_days(self.bot)) and self.bot.is_ready():
            present = {each.id for each in self.bot.guilds}
            await note_servers(self.referee, present, discord.utils.utcnow(), timedelta(days=days))

    @group.command(description="Delete your data; it asks first")
    async def delete(self, interaction: discord.Interaction) -> None:
        await send(interaction, erasure.user_confirmation(interaction.user.id))

    @group.command(name="delete-server", description="Manager: delete this server's data; it asks first")
    async def delete_server(self, interaction: discord.Interaction) -> None:
        require_deletable_server(caller(interaction))
        await send(interaction, erasure.server_confirmation(interaction.user.id))

    @on_click("erase-me")
    async def erase_user(self, interaction: discord.Interaction, click: Click) -> None:
        _require_asker(interaction, click)
        job = EraseUser.of(caller(interaction), await _direct_messages(interaction.user))
        await self._erase(interaction, job, erasure.user_deleted_reply())

    @on_click("erase-server")
    async def erase_server(self, interaction: discord.Interaction, click: Click) -> None:
        _require_asker(interaction, click)
        me, guild = caller(interaction), interaction.guild
        server = require_deletable_server(me)
        if not click.submitted:
            await show_form(interaction, erasure.server_form(me.person.id))
            return
        if click.values[0].strip().upper() != erasure.SERVER_WORD:
            raise Invalid(
                t("Nothing was deleted, as you did not type {word}.", word=Code(erasure.SERVER_WORD))
            )
        channels = tuple(each.id for each in (*guild.channels, *guild.threads)) if guild else ()
        job = EraseServer(at=me.at, server=server, channels=channels)
        await self._erase(interaction, job, erasure.server_deleted_reply(me.person.name))

    async def _erase(self, interaction: discord.Interaction, job: jobs.Job, done: Reply) -> None:
        me = caller(interaction)
        await replace_clicked(interaction, erasure.deleting_reply())
        await jobs.begin(self.referee, me, job)
        try:
            await jobs.finish(self.referee, job, me.locale)
        except NotSaved as error:
            log.warning("The database refused a deletion: %s", error)
            done = erasure.delayed_reply()
        await send(interaction, done)


@run_task.register
async def _resume(job: jobs.Job, messenger: Messenger) -> Again | None:
    """It never gives up, and never waits behind another deletion, which would hold up every task."""
    if not messenger.referee.is_locked(jobs.ERASING):
        with suppress(NotSaved):
            await jobs.finish(messenger.referee, job, messenger.locale)
            return None
    return Again(discord.utils.utcnow() + LOOK_AGAIN, job)


@run_task.register
async def _erase_removed(task: Removed, messenger: Messenger) -> None:
    if _erase_after_days(messenger.bot) and messenger.bot.get_guild(task.server) is None:
        job = EraseServer(at=discord.utils.utcnow(), server=task.server)
        await messenger.referee.send_soon(job.key, job)


@run_task.register
async def _tell(notice: Notice, messenger: Messenger) -> None:
    await messenger.post(notice.server, notice.channel, erasure.notice_reply(notice))


COG = Data
