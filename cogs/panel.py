"""/play, and every tap on the panel."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.play.engine.caller import Scope
from bot.play.engine.documents import Documents
from bot.play.game.status import status
from bot.play.saved.drafts import KeptFile
from bot.play.saved.panel import Picked, keep_picked, picked_here
from bot.present.editing import filled_in
from bot.present.panel import building
from bot.present.panel.building import Built, build
from bot.present.panel.home_screen import closed_screen, games_screen, home_screen, quick_screen
from bot.present.panel.move_screen import input_form, move_screen, previewed
from bot.present.panel.moves import Move, Run, Situation, Work, moves
from bot.present.panel.picks import Input, Kind
from bot.present.panel.shared_moves import library_moves, player_moves, quick_moves, spectator_moves
from bot.present.panel.taps import Tap, Verb
from bot.present.passages import passage
from bot.present.reply import Reply, short_id
from bot.present.results import OPEN, PANEL
from bot.rules.core import Action, Query
from bot.rules.ruleset import rulesets
from bot.text import Words, t
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.receiving.drafts import run_as_typed, uploaded_in_form
from cogs.glue.sending.conversation import caller, close_with, replace_clicked, send, show_form, stored_result

_MOVED_ON = t("The game or your picks have changed. Check, and tap again.")


class Panel(UmpireCog):
    @app_commands.command(description="Play by tapping: your private panel")
    async def play(self, interaction: discord.Interaction) -> None:
        await show_panel(self, interaction)

    @on_click(OPEN)
    async def open_panel(self, interaction: discord.Interaction, click: Click) -> None:
        """From under a result, which must stay as it is."""
        (move,) = click.arguments
        await self._answer(interaction, Tap(Verb.MOVE, move=move), click, is_new=True)

    @on_click(PANEL)
    async def tap(self, interaction: discord.Interaction, click: Click) -> None:
        await self._answer(interaction, Tap.read(click.arguments), click, is_new=False)

    async def _answer(
        self, interaction: discord.Interaction, tap: Tap, click: Click, *, is_new: bool
    ) -> None:
        # One tap at a time, so that the second of a double tap finds that the game has moved on.
        async with self.referee.locked([Scope(f"panel:{interaction.user.id}")]):
            await (await _Visit.begin(self, interaction, tap, is_new=is_new)).answer(tap, click)


async def show_panel(cog: UmpireCog, interaction: discord.Interaction) -> None:
    await (await _Visit.begin(cog, interaction, Tap(Verb.HOME), is_new=True)).show_home()


async def offered_moves(documents: Documents, ruleset: str) -> list[Move]:
    """The game's own moves, and then those that all games share."""
    table, view = await documents.table(), await documents.view(rulesets()[ruleset])
    situation = Situation(view, await documents.context(ruleset), table.game, documents)
    if table.game is None:
        return [*moves(situation.state, situation), *quick_moves(ruleset), *library_moves(situation, ruleset)]
    if situation.context.side is None:
        return list(spectator_moves())
    own = () if situation.context.open_decisions else moves(situation.state, situation)
    return [*own, *player_moves(situation, table), *library_moves(situation, ruleset)]


