"""/w40k import."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.lexicon.readers import Reader
from bot.lexicon.spelling import folded
from bot.play.engine.documents import Documents
from bot.play.engine.referee import Result
from bot.play.engine.worker import in_worker
from bot.play.saved.drafts import pasted_file
from bot.play.saved.units import MAX_NAME, MAX_SAVED, ThingsSaved, find_saved, saved_names
from bot.present.reply import Reply
from bot.present.results import result_replies, small
from bot.present.w40k.armies import (
    ATTACH,
    PASTE_FORM,
    attach_controls,
    deploy_controls,
    edition_note,
    join_id,
    saved_armies,
    source_notes,
)
from bot.questions import Choice, ask_all
from bot.rules.w40k.abilities.amending import with_kept_effects
from bot.rules.w40k.army.imported import possible_joins, with_leaders
from bot.rules.w40k.datasheets.units import Army
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.lists import read_list, read_listing, roster_outline
from bot.rules.w40k.input.lists.formats import MAX_FILE_BYTES
from bot.rules.w40k.input.text_lists.listing import Listing
from bot.text import Words, join, t
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.options import download
from cogs.glue.receiving.drafts import run_as_typed, uploaded_in_form
from cogs.glue.sending.conversation import patiently, replace_clicked, send, show_form
from cogs.w40k.armies import BY_HAND, save_army
from cogs.w40k.group import W40K
from cogs.w40k.unit_options import RULESET

_REPLACE, _KEEP_BOTH = "replace", "both"


async def _settled(documents: Documents, listing: Listing) -> Army:
    """The army to save, once all that was not found, and any clash of names, has been asked about."""
    army = with_kept_effects(with_leaders(listing.army, listing.joins), await saved_armies(documents))
    army = army.but(name=" ".join(army.name[:MAX_NAME].split()) or BY_HAND)
    questions, causes = list(listing.questions), list[Words]()
    if questions:
        names = join(", ", (each.label for each in questions))
        causes.append(t("I cannot place {names}. Say what is meant, or leave it out.", names=names))
    clash = f"name {army.name}"
    if army.units and (saved := await find_saved(documents, RULESET, army.name)) and saved.thing != army:
        options = {_KEEP_BOTH: t("Keep both"), _REPLACE: t("Replace it")}
        questions.append(Choice(clash, t("Your saved army of this name"), options))
        causes.append(t("You already have an army called {name}.", name=saved.name))
    if ask_all(documents.caller.answers, join(" ", causes), questions).get(clash) == _KEEP_BOTH:
        taken = set(map(folded, await saved_names(documents, RULESET)))
        numbered = (f"{army.name[: MAX_NAME - 4].rstrip()} {number}" for number in range(2, MAX_SAVED + 2))
        army = army.but(name=next(name for name in numbered if folded(name) not in taken))
    return army


def _as_first_saved(result: Result) -> Result:
    """An army that was only amended has replaced nothing that its player would miss."""
    deed = result.entry.deed
    steps = tuple(each.but(replaced=()) if isinstance(each, ThingsSaved) else each for each in deed.steps)
    return replace(result, entry=replace(result.entry, deed=deed.but(steps=steps)))


class Lists(UmpireCog):
    readers = (Reader("w40k import", t("A 40k army list"), read_list, RULESET, roster_outline),)

    @W40K.command(name="import", description="Save an army from its list")
    @app_commands.describe(file="A list's file; leave out to paste")
    async def import_list(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None
    ) -> None:
        if file is None:
            await show_form(interaction, PASTE_FORM)
            return
        content = await download(interaction, file, MAX_FILE_BYTES, private=True)
        documents = self.documents(interaction)
        library, answers = (await documents.context(RULESET)).library, documents.caller.answers
        listing = await in_worker(read_listing, content, interaction.locale.value, library, dict(answers))
        army = await _settled(documents, listing)
        names = join(", ", army.unread)
        if not army.units and army.unread:
            raise Invalid(t("That list has no statistics for {units}, so nothing was saved.", units=names))
        if not army.units:
            raise Invalid(t("That list has no units, so nothing was saved."))
        await send(interaction, await self._saved(interaction, army))
        if army.unread:
            left_out = t("I left out {units}: the list gives no statistics that I can read.", units=names)
            await send(interaction, Reply((left_out,), private=True))

    @on_click(PASTE_FORM.id)
    async def pasted(self, interaction: discord.Interaction, click: Click) -> None:
        if not click.submitted:
            await show_form(interaction, PASTE_FORM)
        elif file := await uploaded_in_form(interaction) or pasted_file(click.values[1:]):
            await run_as_typed(interaction, "w40k import", {"file": file})
        else:
            raise Invalid(t("That list has no units, so nothing was saved."))

    @on_click(ATTACH)
    async def attach_picked(self, interaction: discord.Interaction, click: Click) -> None:
        saved = await find_saved(self.documents(interaction), RULESET, ":".join(click.arguments))
        army = saved.thing if saved and isinstance(saved.thing, Army) else None
        joins = await patiently(interaction, self._joins(interaction, army), private=True) if army else []
        picked = [pair for pair in joins if join_id(pair) in click.values]
        if not army or not picked:
            raise Invalid(t("That army has changed since."), ["/w40k army"])
        reply = await self._saved(interaction, with_leaders(army, picked), is_amended=True)
        await replace_clicked(interaction, reply)

    async def _joins(self, interaction: discord.Interaction, army: Army) -> list[tuple[str, str]]:
        library = (await self.documents(interaction).context(RULESET)).library
        return await in_worker(possible_joins, army, library)

    async def _saved(
        self, interaction: discord.Interaction, army: Army, *, is_amended: bool = False
    ) -> Reply:
        """Save it. The reply shows what was read and doubted, and offers to attach leaders and to deploy."""
        attach = attach_controls(army.name, await self._joins(interaction, army))
        result = await save_army(self, interaction, army)
        (reply,) = result_replies(_as_first_saved(result) if is_amended else result)
        context = await self.documents(interaction).context(RULESET)
        notes = source_notes(army) if army.edition else (small(edition_note(EDITION.of(context))),)
        deploy = () if context.side is None else deploy_controls([army.name])
        return replace(reply, closing=(*notes, *reply.closing), controls=(*attach, *deploy))
