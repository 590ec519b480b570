"""Who possesses a support weapon (ASL-I31)."""

from collections.abc import Sequence

from bot.questions import Answers, Choice, Doubts
from bot.rules.asl.figures import are_alike
from bot.rules.asl.input.placements import Placement
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.text import Words, t

NOBODY = "-"


def possible_carriers(state: Scenario, weapon: Counter) -> list[Counter]:
    there = (unit for unit in state.units if (unit.hex, unit.floor) == (weapon.hex, weapon.floor))
    return sorted((unit for unit in there if unit.side == weapon.side and unit.is_infantry), key=_name)


def _name(unit: Counter) -> str:
    return unit.name


def carrier_options(units: Sequence[Counter]) -> dict[str, Words]:
    return {unit.name: unit.name for unit in units} | {NOBODY: t("Nobody")}


def with_carriers(
    state: Scenario, before: Scenario, placed: Sequence[Placement], answers: Answers
) -> Scenario:
    """Gives out the weapons that are new, or that have been parted from their carriers."""
    doubts = Doubts(answers, can_ask=True)
    with doubts.together():
        for each in sorted(placed, key=lambda each: each.carrier is None):
            weapon = state.unit(each.unit.side, each.unit.name)
            if weapon is None or weapon.weapon is None:
                continue
            carrier = state.unit(weapon.side, each.carrier or weapon.carrier or "")
            old = before.unit(weapon.side, weapon.name)
            is_apart = carrier is None or (carrier.hex, carrier.floor) != (weapon.hex, weapon.floor)
            if not each.carrier and is_apart:
                lies = old is not None and old.weapon is not None and old.location == weapon.location
                carrier = None if lies else _carrier(state, weapon, doubts)
            state = state.with_unit(weapon.held_by(carrier))
    return state


def _carrier(state: Scenario, weapon: Counter, doubts: Doubts) -> Counter | None:
    """Among like squads it makes no difference, so the least laden takes it."""
    units = possible_carriers(state, weapon)
    likely = [unit for unit in units if unit.is_mmc] or units
    if all(are_alike(unit, likely[0]) and unit.broken == likely[0].broken for unit in likely[1:]):
        return min(likely, key=lambda unit: len(state.carried_by(unit)), default=None)
    label = t("Who has {weapon}?", weapon=weapon.name)
    question = Choice(f"carrier {weapon.name}", label, carrier_options(units))
    picked = doubts.fact(label, question, [f"unit:{likely[0].name} with {weapon.name}"], NOBODY)
    return state.unit(weapon.side, picked)
