"""What a sniper's dr does to its target."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.rules.asl.morale import Fate
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sniper_cue import sniper_cue
from bot.rules.asl.snipers.counter import Setback, san_lowered, sniper_pinned
from bot.rules.asl.snipers.targets import Spot, prey
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.results import Harm, inflict
from bot.rules.core import Context, Side, Step

KILLS, PINS = 1, 2
_RULES = ("ASL-I21", "ASL-SNIPER-TARGETS")


class SniperHit(Step):
    kind = "asl.sniper-hit"

    side: Side
    hex: str | None = None
    """None if he found nobody."""
    fates: tuple[Fate, ...] = ()
    further: dict[str, int] = {}  # noqa: RUF012 (pydantic copies defaults)
    """The new dr against each other unit that random selection chose."""
    rival: Setback | None = None


def effect_on(unit: Counter, dr: int) -> Harm:
    """ASL-I21. `harm.broken` reduces a unit that cannot break."""
    if unit.type == "dummy":
        return harm.eliminated
    if dr == KILLS:
        return harm.eliminated if unit.is_smc else harm.broken
    return harm.wounded if unit.is_smc else harm.pinned


def hit_units(
    state: Scenario, side: Side, spot: Spot, units: Sequence[Counter], dr: int, context: Context, dice: Dice
) -> tuple[Scenario, tuple[Step, ...]]:
    """The first of `units` takes `dr`, and each of the others a new one. Dummies go as a stack."""
    further = {unit.name: dice.d6() for unit in units[1:]}
    if units and units[0].type == "dummy":
        units = prey(state, side, spot)
    fates: list[Fate] = []
    rolls: list[int] = []
    for target in units:
        face, unit = further.get(target.name, dr), state.unit(target.side, target.name)
        if unit and face <= PINS:
            state = state.with_unit(unit := unit.but(concealed=False))  # ASL-N13
            state, suffered, checks = inflict(state, unit, effect_on(unit, face), context, dice)
            fates += suffered
            rolls += map(sum, checks)
    hit = SniperHit(
        side=side,
        hex=state.map.layout.name(spot.hex),
        fates=tuple(fates),
        further=further,
        rules=(*_RULES, *citations(fates)),
        audience=state.audience(1 - side),
    )
    state, cues = sniper_cue(state, 1 - side, context.phase, rolls)
    return state, (hit, *cues)


def hit_rival(
    state: Scenario, side: Side, spot: Spot, dr: int, context: Context
) -> tuple[Scenario, tuple[Step, ...]]:
    """As a sniper check would (ASL-SNIPER-TARGETS)."""
    state, setback = san_lowered(state, 1 - side) if dr == KILLS else sniper_pinned(state, 1 - side, context)
    return state, (SniperHit(side=side, hex=state.map.layout.name(spot.hex), rival=setback, rules=_RULES),)
