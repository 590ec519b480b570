"""Answering one interaction: in time, and to the right people."""

from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.errors import Invalid
from bot.play.engine.caller import Caller, Person
from bot.play.engine.referee import Result
from bot.play.engine.shelves import pinned_files
from bot.play.saved.drafts import typed_in
from bot.present.editing import filled_in
from bot.present.language import Language
from bot.present.reply import Form, Reply
from bot.present.results import mentions
from bot.questions import Answers
from bot.text import Markup, Words, t
from cogs.glue.sending.delivery import FAILURES, UNKNOWN_MESSAGE, Write, deliver, drawn, redialling
from cogs.glue.sending.first_response import FirstResponse
from cogs.glue.sending.forms import modal
from cogs.glue.sending.languages import chosen_language, settings_for_reply

T = TypeVar("T")
PATIENCE_SECONDS = 1.5  # Discord allows three for the first response.
_CALLER, _FIRST, _RESULT, _CLOSING = "caller", "first_response", "result", "closing"
_WARNINGS = "warnings"
_BLANK = Reply((Markup("…"),))


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Invalid(t("{name} is a bot, and cannot play.", name=user.display_name))
    return Person(id=user.id, name=user.display_name)


def caller(interaction: discord.Interaction) -> Caller:
    known: Caller | None = interaction.extras.get(_CALLER)
    if known is None:
        known = interaction.extras[_CALLER] = _read_caller(interaction)
    return known


def note_answers(interaction: discord.Interaction, answers: Answers) -> None:
    interaction.extras[_CALLER] = replace(caller(interaction), answers=answers)


def _read_caller(interaction: discord.Interaction) -> Caller:
    assert interaction.channel_id is not None
    return Caller(
        interaction=interaction.id,
        person=person(interaction.user),
        channel_id=interaction.channel_id,
        server_id=interaction.guild_id,
        at=interaction.created_at,
        is_manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        role_ids=frozenset(role.id for role in getattr(interaction.user, "roles", ())),
        locale=interaction.locale.value,
    )


def bot_is_present(interaction: discord.Interaction) -> bool:
    """False where only the user has installed Umpire, which can then do no more than reply."""
    user_only = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.context.dm_channel or not user_only


async def language_of(interaction: discord.Interaction[Any], *, private: bool) -> Language:
    who, result = caller(interaction), stored_result(interaction)
    settings = (
        result.settings if result else await settings_for_reply(interaction.client.referee.documents(who))
    )
    return chosen_language(who.locale, settings, interaction.client.mentions, private=private)


def note_stored(interaction: discord.Interaction, result: Result) -> None:
    interaction.extras[_RESULT] = result


def stored_result(interaction: discord.Interaction) -> Result | None:
    return interaction.extras.get(_RESULT)


def begin(interaction: discord.Interaction) -> None:
    """Only slow work is deferred, so that a refusal can be the private first response."""
    first = interaction.extras[_FIRST] = FirstResponse()
    if interaction.type is not discord.InteractionType.autocomplete:
        first.defer_after(PATIENCE_SECONDS, interaction)


def first_response(interaction: discord.Interaction) -> FirstResponse:
    first: FirstResponse = interaction.extras[_FIRST]
    return first


async def patiently(interaction: discord.Interaction, work: Awaitable[T], *, private: bool) -> T:
    """Await `work`, saying who is to see the deferral if it is slow."""
    first = first_response(interaction)
    first.defers_privately = private
    try:
        return await work
    finally:
        first.defers_privately = True


async def defer(interaction: discord.Interaction, *, private: bool) -> None:
    first = first_response(interaction)
    first.defers_privately = private
    first.defer(interaction)
    await first.settle()


def close_with(interaction: discord.Interaction, last: Reply) -> None:
    """If the click leads to a stored result, `last` takes the place of its message and the result follows."""
    interaction.extras[_CLOSING] = last


def add_warning(interaction: discord.Interaction, warning: Words) -> None:
    """It goes into the reply that tells of a stored result, and so into no refusal."""
    interaction.extras.setdefault(_WARNINGS, []).append(warning)


