"""A linked game's result and forces coming back to its campaign."""

from collections.abc import Collection, Sequence

from bot.play.campaign.clashes import enter_result, for_clash
from bot.play.campaign.forces import after_battle
from bot.play.campaign.records import Battle, Campaign, RunningGame, side_among
from bot.play.campaign.storage import force_of, linked_campaign, save_campaign, save_in_campaign
from bot.play.campaign.tasks import announce, open_threads
from bot.play.engine.caller import THE_BOT, Person
from bot.play.engine.transaction import Transaction
from bot.play.game.score import current_score
from bot.rules.attrition import fresh_losses
from bot.rules.core import Side, Step
from bot.rules.records import Record
from bot.rules.ruleset import rulesets


class GameClosed(Step):
    kind = "campaign.game-closed"

    result: int | None
    """None if its clash was called off."""


async def report_to_campaign(transaction: Transaction, conceded_by: Person | None) -> Sequence[Step]:
    """Enter the result of the game that is ending, and store both forces."""
    campaign, caller = await linked_campaign(transaction), transaction.caller
    if campaign is None:
        return ()
    running = next(each for each in campaign.running if each.channel == caller.channel_id)
    campaign = campaign.but(running=tuple(each for each in campaign.running if each != running))
    freed = (it for it in campaign.open_clashes if it.thread is None)
    waiting = [
        it for it in freed if any(side_among(it.sides, each[0].id) is not None for each in running.sides)
    ]
    open_threads(transaction, campaign, waiting)
    if running.is_settled:
        return await _close(transaction, campaign, running)
    steps = await _bring_home(transaction, campaign, running)
    first, second = await current_score(transaction)
    by_score = None if first == second else int(second > first)
    game = await transaction.require_game()
    battle = Battle(
        number=campaign.battles + 1,
        at=caller.at,
        sides=running.sides,
        winner=1 - game.require_side(conceded_by.id) if conceded_by else by_score,
        scores=(first, second),
        conceded=conceded_by is not None,
    )
    battle = for_clash(battle, campaign, campaign.open_clash(running.clash))
    return [await enter_result(transaction, campaign, battle, from_a_table=False), *steps]


async def _as_left(
    transaction: Transaction, campaign: Campaign, running: RunningGame, side: Side
) -> tuple[Record, Collection[str]]:
    """A side's whole force as the table has it, and the names of the units that are in the game."""
    rules, stored = campaign.rules, await force_of(transaction, campaign, running.sides[side][0])
    state = await transaction.load(rulesets()[campaign.ruleset].state, transaction.caller.channel)
    fought = rules.fielded(state, side, stored)
    if fought and not running.keeps_bench:
        for unit in rules.units(stored):
            stored = rules.with_losses(stored, unit.name, range(unit.size))
        stored = stored if rules.by_hand else rules.force()
    return rules.take(state, side, stored), rules.fielded(state, side, stored)


async def _bring_home(transaction: Transaction, campaign: Campaign, running: RunningGame) -> list[Step]:
    steps: list[Step] = []
    for side, (owner, *_) in enumerate(running.sides):
        force, fought = await _as_left(transaction, campaign, running, side)
        if fought:
            steps.append(await after_battle(transaction, campaign, owner, force, fought))
    return steps


async def _close(transaction: Transaction, campaign: Campaign, running: RunningGame) -> list[Step]:
    """A force that lost nothing here may have fought at a real table, so its player enters its losses."""
    rules, steps = campaign.rules, list[Step]()
    for side, (owner, *_) in enumerate(running.sides):
        before = await force_of(transaction, campaign, owner)
        force, fought = await _as_left(transaction, campaign, running, side)
        if not fresh_losses(rules.units(before), rules.units(force)):
            await save_in_campaign(transaction, campaign, force, owner.id)
            continue
        steps.append(await after_battle(transaction, campaign, owner, force, fought))
        if member := campaign.member(owner.id):
            unrecorded = tuple(each for each in member.unrecorded if each != running.result)
            campaign = campaign.with_member(member.but(unrecorded=unrecorded))
    steps.append(GameClosed(result=running.result))
    await save_campaign(transaction, campaign)
    if transaction.caller.person == THE_BOT:
        announce(transaction, campaign, steps, channel=running.channel)
    return steps
