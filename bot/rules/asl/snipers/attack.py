"""A sniper's dr, his move to a target, and the choices that are his player's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import ask
from bot.rules.asl.morale import Fate
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.sniper_cue import SniperCue
from bot.rules.asl.snipers.counter import moment
from bot.rules.asl.snipers.effects import PINS, SniperHit, hit_rival, hit_units
from bot.rules.asl.snipers.targets import Spot, nearest_spots, prey
from bot.rules.core import Answer, Context, Decision, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import hex_question, read_hex
from bot.rules.records import Value
from bot.text import t

T = TypeVar("T")
SPARE = "spare"
_MOST_STEPS = 4


class SniperRolled(Step):
    kind = "asl.sniper-rolled"

    side: Side
    dr: int
    origin: str | None = None
    scatter: tuple[int, int] | None = None
    """Direction and distance."""
    landing: str | None = None
    """None if it is off the map."""


class SniperAttack(ScenarioAction):
    """In double-blind play the hunted side rolls it, and dice make its player's choices."""

    kind = "asl.sniper"

    side: Side
    """The sniper's."""
    uncued: bool = False
    """For a DR that Umpire did not see."""

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side, sniper, layout = self.side, state.snipers[self.side], state.map.layout
        if state.double_blind:
            acting_side(context, 1 - side)
        if not (sniper.due or sniper.drawn_to or self.uncued):
            context.forbid(Illegal(t("That sniper has not been activated."), rules=["ASL-I20"]))
        drawn_to = sniper.drawn_to[0] if sniper.drawn_to and not self.uncued else None
        origin = drawn_to or sniper.hex or _ask_hex(state, side, context)
        if drawn_to:
            sniper = sniper.but(drawn_to=sniper.drawn_to[1:])
        else:
            sniper = sniper.but(hex=origin, due=max(0, sniper.due - (not self.uncued)))
        after, dr = state.with_sniper(side, sniper), dice.d6()
        rolled = SniperRolled(side=side, dr=dr, rules=("ASL-I21",), audience=state.audience(1 - side))
        if dr > PINS:
            return _told(state, side, context, Outcome(after, (rolled,)))
        if drawn_to:  # ASL-N33
            spots = [spot for spot in nearest_spots(after, side, origin) if spot.hex == origin]
            shot = Shot(side=side, dr=dr, landing=origin, moves=False)
            rolled = rolled.but(rules=("ASL-I21", "ASL-N33"))
        else:
            scatter = (dice.d6(), dice.d6())
            shot = Shot(side=side, dr=dr, landing=origin.step(*scatter))
            spots = nearest_spots(after, side, shot.landing)
            landing = layout.name(shot.landing) if layout.holds(shot.landing) else None
            rolled = rolled.but(
                origin=layout.name(origin), scatter=scatter, landing=landing, rules=("ASL-I21", "ASL-I22")
            )
        onward = _aim(after, shot, spots, context, dice)
        return _told(state, side, context, replace(onward, steps=(rolled, *onward.steps)))


class Shot(Value):
    side: Side
    dr: int
    landing: Hex
    moves: bool = True
    """Whether the counter goes to its target."""
    spared: tuple[Spot, ...] = ()


class _Choosing(Decision[Scenario]):
    ruleset = "asl"

    shot: Shot

    def is_heavy(self) -> bool:
        """A loss may call for checks that trace lines of sight."""
        return True


class ChooseSpot(_Choosing):
    kind = "asl.sniper-spot"

    spots: tuple[Spot, ...]
    hexes: tuple[str, ...]

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        shot = self.shot
        if answer.choice != SPARE:
            return _told(
                state, shot.side, context, _fire(state, shot, self.spots[int(answer.choice)], context, dice)
            )
        shot = shot.but(spared=(*shot.spared, *(self.spots[int(each)] for each in answer.values)))
        spots = nearest_spots(state, shot.side, shot.landing, shot.spared) if shot.moves else []
        onward = _aim(state, shot, spots, context, dice)
        return _told(state, shot.side, context, replace(onward, steps=(Spared(), *onward.steps)))


class Spared(Step):
    kind = "asl.sniper-spared"


