"""Deleting a campaign, which makes room for another."""

from collections.abc import Collection, Sequence

from bot.errors import Illegal
from bot.play.campaign.commands import CampaignCommand
from bot.play.campaign.records import Campaign, CampaignList
from bot.play.campaign.storage import campaign_names, campaign_scope, server_of
from bot.play.campaign.tasks import cancel_timers
from bot.play.engine.caller import Caller, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.table import Table
from bot.play.engine.transaction import Transaction
from bot.play.erasure.jobs import ERASING
from bot.rules.core import Step
from bot.store.rows import Erasure
from bot.text import t


class CampaignDeleted(Step):
    kind = "campaign.deleted"

    campaign: str


class DeleteCampaign(CampaignCommand):
    kind = "campaign.delete"

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (ERASING, server_of(caller), *super().scopes(caller))

    def journal(self, caller: Caller, table: Table) -> Scope:
        return caller.channel

    async def allowed(self, documents: Documents) -> Campaign:
        campaign = await self.require_organiser(documents)
        if campaign.running:
            cause = t("{campaign} has a running game. End that game first.", campaign=campaign.name)
            raise Illegal(cause, ["/campaign status"])
        return campaign

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.allowed(transaction)
        name = campaign.name
        cancel_timers(transaction, campaign)
        others = tuple(each for each in await campaign_names(transaction) if each != name)
        await transaction.save(CampaignList(names=others), server_of(transaction.caller))
        transaction.changes.erasure = Erasure(scopes=[campaign_scope(transaction.caller, name)])
        return [CampaignDeleted(campaign=name)]
