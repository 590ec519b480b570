"""A turn's clashes, and entering a result: the standings count it, and the map follows."""

from collections.abc import Sequence
from typing import Self

from bot.play.campaign.records import Battle, Campaign, Clash, side_among
from bot.play.campaign.storage import battle_of, save_campaign, save_in_campaign
from bot.play.campaign.tasks import announce, announce_unless_seen, cancel_timers, close_thread
from bot.play.engine.caller import Person
from bot.play.engine.transaction import Transaction
from bot.rules.conquest.orders import Party
from bot.rules.conquest.territories import Territory, TerritoryMap
from bot.rules.core import Step

MAX_UNRECORDED = 5


class ResultEntered(Step):
    kind = "campaign.result-entered"

    campaign: str
    battle: Battle
    holdings: tuple[Territory, ...] = ()
    """The territories that were fought over, as they now stand. Empty if the map was left alone."""
    from_a_table: bool = False
    """Whether its losses are still to be entered."""


class CalledOff(Step):
    kind = "campaign.called-off"

    clash: Clash


class TurnEnded(Step):
    kind = "campaign.turn-ended"

    campaign: str
    turn: int
    map: TerritoryMap
    sides: tuple[str, ...]

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        assert campaign.turn is not None
        number, sides = campaign.turn.number, campaign.terms.sides
        return cls(campaign=campaign.name, turn=number, map=campaign.map, sides=sides)


def clash_for(campaign: Campaign, number: int, parties: Sequence[Party]) -> Clash:
    people = {member.player.id: member.player for member in campaign.members}
    return Clash(
        number=number,
        sides=tuple(tuple(people[each] for each in party.players) for party in parties),
        banners=tuple(party.side for party in parties),
        prizes=tuple(party.prize for party in parties),
        holders=tuple(campaign.map.holders.get(party.prize or "") for party in parties),
    )


def for_clash(battle: Battle, campaign: Campaign, clash: Clash | None) -> Battle:
    if clash is None or campaign.turn is None:
        return battle
    return battle.but(turn=campaign.turn.number, clash=clash.number, places=clash.places)


def end_if_done(transaction: Transaction, campaign: Campaign) -> None:
    if not campaign.is_in_a_turn:
        cancel_timers(transaction, campaign)
        announce(transaction, campaign, [TurnEnded.of(campaign)], [campaign.creator.id])


def _closing(transaction: Transaction, campaign: Campaign, clash: Clash) -> Campaign:
    """With the clash as given, less its reports, and with any game of it due to be closed."""
    running = list(campaign.running)
    for place, game in enumerate(running):
        if game.clash == clash.number and not game.is_settled:
            running[place] = game.but(is_settled=True, result=clash.result)
            close_thread(transaction, campaign, clash, game.channel)
    reports = tuple(each for each in campaign.reports if each.battle.clash != clash.number)
    return campaign.with_clash(clash).but(running=tuple(running), reports=reports)


def call_off(transaction: Transaction, campaign: Campaign, clash: Clash) -> tuple[Campaign, CalledOff]:
    return _closing(transaction, campaign, clash.but(called_off=True)), CalledOff(clash=clash)


def _conquest(clash: Clash, battle: Battle | None) -> tuple[str, str, str | None] | None:
    """The territory that the result changes, its new holder and its old one."""
    if battle is None or battle.winner is None:
        return None
    party = side_among(clash.sides, battle.sides[battle.winner][0].id)
    assert party is not None
    prize = clash.prizes[party]
    return (prize, clash.banners[party], clash.holders[party]) if prize else None


def _map_after(land: TerritoryMap, clash: Clash, battle: Battle, replaced: Battle | None) -> TerritoryMap:
    """A correction first takes back what the wrong result gave, unless that has changed hands since."""
    was, now = _conquest(clash, replaced), _conquest(clash, battle)
    if was == now:
        return land
    if was and land.holders.get(was[0]) == was[1]:
        land = land.with_holders({was[0]: was[2]})
    return land.with_holders({now[0]: now[1]}) if now else land


def _clash_of(campaign: Campaign, battle: Battle) -> Clash | None:
    """None once a later turn has begun, or the map has been replaced."""
    clashes = campaign.turn.clashes if campaign.turn and campaign.turn.number == battle.turn else ()
    return next((each for each in clashes if each.number == battle.clash and not each.called_off), None)


def _to_be_recorded(campaign: Campaign, players: Sequence[Person], number: int) -> Campaign:
    members = (
        each.but(unrecorded=(*each.unrecorded, number)[-MAX_UNRECORDED:])
        if any(player.id == each.player.id for player in players)
        else each
        for each in campaign.members
    )
    return campaign.but(members=tuple(members))


async def enter_result(
    transaction: Transaction, campaign: Campaign, battle: Battle, *, from_a_table: bool
) -> ResultEntered:
    """Count a result, in place of any with the same number."""
    if not battle.corrected:
        battle = battle.but(banners=campaign.banners_of(battle))
    replaced = None
    if battle.number <= campaign.battles:
        replaced = await battle_of(transaction, campaign, battle.number)
        campaign = campaign.counting(replaced, -1)
    campaign = campaign.counting(battle, 1).but(battles=max(campaign.battles, battle.number))
    if from_a_table:
        campaign = _to_be_recorded(campaign, (*battle.sides[0], *battle.sides[1]), battle.number)
    step = ResultEntered(campaign=campaign.name, battle=battle, from_a_table=from_a_table)
    if clash := _clash_of(campaign, battle):
        land = _map_after(campaign.map, clash, battle, replaced)
        campaign = campaign.but(map=land)
        step = step.but(holdings=tuple(each for each in land.territories if each.name in clash.places))
        announce_unless_seen(transaction, campaign, [step])
        if clash.is_open:
            campaign = _closing(transaction, campaign, clash.but(result=battle.number))
            end_if_done(transaction, campaign)
    await save_in_campaign(transaction, campaign, battle, battle.number)
    await save_campaign(transaction, campaign)
    return step