async def send(interaction: discord.Interaction[Any], reply: Reply) -> None:
    if _CLOSING in interaction.extras and stored_result(interaction):
        with suppress(*FAILURES):
            await _edit_clicked(interaction, interaction.extras.pop(_CLOSING))
    if _WARNINGS in interaction.extras and stored_result(interaction):
        reply = replace(reply, closing=(*interaction.extras.pop(_WARNINGS), *reply.closing))
    words = await language_of(interaction, private=reply.private)
    if reply.pictures:
        library = pinned_files(interaction.client.referee.store)
        reply = await patiently(interaction, drawn(reply, words, library), private=reply.private)
    first = first_response(interaction)
    await first.settle()
    if not first.given:
        respond = partial(_at_once, interaction.response.send_message, ephemeral=reply.private)
        try:
            await first.give(deliver(respond, reply, words))
            if first.placeholder_is_private is None:
                return
        except _HasFiles:
            await defer(interaction, private=reply.private)
    if first.placeholder_is_private == reply.private and await _fill_placeholder(interaction, reply, words):
        await _call(interaction, reply, words)
        return
    # A follow-up would take the placeholder's place, and with it the wrong audience.
    blanked = first.placeholder_is_private is not None and await _fill_placeholder(interaction, _BLANK, words)
    await deliver(partial(interaction.followup.send, ephemeral=reply.private), reply, words)
    if blanked:
        with suppress(*FAILURES):
            await interaction.delete_original_response()


class _HasFiles(Exception):
    """An upload can outlast the three seconds that a first response has."""


async def _at_once(respond: Write, **arguments: Any) -> None:
    if arguments.get("files"):
        raise _HasFiles
    await respond(**arguments)


async def _call(interaction: discord.Interaction, reply: Reply, words: Language) -> None:
    """Filling in a deferral is an edit, and an edit notifies nobody."""
    if not reply.private and (users := tuple(user for user in reply.pings if user > 0)):
        call = Reply((t("{names}: see above.", names=mentions(users)),), pings=users)
        with suppress(*FAILURES):  # The result itself has been delivered.
            await deliver(interaction.followup.send, call, words)


async def _fill_placeholder(interaction: discord.Interaction, reply: Reply, words: Language) -> bool:
    """False if somebody has deleted it."""
    filled = True
    try:
        await deliver(partial(_edit, interaction.edit_original_response), reply, words)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        filled = False
    first_response(interaction).placeholder_is_private = None
    return filled


async def _edit(edit: Write, files: Sequence[discord.File] = (), **arguments: Any) -> None:
    await edit(attachments=files, **arguments)


async def replace_clicked(interaction: discord.Interaction, reply: Reply) -> None:
    """Turn a page: `reply` takes the place of the message whose button was pressed, if it is in time."""
    if not await _edit_clicked(interaction, reply):
        await send(interaction, replace(reply, private=True))


async def _edit_clicked(interaction: discord.Interaction, reply: Reply) -> bool:
    words, first = await language_of(interaction, private=reply.private), first_response(interaction)
    await first.settle()
    if first.given:
        return False
    edit = partial(_edit, interaction.response.edit_message, content=None, embeds=[])
    try:
        await first.give(deliver(partial(_at_once, edit), reply, words, boxed=True))
    except _HasFiles:
        return False
    return True


async def show_form(interaction: discord.Interaction[Any], form: Form) -> None:
    """A form can only be a first response, so one that comes too late is offered as a button.

    So is one that was refused, which comes back as it was typed. A press of `form.id` must therefore open it.
    """
    form = filled_in(form, await typed_in(interaction.client.referee.documents(caller(interaction)), form.id))
    words, first = await language_of(interaction, private=True), first_response(interaction)
    await first.settle()
    if first.given:
        await send(interaction, Reply((t("The form is ready."),), controls=(form,), private=True))
    else:
        await first.give(
            redialling(lambda: interaction.response.send_modal(modal(form, words, interaction.id)))
        )
