"""/game waiting, remind and deadline, and the posts that their timers make."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Illegal, Invalid
from bot.lexicon.durations import read_duration
from bot.play.engine.caller import scope
from bot.play.engine.outbox import Again
from bot.play.reminders.deadlines import ApplyDefault, ProposeDeadline, claimants
from bot.play.reminders.schedule import Reminder, ReminderSettings, RemindersSet, SetReminders
from bot.play.reminders.waiting import Overdue, matter_of, open_questions, time_up
from bot.present.game.waiting import default_of, overdue_reply, reminder_reply, waiting_reply
from bot.present.results import steps_reply
from bot.rules.core import Answer
from bot.text import t
from cogs.game.group import GAME
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.sending.conversation import caller, send
from cogs.glue.sending.outbox import Messenger, run_task
from cogs.glue.sending.permissions import warn_of_permissions


class Waiting(UmpireCog):
    @GAME.command(description="All the games that wait on you")
    async def waiting(self, interaction: discord.Interaction) -> None:
        await send(interaction, waiting_reply(await self.referee.store.waits_on(interaction.user.id)))

    @GAME.command(description="How often your games remind you")
    @app_commands.describe(every="Such as 12h or 2 days", snooze="Be quiet for this long", off="Stop them")
    async def remind(
        self,
        interaction: discord.Interaction,
        every: str | None = None,
        snooze: str | None = None,
        off: bool | None = None,
    ) -> None:
        if off and (every or snooze):
            raise Invalid(t("Turn reminders off or give a time, not both."), ["off:True", "every:12h"])
        pause = read_duration(snooze, "snooze") if snooze else None
        interval = read_duration(every, "every") if every else 0 if off else None
        if interval:
            warn_of_permissions(interaction)
        me = caller(interaction)
        settings = await self.documents(interaction).load(ReminderSettings, me.user)
        if off is False and interval is None:
            interval = settings.every or ReminderSettings().every
        if interval is not None or pause is not None:
            await self.command(interaction, SetReminders(every=interval, snooze=pause))
            return
        until = settings.snoozed_until if settings.snoozed_until and settings.snoozed_until > me.at else None
        shown = steps_reply([RemindersSet(every=settings.every, snoozed_until=until)])
        await send(interaction, replace(shown, private=True))

    @on_click("remind")
    async def quieten(self, interaction: discord.Interaction, click: Click) -> None:
        user, wish = click.arguments
        await self.command(interaction, SetReminders(every=0 if wish == "off" else None, only_for=int(user)))

    @GAME.command(description="Agree a time limit for decisions")
    @app_commands.describe(time="Such as 2 days, or off")
    async def deadline(self, interaction: discord.Interaction, time: str) -> None:
        warn_of_permissions(interaction)
        await self.command(interaction, ProposeDeadline(seconds=read_duration(time, "time")))

    @on_click("default")
    async def apply_default(self, interaction: discord.Interaction, click: Click) -> None:
        pending_id, revision = map(int, click.arguments)
        default = default_of(
            (await self.documents(interaction).table()).require_pending(pending_id, revision)
        )
        if default is None:
            raise Illegal(t("This decision has no default. An umpire can make it."))
        answer = Answer(choice=default.id)
        await self.command(interaction, ApplyDefault(pending=pending_id, revision=revision, answer=answer))


@run_task.register
async def _remind(task: Reminder, messenger: Messenger) -> Again | None:
    documents = messenger.referee.documents(messenger.caller(task.server, task.channel))
    began = [wait.since for wait in await documents.store.waits_in(task.channel) if wait.user == task.user]
    settings = await documents.load(ReminderSettings, scope("user", task.user))
    if not began or not settings.every:
        return None
    reply = reminder_reply(task, await documents.table(), min(began))
    posted = await messenger.post(task.server, task.channel, reply)
    return task.followed_by(settings, discord.utils.utcnow()) if posted else None


@run_task.register
async def _offer_default(task: Overdue, messenger: Messenger) -> None:
    table = await messenger.referee.documents(messenger.caller(task.server, task.channel)).table()
    waits = await messenger.referee.store.waits_in(task.channel)
    for pending in open_questions(table):
        if matter_of(pending) == task.matter and time_up(table, pending, waits) and claimants(table, pending):
            await messenger.post(task.server, task.channel, overdue_reply(table, pending))
