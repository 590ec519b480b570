"""The order of a close combat: figures, ambush, each side's declaration, and the attacks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.questions import Choice, ask
from bot.rules.asl.close_combat.ambush import (
    ambush_modifiers,
    is_ambush_terrain,
    lacks_stealth,
    roll_ambush,
    with_ambush_facts,
)
from bot.rules.asl.close_combat.attack import Attack
from bot.rules.asl.close_combat.fight import Declared, Fight, end_fight, names, roll_attacks
from bot.rules.asl.figures import with_figures
from bot.rules.asl.input.numbers import Figure
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Answer, Context, Decision, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.text import t

ALL, SPLIT, WITHDRAW, DONE = "all", "split", "withdraw", "done"


class FightBegun(Step):
    kind = "asl.close-combat-begun"

    hex: str
    units: tuple[tuple[str, ...], tuple[str, ...]]
    dummies: bool = False


class Declaration(Step):
    """With no targets the units withdraw, and with no units the side holds back."""

    kind = "asl.close-combat-declared"

    side: Side
    units: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()


class CloseCombat(ScenarioAction):
    kind = "asl.close-combat"
    proposal = t("Close combat")

    fight: Fight

    def is_say_so(self) -> bool:
        return False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        fight, before, side = self.fight, state, acting_side(context)
        units = [*fight.present(state, 0), *fight.present(state, 1)]
        if {unit.side for unit in units} != {0, 1}:
            raise Illegal(t("Close combat needs units of both sides in one location."), rules=["ASL-I03"])
        if any(unit.fought_in == state.player_turns for unit in units):
            context.forbid(Illegal(t("That location has had its close combat in this phase.")))
        dummies = [unit for unit in units if unit.type == "dummy"]
        for dummy in dummies:
            state = state.without(dummy)
        begun = FightBegun(
            hex=state.map.layout.name(fight.hex),
            units=(names(fight.present(state, 0)), names(fight.present(state, 1))),
            dummies=bool(dummies),
            revealed=state.double_blind,
        )
        if not (fight.infantry(state, 0) and fight.infantry(state, 1)):
            return _told(before, context, [begun], _ended(state, fight, context))
        ambush = _may_ambush(state, fight, context)
        for each in context.sides if not state.double_blind else [side]:
            state = _with_facts(state, fight, each, context, ambush=ambush)
        if _lacks_facts(state, fight, 1 - side, ambush=ambush):
            owed = GiveFigures(side=1 - side, fight=fight, hex=begun.hex, ambush=ambush)
            return _told(before, context, [begun], Outcome(state, (), owed))
        return _told(before, context, [begun], _opened(state, fight, context, dice, ambush=ambush))


class _Stage(Decision[Scenario]):
    ruleset = "asl"

    fight: Fight
    hex: str

    def is_heavy(self) -> bool:
        """Losses change who sees whom."""
        return True


class GiveFigures(_Stage):
    """Only their owner is asked about units."""

    kind = "asl.close-combat-figures"

    ambush: bool

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        after = _with_facts(state, self.fight, self.side, context, ambush=self.ambush)
        onward = _opened(after, self.fight, context, dice, ambush=self.ambush)
        return _told(state, context, [FightBegun(hex=self.hex, units=((), ()))], onward)


class Declare(_Stage):
    kind = "asl.close-combat-declare"

    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    may_withdraw: tuple[str, ...]
    all_out: Attack | None
    """All of `attackers` against all of `targets`, if their figures are known."""

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        before, fight, side = state, self.fight, self.side
        step = Declaration(side=side)
        if answer.choice in (ALL, SPLIT):
            state = _with_facts(state, fight, side, context, ambush=False)
            declared = self._declared(answer)
            fight = fight.but(declared=(*fight.declared, declared))
            step = step.but(units=declared.attackers, targets=declared.targets)
        elif answer.choice == WITHDRAW:
            step = step.but(units=_among(answer.values, self.may_withdraw))
            leaving = [
                (*each, *step.units) if n == side else each for n, each in enumerate(fight.withdrawing)
            ]
            fight = fight.but(withdrawing=tuple(leaving))
        if answer.choice == DONE:
            onward = _after_declaring(state, fight, side, context, dice)
        else:
            onward = _declaring(state, fight, side, context, dice)
        # An attack that is rolled at once speaks for itself.
        is_rolled = onward.decision is None or bool(onward.steps)
        return _told(before, context, [] if is_rolled else [step], onward)

    def _declared(self, answer: Answer) -> Declared:
        if answer.choice == ALL:
            return Declared(side=self.side, attackers=self.attackers, targets=self.targets)
        attackers, targets, drm = answer.values
        return Declared(
            side=self.side,
            attackers=_among(attackers.split(","), self.attackers),
            targets=_among(targets.split(","), self.targets),
            drm=int(drm or 0),
        )


def _among(picked: Sequence[str], offered: Sequence[str]) -> tuple[str, ...]:
    if not (found := tuple(name for name in offered if name in picked)):
        raise Invalid(t("Pick at least one unit."))
    return found


def _may_ambush(state: Scenario, fight: Fight, context: Context) -> bool:
    """On advancing into woods or a building, or with concealed units (ASL-I06), but not in a melee."""
    units = [*fight.infantry(state, 0), *fight.infantry(state, 1)]
    if any(unit.in_melee for unit in units):
        return False
    if any(unit.concealed for unit in units):
        return True
    if not state.map.is_blank:
        if not any(map(is_ambush_terrain, state.map.terrains_at(fight.hex))):
            return False
        if any(unit.moved_in == "advance" for unit in units):
            return True
    question = Choice("advanced", t("Did it?"), {"yes": t("It did"), "no": t("It did not")})
    cause = t("Ambush is possible if a unit has just advanced into woods or a building here.")
    return ask(context.answers, cause, question) == "yes"


def _missing(units: Sequence[Counter]) -> list[tuple[Counter, Figure]]:
    wanted: list[tuple[Counter, Figure]] = [(unit, "firepower") for unit in units if unit.is_mmc]
    wanted += [(unit, "leadership") for unit in units if unit.type == "leader" and len(units) > 1]
    return [(unit, figure) for unit, figure in wanted if getattr(unit, figure) is None]


def _lacks_facts(state: Scenario, fight: Fight, side: Side, *, ambush: bool) -> bool:
    units = fight.infantry(state, side)
    return bool(_missing(units)) or (ambush and lacks_stealth(state, units))


def _with_facts(state: Scenario, fight: Fight, side: Side, context: Context, *, ambush: bool) -> Scenario:
    state = with_figures(state, context.answers, _missing(fight.infantry(state, side)))
    return with_ambush_facts(state, context.answers, fight.infantry(state, side)) if ambush else state


def _opened(
    state: Scenario, fight: Fight, context: Context, dice: Dice, *, ambush: bool
) -> Outcome[Scenario]:
    if not ambush:
        return _declaring(state, fight, fight.first, context, dice)
    modifiers = [
        ambush_modifiers(state, fight.present(state, side), fight.ambush_drm[side]) for side in (0, 1)
    ]
    dark = state.night is not None and not state.is_lit(fight.hex, context)
    rolled = roll_ambush(fight.attacker, modifiers, dice, dark=dark, by_day=state.night is None)
    fight = fight.but(ambusher=rolled.ambusher)
    return _after([rolled], _declaring(state, fight, fight.first, context, dice))


def _declaring(state: Scenario, fight: Fight, side: Side, context: Context, dice: Dice) -> Outcome[Scenario]:
    """A side is asked for as long as it has a choice."""
    able, targets = fight.free_attackers(state, side), names(fight.free_targets(state, side))
    attackers = names(able) if targets else ()
    may_withdraw = names(
        [unit for unit in fight.staying(state, side) if unit.in_melee and (unit.broken or unit in able)]
    )
    if not (attackers or may_withdraw):
        return _after_declaring(state, fight, side, context, dice)
    all_out = fight.plan(state, Declared(side=side, attackers=attackers, targets=targets))
    decision = Declare(
        side=side,
        fight=fight,
        hex=state.map.layout.name(fight.hex),
        attackers=attackers,
        targets=targets,
        may_withdraw=may_withdraw,
        all_out=None if _missing(able) else all_out,
    )
    return Outcome(state, (), decision)


def _after_declaring(
    state: Scenario, fight: Fight, side: Side, context: Context, dice: Dice
) -> Outcome[Scenario]:
    """An ambusher's attacks are rolled before the survivors declare theirs (ASL-I08)."""
    if side == fight.first and fight.ambusher is None:
        return _declaring(state, fight, 1 - side, context, dice)
    state, struck = roll_attacks(state, fight, context, dice)
    fight = fight.but(declared=())
    if side == fight.first:
        return _after(struck, _declaring(state, fight, 1 - side, context, dice))
    return _after(struck, _ended(state, fight, context))


def _ended(state: Scenario, fight: Fight, context: Context) -> Outcome[Scenario]:
    state, ended = end_fight(state, fight, context)
    return Outcome(state, (ended,))


def _after(steps: Sequence[Step], outcome: Outcome[Scenario]) -> Outcome[Scenario]:
    return replace(outcome, steps=(*steps, *outcome.steps))


def _told(
    before: Scenario, context: Context, steps: Sequence[Step], onward: Outcome[Scenario]
) -> Outcome[Scenario]:
    """Even in double-blind play it is public, since both sides are in the location."""
    outcome = onward.state.outcome_since(before, context, *steps, *onward.steps)
    return replace(outcome, decision=onward.decision)
