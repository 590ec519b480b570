"""Abilities that a player calls for, and the count of their uses (W40-E22)."""

from collections.abc import Iterable

from bot.rules.w40k.abilities.holders import Held
from bot.rules.w40k.datasheets.effects import Call, Use
from bot.rules.w40k.datasheets.units import Unit

Called = tuple[Held, Call]


def _uses(held: Held) -> list[Use]:
    return [use for use in held.unit.uses if use.ability == held.name]


def is_in_force(held: Held, call: Call) -> bool:
    """Whether an earlier call still holds."""
    return any(use.words == call.words and use.lasts for use in _uses(held))


def may_call(held: Held, call: Call) -> bool:
    """Not beyond its limit, nor while another of its options holds (W40-E22)."""
    uses = _uses(held)
    counted = [use for use in uses if use.counts_for and (call.is_option or use.words == call.words)]
    is_taken = call.is_option and any(use.lasts for use in uses)
    return not is_taken and (call.times is None or len(counted) < call.times * _stock(held, call))


def _stock(held: Held, call: Call) -> int:
    """A list hangs tokens on models, but they are the unit's and outlast those."""
    tokens = sum(model.wargear.count(held.name) for model in held.unit.models)
    return max(tokens, 1) if call.is_per_token else 1


def with_calls(unit: Unit, calls: Iterable[Called]) -> Unit:
    """A call on an army rule counts for every unit of that army."""
    uses = tuple(use for held, call in calls if (use := _use_for(unit, held, call)))
    return unit.but(uses=unit.uses + uses) if uses else unit


def _use_for(unit: Unit, held: Held, call: Call) -> Use | None:
    """Another holder of a shared limit loses the use, and gains nothing by it."""
    if held.unit.side != unit.side or not (call.times or call.lasts):
        return None
    use = Use(ability=held.name, words=call.words, counts_for=call.per if call.times else None)
    if held.owner in (None, unit.name):
        return use.but(lasts=call.lasts)
    is_holder = any(each.name == held.name for each in unit.printed)
    return use if call.is_shared and call.times and is_holder else None
