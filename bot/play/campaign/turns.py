"""A campaign turn: it begins, everybody seals an order, and the orders open together."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.errors import Illegal, Lapsed
from bot.lexicon.durations import read_duration
from bot.play.campaign.clashes import TurnEnded, call_off, clash_for, end_if_done
from bot.play.campaign.commands import CampaignCommand, ask_member, require_organiser
from bot.play.campaign.records import Campaign, Clash, Member, SealedOrder, Turn, ids
from bot.play.campaign.storage import campaign_called, campaign_scope, save_campaign, save_in_campaign
from bot.play.campaign.tasks import (
    REMINDER_GAP,
    announce,
    announce_unless_seen,
    open_if_all_in,
    open_threads,
    remind_after,
    time_orders,
)
from bot.play.engine.caller import THE_BOT, Person
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Transaction
from bot.questions import Choice, Typed, ask, confirm
from bot.rules.conquest.orders import Commander, Order, Party, allowed_orders, open_orders
from bot.rules.conquest.territories import TerritoryMap
from bot.rules.core import Step
from bot.rules.records import Value
from bot.text import Words, join, t, tn

CLOCKS_DIFFER = timedelta(seconds=5)


class TurnBegan(Step):
    kind = "campaign.turn-began"

    campaign: str
    turn: int
    due: datetime | None
    players: tuple[Person, ...]


class OrderSealed(Step):
    """It says nothing of the order."""

    kind = "campaign.order-sealed"

    campaign: str
    turn: int
    player: Person


class DeadlineMoved(Step):
    kind = "campaign.deadline-moved"

    campaign: str
    due: datetime | None


class OpenedOrder(Value):
    player: Person
    order: Order | None
    lapsed: bool = False
    """Whether a correction had made it impossible, so that it counted as none."""


class Advance(Value):
    """An attack that met no battle."""

    side: str
    territory: str


class OrdersOpened(Step):
    kind = "campaign.orders-opened"

    campaign: str
    turn: int
    orders: tuple[OpenedOrder, ...]
    clashes: tuple[Clash, ...]
    taken: tuple[Advance, ...]
    turned_back: tuple[Advance, ...]
    map: TerritoryMap
    sides: tuple[str, ...]


def order_words(order: Order) -> Words:
    if order.deed == "attack":
        return t("Attack {territory}", territory=order.territory)
    return t("Defend {territory}", territory=order.territory) if order.deed == "defend" else t("Sit out")


def _names(players: Sequence[Person]) -> Words:
    return join(", ", (player.name for player in players))


def _taking_orders(campaign: Campaign) -> Turn:
    if campaign.turn is None or campaign.turn.opened:
        raise Lapsed(t("No orders are being taken now."), ["/campaign status"])
    return campaign.turn


async def sealed_order(documents: Documents, campaign: Campaign, player: Person) -> Order | None:
    owner, turn = campaign_scope(documents.caller, campaign.name), campaign.turn
    sealed = await documents.find(SealedOrder, owner, str(player.id))
    return sealed.order if sealed and turn and player.id in turn.sealed else None


def _due(now: datetime, seconds: int) -> datetime | None:
    return now + timedelta(seconds=seconds) if seconds else None


class StartTurn(CampaignCommand):
    kind = "campaign.start-turn"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await self.require_organiser(transaction), transaction.caller
        if campaign.is_in_a_turn:
            raise Illegal(t("A turn is under way."), ["/campaign status"])
        if not campaign.map.territories:
            raise Illegal(t("Turns need a map. Set one under **Organise**."), ["/campaign status"])
        if len({member.side for member in campaign.active if member.side}) < 2:
            raise Illegal(t("Turns need players on two sides at least."), ["/campaign join"])
        if undecided := [member.player for member in campaign.active if member.side is None]:
            cause = t(
                "These have no side, and give no order until they pick one: {names}.", names=_names(undecided)
            )
            confirm(caller.answers, "no side", cause, t("Start the turn"))
        number, due = (
            campaign.turn.number + 1 if campaign.turn else 1,
            _due(caller.at, campaign.terms.order_seconds),
        )
        campaign = campaign.but(turn=Turn(number=number, began=caller.at, channel=caller.channel_id, due=due))
        await save_campaign(transaction, campaign)
        time_orders(transaction, campaign)
        return [TurnBegan(campaign=campaign.name, turn=number, due=due, players=tuple(campaign.owing_orders))]


class SealOrder(CampaignCommand):
    """The order comes as the answer to a question, which no journal keeps."""

    kind = "campaign.seal-order"

    for_another: bool = False

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await campaign_called(transaction, self.campaign), transaction.caller
        turn, member = _taking_orders(campaign), await self._whose(transaction, campaign)
        if member.side is None:
            raise Illegal(t("Pick a side first."), ["/campaign join"])
        orders = {f"{it.deed} {it.territory}": it for it in allowed_orders(campaign.map, member.side)}
        standing = None if self.for_another else await sealed_order(transaction, campaign, member.player)
        hint = t("It replaces your order: {order}", order=order_words(standing)) if standing else None
        labels = {key: order_words(order) for key, order in orders.items()}
        cause = t("What does {name} do in turn {turn}?", name=member.player.name, turn=turn.number)
        order = orders[ask(caller.answers, cause, Choice(f"order {turn.number}", t("Order"), labels, hint))]
        await save_in_campaign(
            transaction, campaign, SealedOrder(turn=turn.number, order=order), member.player.id
        )
        campaign = campaign.but(turn=turn.but(sealed=tuple(dict.fromkeys((*turn.sealed, member.player.id)))))
        await save_campaign(transaction, campaign)
        open_if_all_in(transaction, campaign)
        step = OrderSealed(campaign=campaign.name, turn=turn.number, player=member.player)
        if self.for_another:
            announce(transaction, campaign, [step], [member.player.id])
        return [step]

    async def _whose(self, documents: Documents, campaign: Campaign) -> Member:
        if not self.for_another:
            return campaign.require_member(documents.caller.person)
        await require_organiser(documents, campaign)
        owing = ids(campaign.owing_orders)  # So that no organiser overwrites an order unseen.
        return ask_member(
            campaign, documents.caller.answers, (m for m in campaign.active if m.player.id in owing)
        )


class MoveDeadline(CampaignCommand):
    kind = "campaign.move-deadline"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await self.require_organiser(transaction), transaction.caller
        turn, hint = _taking_orders(campaign), t("Such as 2 days, or off")
        how_long = Typed(
            f"time {turn.number}", t("Time from now"), lambda typed: read_duration(typed, "time"), hint
        )
        due = _due(caller.at, ask(caller.answers, t("When are the orders to open?"), how_long))
        campaign = campaign.but(turn=turn.but(due=due))
        await save_campaign(transaction, campaign)
        time_orders(transaction, campaign)
        steps = [DeadlineMoved(campaign=campaign.name, due=due)]
        announce_unless_seen(transaction, campaign, steps)
        return steps


class OpenOrders(CampaignCommand):
    kind = "campaign.open-orders"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.require_organiser(transaction)
        turn = _taking_orders(campaign)
        _require_ready(transaction, campaign, turn)
        # Whoever has played least leads, so that it goes round.
        members = sorted(campaign.active, key=lambda each: (each.played, each.player.name.casefold()))
        opened = {each.player.id: await _opened(transaction, campaign, each) for each in members if each.side}
        commanders = [
            Commander(each.player.id, each.side, None if told.lapsed else told.order)
            for each in members
            if each.side and (told := opened[each.player.id])
        ]
        sides, first = campaign.terms.sides, (turn.number - 1) % len(campaign.terms.sides)
        opening = open_orders(campaign.map, commanders, (*sides[first:], *sides[:first]))
        clashes = tuple(clash_for(campaign, number, pair) for number, pair in enumerate(opening.battles, 1))
        taken = _advances(opening.unopposed)
        campaign = campaign.but(
            turn=turn.but(opened=True, clashes=clashes),
            map=campaign.map.with_holders({each.territory: each.side for each in taken}),
        )
        step = OrdersOpened(
            campaign=campaign.name,
            turn=turn.number,
            orders=tuple(opened.values()),
            clashes=clashes,
            taken=taken,
            turned_back=_advances(opening.turned_back),
            map=campaign.map,
            sides=sides,
        )
        await save_campaign(transaction, campaign)
        announce_unless_seen(transaction, campaign, [step])
        open_threads(transaction, campaign, clashes)
        remind_after(transaction, campaign, REMINDER_GAP)
        end_if_done(transaction, campaign)
        return [step]


def _require_ready(transaction: Transaction, campaign: Campaign, turn: Turn) -> None:
    caller, owing = transaction.caller, campaign.owing_orders
    if owing and caller.person != THE_BOT:
        cause = t("These have given no order, and would stay in reserve: {names}.", names=_names(owing))
        confirm(caller.answers, f"open {turn.number}", cause, t("Open the orders"))
    elif owing and not (turn.due and turn.due <= caller.at + CLOCKS_DIFFER):
        raise Lapsed(t("A turn is under way."))  # Somebody has joined since, or the deadline has moved.


async def _opened(documents: Documents, campaign: Campaign, member: Member) -> OpenedOrder:
    order = await sealed_order(documents, campaign, member.player)
    lapsed = order is not None and order not in allowed_orders(campaign.map, member.side or "")
    return OpenedOrder(player=member.player, order=order, lapsed=lapsed)


def _advances(parties: Sequence[Party]) -> tuple[Advance, ...]:
    return tuple(Advance(side=party.side, territory=party.prize or "") for party in parties)


class EndTurn(CampaignCommand):
    kind = "campaign.end-turn"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await self.require_organiser(transaction)
        unplayed = campaign.open_clashes
        if campaign.turn is None or not unplayed:
            raise Lapsed(t("No battle is waiting to be played."), ["/campaign status"])
        cause = tn(
            "{n} battle has no result. It will be called off, and change nothing on the map.",
            "{n} battles have no result. They will be called off, and change nothing on the map.",
            len(unplayed),
        )
        confirm(transaction.caller.answers, f"end {campaign.turn.number}", cause, t("End the turn"))
        steps: list[Step] = []
        for clash in unplayed:
            campaign, step = call_off(transaction, campaign, clash)
            steps.append(step)
        await save_campaign(transaction, campaign)
        steps.append(TurnEnded.of(campaign))
        announce_unless_seen(transaction, campaign, steps)
        return steps
