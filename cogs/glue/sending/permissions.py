"""What Umpire may do in a channel, checked before it promises anything there."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.errors import Illegal
from bot.text import Markup, Words, join, t
from cogs.glue.sending.conversation import add_warning, bot_is_present


def require_present(interaction: discord.Interaction[Any]) -> None:
    """Installed for a user alone, Umpire can only reply."""
    if not bot_is_present(interaction):
        cause = t(
            "That needs Umpire in the server, to post by itself. Ask a manager to add it: {invite}",
            invite=Markup(f"<{interaction.client.invite_link()}>"),
        )
        raise Illegal(cause, ["/roll dice:2d6"])


def warn_of_permissions(interaction: discord.Interaction, *, threads: bool = False) -> None:
    """The next reply says what is missing, and what will not work without it."""
    for warning in _warnings(interaction, threads=threads):
        add_warning(interaction, warning)


def _warnings(interaction: discord.Interaction, *, threads: bool) -> Iterator[Words]:
    allowed = interaction.app_permissions
    if interaction.guild_id is None or allowed.administrator or not allowed.value:
        return
    view, in_threads = (
        (t("View Channel"), allowed.view_channel),
        (
            t("Send Messages in Threads"),
            allowed.send_messages_in_threads,
        ),
    )
    is_thread = isinstance(interaction.channel, discord.Thread)
    posting = view, in_threads if is_thread else (t("Send Messages"), allowed.send_messages)
    threading = (t("Create Public Threads"), allowed.create_public_threads), in_threads
    needs = (
        (posting, t("it cannot post reminders or deadlines")),
        (threading if threads else (), t("games get no threads")),
        (((t("Attach Files"), allowed.attach_files),), t("its pictures and files may be left out")),
    )
    for permissions, loss in needs:
        if lacking := [name for name, is_allowed in permissions if not is_allowed]:
            yield t(
                "⚠ Umpire lacks **{permissions}** here, so {loss}.",
                permissions=join(", ", lacking),
                loss=loss,
            )
