"""/map: the hex map of a channel, for every game that is played on one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.errors import Illegal, Invalid
from bot.lexicon.files import read_upload
from bot.lexicon.left_out import LeftOut
from bot.lexicon.readers import Reader, text_reader
from bot.play.engine.worker import in_worker
from bot.play.game.actions import Act
from bot.play.game.attached import ActWithFiles, with_files
from bot.play.saved.maps import ForgetMap, SaveMap
from bot.present.hexes.maps import export_reply, map_reply
from bot.present.library import skipped_reply
from bot.rules.core import Context
from bot.rules.hexes.input.map.text import MAX_FILE_BYTES
from bot.rules.hexes.input.places import read_hex
from bot.rules.hexes.map_changes import (
    LeaveDoubleBlind,
    LoadMap,
    SetMap,
    blank_boards,
    boards_at_hand,
    tidied,
    with_boards,
)
from bot.rules.hexes.map_export import write_map
from bot.rules.hexes.real_boards import pins_of
from bot.rules.library import MAX_FILE_BYTES as MAX_BOARD_BYTES
from bot.rules.library import Pin
from bot.store.rows import FileRow
from bot.text import t
from cogs.glue.base import UmpireCog
from cogs.glue.options import download, tell_left_out
from cogs.glue.sending.conversation import patiently, send
from cogs.glue.sending.messages import MAX_OPTION
from cogs.map.board_files import may_hold_boards, pin_of, read_boards, require_board, row_of
from cogs.map.channel_board import HEX_GAMES, board_here, game_meant, map_here, stated_game
from cogs.map.saved import SAMPLES, kept_map, loadable_maps, name_to_forget, name_to_save, saved_maps

_WHICH_GAME = "Which game, if that is not plain"


class Map(UmpireCog):
    readers = (
        *(
            text_reader("map load", t("A map"), partial(tidied, game=game, context=Context()), MAX_FILE_BYTES)
            for game in blank_boards()
        ),
        Reader("map load", t("A map"), require_board),
    )
    group = app_commands.Group(name="map", description="The hex map in this channel")

    @group.command(description="Load a map in place of this one")
    @app_commands.describe(
        terrain="Such as woods: 609 610; level 1: 308",
        file="A text or CSV file, or a VASL board",
        saved="A saved map, or a sample",
        game=_WHICH_GAME,
    )
    @app_commands.choices(game=HEX_GAMES)
    @app_commands.autocomplete(saved=loadable_maps)
    async def load(
        self,
        interaction: discord.Interaction,
        terrain: str = "",
        file: discord.Attachment | None = None,
        saved: str = "",
        game: str | None = None,
    ) -> None:
        documents = self.documents(interaction)
        content = await download(interaction, file, MAX_BOARD_BYTES, private=True) if file else b""
        if file and may_hold_boards(content) and not saved:
            await self._load_boards(interaction, file.filename, content, terrain)
            return
        if sum(map(bool, (terrain, file, saved))) != 1:
            running = await stated_game(documents, game)
            examples = [f"/map load saved:{name}" for name, its in SAMPLES.items() if running in (None, its)]
            examples.append(f"/map load terrain:woods: {'K5 K6' if running == 'asl' else '609 610'}")
            raise Invalid(t("Give one of these: typed terrain, a file or a saved map."), examples)
        left_out: tuple[LeftOut, ...] = ()
        pins: Mapping[str, Pin] = {}
        if file:
            upload = await in_worker(read_upload, content, MAX_FILE_BYTES, interaction.locale.value)
            terrain, left_out = upload.text, upload.left_out
        if saved:
            game, kept = await kept_map(documents, saved, game)
            terrain, pins = kept.text, kept.artwork
        game = await game_meant(interaction, documents, game, terrain)
        left_out += await self._load(interaction, game, terrain, pins)
        await tell_left_out(interaction, *left_out)

    async def _load_boards(
        self, interaction: discord.Interaction, name: str, content: bytes, typed: str
    ) -> None:
        documents = self.documents(interaction)
        self.referee.quota.require_room(documents.caller)
        game, files, skipped = await read_boards(name, content)
        await stated_game(documents, game)
        pins = {each.file.listing.identity: pin_of(each) for each in files}
        text = await in_worker(with_boards, typed, list(pins), game, await documents.context(game))
        await tell_left_out(
            interaction, *await self._load(interaction, game, text, pins, list(map(row_of, files)))
        )
        if skipped:
            await send(interaction, skipped_reply(skipped))

    async def _load(
        self,
        interaction: discord.Interaction,
        game: str,
        text: str,
        pins: Mapping[str, Pin],
        files: Sequence[FileRow] = (),
    ) -> tuple[LeftOut, ...]:
        documents = self.documents(interaction)
        board, context = await board_here(documents, game), with_files(await documents.context(game), files)
        tidying = in_worker(tidied, text, game, context, boards_at_hand(board, context, pins))
        text, reading = await patiently(interaction, tidying, private=board.double_blind)
        action = LoadMap(played=game, text=text, read_as=reading.read_as, artwork=pins_of(reading.map))
        used = [each for each in files if any(pin.digest == each.digest for pin in reading.map.artwork)]
        if files and not used:
            layout = f"boards: {next(iter(pins))}"
            raise Invalid(t("That layout leaves out the board in the file."), [layout])
        act = ActWithFiles.of(action, used) if used else Act(action=action)
        await self.command(interaction, act, discreet=board.double_blind)
        return reading.left_out

    @group.command(name="set", description="Change or save the map, or go double-blind")
    @app_commands.describe(
        terrain="Such as woods: 609; clear: 710",
        double_blind="Hide unseen units until the game ends",
        save="Save it for this server under a name",
        forget="A saved map to delete",
        game=_WHICH_GAME,
    )
    @app_commands.choices(game=HEX_GAMES)
    @app_commands.autocomplete(forget=saved_maps)
    async def change(
        self,
        interaction: discord.Interaction,
        terrain: str = "",
        double_blind: bool | None = None,
        save: str = "",
        forget: str = "",
        game: str | None = None,
    ) -> None:
        documents = self.documents(interaction)
        if sum(map(bool, (terrain or double_blind is not None, save, forget))) != 1:
            examples = ["/map set double_blind:True", "/map set save:The mill"]
            examples += [f"/map set terrain:{terrain}"] if 0 < len(terrain) <= MAX_OPTION else []
            raise Invalid(t("Do one of these at a time: change the map, save it or forget one."), examples)
        if forget:
            await self.command(interaction, ForgetMap(name=await name_to_forget(documents, forget)))
            return
        if double_blind and not await stated_game(documents, None):
            raise Illegal(
                t("Double-blind play needs a game, so that each player has a side."), ["/game start"]
            )
        game = await game_meant(interaction, documents, game, terrain)
        if save:
            await self._save(interaction, name_to_save(save), game)
            return
        blind = (await board_here(documents, game)).double_blind
        if double_blind is False and blind and terrain:
            raise Invalid(t("Switch double-blind play off first."), ["/map set double_blind:False"])
        if double_blind is False and not terrain:
            await self.act(interaction, LeaveDoubleBlind(played=game))
            return
        action = SetMap(played=game, text=terrain, double_blind=bool(double_blind))
        await self.act(interaction, action, discreet=blind or bool(double_blind))

    async def _save(self, interaction: discord.Interaction, name: str, game: str) -> None:
        hex_map = (await map_here(self.documents(interaction), game)).but(name=name)
        text = await patiently(interaction, in_worker(write_map, hex_map), private=True)
        await self.command(interaction, SaveMap(name=name, game=game, text=text, artwork=pins_of(hex_map)))

    @group.command(description="See the map and its units")
    @app_commands.describe(around="A hex to look at closely", game=_WHICH_GAME)
    @app_commands.choices(game=HEX_GAMES)
    async def show(self, interaction: discord.Interaction, around: str = "", game: str | None = None) -> None:
        documents = self.documents(interaction)
        game = await game_meant(interaction, documents, game, around)
        view = await board_here(documents, game)
        centre = read_hex(view.map.layout, around, documents.caller.answers) if around else None
        await send(interaction, map_reply(view, await documents.context(game), centre))

    @group.command(description="Download the map, without units")
    @app_commands.rename(form="format")
    @app_commands.describe(form="Text, or CSV for a spreadsheet (text)", game=_WHICH_GAME)
    @app_commands.choices(game=HEX_GAMES)
    async def export(
        self,
        interaction: discord.Interaction,
        form: Literal["text", "csv"] = "text",
        game: str | None = None,
    ) -> None:
        documents = self.documents(interaction)
        game = await game_meant(interaction, documents, game)
        hex_map = await map_here(documents, game)
        writing = in_worker(export_reply, hex_map, as_csv=form == "csv")
        await send(interaction, await patiently(interaction, writing, private=True))


COG = Map
