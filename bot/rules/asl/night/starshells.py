"""Firing a starshell or an illuminating round: who may, where it may be aimed, and where it lands."""

import math
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Annotated, Any, Literal, cast

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import Choice, ask
from bot.rules.asl.counters import TYPES
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Attempt, Flash, Light, Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex, line
from bot.rules.hexes.input.places import hex_question, read_hex
from bot.rules.hexes.input.units import ask_unit, locate
from bot.rules.ruleset import Procedure
from bot.text import Words, t, tc

Firer = Literal["leader", "squad", "half-squad", "crew", "vehicle", "mortar", "artillery"]

STARSHELL_RADIUS, IR_RADIUS = 3, 6  # ASL-58
USAGE = {"leader": 4, "squad": 2, "half-squad": 2, "crew": 2, "vehicle": 2, "mortar": 4}  # ASL-63, ASL-70
FARTHEST_AIM, FARTHEST_ENEMY = 6, 8  # ASL-67, A-K
PHASES = ("prep-fire", "movement", "defensive-fire")  # ASL-62
_FIRE_ROUNDS = ("mortar", "artillery")
"""These fire illuminating rounds, and the rest starshells."""
_FIRERS: dict[str, Words] = {
    **{name: TYPES[name] for name in ("leader", "squad", "half-squad", "crew")},
    "vehicle": tc("ASL firer", "vehicle"),
    "mortar": tc("ASL firer", "mortar"),
    "artillery": tc("ASL situation", "artillery"),
}
METHOD_RULES = {1: "ASL-66", 2: "ASL-67", 3: "ASL-68"}


class StarshellTried(Step):
    kind = "asl.starshell.tried"

    by: Firer
    method: int
    usage: int | None
    """Off-board artillery rolls none."""
    scatter: tuple[int, ...] = ()
    """The direction die, and then any for distance. Empty if the usage roll failed."""
    hexes: int = 0
    aim: str | None = None
    is_first: bool
    out_of_phase: bool
    firer: str | None = None


class StarshellLanded(Step):
    """Everybody sees the light, though not who fired it."""

    kind = "asl.starshell.landed"

    illuminating_round: bool
    radius: int
    hex: str | None
    off_map: bool = False


