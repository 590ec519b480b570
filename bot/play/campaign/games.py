"""A campaign's forces going into a channel's game."""

from collections.abc import Collection, Sequence

from bot.errors import Illegal, Lapsed
from bot.play.campaign.commands import CampaignCommand
from bot.play.campaign.forces import unit_labels
from bot.play.campaign.records import Campaign, Clash, RunningGame, UnitRecord, ids
from bot.play.campaign.storage import (
    campaign_called,
    campaign_scope,
    force_of,
    linked_campaign,
    save_campaign,
    save_in_campaign,
    service_of,
)
from bot.play.campaign.tasks import announce
from bot.play.engine.approvals import Approval
from bot.play.engine.caller import Caller, Person, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.table import SIDES, Game, Seat, Table
from bot.play.engine.transaction import Command, Transaction
from bot.play.game.starting import set_up_game
from bot.play.saved.settings import is_organiser
from bot.questions import Selection, ask
from bot.rules.attrition import fresh_losses
from bot.rules.core import Side, State, Step
from bot.rules.records import Record, Stored
from bot.rules.ruleset import rulesets
from bot.text import t


class GameLinked(Step):
    kind = "campaign.linked"

    campaign: str
    ruleset: str
    clash: Clash | None = None


class ForceArrived(Step):
    kind = "campaign.force-arrived"

    ruleset: str
    player: Person
    force: Stored[Record]
    records: tuple[UnitRecord, ...] = ()


class ForceHeldBack(Step):
    """The whole of it does not fit into the game."""

    kind = "campaign.force-held-back"

    player: Person


class LinkGame(Command):
    kind = "campaign.link"

    campaign: str

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (campaign_scope(caller, self.campaign),)

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, me = await campaign_called(transaction, self.campaign), transaction.caller.person
        if await is_organiser(transaction, campaign.creator):
            return await _link(transaction, campaign)
        game = await transaction.require_game()
        if game.is_umpire(me.id):
            # One player can name an umpire alone, and must not stake the other's force that way.
            raise Illegal(t("Only the players or an organiser can link a game."))
        side = game.require_side(me.id)
        await _with_forces(transaction, campaign)  # Nobody is asked to approve what would be refused.
        return await LinkRequest(asker=me, approver=1 - side, campaign=campaign.name).request(transaction)


class LinkRequest(Approval):
    kind = "campaign.link-request"

    campaign: str

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (campaign_scope(caller, self.campaign),)

    async def grant(self, transaction: Transaction) -> Sequence[Step]:
        return await _link(transaction, await campaign_called(transaction, self.campaign))


async def _arrival(
    documents: Documents, campaign: Campaign, side: Side, owner: Person, force: Record
) -> ForceArrived:
    names = {unit.name for unit in campaign.rules.units(force)}
    records = (each for each in (await service_of(documents, campaign, owner)).units if each.name in names)
    audience = (side,) if campaign.rules.by_hand else None
    return ForceArrived(
        ruleset=campaign.ruleset, player=owner, force=force, records=tuple(records), audience=audience
    )


async def _with_forces(transaction: Transaction, campaign: Campaign) -> tuple[State, list[Step]]:
    """The game's state with both forces in it. Nothing is stored yet."""
    game, ruleset = await transaction.require_game(), rulesets()[campaign.ruleset]
    if linked := await linked_campaign(transaction):
        raise Illegal(t("This game is already part of {campaign}.", campaign=linked.name))
    if game.ruleset != campaign.ruleset:
        cause = t("{campaign} takes only games of {game}.", campaign=campaign.name, game=ruleset.title)
        raise Illegal(cause, [f"/game start ruleset:{campaign.ruleset}"])
    if not all(map(game.players, SIDES)):
        raise Illegal(t("A campaign game needs a player on each side."), ["/game join"])
    for seat in game.seats:
        campaign.require_member(seat.player)
    state = await transaction.load(ruleset.state, transaction.caller.channel)
    steps: list[Step] = []
    for side in SIDES:
        owner = game.players(side)[0]
        campaign.require_force_at_rest(owner)
        force = await force_of(transaction, campaign, owner)
        if not campaign.rules.summary(force):
            continue
        try:
            state = campaign.rules.put(state, side, force)
        except Illegal:
            # If not even one unit can come in, its size is not the trouble, and this refuses again.
            campaign.rules.put(
                state, side, campaign.rules.only(force, list(unit_labels(campaign, force))[:1])
            )
            steps.append(ForceHeldBack(player=owner))
        else:
            steps.append(await _arrival(transaction, campaign, side, owner, force))
    return state, steps


