"""What every campaign command shares, and founding, joining and leaving."""

from collections.abc import Collection, Iterable, Sequence

from bot.errors import Illegal, Invalid
from bot.lexicon.names import Fit, best
from bot.play.campaign.records import MAX_CAMPAIGNS, MAX_MEMBERS, MAX_NAME, Campaign, CampaignList, Member
from bot.play.campaign.storage import (
    campaign_called,
    campaign_names,
    campaign_scope,
    save_campaign,
    server_of,
)
from bot.play.campaign.tasks import open_if_all_in
from bot.play.engine.caller import THE_BOT, Caller, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.table import Table
from bot.play.engine.transaction import Command, Transaction
from bot.play.saved.settings import is_organiser
from bot.questions import Answers, Choice, Typed, ask
from bot.rules.core import Step
from bot.rules.ruleset import rulesets
from bot.text import Words, t


class CampaignCreated(Step):
    kind = "campaign.founded"

    campaign: str
    ruleset: str


class MembershipChanged(Step):
    kind = "campaign.enlisted"

    campaign: str
    member: Member
    moved: bool = False


class CampaignCommand(Command):
    """It goes in the campaign's own journal, out of reach of any game's undo."""

    campaign: str

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (campaign_scope(caller, self.campaign),)

    def journal(self, caller: Caller, table: Table) -> Scope:
        return campaign_scope(caller, self.campaign)

    async def require_organiser(self, documents: Documents) -> Campaign:
        campaign = await campaign_called(documents, self.campaign)
        await require_organiser(documents, campaign)
        return campaign


async def require_organiser(documents: Documents, campaign: Campaign) -> None:
    if documents.caller.person != THE_BOT and not await is_organiser(documents, campaign.creator):
        raise Illegal(t("Only an organiser of {campaign} can do that.", campaign=campaign.name))


def player_question(key: str, label: Words, members: Iterable[Member]) -> Choice:
    """Its answer is the player's id."""
    ordered = sorted(members, key=lambda each: each.player.name.casefold())
    if not ordered:
        raise Illegal(t("There is no player to pick."), ["/campaign join"])
    return Choice(key, label, {str(each.player.id): _label(each) for each in ordered})


def _label(member: Member) -> Words:
    return t("{name} ({faction})", name=member.player.name, faction=member.faction)


def member_picked(campaign: Campaign, answer: str) -> Member:
    return next(each for each in campaign.members if str(each.player.id) == answer)


def ask_member(campaign: Campaign, answers: Answers, members: Iterable[Member] | None = None) -> Member:
    which = player_question("player", t("Player"), campaign.active if members is None else members)
    return member_picked(campaign, ask(answers, t("Which player?"), which))


def _tidy(name: str) -> str:
    if not name.strip():
        raise Invalid(t("A name cannot be blank."))
    if len(name.strip()) > MAX_NAME:
        raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
    return " ".join(name.split())


def side_called(name: str, sides: Sequence[str]) -> str | None:
    fit, found = best(name, sides)
    return found[0] if fit <= Fit.WHOLE else None


class CreateCampaign(CampaignCommand):
    kind = "campaign.create"

    ruleset: str

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (server_of(caller), *super().scopes(caller))

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        caller, name, names = transaction.caller, _tidy(self.campaign), await campaign_names(transaction)
        if not await is_organiser(transaction):
            raise Illegal(t("Only this server's managers and organisers can create a campaign."))
        if rulesets()[self.ruleset].campaigning is None:
            raise Illegal(t("{game} has no campaigns.", game=rulesets()[self.ruleset].title))
        if await transaction.find(Campaign, campaign_scope(caller, name)):
            raise Invalid(t("This server already has a campaign called {name}.", name=name))
        if len(names) >= MAX_CAMPAIGNS:
            cause = t("A server keeps {limit} campaigns at most.", limit=MAX_CAMPAIGNS)
            raise Illegal(cause, ["/campaign delete"])
        await save_campaign(transaction, Campaign(name=name, ruleset=self.ruleset, creator=caller.person))
        await transaction.save(CampaignList(names=(*names, name)), server_of(caller))
        return [CampaignCreated(campaign=name, ruleset=self.ruleset)]


class JoinCampaign(CampaignCommand):
    """Joining again changes the faction, and keeps the results and the force."""

    kind = "campaign.join"

    faction: str | None = None

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, me = await campaign_called(transaction, self.campaign), transaction.caller.person
        known, answers = campaign.member(me.id), transaction.caller.answers
        if known is None and len(campaign.members) >= MAX_MEMBERS:
            raise Illegal(t("A campaign takes {limit} players at most.", limit=MAX_MEMBERS))
        faction = None if self.faction is None else _tidy(self.faction)
        side = _side_to_join(campaign, known, faction, answers)
        if faction is None and side:
            faction = known.faction if known and known.faction != known.side else side
        faction = faction or ask(answers, t("Whom do you fight for?"), Typed("faction", t("Faction"), _tidy))
        member = Member(player=me, faction=faction, side=side)
        if known:
            member = known.but(player=me, faction=faction, side=side, has_left=False)
        await save_campaign(transaction, campaign.with_member(member))
        return [MembershipChanged(campaign=campaign.name, member=member)]


def _side_to_join(
    campaign: Campaign, known: Member | None, faction: str | None, answers: Answers
) -> str | None:
    """Once the turns have begun, only an organiser changes a player's side."""
    sides, named = campaign.terms.sides, side_called(faction or "", campaign.terms.sides)
    if known and known.side and campaign.turn:
        if named not in (None, known.side) or (faction is None and not known.has_left):
            raise Illegal(t("You fight for {side}. Only an organiser can move you now.", side=known.side))
        return known.side
    if named or not sides:
        return named
    which = Choice("side", t("Side"), {side: side for side in sides})
    return ask(answers, t("Which side do you join?"), which)


class LeaveCampaign(CampaignCommand):
    kind = "campaign.leave"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, me = await campaign_called(transaction, self.campaign), transaction.caller.person
        member = campaign.require_member(me)
        if campaign.is_playing(me.id):
            raise Illegal(t("You are in a running game of this campaign. End that game first."))
        if campaign.clash_of(me.id):
            raise Illegal(t("You owe a battle in this turn. Report it first."), ["/campaign status"])
        return [await dismiss(transaction, campaign, member)]


async def dismiss(transaction: Transaction, campaign: Campaign, member: Member) -> MembershipChanged:
    campaign = campaign.without_member(member.player.id)
    await save_campaign(transaction, campaign)
    open_if_all_in(transaction, campaign)
    return MembershipChanged(campaign=campaign.name, member=member.but(has_left=True))
