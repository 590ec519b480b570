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
from bot.rules.w40k.battle.stratagems import COMMAND_REROLL, pay_for, with_spending_of
from bot.rules.w40k.combat.losses import ModelsStruck
from bot.rules.w40k.combat.progress import SaveDiceRolled, WeaponGroupBegun
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.sequence.rolling import HitsRolled, SavesRolled, WoundsRolled
from bot.text import t

RollName = Literal["hit", "wound", "save", "damage", "attacks", "advance"]
_WITH_DICE = (HitsRolled, WoundsRolled, SavesRolled, SaveDiceRolled, ModelsStruck, Advanced)
RULES = ("W40-COMMAND-REROLL",)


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


@frozen
class Roller:
    """Whose dice they are. The unit is the stratagem's target, if the game knows it."""

    side: Side
    unit: Unit | None = None


def _actor(steps: Sequence[Step]) -> tuple[str, Side | None]:
    """The name of the unit that acted, and its side if the name does not tell."""
    for step in steps:
        if isinstance(step, WeaponGroupBegun) and step.engagement:
            return step.engagement.attacker, step.engagement.side
        if isinstance(step, Charged | Advanced) and step.unit:
            return step.unit, step.side
    return "", None


def acting(steps: Sequence[Step], battle: Battle, player: Side, context: Context) -> Roller:
    """The side of the `player` who began it, unless one person plays both sides: then that of the unit."""
    name, side = _actor(steps)
    if not context.in_game or len(context.sides) == 1:
        side = player
    elif side is None:
        side = next((unit.side for unit in battle.units if unit.name == name), player)
    return Roller(side, battle.named(name, side))


def roller(die: Rerollable, steps: Sequence[Step], battle: Battle, attacker: Roller) -> Roller:
    if die.roll != "save":
        return attacker
    side = 1 - attacker.side
    attack = next((step.engagement for step in steps if isinstance(step, WeaponGroupBegun)), None)
    # A volley's parts begin with the place of their target.
    return Roller(side, battle.named(attack.targets[int(die.handful.part[0])], side) if attack else None)


def paid_for(
    before: Battle, now: Battle, payer: Roller | None, context: Context, *, free: bool
) -> tuple[Battle, int | None]:
    """The state to roll again from, and the points that `payer` has left if it paid (W40-E43)."""
    state = with_spending_of(before, now)
    if payer and not context.commands(payer.side):
        raise Illegal(t("Those are your opponent's dice."), rules=RULES)
    if payer is None or not context.in_game:
        return state, None
    state = pay_for(COMMAND_REROLL, state, payer.side, payer.unit, context, cost=0 if free else None)
    return state, None if free else state.command_points[payer.side]


class CommandRerolled(Step):
    kind = "w40k.command_rerolled"

    roll: RollName
    was: int
    now: int
    points_left: int | None
    places: tuple[int, ...]
    """Where the die stands in its roll."""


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
        steps, die = result.steps, self._find(result.handfuls)
        payer = None if began_by is None else roller(die, steps, now, acting(steps, now, began_by, context))
        state, left = paid_for(before, now, payer, context, free=self.free)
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
        payer = None if began_by is None else acting(result.steps, now, began_by, context)
        state, left = paid_for(before, now, payer, context, free=self.free)
        return Revised((), state, ChargeRerolled(was=charge.rolls[0], points_left=left, rules=RULES))
