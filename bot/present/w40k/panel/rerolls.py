"""Command Re-roll, for the dice of the latest result that are the player's own."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.errors import Illegal
from bot.play.engine import history
from bot.play.game.actions import Decide
from bot.play.game.redoing import LOOK_BACK, Redo
from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.combat.command_reroll import ROLLS
from bot.present.w40k.names import called
from bot.present.w40k.panel.checks import CHARGE
from bot.present.w40k.panel.units import Here
from bot.rules.core import Result, Side
from bot.rules.w40k.battle.stratagems import COMMAND_REROLL, objections
from bot.rules.w40k.combat.command_reroll import (
    ChargeReroll,
    CommandReroll,
    Roller,
    acting,
    paid_for,
    rerollable,
    roller,
    short_charge,
)
from bot.text import Words, join, t

_Offer = tuple[Words, Roller, CommandReroll | ChargeReroll]
"""A label, who would pay, and the re-roll."""


def reroll_move(here: Here) -> Move:
    battle, context = here.state, here.context
    is_open = any(
        battle.command_points[side] and not any(objections(COMMAND_REROLL, battle, side, None, context))
        for side in context.sides
    )
    return Move("reroll", t("Command Re-roll"), partial(_reroll, here), Place.NOW if is_open else Place.MORE)


async def _reroll(here: Here, picks: Picks) -> Work:
    latest = await _latest_roll(here)
    offers = [
        each for each in (_offers(here, *latest) if latest else ()) if here.context.commands(each[1].side)
    ]
    labels = {str(place): label for place, (label, _, _) in enumerate(offers)}
    _, payer, revision = offers[int(picks.one("die", t("Which die?"), labels))]
    key = f"free {here.context.turn} {here.context.phase}"
    free = picks.toggles(key, t("Situation"), {"free": t("It costs no CP")})["free"]

    def cost() -> Iterator[Words]:
        _, left = paid_for(here.state, here.state, payer, here.context, free=free)
        yield from [] if left is None else [t("Costs 1 CP, which leaves {n}.", n=left)]
        yield t("The other dice stand.")

    picks.preview(cost)
    return Redo(revision=revision.but(free=free))


def _offers(here: Here, result: Result, began_by: Side) -> Iterator[_Offer]:
    attacker = acting(result.steps, here.state, began_by, here.context)
    if ChargeReroll().applies_to(result.steps):
        with suppress(Illegal):
            short_charge(result.steps)
            yield CHARGE, attacker, ChargeReroll()
    for die in rerollable(result.handfuls):
        label = join(
            " · ", [join(" ", [ROLLS[die.roll], die.face]), *([called(die.weapon)] if die.weapon else [])]
        )
        yield (
            label,
            roller(die, result.steps, here.state, attacker),
            CommandReroll(roll=die.roll, face=die.face, weapon=die.number),
        )


async def _latest_roll(here: Here) -> tuple[Result, Side] | None:
    """The latest result, if it is public and only points have changed since; and the side that began it."""
    assert here.game
    store, channel = here.documents.store, here.documents.caller.channel
    newest, result = (await store.head(channel)).number, None
    for number in range(newest, max(newest - LOOK_BACK, here.game.first_entry), -1):
        deed = (await history.entry(store, channel, number)).deed
        if deed.is_secret:
            return None
        if ChargeReroll().overlooks(deed.steps):
            continue
        result = result or Result(deed.steps, deed.handfuls)
        if isinstance(deed.command, Redo):
            continue
        if isinstance(deed.command, Decide):
            deed = (await history.entry(store, channel, deed.command.pending)).deed
        side = here.game.side_of(deed.by.id)
        return None if side is None else (result, side)
    return None
