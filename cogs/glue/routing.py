"""Getting each interaction to its handler, inside the error boundary."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.errors import Lapsed, Refusal
from bot.play.erasure.servers import require_not_cleared_since
from bot.play.saved.drafts import Press
from bot.present.language import language
from bot.text import t
from cogs.glue.base import Click, UmpireCog
from cogs.glue.receiving.drafts import forget_form, note_origin
from cogs.glue.receiving.errors import report
from cogs.glue.sending.conversation import caller
from cogs.glue.sending.forms import form_id

CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_NEED_NO_DATA = ("play", "try", "guide", "used", "erase-me", "privacy")


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        try:
            return bool(interaction.client.gate.admit(interaction))
        except Refusal as refusal:
            await report(interaction, refusal)
            return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        command, examples = interaction.command, []
        if isinstance(command, app_commands.Command) and isinstance(command.binding, UmpireCog):
            examples = [
                str(each) for each in command.binding.examples if each.command == command.qualified_name
            ]
        await report(interaction, error, examples[:1])


class Descriptions(app_commands.Translator):
    """All follows the catalogue but typed names, which stay English so that examples work for all."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_typed = not isinstance(context.data, app_commands.ContextMenu)
        if is_typed and context.location.name in ("command_name", "group_name", "parameter_name"):
            return None
        translated = language(locale.value).catalogue.gettext(string.message)
        return None if translated == string.message else translated


class Router:
    """discord.py's own views and modals lose their handlers on a restart, or swallow their errors."""

    def __init__(self, cogs: Iterable[UmpireCog]) -> None:
        self._handlers: dict[str, Callable[[discord.Interaction, Click], Awaitable[None]]] = {
            method.route: getattr(cog, name)
            for cog in cogs
            for name, method in inspect.getmembers(type(cog), inspect.isfunction)
            if hasattr(method, "route")
        }

    async def answer(self, interaction: discord.Interaction[Any]) -> None:
        submitted = interaction.type is discord.InteractionType.modal_submit
        data: Any = interaction.data
        if submitted:
            fields = (label["component"] for label in data["components"])
            values = [field.get("value") or ",".join(field.get("values") or ()) for field in fields]
        else:
            values = data.get("values", [])
        address = form_id(data["custom_id"]) if submitted else data["custom_id"]
        try:
            if interaction.client.gate.admit(interaction):
                await self.run(interaction, Press(id=address, values=values, submitted=submitted))
        except Exception as error:
            await report(interaction, error)

    async def run(self, interaction: discord.Interaction[Any], press: Press) -> None:
        route, *arguments = press.id.split(":")
        if route not in self._handlers:
            raise Lapsed(t("That button is from another version of Umpire."), ["/help"])
        if interaction.message and route not in _NEED_NO_DATA:
            documents = interaction.client.referee.documents(caller(interaction))
            await require_not_cleared_since(documents, interaction.message.created_at)
        note_origin(interaction, press)
        await self._handlers[route](interaction, Click(arguments, press.values, press.submitted, press.file))
        if press.submitted:
            await forget_form(interaction, press.id)