class ChooseVictim(_Choosing):
    """Random selection has tied. One takes the sniper's dr, and each of the others a new one."""

    kind = "asl.sniper-victim"

    spot: Spot
    tied: tuple[str, ...]

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        first = self.tied[int(answer.choice)]
        tied = [unit for unit in prey(state, self.side, self.spot) if unit.name in self.tied]
        tied.sort(key=lambda unit: unit.name != first)
        after, hit = hit_units(state, self.side, self.spot, tied, self.shot.dr, context, dice)
        return _told(state, self.side, context, Outcome(after, hit))


class SniperWitnessed(Step):
    kind = "asl.sniper-witnessed"

    fates: tuple[Fate, ...]


class Selected(Step):
    kind = "asl.sniper-selected"

    faces: dict[str, int]


def _ask_hex(state: Scenario, side: Side, context: Context) -> Hex:
    cause = t("Side {n}'s sniper counter has not been placed.", n=side + 1)
    typed = ask(context.answers, cause, hex_question("sniper", t("Which hex?"), state.map.layout))
    return read_hex(state.map.layout, typed, context.answers)


def _aim(
    state: Scenario, shot: Shot, spots: Sequence[Spot], context: Context, dice: Dice
) -> Outcome[Scenario]:
    """His player breaks a tie, and says whether a building's units can be reached at all."""
    if not spots:
        return Outcome(state, (SniperHit(side=shot.side, audience=state.audience(1 - shot.side)),))
    is_indoors = state.map.terrain_at(spots[0].hex).endswith("building")
    if state.double_blind or not (spots[1:] or is_indoors):
        return _fire(state, shot, _at_random(spots, dice), context, dice)
    hexes = tuple(state.map.layout.name(spot.hex) for spot in spots)
    return Outcome(state, (), ChooseSpot(side=shot.side, shot=shot, spots=tuple(spots), hexes=hexes))


def _fire(state: Scenario, shot: Shot, spot: Spot, context: Context, dice: Dice) -> Outcome[Scenario]:
    side, sniper = shot.side, state.snipers[shot.side]
    sniper = sniper.but(struck=(spot.hex, spot.floor), struck_in=moment(state, context))
    state = state.with_sniper(side, sniper.but(hex=spot.hex) if shot.moves else sniper)
    if spot.is_sniper:
        return Outcome(*hit_rival(state, side, spot, shot.dr, context))
    units = prey(state, side, spot)
    tied, selected = _select(state, units, dice)
    if tied[1:] and not state.double_blind:
        names = tuple(unit.name for unit in tied)
        return Outcome(state, selected, ChooseVictim(side=side, shot=shot, spot=spot, tied=names))
    if tied:
        tied.insert(0, tied.pop(_at_random(range(len(tied)), dice)))
    state, hit = hit_units(state, side, spot, tied, shot.dr, context, dice)
    return Outcome(state, (*selected, *hit))


def _select(state: Scenario, units: list[Counter], dice: Dice) -> tuple[list[Counter], tuple[Step, ...]]:
    """Dummies are hit only where there is nobody else."""
    units = [unit for unit in units if unit.is_infantry] or units[:1]
    if len(units) < 2:
        return units, ()
    faces = dict(zip((unit.name for unit in units), dice.pool(len(units)), strict=True))
    tied = [unit for unit in units if faces[unit.name] == max(faces.values())]
    return tied, (Selected(faces=faces, audience=state.audience(units[0].side)),)


def _at_random(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll(len(options)) - 1] if len(options) > 1 else options[0]


def _told(before: Scenario, side: Side, context: Context, onward: Outcome[Scenario]) -> Outcome[Scenario]:
    steps = _told_apart(before, onward, side) if before.double_blind else onward.steps
    return replace(onward.state.outcome_since(before, context, *steps), decision=onward.decision)


def _told_apart(before: Scenario, onward: Outcome[Scenario], side: Side) -> list[Step]:
    """His own side learns only what befell units that it sees. The count of steps is always the same."""
    seen = {unit.name for unit in before.units if unit.side != side and unit.seen}
    fates = tuple(
        Fate(unit=fate.unit, mishaps=harms)
        for step in onward.steps
        if isinstance(step, SniperHit)
        for fate in step.fates
        if fate.unit.name in seen and (harms := tuple(each for each in fate.mishaps if each != "unchecked"))
    )
    blanks = [SniperCue(side=side, audience=(1 - side,))] * (_MOST_STEPS - len(onward.steps))
    return [*onward.steps, *blanks, SniperWitnessed(fates=fates, audience=(side,), revealed=True)]
