"""The one place where errors become replies, for commands, buttons, forms and autocomplete."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.errors import Invalid, Refusal
from bot.present.explanations import refusal_reply
from bot.store.writer import AlreadyHandled, NotSaved
from bot.text import Code, t
from cogs.glue.conversation import send

log = logging.getLogger(__name__)


async def report(
    interaction: discord.Interaction, error: BaseException, examples: Sequence[str] = ()
) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, AlreadyHandled):
        return
    refusal = _as_refusal(error)
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await send(interaction, refusal_reply(refusal, examples if refusal is error else ()))
    except discord.HTTPException as failure:
        log.warning("Could not deliver a refusal: %s", failure)
    except Exception as failure:
        if refusal is not error:
            raise
        await report(interaction, failure)


def _as_refusal(error: BaseException) -> Refusal:
    match error:
        case Refusal():
            return error
        case app_commands.TransformerError():
            return Invalid(t("{value} is not a value that this option takes.", value=Code(str(error.value))))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Invalid(t("That command has changed. Restart Discord, and type it again."))
        case NotSaved():
            log.error("The database refused a write: %s", error)
            return Invalid(t("Umpire could not save that, so nothing happened. Please tell its host."))
        case discord.HTTPException():
            log.warning("Discord refused a reply: %s", error)
        case _:
            log.error("An interaction failed", exc_info=error)
    return Invalid(
        t("Something went wrong on our side. Look at {log} before you roll again.", log=Code("/game log"))
    )