class FireStarshell(ScenarioAction):
    """Without a firer it only rolls, for players who keep the map on their own table."""

    kind = "asl.starshell"
    repeatable = True
    proposal = t("Fire a starshell or illuminating round")

    method: Annotated[int, Field(ge=1, le=3)]
    firer: str | None = None
    """A hex or a unit; for off-board artillery, the observer."""
    by: Firer | None = None
    aim: str | None = None
    target: str | None = None
    """For method 2, the gunflash or Known enemy, if the aim falls short of it."""
    gunflash: bool = False
    clear_los: bool = False
    """The players' word that the artwork leaves a line of sight."""
    direction_one: Annotated[int, Field(ge=1, le=6)] | None = None
    """The hexside that bears the hex's name, clockwise from the side towards lower rows (ASL-69).

    By default it is the top, or the bottom on a turned board.
    """
    side: Side | None = None
    """For somebody who plays both."""

    def is_heavy(self) -> bool:
        return bool(self.firer or self.aim or self.target)

    def is_say_so(self) -> bool:
        """Nothing that Umpire knows of limits the rounds of off-board artillery."""
        return self.by == "artillery"

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        origin, unit = self._firer(state, side, context)
        by = _firer_type(unit, self.by, context)
        if by in _FIRE_ROUNDS and self.method == 1:
            raise Illegal(t("An illuminating round uses method 2 or 3."), ["method:2"], ["ASL-71"])
        aim = self._aimed_hex(state, context, origin, is_round=by in _FIRE_ROUNDS)
        after = _attempted(state, context, side, origin) if origin and by != "artillery" else state
        tried = self._roll(state, context, by, aim, dice).but(
            firer=unit.name if unit else None, audience=state.audience(side)
        )
        if not tried.scatter:
            return Outcome(after, (tried,))
        landing = aim.step(self._direction(state, aim, tried.scatter[0]), tried.hexes) if aim else None
        after, landed = _with_light(after, landing, is_round=by in _FIRE_ROUNDS)
        if by == "mortar" and origin:
            after = after.but(flashes=(*after.flashes, Flash(hex=origin, side=side)))
        return after.outcome_since(state, context, tried, landed)

    def _direction(self, state: Scenario, aim: Hex, die: int) -> int:
        return die + self.direction_one - 1 if self.direction_one else state.direction(aim, die)

    def _firer(self, state: Scenario, side: Side, context: Context) -> tuple[Hex | None, Counter | None]:
        origin, unit = None, None
        if self.firer:
            (found,) = locate(state, context.answers, (self.firer, [side]))
            origin, unit = found.hex, found.unit or state.only_unit_in(found.hex, side)
        if unit or not state.double_blind:
            return origin, unit
        cause = t("In double-blind play, name the unit of yours that fires it or observes.")
        own = [u for u in state.units if u.side == side and origin in (None, u.hex) and firer_of(u)]
        if not own:
            raise Illegal(cause, rules=["ASL-63"])
        unit = ask_unit(state, own, context.answers, cause, "firer")
        return unit.hex, unit

    def _roll(
        self, state: Scenario, context: Context, by: Firer, aim: Hex | None, dice: Dice
    ) -> StarshellTried:
        usage = dice.d6() if by in USAGE else None
        fires = usage is None or usage <= USAGE[by]
        scatter = dice.pool(1 if self.method == 1 else 2) if fires else []
        tried = StarshellTried(
            by=by,
            method=self.method,
            usage=usage,
            scatter=tuple(scatter),
            hexes=drift(self.method, scatter[-1] if scatter else 0),
            aim=state.map.layout.name(aim) if aim else None,
            is_first=not state.illumination_used,
            out_of_phase=context.phase not in (None, *PHASES),
        )
        return tried.but(rules=tuple(_citations(tried)))

    def _aimed_hex(
        self, state: Scenario, context: Context, origin: Hex | None, *, is_round: bool
    ) -> Hex | None:
        if self.method == 1 and origin:
            return origin
        named = self.aim or self.target
        if named is None:
            # Where units are placed, a light that is left off the map would make every sight check wrong.
            if origin is None and not (state.units and context.can_ask):
                return None
            label = t("The firer's hex") if self.method == 1 else t("The hex aimed at")
            question = hex_question("aim", label, state.map.layout)
            named = ask(context.answers, t("Say which hex it is aimed at."), question)
        aim = _hex_meant(state, context, named)
        if origin and self.method == 2:
            target = _hex_meant(state, context, self.target or named)
            self._require_method_2(state, context, origin, aim, target, is_round=is_round)
        elif origin:
            _require_method_3(origin.distance(aim), context, is_round=is_round)
        return aim

    def _require_method_2(
        self, state: Scenario, context: Context, origin: Hex, aim: Hex, target: Hex, *, is_round: bool
    ) -> None:
        between = line(origin, target)
        if aim not in (target, *between.crossed, *chain(*between.hexsides)):
            cause = t("Aim at the target, or along the line of sight to it.")
            context.forbid(Illegal(cause, rules=["ASL-67"]))
        if not (self.clear_los or state.trace(Location(origin), Location(target), context).clear):
            cause = t("The map shows no line of sight to the target, so use method 3.")
            context.forbid(Illegal(cause, ["method:3", "clear_los:True"], ["ASL-67"]))
        if is_round:
            return
        if origin.distance(aim) > FARTHEST_AIM:
            cause = t("A starshell is aimed 6 hexes out at most. Name the target, and aim short of it.")
            context.forbid(Illegal(cause, rules=["ASL-67"]))
        flash = self.gunflash or any(flash.hex == target for flash in state.flashes)
        if origin.distance(target) > FARTHEST_ENEMY and not flash:
            cause = t("Beyond 8 hexes the target must be a gunflash.")
            context.forbid(Illegal(cause, ["gunflash:True"], ["ASL-67"]))


def drift(method: int, white: int) -> int:
    """How many hexes from its aim it lands, given the white die."""
    return {1: 1, 2: math.ceil(white / 2), 3: white}[method]


def _citations(tried: StarshellTried) -> Iterator[str]:
    yield from ("ASL-70", "ASL-71") if tried.by in _FIRE_ROUNDS else ("ASL-62", "ASL-63", "ASL-64")
    if tried.scatter:
        yield from (METHOD_RULES[tried.method], "ASL-69")
    if tried.is_first:
        yield "ASL-61"


