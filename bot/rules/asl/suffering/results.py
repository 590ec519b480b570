"""How fire, snipers and close combat harm units. The units of one call are all of one side.

Nothing here asks a question: what cannot be rolled for want of a figure is left in the unit's `owes`.
Lines of sight may be traced, so on real boards these are for the worker.
"""

from collections.abc import Callable, Sequence

from bot.dice.sources import Dice
from bot.rules.asl.morale import Defender, Fate, Roll
from bot.rules.asl.pieces import Counter, Owed
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.harm import Harmed
from bot.rules.asl.suffering.ordeal import Ordeal, Suffered, friends_with, order_of_checking
from bot.rules.core import Context, Side
from bot.rules.hexes.grid import Hex

Harm = Callable[[Counter, Dice], Harmed]


def suffer(
    state: Scenario, units: Sequence[Counter], result: str | None, context: Context, dice: Dice
) -> Suffered:
    """`result` is such as 2KIA, K/1, NMC or PTC. In the Movement Phase, `units` are the moving stack.

    Dice go to random selection, then each check with its wound or heat of battle, then leader loss.
    """
    return suffer_apart(state, [(units, result)], context, dice)


def suffer_apart(
    state: Scenario, groups: Sequence[tuple[Sequence[Counter], str | None]], context: Context, dice: Dice
) -> Suffered:
    """One attack with a result for each group, as when the concealed are attacked on a lower column."""
    targets = [unit for units, _ in groups for unit in units]
    if not targets:
        return Suffered(state, (), ())
    ordeal = Ordeal(state, targets[0].side, context, dice)
    moving = {unit.name for unit in targets} if context.phase == "movement" else None
    causes = {
        unit.name: ordeal.new_attack(
            each for each in friends_with(state, unit) if moving is None or each.name in moving
        )
        for unit in targets
    }
    for units, result in groups:
        if result:
            _strike(ordeal, _exposed(ordeal, units), result, causes)
    return ordeal.finish()


def _exposed(ordeal: Ordeal, units: Sequence[Counter]) -> list[Counter]:
    """The infantry among them, once a result has cost them their concealment (ASL-I36)."""
    infantry = []
    for target in units:
        unit = ordeal.unit(target.name) or target
        if unit.concealed and _is_watched(ordeal.state, unit, ordeal.context):
            ordeal.put(unit := unit.but(concealed=False))
        if unit.type == "dummy" and not unit.concealed:
            ordeal.befall(unit, harm.eliminated(unit, ordeal.dice), Owed(check=""))
        elif unit.is_infantry:
            ordeal.put(unit := unit.but(desperate=unit.broken))
            infantry.append(unit)
    return infantry


def _is_watched(state: Scenario, unit: Counter, context: Context) -> bool:
    """A firer who has placed no units is taken to see what he shoots at."""
    enemies, sees = [each for each in state.units if each.side != unit.side], state.sees(context)
    return not enemies or any(each.in_good_order and sees(each, unit) for each in enemies)


def _strike(ordeal: Ordeal, units: Sequence[Counter], result: str, causes: dict[str, Owed]) -> None:
    is_kia, dice = result.endswith("KIA"), ordeal.dice
    for unit in units if is_kia else sorted(units, key=order_of_checking):
        ordeal.note(unit)
    if is_kia or result.startswith("K/"):
        chosen = _select(ordeal, units, int(result[0]) if is_kia else 1)
        hit, spared = (harm.eliminated, harm.broken) if is_kia else (harm.reduced, None)
        for name in (unit.name for unit in units):
            if (befalls := hit if name in chosen else spared) and (now := ordeal.unit(name)):
                ordeal.befall(now, befalls(now, dice), causes[name])
    for unit in () if is_kia else units:
        check = f"{result[-1]}MC" if result.startswith("K/") else result
        ordeal.owe(unit.name, _helped(ordeal, unit, causes[unit.name]).but(check=check))


def _helped(ordeal: Ordeal, unit: Counter, cause: Owed) -> Owed:
    others = (ordeal.unit(name) for name in cause.stack if name != unit.name)
    return cause.but(leaders=tuple(each.name for each in others if each and each.type == "leader"))


def _select(ordeal: Ordeal, units: Sequence[Counter], count: int) -> set[str]:
    """The highest dice are chosen, and so is any that ties with them."""
    if len(units) <= count:
        return {unit.name for unit in units}
    faces = ordeal.dice.pool(len(units))
    for unit, face in zip(units, faces, strict=True):
        ordeal.note(unit, selection=face)
    return {unit.name for unit, face in zip(units, faces, strict=True) if face >= sorted(faces)[-count]}


def check_on(
    state: Scenario, units: Sequence[Counter], rolled: Roll, leadership: int, context: Context, dice: Dice
) -> Suffered:
    """An NMC on a DR that has been rolled already, as final protective fire takes (ASL-I55)."""
    if not units:
        return Suffered(state, (), ())
    ordeal = Ordeal(state, units[0].side, context, dice)
    causes = [(unit, ordeal.new_attack(friends_with(state, unit))) for unit in units if unit.is_infantry]
    for unit, cause in causes:
        helped = None if unit.type == "leader" else leadership
        ordeal.owe(unit.name, cause.but(check="NMC", dice=rolled, help=helped))
    return ordeal.finish()


def inflict(
    state: Scenario, unit: Counter, befalls: Harm, context: Context, dice: Dice, *, leader_loss: bool = True
) -> Suffered:
    """One of `harm`'s eliminated, wounded, reduced, broken or pinned. Close combat causes no leader loss."""
    ordeal, unit = Ordeal(state, unit.side, context, dice), state.unit(unit.side, unit.name) or unit
    stack = friends_with(state, unit) if leader_loss and not unit.in_melee else []
    if context.phase == "movement":  # ASL-I43
        stack = [each for each in stack if each.on_the_move == unit.on_the_move]
    unit = unit.but(desperate=unit.broken)
    ordeal.befall(unit, befalls(unit, dice), ordeal.new_attack(stack))
    return ordeal.finish()


def settle_owed(state: Scenario, side: Side, context: Context, dice: Dice) -> Suffered:
    """All that the side owes and now has the figures for."""
    names = [unit.name for unit in state.units if unit.side == side and unit.owes]
    return Ordeal(state, side, context, dice, names).finish()


def apply_result(result: str, units: Sequence[Defender], dice: Dice) -> tuple[Fate, ...]:
    """On typed units, which stand together and belong to no map."""
    counters = tuple(map(typed_counter, units))
    return suffer(Scenario(units=counters), counters, result, Context(), dice).fates


def typed_counter(unit: Defender) -> Counter:
    """The one morale of a unit that is typed as broken is its broken side's."""
    back = unit.broken_morale or (unit.morale if unit.broken else None)
    return Counter(side=0, hex=Hex(0, 0), **unit.model_dump(exclude={"broken_morale"}), broken_morale=back)
