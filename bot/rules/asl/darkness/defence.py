"""What ends No Move, cloaking and hiding."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Literal

from bot.rules.asl.darkness.bearings import is_known
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.stealth import STEALTHS
from bot.rules.core import Context, Side
from bot.rules.hexes.grid import Hex
from bot.text import Words, t, tc

Attack = Literal["fire", "artillery", "close combat", "ambush"]
"""An ambush here is one that succeeded."""


def night_marks(unit: Counter) -> list[Words]:
    marks = (
        (unit.hidden, tc("ASL unit", "hidden")),
        (unit.cloaked, tc("ASL unit", "cloaked")),
        (unit.no_move, t("No Move")),
        (unit.course, tc("ASL unit", "straying")),
        (unit.ti, "TI"),
    )
    return [words for is_so, words in marks if is_so] + ([STEALTHS[unit.stealth]] if unit.stealth else [])


def with_units(state: Scenario, units: Iterable[Counter]) -> Scenario:
    """With `units` in place of their namesakes."""
    return reduce(Scenario.with_unit, [unit for unit in units if unit not in state.units], state)


def freed(state: Scenario, units: Iterable[Counter]) -> Scenario:
    return with_units(state, (unit.but(no_move=False) for unit in units))


def uncloaked(unit: Counter) -> Counter:
    """For good (ASL-N13)."""
    return unit.but(cloaked=False, was_cloaked=True) if unit.cloaked else unit


def unconcealed(unit: Counter) -> Counter:
    return uncloaked(unit).but(concealed=False, hidden=False)


def after_attack(
    state: Scenario, side: Side, attackers: Iterable[str], target: Hex | None, attack: Attack = "fire"
) -> Scenario:
    """Once the named units of `side` have attacked `target`. Snipers do not count."""
    if not state.night:
        return state
    fight = state.night_fight
    victims = [unit for unit in state.units if unit.side != side and unit.hex == target]
    if attack != "artillery":  # ASL-N04
        state = freed(state, victims)
    if attack == "ambush":
        return state
    # In double-blind play an empty hex counts too, or jitter fire would tell that it was not empty.
    if victims or state.double_blind:
        fight = fight.but(
            attack_flashed=fight.attack_flashed or attack != "close combat",  # ASL-N25
            defender_attacked=fight.defender_attacked or side != fight.defender,  # ASL-N05
        )
    own = filter(None, (state.unit(side, name) for name in attackers))
    return with_units(state, map(uncloaked, own)).but(night_fight=fight)


def freed_by_sight(state: Scenario, context: Context, enemies: Sequence[Counter] | None = None) -> Scenario:
    """Of those that see one of `enemies`, by default any that is on the map (ASL-N04)."""
    sees, known = state.sees(context), list(filter(is_known, state.units if enemies is None else enemies))
    held = (unit for unit in state.units if unit.no_move)
    return freed(state, [u for u in held if any(each.side != u.side and sees(u, each) for each in known)])


def freed_by_leaders(state: Scenario) -> Scenario:
    """As the defender's Movement Phase starts (ASL-N06)."""
    led = {(u.side, u.hex, u.floor) for u in state.units if u.is_smc and u.in_good_order and not u.no_move}
    return freed(state, [unit for unit in state.units if (unit.side, unit.hex, unit.floor) in led])