def _hex_meant(state: Scenario, context: Context, typed: str) -> Hex:
    """A hex, or else that of an enemy unit which the firer's side knows of."""
    if state.map.layout.is_hex_name(typed):
        return read_hex(state.map.layout, typed, context.answers)
    side = acting_side(context)
    return locate(state.view(side), context.answers, (typed, [1 - side]))[0].hex


def _require_method_3(distance: int, context: Context, *, is_round: bool) -> None:
    if is_round and (distance == 0 or distance % IR_RADIUS):
        context.forbid(Illegal(t("Aim a multiple of 6 hexes away, not {n}.", n=distance), rules=["ASL-71"]))
    if not is_round and distance != STARSHELL_RADIUS:
        context.forbid(Illegal(t("Aim exactly 3 hexes away, not {n}.", n=distance), rules=["ASL-68"]))


def _firer_type(unit: Counter | None, by: Firer | None, context: Context) -> Firer:
    if unit is None:
        cause = t("Say who fires it, since that sets the usage roll.")
        question = Choice("by", t("Who fires?"), _FIRERS)
        return by or cast(Firer, ask(context.answers, cause, question, ["by:leader", "by:squad"]))
    if unit.broken or unit.pinned or unit.buttoned_up:
        cause = t("{unit} is broken, pinned or buttoned up.", unit=unit.name)
        context.forbid(Illegal(cause, rules=["ASL-64"]))
    if unit.ti:
        context.forbid(Illegal(t("{unit} strayed, and is TI.", unit=unit.name), rules=["ASL-64"]))
    if unit.berserk or unit.in_melee:
        context.forbid(Illegal(t("{unit} is not in Good Order.", unit=unit.name), rules=["ASL-64"]))
    if firer := by or firer_of(unit):
        return firer
    cause = t("Umpire knows no usage roll for {unit}. Name a leader, an MMC or a vehicle.", unit=unit.name)
    raise Illegal(cause, ["by:leader", "by:squad"], ["ASL-63"])


def firer_of(unit: Counter) -> Firer | None:
    """ASL-63 gives no usage number to a hero, a weapon or a dummy."""
    if unit.type == "hero" or unit.type == "weapon" or unit.type == "dummy":
        return None
    return "vehicle" if unit.type == "wheeled" or unit.type == "tracked" else unit.type


def _attempted(state: Scenario, context: Context, side: Side, origin: Hex) -> Scenario:
    """Only the phases tell one Player Turn from the next."""
    if context.phase is None:
        return state
    attempt = Attempt(hex=origin, side=side, player_turn=state.player_turns)
    if attempt in state.attempts:
        context.forbid(Illegal(t("That hex has already had its attempt."), rules=["ASL-62"]))
    this_turn = (each for each in state.attempts if each.player_turn == state.player_turns)
    return state.but(attempts=(*this_turn, attempt))


def _with_light(state: Scenario, landing: Hex | None, *, is_round: bool) -> tuple[Scenario, StarshellLanded]:
    layout, radius = state.map.layout, IR_RADIUS if is_round else STARSHELL_RADIUS
    on_map = landing is not None and layout.holds(landing)
    landed = StarshellLanded(
        illuminating_round=is_round,
        radius=radius,
        hex=layout.name(landing) if landing and on_map else None,
        off_map=landing is not None and not on_map,
        rules=("ASL-58", "ASL-60"),
    )
    source: Literal["illuminating round", "starshell"] = "illuminating round" if is_round else "starshell"
    lights = [Light(source=source, hex=landing, radius=radius)] if landing else []
    return state.but(lights=(*state.lights, *lights), illumination_used=True), landed


def _run(request: FireStarshell, dice: Dice) -> Mapping[str, Any]:
    tried, *landed = request.resolve(Scenario(), Context(), dice).steps
    assert isinstance(tried, StarshellTried)
    return {
        "fired": bool(landed),
        "direction": tried.scatter[0] if landed else None,
        "hexes": tried.hexes if landed else None,
        "hex": next((step.hex for step in landed if isinstance(step, StarshellLanded)), None),
    }


PROCEDURES = (Procedure("asl.starshell", FireStarshell, _run),)