class _Visit:
    """The answer to one tap."""

    def __init__(
        self, cog: UmpireCog, interaction: discord.Interaction, screen: Tap, picked: Picked, *, is_new: bool
    ) -> None:
        self._cog, self._interaction, self._screen, self._is_new = cog, interaction, screen, is_new
        self._documents = cog.documents(interaction)
        self._picked = picked

    @classmethod
    async def begin(
        cls, cog: UmpireCog, interaction: discord.Interaction, tap: Tap, *, is_new: bool
    ) -> "_Visit":
        documents = cog.documents(interaction)
        game, head = (await documents.table()).game, await documents.store.head(documents.caller.channel)
        ruleset = game.ruleset if game else tap.ruleset if tap.ruleset in rulesets() else ""
        return cls(
            cog,
            interaction,
            Tap(Verb.HOME, ruleset, head.number),
            await picked_here(documents),
            is_new=is_new,
        )

    async def answer(self, tap: Tap, click: Click) -> None:
        wanted = click.values[0] if tap.verb == Verb.MOVE and click.values else tap.move
        offered = await offered_moves(self._documents, self._screen.ruleset) if self._screen.ruleset else []
        move = next((each for each in offered if short_id(each.name) == wanted), None)
        if move is None or tap.verb == Verb.HOME:
            await self.show_home()
            return
        if tap.verb == Verb.MOVE or self._picked.move != move.name:
            await self._keep(building.begun(self._picked, move))
        built = await build(move, self._picked)
        is_current = not self._is_new and (tap.ruleset, tap.seen) == (self._screen.ruleset, self._screen.seen)
        asked = built.input(tap.key)
        if tap.verb == Verb.GO:
            await self._carry_out_or_show(built, is_confirmed=is_current and tap.detail == built.stamp)
        elif tap.verb == Verb.BACK:
            await self._step_back(built)
        elif tap.verb == Verb.ODDS and built.picks.odds:
            await self._cog.ask(self._interaction, built.picks.full_odds or built.picks.odds, private=True)
        elif asked and asked.kind is Kind.FORM and not click.submitted:
            await self._show_form(built, asked)
        else:
            upload = await uploaded_in_form(self._interaction)
            built = await self._changed(built, asked, tap, click, upload) if asked else built
            await self._go_on(
                built, is_current=is_current or click.submitted, may_open_form=not click.submitted
            )

    async def _changed(
        self, built: Built, asked: Input, tap: Tap, click: Click, upload: KeptFile | None
    ) -> Built:
        if asked.kind is Kind.FORM:
            picked = building.with_text(self._picked, asked, click.values)
        elif tap.verb == Verb.MENU:
            among = building.menus(asked)[int(tap.detail) :][:1]
            picked = building.with_options(self._picked, asked, among[0] if among else (), click.values)
        else:
            tapped = [value for value in asked.options if short_id(value) == tap.detail]
            picked = building.with_options(
                self._picked, asked, tapped, [tap.detail] if tap.verb == Verb.PICK else []
            )
        await self._keep(picked)
        return await build(built.move, picked, upload)

    async def _go_on(self, built: Built, *, is_current: bool, may_open_form: bool) -> None:
        """Discord allows no form in answer to a form."""
        asked = built.open_input
        if asked and asked.kind is Kind.FORM and may_open_form and not self._is_new:
            await self._show_form(built, asked)
        elif built.move.button is None and not self._is_new:
            await self._carry_out_or_show(built, is_confirmed=is_current or built.move.is_timeless)
        elif built.is_possible or not self._is_new:
            await self._show_move(built)
        else:
            await self.show_home()

    async def _carry_out_or_show(self, built: Built, *, is_confirmed: bool) -> None:
        if built.work is None or previewed(built)[1]:
            await self._show_move(built)
        elif not is_confirmed:
            await self._show_move(built, [_MOVED_ON])
        else:
            close_with(self._interaction, closed_screen(built.move.title))
            await self._carry_out(built.work)
            if stored_result(self._interaction):
                await self._keep(building.finished(self._picked, built.picks.inputs))

    async def _carry_out(self, work: Work) -> None:
        if isinstance(work, Run):
            await run_as_typed(self._interaction, work.command, work.options)
        elif isinstance(work, Action):
            await self._cog.act(self._interaction, work, discreet=True)
        elif isinstance(work, Query):
            await self._cog.ask(self._interaction, work, private=True)
        else:
            await self._cog.command(self._interaction, work, discreet=True)

    async def _step_back(self, built: Built) -> None:
        if earlier := building.stepped_back(self._picked, built):
            await self._keep(earlier)
            await self._show_move(await build(built.move, earlier))
        else:
            await self.show_home()

    async def show_home(self) -> None:
        if not self._screen.ruleset:
            await self._show(games_screen(self._screen))
            return
        fresh = self._picked.but(move="")
        every = await offered_moves(self._documents, self._screen.ruleset)
        offered = [move for move in every if (await build(move, fresh)).is_possible]
        table, user = await self._documents.table(), self._interaction.user.id
        if table.game:
            await self._show(
                home_screen(await status(self._documents, table.side_of(user)), user, offered, self._screen)
            )
        else:
            await self._show(quick_screen(offered, self._screen))

    async def _show_move(self, built: Built, notes: Sequence[Words] = ()) -> None:
        odds = None
        if built.work is not None and built.picks.odds:
            with suppress(Refusal):  # Carrying the move out will ask for what is missing.
                odds = passage(
                    await self._cog.referee.answer(self._documents.caller, built.picks.odds)
                ).verdict
        await self._show(move_screen(built, self._screen, odds, notes))

    async def _show_form(self, built: Built, asked: Input) -> None:
        form = input_form(built, asked, self._screen)
        await show_form(
            self._interaction, filled_in(form, building.last_typed(self._picked, built.move, asked))
        )

    async def _show(self, screen: Reply) -> None:
        await (send if self._is_new else replace_clicked)(self._interaction, screen)

    async def _keep(self, picked: Picked) -> None:
        if picked != self._picked:
            await keep_picked(self._cog.referee, caller(self._interaction), picked)
        self._picked = picked


COG = Panel
