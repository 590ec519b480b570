"""Ending a game, and giving its result to the campaign or tournament that it belongs to."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.play.audit.seeds import reveal
from bot.play.campaign.returning import report_to_campaign
from bot.play.campaign.storage import linked_campaign
from bot.play.engine.approvals import Approval
from bot.play.engine.caller import Person
from bot.play.engine.transaction import Command, Transaction
from bot.play.game.score import current_score
from bot.play.game.sealing import Secrets
from bot.play.game.starting import clear_table
from bot.play.tournament.games import report_to_tournament
from bot.rules.core import Step
from bot.text import t


class GameEnded(Step):
    kind = "game.ended"

    conceded_by: Person | None = None
    points: tuple[int, int] = (0, 0)


class EndGame(Command):
    kind = "game.end"

    concede: bool = False

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        me = transaction.caller.person
        table = await transaction.table()
        side = table.require_game().require_side(me.id)
        if self.concede and not table.require_game().is_umpire(me.id):
            return await _end(transaction, conceded_by=me)
        points = await current_score(transaction)
        offers = (each.question for each in table.pending if isinstance(each.question, EndRequest))
        if any((offer.approver, offer.points) == (side, points) for offer in offers):
            return await _end(transaction, conceded_by=None)
        return await EndRequest(asker=me, approver=1 - side, points=points).request(transaction)


class EndRequest(Approval):
    """Ending reveals the seed, and with it the other side's private rolls."""

    kind = "game.end-request"

    points: tuple[int, int]

    async def grant(self, transaction: Transaction) -> Sequence[Step]:
        if await current_score(transaction) != self.points:
            raise Illegal(t("The score has changed since that request."), ["/game end"])
        return await _end(transaction, conceded_by=None)


class CloseCampaignGame(Command):
    """The bot ends a game whose clash was decided elsewhere, or called off."""

    kind = "campaign.close-game"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, channel = await linked_campaign(transaction), transaction.caller.channel_id
        if not (campaign and any(game.is_settled and game.channel == channel for game in campaign.running)):
            raise Illegal(t("There is no game in this channel."))
        return await _end(transaction, conceded_by=None)


async def _end(transaction: Transaction, conceded_by: Person | None) -> Sequence[Step]:
    reported = await report_to_campaign(transaction, conceded_by)
    offered = await report_to_tournament(transaction, conceded_by)
    table = await transaction.table()
    ended = table.require_game().but(last_entry=transaction.number)
    quick = tuple(pending for pending in table.pending if pending.seats)
    await transaction.save_table(table.but(game=None, last_game=ended, pending=quick))
    await clear_table(transaction, ended.ruleset)
    # Sealed notes stay in the journal, where anybody can read them once the seed is revealed.
    await transaction.drop(Secrets, transaction.caller.channel)
    points = await current_score(transaction)
    return [reveal(transaction), *reported, *offered, GameEnded(conceded_by=conceded_by, points=points)]
