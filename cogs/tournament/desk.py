"""The buttons under an event's status, and the organiser's desk."""

import discord

from bot.errors import Lapsed, Refusal
from bot.play.saved.drafts import pasted_file
from bot.play.tournament.adjusting import SetMissions
from bot.play.tournament.event import Event, event_scope, load_event, require_organiser
from bot.play.tournament.terms import read_missions, read_whole_number
from bot.present.results import result_replies
from bot.present.tournament.buttons import ROUTE
from bot.present.tournament.desk import WHOLE_NUMBERS, Chore, chores, desk_reply
from bot.questions import Unclear, confirm
from bot.text import t
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.receiving.drafts import note_origin, refused_form, run_as_typed, uploaded_in_form
from cogs.glue.sending.conversation import caller, send, show_form
from cogs.tournament import lists

_FOR_PLAYERS = ("report", "matches", "standings", "bracket", "status", "export", "leave", "read")
_ABOUT_LISTS = {"lists": lists.show_overview, "table lists": lists.show_table, "deploy": lists.deploy_own}


class Desk(UmpireCog):
    @on_click(ROUTE)
    async def do_chore(self, interaction: discord.Interaction, click: Click) -> None:
        (number, name), documents = click.arguments, self.documents(interaction)
        event = await load_event(documents, event_scope(number))
        if name in _ABOUT_LISTS:
            await _ABOUT_LISTS[name](self, interaction, event)
            return
        if name not in _FOR_PLAYERS:
            await require_organiser(documents, event)
        if name == "desk":
            await send(interaction, desk_reply(event))
        elif (chore := chores(event).get(name)) is None:
            raise Lapsed(t("That button is from another version of Umpire."), ["/tournament status"])
        elif chore.fields and not click.submitted:
            await show_form(interaction, chore.form(event))
        elif name == "missions":
            missions = dict.fromkeys(event.missions, "") | read_missions(click.values[0])
            result = await self.perform(
                interaction, SetMissions(event=event.key, missions=missions), private=True
            )
            await send(interaction, result_replies(result)[0])
        else:
            await _run(interaction, event, chore, click)


async def _run(interaction: discord.Interaction, event: Event, chore: Chore, click: Click) -> None:
    if chore.warning:
        confirm(caller(interaction).answers, chore.name, chore.warning, chore.label)
    typed = {option: text.strip() for option, text in zip(chore.fields, click.values, strict=False)}
    options: dict[str, object] = {
        option: read_whole_number(text) if option in WHOLE_NUMBERS else text
        for option, text in typed.items()
        if text
    }
    if "file" in chore.fields:
        options = {"file": await uploaded_in_form(interaction) or pasted_file([typed["paste"]])}
    form = refused_form(interaction)
    try:
        command = f"tournament {chore.command or chore.name}"
        await run_as_typed(interaction, command, {**options, **chore.given, "event": event.name})
    except Refusal as refusal:
        if form and not isinstance(refusal, Unclear):
            note_origin(interaction, form)  # So that the form comes back as it was typed.
        raise