async def _link(transaction: Transaction, campaign: Campaign) -> Sequence[Step]:
    """A game between the parties of a clash that has no game is that clash."""
    (state, arrivals), table = await _with_forces(transaction, campaign), await transaction.table()
    game, channel = table.require_game(), transaction.caller.channel_id
    clash = campaign.clash_between(game.players(0)[0], game.players(1)[0])
    if clash and clash.thread is None:
        campaign = campaign.with_clash(clash.but(thread=channel))
    else:
        clash = None
    running = RunningGame(
        channel=channel,
        sides=(game.players(0), game.players(1)),
        clash=clash and clash.number,
        keeps_bench=True,
    )
    game = game.but(linked=(*game.linked, campaign_scope(transaction.caller, campaign.name)))
    await transaction.save_table(table.without_any(LinkRequest).but(game=game))
    await transaction.save(state, transaction.caller.channel)
    await save_campaign(transaction, campaign.but(running=(*campaign.running, running)))
    return [*arrivals, GameLinked(campaign=campaign.name, ruleset=campaign.ruleset, clash=clash)]


def parties_present(campaign: Campaign, clash: Clash) -> list[list[Person]]:
    """Less whoever has left the campaign."""
    present = ids(member.player for member in campaign.active)
    return [[player for player in players if player.id in present] for players in clash.sides]


class GameCommand(CampaignCommand):
    """It changes the channel's game, and so goes in that game's log."""

    def journal(self, caller: Caller, table: Table) -> Scope:
        return caller.channel


class SeatClash(GameCommand):
    """Start a clash's game in the caller's channel, which is its thread."""

    kind = "campaign.seat-clash"

    clash: int

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign = await campaign_called(transaction, self.campaign)
        clash = campaign.open_clash(self.clash)
        if clash is None or clash.thread or (await transaction.table()).game:
            raise Lapsed(t("No battle is waiting to be played."))
        parties = parties_present(campaign, clash)
        seats = tuple(Seat(player=player, side=side) for side in SIDES for player in parties[side])
        game = Game(ruleset=campaign.ruleset, seats=seats, first_entry=transaction.number)
        steps = [await set_up_game(transaction, game), *await _link(transaction, campaign)]
        public = [step for step in steps if step.audience is None]
        announce(
            transaction, campaign, public, ids(seat.player for seat in seats), transaction.caller.channel_id
        )
        return steps


class PickArmy(GameCommand):
    """The units that are not picked are benched. Any that were deployed in this game join the roster."""

    kind = "campaign.pick-army"

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        campaign, caller = await campaign_called(transaction, self.campaign), transaction.caller
        me, rules, table = caller.person, campaign.rules, await transaction.table()
        running = campaign.game_with_force(me.id)
        if running is None or running.channel != caller.channel_id or not running.keeps_bench:
            raise Illegal(t("Your force is not in this game. A side fields its first player's."))
        side = int(running.sides[1][0].id == me.id)
        state = await transaction.load(rulesets()[campaign.ruleset].state, caller.channel)
        stored = await force_of(transaction, campaign, me)
        force, fielded = rules.take(state, side, stored), rules.fielded(state, side, stored)
        enemy = await force_of(transaction, campaign, running.sides[1 - side][0])
        armies = ((stored, force), (enemy, rules.take(state, 1 - side, enemy)))
        has_losses = any(fresh_losses(rules.units(was), rules.units(now)) for was, now in armies)
        if has_losses or table.require_game().moment or table.procedures():
            raise Illegal(t("The battle has begun, so its armies stay as they are."))
        able = {unit.goes_with or unit.name for unit in rules.units(force) if unit.left}
        labels = {name: label for name, label in unit_labels(campaign, force).items() if name in able}
        if not labels:
            raise Illegal(
                t("Your force has no unit that can fight. What you deploy here joins it."), ["/play"]
            )
        which = Selection(
            "army", t("Units"), labels, 1, len(labels), tuple(n for n in labels if n in fielded)
        )
        army = rules.only(force, ask(caller.answers, t("Which units fight this battle?"), which))
        await transaction.save(rules.put(rules.withdraw(state, side), side, army), caller.channel)
        await save_in_campaign(transaction, campaign, force, me.id)
        transaction.changed_state = True
        return [await _arrival(transaction, campaign, side, me, army)]
