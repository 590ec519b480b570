"""What ends by itself as a phase begins, and how each unit stands."""

from bot.dice.sources import Dice
from bot.rules.core import Context, Outcome, Step
from bot.rules.ruleset import Force
from bot.rules.w40k.battle.durations import without_expired
from bot.rules.w40k.battle.state import Battle, Deed
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITION, EDITIONS
from bot.text import Words, join, t, tc, tn

DEEDS: dict[Deed, Words] = {
    "advanced": tc("40k unit", "has advanced"),
    "shot": tc("40k unit", "has shot"),
    "overwatch": tc("40k unit", "has fired Overwatch"),
    "charged": tc("40k unit", "has charged"),
    "failed charge": tc("40k unit", "has failed a charge"),
    "fought": tc("40k unit", "has fought"),
}
"""Those that a game's status tells of."""


class Upkeep(Step):
    kind = "w40k.upkeep"

    edition: int
    ended: tuple[tuple[str, str], ...] = ()
    """Each unit, and the effect that it has lost."""
    recovered: tuple[str, ...] = ()
    command_points: tuple[int, int] | None = None
    """Given when a turn begins, as a reminder. What is gained depends on the mission and the army."""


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
    step = step.but(recovered=recovered, command_points=battle.command_points)
    return Outcome(
        battle.but(units=tuple(units), acted=(), round=context.turn, active=context.side, played=()), (step,)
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


def _acted(battle: Battle, unit: Unit) -> Words | None:
    deeds = [DEEDS[deed] for deed in battle.deeds(unit) if deed in DEEDS]
    return join(", ", deeds) if deeds and unit.alive else None


def forces(battle: Battle) -> tuple[Force, ...]:
    points = (
        Force(side, tc("command points", "CP"), count)
        for side, count in enumerate(battle.command_points)
        if count
    )
    units = (Force(unit.side, unit.name, strength(unit), _acted(battle, unit)) for unit in battle.units)
    return (*units, *points)
