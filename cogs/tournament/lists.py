"""Army lists: taking one in, reading them, and deploying one at a table."""

import dataclasses

import discord
from discord import app_commands

from bot.lexicon.files import read_upload
from bot.lexicon.names import Fit
from bot.lexicon.readers import Reader
from bot.play.engine.worker import in_worker
from bot.play.saved.drafts import kept_file, pasted_file
from bot.play.saved.settings import is_organiser
from bot.play.tournament.entries import entrant_meant
from bot.play.tournament.event import Event, event_scope, load_event
from bot.play.tournament.lists import MAX_LIST, ArmyList, ReopenList, ReplaceList, army_list, without_lists
from bot.present.tournament.lists import list_reply, lists_reply, new_list_form
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.options import tell_left_out
from cogs.glue.receiving.drafts import run_as_typed, uploaded_in_form
from cogs.glue.sending.conversation import send, show_form
from cogs.tournament.group import TOURNAMENT, WHICH, entrant_names, event_names, the_event

MAX_FILE_BYTES = 4_000_000


def _reader(cog: UmpireCog, event: Event) -> Reader | None:
    readers = (
        each for other in cog.bot.cogs.values() if isinstance(other, UmpireCog) for each in other.readers
    )
    return next((each for each in readers if each.army_of == event.ruleset), None)


async def list_in_file(
    cog: UmpireCog, interaction: discord.Interaction, event: Event, name: str, content: bytes
) -> ArmyList:
    reader, locale = _reader(cog, event), interaction.locale.value
    if reader and reader.outline and (outline := await in_worker(reader.outline, content, locale)):
        return ArmyList(text=outline[:MAX_LIST], file=kept_file(name, content))
    upload = await in_worker(read_upload, content, MAX_FILE_BYTES, locale)
    await tell_left_out(interaction, *upload.left_out)
    return ArmyList(text=upload.text)


async def list_in_form(
    cog: UmpireCog, interaction: discord.Interaction, event: Event, typed: str
) -> ArmyList | None:
    if file := await uploaded_in_form(interaction):
        return await list_in_file(cog, interaction, event, file.name, file.content)
    return ArmyList(text=typed) if typed.strip() else None


async def show_overview(cog: UmpireCog, interaction: discord.Interaction, event: Event) -> None:
    lacking = await without_lists(cog.documents(interaction), event)
    await send(interaction, lists_reply(event, lacking, interaction.user.id))


async def show_table(cog: UmpireCog, interaction: discord.Interaction, event: Event) -> None:
    documents = cog.documents(interaction)
    seated = (event.field.entrant_of(seat.player.id) for seat in (await documents.require_game()).seats)
    for entrant in filter(None, seated):
        await send(interaction, list_reply(entrant, await army_list(documents, event, entrant)))


async def deploy_own(cog: UmpireCog, interaction: discord.Interaction, event: Event) -> None:
    """It is imported as any list is, which asks about what it cannot read and then offers to deploy."""
    documents = cog.documents(interaction)
    await documents.require_side()
    entrant = entrant_meant(event, documents.caller, None)
    army, reader = await army_list(documents, event, entrant), _reader(cog, event)
    if army and reader:
        await run_as_typed(interaction, reader.command, {"file": army.file or pasted_file([army.text])})
    else:
        forms = (new_list_form(event),) if entrant.id in event.reopened_lists else ()
        await send(interaction, dataclasses.replace(list_reply(entrant, army), controls=forms))


class Lists(UmpireCog):
    @TOURNAMENT.command(name="list", description="Read an army list")
    @app_commands.describe(player="By default yours", replace="Organiser: let it be replaced", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def read_army_list(
        self,
        interaction: discord.Interaction,
        player: str | None = None,
        event: str | None = None,
        replace: bool = False,
    ) -> None:
        found, documents = await the_event(self, interaction, event), self.documents(interaction)
        if replace:
            entrant = entrant_meant(found, documents.caller, player)
            await self.command(interaction, ReopenList(event=found.key, player=f"#{entrant.id}"))
            return
        is_overseeing = not player and await is_organiser(documents, found.organiser)
        if not is_overseeing or found.field.entrant_of(interaction.user.id):
            entrant = entrant_meant(found, documents.caller, player, Fit.PART)
            await send(interaction, list_reply(entrant, await army_list(documents, found, entrant)))
        if is_overseeing:
            await show_overview(self, interaction, found)

    @on_click("new-list")
    async def replace_list(self, interaction: discord.Interaction, click: Click) -> None:
        event = await load_event(self.documents(interaction), event_scope(click.arguments[0]))
        if click.submitted:
            army = await list_in_form(self, interaction, event, click.values[0])
            await self.command(interaction, ReplaceList(event=event.key, army=army))
        else:
            await show_form(interaction, new_list_form(event))
