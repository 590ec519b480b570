"""The buttons and forms of the status message, and of the menus behind it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.errors import Illegal
from bot.frozen import frozen
from bot.lexicon.files import Upload, read_upload, require_size
from bot.play.campaign.commands import (
    CampaignCommand,
    JoinCampaign,
    LeaveCampaign,
    ask_member,
    require_organiser,
)
from bot.play.campaign.corrections import ArrangeClash, CallOffClash, GiveTerritory, MovePlayer
from bot.play.campaign.forces import AddUnits, DismissUnits, EditUnit, ForceCommand, RecordBattle, Reinforce
from bot.play.campaign.games import PickArmy
from bot.play.campaign.records import Campaign
from bot.play.campaign.results import AnswerReport, CorrectResult, ReportResult, RuleOnGame
from bot.play.campaign.setting_up import SetMap, SetTerms, require_between_turns
from bot.play.campaign.storage import campaign_called, campaign_scope, history_page, name_with_id
from bot.play.campaign.turns import (
    EndTurn,
    MoveDeadline,
    OpenOrders,
    OrderSealed,
    SealOrder,
    StartTurn,
    sealed_order,
)
from bot.play.engine import history
from bot.play.engine.caller import Person
from bot.play.engine.documents import Documents
from bot.play.engine.journal import PUBLIC
from bot.play.engine.worker import in_worker
from bot.play.saved.drafts import Press
from bot.present.campaign.buttons import ROUTE, Deed, button
from bot.present.campaign.results import history_reply, log_reply
from bot.present.campaign.setting_up import map_form, terms_form, terms_typed
from bot.present.campaign.status import more_reply, organiser_reply
from bot.present.campaign.turns import receipt
from bot.present.reply import Reply
from bot.questions import confirm
from bot.rules.conquest.input.maps import MAX_BYTES, read_map
from bot.text import t
from cogs.campaign import screens
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.options import tell_left_out
from cogs.glue.receiving.drafts import note_origin, uploaded_in_form
from cogs.glue.sending.conversation import caller, replace_clicked, send, show_form
from cogs.glue.sending.results import tell

_COMMANDS: dict[Deed, type[CampaignCommand]] = {
    Deed.JOIN: JoinCampaign,
    Deed.REPORT: ReportResult,
    Deed.PICK_ARMY: PickArmy,
    Deed.OPEN: OpenOrders,
    Deed.END: EndTurn,
    Deed.DEADLINE: MoveDeadline,
    Deed.RULE: RuleOnGame,
    Deed.CORRECT: CorrectResult,
    Deed.GIVE: GiveTerritory,
    Deed.MOVE: MovePlayer,
    Deed.CALL_OFF: CallOffClash,
    Deed.ARRANGE: ArrangeClash,
}
_FOR_A_FORCE: dict[Deed, type[ForceCommand | Reinforce]] = {
    Deed.ADD_UNITS: AddUnits,
    Deed.EDIT_UNIT: EditUnit,
    Deed.DISMISS: DismissUnits,
    Deed.RECORD: RecordBattle,
    Deed.REINFORCE: Reinforce,
}


@frozen
class _Tap:
    cog: UmpireCog
    interaction: discord.Interaction
    click: Click
    documents: Documents
    campaign: Campaign
    deed: Deed
    about: int | None
    """A player's id, a report's, or where a page of the log ends."""

    @property
    def player(self) -> Person:
        """The one that the button names, or else whoever pressed it."""
        if self.about is None:
            return self.documents.caller.person
        if member := self.campaign.member(self.about):
            return member.player
        raise Illegal(t("There is no player to pick."), ["/campaign status"])

    async def run(self, command: CampaignCommand) -> None:
        await self.cog.command(self.interaction, command)

    async def show(self, *replies: Reply) -> None:
        for reply in replies:
            await send(self.interaction, reply)


async def _command(tap: _Tap) -> None:
    await tap.run(_COMMANDS[tap.deed](campaign=tap.campaign.name))


async def _for_a_force(tap: _Tap) -> None:
    await tap.run(_FOR_A_FORCE[tap.deed](campaign=tap.campaign.name, player=tap.player))


async def _start(tap: _Tap) -> None:
    await require_organiser(tap.documents, tap.campaign)
    allowed, in_thread = tap.interaction.app_permissions, isinstance(tap.interaction.channel, discord.Thread)
    if not (
        allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)
    ):
        raise Illegal(
            t("Umpire may not post here, so it could not open the orders. Start the turn elsewhere.")
        )
    await tap.run(StartTurn(campaign=tap.campaign.name))


async def _order(tap: _Tap) -> None:
    sealing = SealOrder(campaign=tap.campaign.name, for_another=tap.deed is Deed.ORDER_FOR)
    (step,) = (await tap.cog.perform(tap.interaction, sealing, private=True)).entry.deed.steps
    assert isinstance(step, OrderSealed)
    documents = tap.cog.documents(tap.interaction)
    campaign = await campaign_called(documents, tap.campaign.name)
    await tell(
        tap.interaction, receipt(campaign, step.player, await sealed_order(documents, campaign, step.player))
    )


async def _answer_report(tap: _Tap) -> None:
    await tap.run(
        AnswerReport(campaign=tap.campaign.name, report=tap.about or 0, agrees=tap.deed is Deed.CONFIRM)
    )


async def _leave(tap: _Tap) -> None:
    tap.campaign.require_member(tap.player)
    cause = t("Your results and your force are kept, should you join again.")
    confirm(tap.documents.caller.answers, "leave", cause, t("Leave the campaign"))
    await tap.run(LeaveCampaign(campaign=tap.campaign.name))


async def _terms(tap: _Tap) -> None:
    await require_organiser(tap.documents, tap.campaign)
    if tap.click.submitted:
        await tap.run(SetTerms(campaign=tap.campaign.name, terms=terms_typed(tap.click.values)))
    else:
        await show_form(tap.interaction, terms_form(tap.campaign))


async def _map(tap: _Tap) -> None:
    await require_organiser(tap.documents, tap.campaign)
    require_between_turns(tap.campaign)
    if not tap.click.submitted:
        await show_form(tap.interaction, map_form(tap.campaign))
        return
    upload = await _map_given(tap)
    land, left_out = await in_worker(read_map, upload.text, dict(tap.documents.caller.answers))
    await tap.run(SetMap(campaign=tap.campaign.name, map=land))
    await tell_left_out(tap.interaction, *upload.left_out, *left_out)


async def _map_given(tap: _Tap) -> Upload:
    """The box opens with the present map in it, which a file replaces."""
    typed, file = tap.click.values[0], tap.click.file or await uploaded_in_form(tap.interaction)
    if file is None:
        return Upload(typed)
    require_size(len(file.content), MAX_BYTES)
    # A question about the map must not lose the file.
    form = button(tap.campaign.name, Deed.MAP).id
    note_origin(tap.interaction, Press(id=form, values=tap.click.values, submitted=True, file=file))
    if typed.split() not in ([], map_form(tap.campaign).fields[0].value.split()):
        confirm(
            tap.documents.caller.answers,
            "file",
            t("That has both a typed map and a file."),
            t("Use the file"),
        )
    return await in_worker(read_upload, file.content, MAX_BYTES, tap.interaction.locale.value)


async def _status(tap: _Tap) -> None:
    replies = await screens.status(tap.documents, tap.campaign)
    await tap.show(*(replace(reply, private=True) for reply in replies))


async def _more(tap: _Tap) -> None:
    await tap.show(more_reply(tap.campaign))


async def _organise(tap: _Tap) -> None:
    await require_organiser(tap.documents, tap.campaign)
    await tap.show(organiser_reply(tap.campaign))


async def _own_force(tap: _Tap) -> None:
    await tap.show(await screens.force(tap.documents, tap.campaign, tap.campaign.require_member(tap.player)))


async def _any_force(tap: _Tap) -> None:
    member = ask_member(tap.campaign, tap.documents.caller.answers)
    await tap.show(await screens.force(tap.documents, tap.campaign, member))


async def _reports(tap: _Tap) -> None:
    await tap.show(*await screens.reports(tap.documents, tap.campaign))


async def _history(tap: _Tap) -> None:
    await tap.show(history_reply(await history_page(tap.documents, tap.campaign, 1)))


async def _log(tap: _Tap) -> None:
    journal = campaign_scope(caller(tap.interaction), tap.campaign.name)
    page = await history.page(tap.documents.store, journal, PUBLIC, history.Filter(), 1, tap.about)
    await (replace_clicked if tap.about else send)(tap.interaction, log_reply(tap.campaign, page))


async def _export(tap: _Tap) -> None:
    await tap.show(await screens.export(tap.documents, tap.campaign))


_HANDLERS: dict[Deed, Callable[[_Tap], Awaitable[None]]] = {
    **dict.fromkeys(_COMMANDS, _command),
    **dict.fromkeys(_FOR_A_FORCE, _for_a_force),
    Deed.START: _start,
    Deed.ORDER: _order,
    Deed.ORDER_FOR: _order,
    Deed.CONFIRM: _answer_report,
    Deed.DISPUTE: _answer_report,
    Deed.LEAVE: _leave,
    Deed.TERMS: _terms,
    Deed.MAP: _map,
    Deed.STATUS: _status,
    Deed.MORE: _more,
    Deed.ORGANISE: _organise,
    Deed.FORCE: _own_force,
    Deed.ANY_FORCE: _any_force,
    Deed.REPORTS: _reports,
    Deed.HISTORY: _history,
    Deed.LOG: _log,
    Deed.EXPORT: _export,
}


class Buttons(UmpireCog):
    @on_click(ROUTE)
    async def tapped(self, interaction: discord.Interaction, click: Click) -> None:
        (address, deed, *about), documents = click.arguments, self.documents(interaction)
        campaign = await campaign_called(documents, await name_with_id(documents, int(address)))
        tap = _Tap(
            self, interaction, click, documents, campaign, Deed(deed), int(about[0]) if about else None
        )
        await _HANDLERS[tap.deed](tap)
