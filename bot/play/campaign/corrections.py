"""An organiser's corrections to the map, the sides and a turn's battles."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid, Lapsed
from bot.play.campaign.clashes import call_off, clash_for, end_if_done
from bot.play.campaign.commands import CampaignCommand, MembershipChanged, ask_member, dismiss
from bot.play.campaign.records import Campaign, Clash
from bot.play.campaign.results import ask_clash, ask_pair
from bot.play.campaign.storage import save_campaign
from bot.play.campaign.tasks import REMINDER_GAP, announce_unless_seen, open_threads, remind_after
from bot.play.engine.transaction import Transaction
from bot.questions import Choice, ask, ask_all, confirm
from bot.rules.conquest.orders import Party
from bot.rules.conquest.territories import Territory
from bot.rules.core import Step
from bot.text import t


class TerritoryGiven(Step):
    kind = "campaign.territory-given"

    campaign: str
    territory: Territory
    before: str | None


class ClashArranged(Step):
    kind = "campaign.clash-arranged"

    clash: Clash


def _territory_question(campaign: Campaign) -> Choice:
    if not campaign.map.territories:
        raise Illegal(t("This campaign has no map."))
    return Choice("territory", t("Territory"), {name: name for name in sorted(campaign.map.holders)})


class GiveTerritory(CampaignCommand):
    kind = "campaign.give-territory"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.require_organiser(transaction)
        holder = Choice(
            "holder", t("Side"), {side: side for side in campaign.terms.sides} | {"": t("Nobody")}
        )
        questions = [_territory_question(campaign), holder]
        name, side = ask_all(transaction.caller.answers, t("Who is to hold what?"), questions).values()
        territory = Territory(name=name, holder=side or None)
        steps = [
            TerritoryGiven(campaign=campaign.name, territory=territory, before=campaign.map.holders[name])
        ]
        await save_campaign(transaction, campaign.but(map=campaign.map.with_holders({name: side or None})))
        announce_unless_seen(transaction, campaign, steps)
        return steps


class MovePlayer(CampaignCommand):
    """To another side, or out of the campaign."""

    kind = "campaign.move-player"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        member = ask_member(campaign, answers)
        name = member.player.name
        if campaign.clash_of(member.player.id):
            raise Illegal(t("{name} owes a battle. Enter its result, or call it off.", name=name))
        options = {side: side for side in campaign.terms.sides} | {"": t("Out of the campaign")}
        side = ask(answers, t("Where does {name} go?", name=name), Choice("side", t("Side"), options))
        if not side:
            return [await dismiss(transaction, campaign, member)]
        await save_campaign(transaction, campaign.with_member(member.but(side=side)))
        return [MembershipChanged(campaign=campaign.name, member=member.but(side=side), moved=True)]


class CallOffClash(CampaignCommand):
    kind = "campaign.call-off"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.require_organiser(transaction)
        clash = ask_clash(campaign, transaction.caller.answers, or_another=False)
        if clash is None:
            raise Lapsed(t("No battle is waiting to be played."), ["/campaign status"])
        campaign, step = call_off(transaction, campaign, clash)
        await save_campaign(transaction, campaign)
        announce_unless_seen(transaction, campaign, [step])
        end_if_done(transaction, campaign)
        return [step]


class ArrangeClash(CampaignCommand):
    """The winner's side takes the territory, or keeps it."""

    kind = "campaign.arrange-clash"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        if campaign.turn is None or campaign.takes_orders:
            raise Illegal(t("A battle can be added once a turn's orders have opened."))
        players = ask_pair(campaign, answers, _territory_question(campaign))
        (name,), parties = answers["territory"], []
        for player in players:
            if campaign.clash_of(player.id):
                raise Illegal(t("{name} owes a battle. Enter its result, or call it off.", name=player.name))
            side = campaign.require_member(player).side or ""
            parties.append(Party(side, [player.id], None if campaign.map.holders[name] == side else name))
        if len({party.side for party in parties} - {""}) < 2:
            raise Invalid(t("A battle needs players of two different sides."))
        if any(name in clash.places for clash in campaign.open_clashes):
            cause = t("{territory} is already being fought over.", territory=name)
            confirm(answers, f"twice {name}", cause, t("Add a battle"))
        parties.sort(key=lambda party: party.prize is None)
        clash = clash_for(campaign, len(campaign.turn.clashes) + 1, parties)
        campaign, steps = campaign.with_clash(clash), [ClashArranged(clash=clash)]
        await save_campaign(transaction, campaign)
        announce_unless_seen(transaction, campaign, steps)
        open_threads(transaction, campaign, [clash])
        remind_after(transaction, campaign, REMINDER_GAP)
        return steps
