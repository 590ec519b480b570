"""/library: the players' own files, such as datasheets."""

from functools import partial

import discord
from discord import app_commands

from bot.lexicon.names import matching
from bot.lexicon.readers import Reader
from bot.play.engine.shelves import HOST, Shelf, home_origin
from bot.play.library.commands import AddFiles, RemoveFile, read_files, require_librarian, title_of
from bot.play.library.reading import MAX_ZIP_BYTES, require_library_file
from bot.present.library import list_reply, nothing_taken, skipped_reply
from bot.rules.ruleset import library_readers
from bot.text import t
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.options import download
from cogs.glue.sending.conversation import caller, send


class LibraryCog(UmpireCog):
    group = app_commands.Group(name="library", description="Your own files, such as datasheets")

    async def cog_load(self) -> None:
        read = partial(require_library_file, library_readers())
        self.readers = (Reader("library add", t("Files for the library"), read),)

    @suggests
    async def _titles(self, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        shelf = await self.documents(interaction).load(Shelf, caller(interaction).home)
        return [(title_of(file), file.digest) for file in matching(typed, shelf.files, title_of)]

    @group.command(description="Add files for the server, or in a DM for yourself")
    @app_commands.describe(file="One file, or a zip of many")
    async def add(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        require_librarian(caller(interaction))
        self.referee.quota.require_room(caller(interaction))
        content = await download(interaction, file, MAX_ZIP_BYTES, private=True)
        taken, skipped = await read_files(file.filename, content, library_readers())
        if not taken:
            raise nothing_taken(skipped)
        await self.command(interaction, AddFiles.of(taken))
        if skipped:
            await send(interaction, skipped_reply(skipped))

    @group.command(name="list", description="The files that can be used here")
    async def show(self, interaction: discord.Interaction) -> None:
        documents, who = self.documents(interaction), caller(interaction)
        own, hosts = [await documents.load(Shelf, owner) for owner in (who.home, HOST)]
        await send(interaction, list_reply(home_origin(who), own, hosts))

    @group.command(description="Remove a file from the library")
    @app_commands.describe(name="The file's title")
    @app_commands.autocomplete(name=_titles)
    async def remove(self, interaction: discord.Interaction, name: str) -> None:
        await self.command(interaction, RemoveFile(name=name))


COG = LibraryCog
