"""Command Re-roll: a die of the latest attack, or a charge that fell short, is rolled again."""

from collections.abc import Sequence
from typing import Literal, get_args

from bot.dice.handfuls import Handful
from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.frozen import frozen
from bot.rules.core import Context, Result, Revised, Revision, Side, Step
from bot.rules.w40k.battle.army_actions import PointsChanged
from bot.rules.w40k.battle.charge import Advanced, Charged
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat.losses import ModelsStruck
from bot.rules.w40k.combat.progress import SaveDiceRolled, WeaponGroupBegun
from bot.rules.w40k.sequence.rolling import HitsRolled, SavesRolled, WoundsRolled
from bot.text import t

RollName = Literal["hit", "wound", "save", "damage", "attacks", "advance"]
_WITH_DICE = (HitsRolled, WoundsRolled, SavesRolled, SaveDiceRolled, ModelsStruck, Advanced)
RULES = ("W40-COMMAND-REROLL",)


def side_that_acted(steps: Sequence[Step], battle: Battle, player: Side, context: Context) -> Side:
    """The side of the `player` who began it, unless one person plays both sides: then that of the unit."""
    for step in steps if context.in_game and len(context.sides) > 1 else ():
        if isinstance(step, WeaponGroupBegun) and step.engagement:
            name, side = step.engagement.attacker, step.engagement.side
        elif isinstance(step, Charged | Advanced) and step.unit:
            name, side = step.unit, step.side
        else:
            continue
        return (
            next((unit.side for unit in battle.units if unit.name == name), player) if side is None else side
        )
    return player


def roller(roll: RollName, attacker: Side) -> Side:
    return 1 - attacker if roll == "save" else attacker


def paid_for(
    before: Battle, now: Battle, side: Side | None, context: Context, *, free: bool
) -> tuple[Battle, int | None]:
    """The state to roll again from, and the points that `side` has left if it paid."""
    state = before.but(command_points=now.command_points)
    if side is None:
        return state, None
    if not context.commands(side):
        raise Illegal(t("Those are your opponent's dice."), rules=RULES)
    if not context.in_game:
        return state, None
    state = state.with_points(side, 0 if free else -1, context)
    return state, None if free else state.command_points[side]


class CommandRerolled(Step):
    kind = "w40k.command_rerolled"

    roll: RollName
    was: int
    now: int
    points_left: int | None
    places: tuple[int, ...]
    """Where the die stands in its roll."""


@frozen
class Rerollable:
    roll: RollName
    face: int
    number: int
    """Which of the result's rolls of this kind, from 1."""
    handful: Handful
    place: int

    @property
    def weapon(self) -> str:
        return self.handful.part[-1] if self.handful.part else ""

    @property
    def failed(self) -> bool:
        """An amount has failed if it could have been higher."""
        return self.face < (self.handful.need or self.handful.sides)


def _open_to_reroll(handfuls: Sequence[Handful]) -> list[Rerollable]:
    return [
        Rerollable(roll, face, number, handful, place)
        for roll in get_args(RollName)
        for number, handful in enumerate((each for each in handfuls if each.roll == roll and each.used), 1)
        for place, face in enumerate(handful.faces[: handful.used])
        if handful.may_reroll(place)
    ]


def rerollable(handfuls: Sequence[Handful]) -> list[Rerollable]:
    """For each weapon and kind of roll, the lowest die that a player could want to re-roll, and may."""
    lowest: dict[tuple[str, RollName], Rerollable] = {}
    for die in sorted(_open_to_reroll(handfuls), key=lambda die: die.face):
        if die.failed:
            lowest.setdefault((die.weapon, die.roll), die)
    return sorted(lowest.values(), key=lambda die: handfuls.index(die.handful))


class _Reroll(Revision[Battle]):
    """Points may be added between the roll and its re-roll."""

    ruleset = "w40k"

    def overlooks(self, steps: Sequence[Step]) -> bool:
        return all(isinstance(step, PointsChanged) for step in steps)


class CommandReroll(_Reroll):
    kind = "w40k.command_reroll"

    roll: RollName
    face: int | None = None
    """By default the lowest die that failed."""
    weapon: int | None = None
    """Which of the result's rolls of this kind, from 1. By default the last that has such a die."""
    free: bool = False

    def applies_to(self, steps: Sequence[Step]) -> bool:
        return any(isinstance(step, _WITH_DICE) for step in steps)

    def revise(
        self,
        result: Result,
        began_by: Side | None,
        before: Battle,
        now: Battle,
        context: Context,
        dice: Dice,
    ) -> Revised[Battle]:
        steps = result.steps
        side = None if began_by is None else roller(self.roll, side_that_acted(steps, now, began_by, context))
        state, left = paid_for(before, now, side, context, free=self.free)
        die = self._find(result.handfuls)
        face = dice.roll(die.handful.sides)
        standing = (
            each.with_face(die.place, face) if each is die.handful else each for each in result.handfuls
        )
        step = CommandRerolled(
            roll=self.roll, was=die.face, now=face, points_left=left, places=(die.place,), rules=RULES
        )
        return Revised(tuple(standing), state, step)

    def _find(self, handfuls: Sequence[Handful]) -> Rerollable:
        found = [
            die
            for die in _open_to_reroll(handfuls)
            if die.roll == self.roll
            and self.weapon in (None, die.number)
            and (die.face == self.face if self.face else die.failed)
        ]
        if not found:
            cause = t(
                "The latest reply has no such die that failed and was not re-rolled. Earlier ones stand."
            )
            raise Illegal(cause, ["roll:hit face:2", "/game log"], RULES)
        # Among tests the last roll is taken, which disturbs least; among amounts, the lowest die.
        if found[0].handful.need:
            return min(found, key=lambda die: (-die.number, die.face))
        return min(found, key=lambda die: (die.face, -die.number))


class ChargeRerolled(Step):
    kind = "w40k.charge_rerolled"

    was: tuple[int, ...]
    points_left: int | None


def short_charge(steps: Sequence[Step]) -> Charged:
    """The charge among these steps. It is refused if that cannot be re-rolled."""
    charge = next(step for step in steps if isinstance(step, Charged))
    if len(charge.rolls) > 1 or any(isinstance(step, ChargeRerolled) for step in steps):
        raise Illegal(t("That charge has already been re-rolled."), rules=RULES)
    if charge.needed is not None and not charge.fell_short:
        raise Illegal(t("That charge did not fall short."))
    return charge


class ChargeReroll(_Reroll):
    """Both dice are rolled again."""

    kind = "w40k.charge_reroll"

    free: bool = False

    def applies_to(self, steps: Sequence[Step]) -> bool:
        return any(isinstance(step, Charged) for step in steps)

    def revise(
        self,
        result: Result,
        began_by: Side | None,
        before: Battle,
        now: Battle,
        context: Context,
        dice: Dice,
    ) -> Revised[Battle]:
        charge = short_charge(result.steps)
        side = None if began_by is None else side_that_acted(result.steps, now, began_by, context)
        state, left = paid_for(before, now, side, context, free=self.free)
        return Revised((), state, ChargeRerolled(was=charge.rolls[0], points_left=left, rules=RULES))
