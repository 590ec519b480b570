"""What ends by itself as a phase begins, and how each unit stands."""

from bot.dice.sources import Dice
from bot.rules.core import Context, Outcome, Step, cited
from bot.rules.w40k.battle.demises import with_demises_lapsed
from bot.rules.w40k.battle.durations import without_expired
from bot.rules.w40k.battle.morale import owes_test
from bot.rules.w40k.battle.reserves import LAST_ROUND, lose_reserves
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITION, EDITIONS
from bot.text import Words, join, t, tc, tn


class Upkeep(Step):
    kind = "w40k.upkeep"

    edition: int
    ended: tuple[tuple[str, str], ...] = ()
    """Each unit, and the effect that it has lost."""
    recovered: tuple[str, ...] = ()
    command_points: tuple[int, int] | None = None
    """Given when a turn begins, as a reminder."""
    gained: tuple[int, int] = (0, 0)
    to_test: tuple[str, ...] = ()
    """The units that owe a Battle-shock test."""


def edition_in_play(battle: Battle, context: Context) -> int:
    own_first = sorted(battle.units, key=lambda unit: unit.side != context.side)
    return next((unit.edition for unit in own_first if unit.edition), EDITION.of(context))


def _expire(battle: Battle, context: Context, over: set[str]) -> tuple[Battle, Upkeep]:
    commanding = context.side if "turn" in over else None
    over = over | {"round"} if context.turn != battle.round else over
    aged = [without_expired(unit, over, commanding) for unit in battle.units]
    ended = tuple((unit.name, name) for unit, names in aged for name in names)
    step = Upkeep(edition=edition_in_play(battle, context), ended=ended, rules=("W40-UPKEEP",))
    return battle.but(units=tuple(unit for unit, _ in aged)), step


def begin_phase(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    battle, step = _expire(battle, context, {"phase"})
    battle = battle.but(round=context.turn, active=context.side, played=())
    return Outcome(battle, (step,) if step.ended else ())


def begin_turn(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    """`context.side` is the side whose Command phase it is."""
    battle, step = _expire(battle, context, {"phase", "turn"})
    recovering = [
        unit
        for unit in battle.units
        if unit.battle_shocked
        and unit.side == context.side
        and not EDITIONS[unit.edition or step.edition].shock_lasts_until_passed
    ]
    recovered = tuple(unit.name for unit in recovering)
    units = (
        unit.but(slain_this_turn=0, battle_shocked=unit.battle_shocked and unit not in recovering)
        for unit in battle.units
    )
    step = step.but(recovered=recovered)
    battle = battle.but(units=tuple(units), acted=(), active=context.side, played=())
    new_round = _begin_round(battle, context) if context.turn != battle.round else Outcome(battle, ())
    battle, step = _command_phase(with_demises_lapsed(new_round.state), step, context)
    return Outcome(battle, (*new_round.steps, step))


def _begin_round(battle: Battle, context: Context) -> Outcome[Battle]:
    battle = battle.but(round=context.turn, extra_points=(0, 0))
    return lose_reserves(battle, context) if context.turn == LAST_ROUND + 1 else Outcome(battle, ())


def _command_phase(battle: Battle, step: Upkeep, context: Context) -> tuple[Battle, Upkeep]:
    """Command points, and then who must test for Battle-shock (W40-E32, W40-E34)."""
    first, second = (battle.edition(side, context).command_phase_points for side in (0, 1))
    battle = battle.with_points(0, first, context).with_points(1, second, context)
    to_test = tuple(
        unit.name
        for unit in battle.units
        if owes_test(battle, unit, EDITIONS[unit.edition or step.edition], "command", context.side)
    )
    rules = (*step.rules, *cited({"W40-E32": first or second, "W40-BATTLE-SHOCK": to_test}))
    return battle, step.but(
        command_points=battle.command_points, gained=(first, second), to_test=to_test, rules=rules
    )


def strength(unit: Unit) -> Words:
    left, size = len(unit.alive), len(unit.models)
    if not left:
        return tc("40k unit", "destroyed")
    whole = tn("{n} model", "{n} models", size)
    parts = [whole if left == size else tn("{left} of {n} model", "{left} of {n} models", size, left=left)]
    if lost := sum(model.lost for model in unit.alive):
        parts.append(tn("{n} wound lost", "{n} wounds lost", lost))
    if unit.battle_shocked:
        parts.append(t("Battle-shocked"))
    return join(", ", parts)
