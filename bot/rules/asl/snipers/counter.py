"""Placing a sniper's counter, and the sniper check."""

from collections.abc import Sequence
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.darkness.defence import with_units
from bot.rules.asl.figures import with_figures
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.sniper_cue import LEAST_SAN, san_of
from bot.rules.core import Context, Outcome, Side, Step, cited
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.units import require_unit
from bot.rules.records import Value
from bot.text import t

LOWERS_SAN, PINS = 2, 3
_HALF_SQUADS = {"squad": 2, "half-squad": 1, "crew": 1, "hero": 1}


class SniperPlaced(Step):
    kind = "asl.sniper-placed"

    side: Side
    hex: str


class PlaceSniper(ScenarioAction):
    kind = "asl.place-sniper"

    side: Side
    hex: Hex

    def is_say_so(self) -> bool:
        return False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        after = state.with_sniper(side, state.snipers[side].but(hex=self.hex, placed=True))
        step = SniperPlaced(side=side, hex=state.map.layout.name(self.hex), rules=("ASL-SNIPER-TARGETS",))
        return Outcome(after, (step,))


class Setback(Value):
    """What befell a sniper."""

    what: Literal["lowered", "at printed", "pinned"]
    san: int | None = None


def san_lowered(state: Scenario, side: Side) -> tuple[Scenario, Setback]:
    sniper, was = state.snipers[side], san_of(state, side)
    after = state.with_sniper(side, sniper.but(san_lost=sniper.san_lost + 1))
    san = san_of(after, side)
    if san is not None and san == was:  # ASL-N33
        return state, Setback(what="at printed", san=san)
    if san is not None and san < LEAST_SAN:
        after = after.with_sniper(side, after.snipers[side].but(due=0, hex=None))
    return after, Setback(what="lowered", san=san)


def sniper_pinned(state: Scenario, side: Side, context: Context) -> tuple[Scenario, Setback]:
    """Players who do not step through the phases keep track of when the pin ends."""
    pinned_in = state.player_turns if context.phase else None
    return state.with_sniper(side, state.snipers[side].but(due=0, pinned_in=pinned_in)), Setback(
        what="pinned"
    )


def moment(state: Scenario, context: Context) -> str:
    return f"{state.player_turns} {context.phase}"


def may_check(state: Scenario, side: Side, context: Context) -> list[Counter]:
    """`side`'s units that are fit to, where the enemy sniper has just struck (ASL-SNIPER-TARGETS)."""
    sniper = state.snipers[1 - side]
    there = [unit for unit in state.units if unit.side == side and (unit.hex, unit.floor) == sniper.struck]
    fit = [unit for unit in there if unit.is_infantry and unit.in_good_order and not unit.pinned]
    return fit if sniper.struck_in == moment(state, context) else []


def check_drm(units: Sequence[Counter]) -> int:
    """-1 for each hero or half-squad's worth, and the best leader's modifier (ASL-I23)."""
    leadership = min((unit.leadership or 0 for unit in units if unit.type == "leader"), default=0)
    return leadership - sum(_HALF_SQUADS.get(unit.type, 0) for unit in units)


class SniperChecked(Step):
    kind = "asl.sniper-checked"

    units: tuple[str, ...]
    dice: tuple[int, int]
    drm: int
    setback: Setback | None


class SniperCheck(ScenarioAction):
    kind = "asl.sniper-check"

    side: Side
    units: tuple[str, ...]

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side, enemy = acting_side(context, self.side), 1 - self.side
        units = [require_unit(state, name, [side], context.answers) for name in self.units]
        if any(unit not in may_check(state, side, context) for unit in units):
            cause = t("Only unpinned Good Order infantry where the sniper has just struck may check.")
            context.forbid(Illegal(cause, rules=["ASL-SNIPER-TARGETS"]))
        state = with_figures(state, context.answers, [(u, "leadership") for u in units if u.type == "leader"])
        checkers = [state.unit(side, unit.name) or unit for unit in units]
        drm = check_drm(checkers)
        state = state.with_sniper(enemy, state.snipers[enemy].but(struck=None, struck_in=None))
        state = with_units(state, (each.but(ti=True) for each in checkers))
        rolled, setback = (dice.d6(), dice.d6()), None
        if sum(rolled) + drm <= LOWERS_SAN:
            state, setback = san_lowered(state, enemy)
        elif sum(rolled) + drm == PINS:
            state, setback = sniper_pinned(state, enemy, context)
        rules = (
            "ASL-I23",
            "ASL-SNIPER-TARGETS",
            *cited({"ASL-N33": setback and setback.what == "at printed"}),
        )
        step = SniperChecked(units=self.units, dice=rolled, drm=drm, setback=setback, rules=rules)
        return Outcome(state, (step.but(audience=state.audience(side)),))
