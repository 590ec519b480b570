"""The /tournament group, which each module here adds its commands to."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.lexicon.names import Fit, matching
from bot.lexicon.spelling import folded
from bot.play.tournament.event import Event, EventCommand, event_meant, listings, load_event
from bot.present.results import result_replies
from bot.present.tournament.desk import late_buttons, next_buttons
from cogs.glue.base import MAX_SUGGESTIONS, UmpireCog, suggests
from cogs.glue.sending.conversation import caller
from cogs.glue.sending.results import tell

TOURNAMENT = app_commands.Group(name="tournament", description="Run or play in a tournament")
WHICH = "If there are several"


async def the_event(
    cog: UmpireCog, interaction: discord.Interaction, name: str | None, sure: Fit = Fit.PART
) -> Event:
    return await event_meant(cog.documents(interaction), name, sure)


async def organise(cog: UmpireCog, interaction: discord.Interaction, command: EventCommand) -> None:
    """Run it, and offer the next step under its result."""
    (reply,) = result_replies(await cog.perform(interaction, command, private=False))
    event = await load_event(cog.documents(interaction), command.event)
    await tell(interaction, replace(reply, controls=(*late_buttons(event), *next_buttons(event))))


def entrant_to_keep(interaction: discord.Interaction, event: Event, typed: str, sure: Fit = Fit.PART) -> str:
    """The whole name or `#id`, as deleting a player's data would not find half a name in the journal."""
    entrant = event.entrant_named(typed, caller(interaction).answers, sure)
    return typed if folded(typed) == folded(entrant.name) else f"#{entrant.id}"


@suggests
async def event_names(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    listed = await listings(cog.documents(interaction))
    return [(name, name) for name in matching(typed, (each.name for each in reversed(listed)))]


@suggests
async def entrant_names(
    cog: UmpireCog, interaction: discord.Interaction, typed: str
) -> list[tuple[str, str]]:
    event = await the_event(cog, interaction, interaction.namespace.event)
    found = matching(typed, event.field.entrants, lambda each: each.name)[:MAX_SUGGESTIONS]
    return [(event.label_of(each), f"#{each.id}") for each in found]
