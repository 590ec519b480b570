"""The organiser's terms and map."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.lexicon.names import best
from bot.play.campaign.commands import CampaignCommand, side_called
from bot.play.campaign.records import Campaign, Terms
from bot.play.campaign.storage import save_campaign
from bot.play.engine.transaction import Transaction
from bot.questions import Answers, Choice, ask, confirm
from bot.rules.conquest.territories import MAX_SIDES, TerritoryMap
from bot.rules.core import Step
from bot.text import Code, join, t


class TermsSet(Step):
    kind = "campaign.terms-set"

    campaign: str
    terms: Terms


class MapSet(Step):
    kind = "campaign.map-set"

    campaign: str
    map: TerritoryMap
    sides: tuple[str, ...]


def require_between_turns(campaign: Campaign) -> None:
    if campaign.is_in_a_turn:
        raise Illegal(t("The sides and the map's layout change only between turns."), ["/campaign status"])


def _with_sides(campaign: Campaign, sides: tuple[str, ...], renamed: dict[str, str]) -> Campaign:
    """A player with no side joins the one that their faction or their own name gives."""

    def now(side: str | None) -> str | None:
        return side_called(renamed.get(side, side), sides) if side else None

    members = tuple(
        each.but(
            side=now(each.side) or side_called(each.faction, sides) or side_called(each.player.name, sides),
            faction=renamed.get(each.faction, each.faction),
        )
        for each in campaign.members
    )
    land = campaign.map.with_holders({name: now(side) for name, side in campaign.map.holders.items()})
    # A finished turn's clashes name the old sides and territories, so no correction may act on them.
    turn = campaign.turn and campaign.turn.but(
        clashes=tuple(each.but(called_off=True) for each in campaign.turn.clashes)
    )
    successors = {then: now(campaign.renamed.get(then, then)) for then in campaign.tallies}
    return campaign.but(
        members=members,
        map=land,
        terms=campaign.terms.but(sides=sides),
        turn=turn,
        renamed={then: side for then, side in successors.items() if side and side != then},
    )


def _renamed(campaign: Campaign, sides: tuple[str, ...], answers: Answers) -> dict[str, str]:
    """Asks what becomes of each side that is in use and no longer listed."""
    in_use = {*campaign.map.holders.values(), *(member.side for member in campaign.members)}
    renamed = {}
    for old in campaign.terms.sides:
        if old in in_use and not side_called(old, sides):
            options = {side: side for side in sides} | {"": t("No side")}
            cause = t("{side} is no longer listed. Where do its players and territories go?", side=old)
            renamed[old] = ask(answers, cause, Choice(f"side {old}", t("Side"), options))
    return {old: new for old, new in renamed.items() if new}


class SetTerms(CampaignCommand):
    kind = "campaign.set-terms"

    terms: Terms

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        if self.terms.sides != campaign.terms.sides:
            require_between_turns(campaign)
            campaign = _with_sides(campaign, self.terms.sides, _renamed(campaign, self.terms.sides, answers))
        win, draw, loss = self.terms.points
        if self.terms.points != campaign.terms.points and not win >= draw >= loss:
            cause = t("With those points, a worse result earns more than a better one.")
            confirm(answers, "odd points", cause, t("Keep it so"))
        if self.terms.points != campaign.terms.points and campaign.battles:
            cause = t("The new points also count for the games already played.")
            confirm(answers, "recount", cause, t("Count them again"))
        await save_campaign(transaction, campaign.but(terms=self.terms))
        return [TermsSet(campaign=campaign.name, terms=self.terms)]


class SetMap(CampaignCommand):
    kind = "campaign.set-map"

    map: TerritoryMap

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, answers = await self.require_organiser(transaction), transaction.caller.answers
        require_between_turns(campaign)
        sides, holders = list(campaign.terms.sides), {}
        for name, typed in self.map.holders.items():
            if typed:
                holders[name] = side = side_called(typed, sides) or _side_meant(
                    typed, campaign, sides, answers
                )
                sides += [] if side in sides else [side]
        if len(sides) > MAX_SIDES:
            raise Invalid(t("A campaign has {most} sides at most.", most=MAX_SIDES), sides[:MAX_SIDES])
        land = self.map.with_holders(holders)
        changed = [name for name, side in campaign.map.holders.items() if land.holders.get(name) != side]
        if campaign.turn and changed:
            cause = t("This map changes who holds {names}.", names=join(", ", changed))
            confirm(answers, "replace", cause, t("Replace the map"))
        await save_campaign(transaction, _with_sides(campaign.but(map=land), tuple(sides), {}))
        return [MapSet(campaign=campaign.name, map=land, sides=tuple(sides))]


def _side_meant(typed: str, campaign: Campaign, sides: Sequence[str], answers: Answers) -> str:
    """Where a campaign has no sides, the map's holders become them, unless one looks like a slip."""
    if own := [each.side for each in campaign.active if each.side and side_called(typed, [each.player.name])]:
        return own[0]
    if not campaign.terms.sides and not best(typed, sides)[1]:
        return typed
    options = {side: side for side in sides} | {typed: t("A new side")}
    cause = t("Which do you mean by {name}?", name=Code(typed))
    return ask(answers, cause, Choice(f"holder {typed}", t("Side"), options))
