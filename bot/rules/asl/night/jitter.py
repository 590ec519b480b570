"""Jitter fire: who shoots at nothing when a Straying DR is doubles, and what it costs them."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.asl.darkness.defence import unconcealed, with_units
from bot.rules.asl.fire.malfunction import breakdowns
from bot.rules.asl.pieces import Counter, FireMarker, Stealth
from bot.rules.asl.scenario import Flash, Scenario, ScenarioAction
from bot.rules.asl.sniper_cue import sniper_cue
from bot.rules.asl.stealth import stealth_of, with_stealth
from bot.rules.core import Answer, Context, Decision, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.text import t

BY_DEFENDER = (2, 4, 6)
STEALTHS: tuple[Stealth, ...] = ("stealthy", "normal", "lax")


def jitters(total: int, stealth: Stealth, *, cloaked: bool = False) -> bool:
    """ASL-N25: up to 6 of the nearest defender, and above that of the mover."""
    return {
        2: True,
        4: stealth != "stealthy",
        6: stealth == "lax",
        8: stealth == "lax" and not cloaked,
        10: stealth != "stealthy" and not cloaked,
        12: True,
    }[total]


def is_exempt(unit: Counter) -> bool:
    """ASL-N26. A leader has no firepower."""
    is_armed = (unit.is_mmc or unit.vehicle is not None) and unit.firepower != 0
    return not is_armed or unit.marker == "final"


def _candidates(state: Scenario, side: Side) -> list[Counter]:
    return [unit for unit in state.units if unit.side == side and unit.in_good_order and not unit.hidden]


def nearest_hexes(state: Scenario, side: Side, mover: Hex) -> list[Hex]:
    """Of `side`, whether or not there is a line of sight (ASL-N26)."""
    places = {unit.hex for unit in _candidates(state, side)}
    least = min((mover.distance(place) for place in places), default=0)
    return sorted(place for place in places if mover.distance(place) == least)


def defenders_in(state: Scenario, side: Side, place: Hex) -> list[Counter]:
    return [unit for unit in _candidates(state, side) if unit.hex == place]


class Jittered(Step):
    """One side's jitter fire. In double-blind play each side has one after every Movement DR."""

    kind = "asl.jittered"

    hex: str | None = None
    firers: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    malfunctioned: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    keep_rof: tuple[str, ...] = ()
    unknown_rof: tuple[str, ...] = ()
    owing: tuple[str, ...] = ()
    """Those whose stealth Umpire must first be told."""


def jitter_fire(
    state: Scenario,
    side: Side,
    units: Sequence[Counter],
    total: int,
    roll: Sequence[int],
    context: Context,
    dice: Dice,
) -> tuple[Scenario, list[Step]]:
    """`units` are in one hex, and fire if `total` makes them. `roll` is the DR of their fire (ASL-N27)."""
    verdicts = {unit: _verdict(unit, state, total) for unit in units if not is_exempt(unit)}
    firers = [unit for unit, fires in verdicts.items() if fires]
    owing = [unit for unit, fires in verdicts.items() if fires is None]
    step = Jittered(audience=state.audience(side), owing=tuple(unit.name for unit in owing))
    state = with_units(state, (unit.but(jitter_owed=total) for unit in owing))
    if units:
        step = step.but(hex=state.map.layout.name(units[0].hex), rules=("ASL-N26", "ASL-N27"))
    if firers:
        step = step.but(firers=tuple(unit.name for unit in firers), dice=tuple(roll))
        state, step = _with_weapons(state, firers, total, step, dice)
        state = with_units(state, (_having_fired(unit, total, context) for unit in firers))
        state = state.with_flashes(Flash(hex=firers[0].hex, side=side))
    state, cue = sniper_cue(state, side, context.phase, [sum(roll)] if firers else [])
    return state, [step, *cue] if units or state.double_blind else []


def _verdict(unit: Counter, state: Scenario, total: int) -> bool | None:
    """None if it turns on a stealth that is not known."""
    known = stealth_of(unit, state)
    possible = {jitters(total, each, cloaked=unit.cloaked) for each in ((known,) if known else STEALTHS)}
    return possible.pop() if len(possible) == 1 else None


def _marker(unit: Counter, total: int) -> FireMarker:
    return "prep" if total not in BY_DEFENDER else "final" if unit.marker else "first"


def _having_fired(unit: Counter, total: int, context: Context) -> Counter:
    """Only the phases take fire markers off again."""
    unit = unconcealed(unit)
    return unit.but(marker=_marker(unit, total), fired=True) if context.phase else unit


def _with_weapons(
    state: Scenario, firers: Sequence[Counter], total: int, step: Jittered, dice: Dice
) -> tuple[Scenario, Jittered]:
    """ROF and malfunction, as in any shot (ASL-I50, ASL-I51, ASL-I57)."""
    roll, pinned = sum(step.dice), {unit.name for unit in firers if unit.pinned}
    guns = [
        (unit, unit.weapon)
        for unit in state.units
        if unit.side == firers[0].side and unit.weapon and unit.weapon.carrier in step.firers
        if not unit.weapon.malfunctioned and unit.marker != "final"
    ]
    broken = breakdowns([unit for unit, _ in guns], roll, dice)
    step = step.but(malfunctioned=broken.malfunctioned, removed=broken.removed)
    for unit, gun in guns:
        has_rof = not unit.marker and gun.carrier not in pinned
        if unit.name in broken.removed:
            state = state.without(unit)
            continue
        after = unconcealed(unit)
        if unit.name in broken.malfunctioned:
            after = after.but(weapon=gun.but(malfunctioned=True))
        elif has_rof and gun.rof is None:
            step = step.but(unknown_rof=(*step.unknown_rof, unit.name))
        elif has_rof and step.dice[0] <= (gun.rof or 0):
            step = step.but(keep_rof=(*step.keep_rof, unit.name))
        elif state.player_turns:
            after = after.but(marker=_marker(unit, total), fired=True)
        state = with_units(state, [after])
    return state, step


class PickJitter(Decision[Scenario]):
    """The mover breaks a tie for the nearest defender (ASL-N26). It is never asked in double-blind play."""

    kind = "asl.pick-jitter"
    ruleset = "asl"

    hexes: tuple[str, ...]
    total: int

    def is_heavy(self) -> bool:
        return True

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        picked = answer.values[0] if answer.values else answer.choice
        if picked not in self.hexes:
            raise Invalid(t("Pick one of the nearest hexes."))
        units = defenders_in(state, 1 - self.side, state.map.layout.read(picked))
        after, steps = jitter_fire(state, 1 - self.side, units, self.total, dice.pool(2), context, dice)
        return after.outcome_since(state, context, *steps or [Jittered(hex=picked)])


class SettleJitter(ScenarioAction):
    """The owner gives the facts on which their units' jitter fire turned."""

    kind = "asl.settle-jitter"

    side: Side

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        owing = [unit for unit in state.units if unit.side == side and unit.jitter_owed]
        if not owing:
            raise Illegal(t("No jitter fire is owed."))
        place, total = owing[0].hex, owing[0].jitter_owed or 0
        owing = [unit for unit in owing if (unit.hex, unit.jitter_owed) == (place, total)]
        after = with_stealth(state, context.answers, owing)
        units = [unit.but(jitter_owed=None) for each in owing if (unit := after.unit(side, each.name))]
        after, steps = jitter_fire(with_units(after, units), side, units, total, dice.pool(2), context, dice)
        return after.outcome_since(state, context, *steps)
