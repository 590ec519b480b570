"""One unit shoots at or fights another, pausing first if its player has something to declare."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Answer, Context, Outcome, Step
from bot.rules.records import Value
from bot.rules.w40k.abilities.calls import with_calls
from bot.rules.w40k.abilities.reckoning import EffectsNoted
from bot.rules.w40k.abilities.said import Said
from bot.rules.w40k.battle.state import (
    Battle,
    Deed,
    PausedAttack,
    UnitRef,
    edition_of,
    require_free,
    require_on_table,
    require_owner,
)
from bot.rules.w40k.battle.undeployed import wants_deployed, with_deployed
from bot.rules.w40k.combat import volley
from bot.rules.w40k.combat.declaration import Declaration, Picked
from bot.rules.w40k.combat.declare import Declared, declare, usable
from bot.rules.w40k.combat.progress import Engagement, Manner
from bot.rules.w40k.datasheets.sources import Sourced, sources_of
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.orders import Order, write_order
from bot.text import t

ROLL, CHANGE = "roll", "change"
DEED_OF: dict[Manner, Deed] = {"shoot": "shot", "fight": "fought", "overwatch": "overwatch"}


class DeclaredWeapon(Value):
    """One weapon of a declaration."""

    title: str
    count: int
    in_half_range: int | None
    target: str | None
    """None is the target that the command named."""


class Proposed(Step):
    kind = "w40k.proposed"

    edition: int
    melee: bool
    attacker: str
    target: str
    lines: tuple[DeclaredWeapon, ...]
    idle: tuple[str, ...]
    """The weapons and modes that it could use instead."""
    applied: tuple[str, ...]
    engagement: Engagement | None = None
    not_applied: tuple[str, ...] = ()
    sources: tuple[Sourced, ...] = ()


class ShootOrFight(Action[Battle]):
    kind = "w40k.engage"
    ruleset = "w40k"

    unit: UnitRef
    target: UnitRef
    melee: bool
    weapons: str = ""
    changes: str = ""
    situation: str = ""
    overwatch: bool = False
    step_by_step: bool = False
    edition: int | None = None
    at_once: bool = False
    """Take the usual weapons without asking, as when the dice are already on the table."""
    picked: Picked | None = None
    trial: bool = False
    """The game keeps nothing of it."""

    @property
    def manner(self) -> Manner:
        return "overwatch" if self.overwatch else "fight" if self.melee else "shoot"

    def activity(self) -> str:
        return f"w40k.{self.manner}"

    def is_heavy(self) -> bool:
        # The units of a game are not known until the state is read, and any of them may be a horde.
        return True

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        attacker, targets = self.units(state, context)
        require_owner(attacker, context)
        absent = [unit for ref, unit in ((self.unit, attacker), (self.target, targets[0])) if ref.army]
        if not (absent and context.in_game):
            return self._begin(state, context, dice)
        if not wants_deployed(state, absent, context):
            return self.but(trial=True)._begin(state, context, dice)
        state, added = with_deployed(state, absent, context)
        unit = UnitRef(name=attacker.name, side=attacker.side) if self.unit.army else self.unit
        target = UnitRef(name=targets[0].name, side=targets[0].side) if self.target.army else self.target
        outcome = self.but(unit=unit, target=target)._begin(state, context, dice)
        return replace(outcome, steps=(added.but(in_passing=True), *outcome.steps))

    def _begin(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        attacker, targets = self.units(state, context)
        declared = self.declared(state, context)
        options = usable(attacker, melee=self.melee)
        remembered = attacker.last_fight if self.melee else attacker.last_shooting
        has_choice = len(options) > 1 or remembered or any(u.in_half_range is not None for u in declared.uses)
        if has_choice and not self.weapons.strip() and not self.at_once:
            return self._clarified(state, declared, context)._propose(
                state, attacker, targets, declared, context
            )
        return self.roll(state, declared, context, dice)

    def units(self, state: Battle, context: Context) -> tuple[Unit, Sequence[Unit]]:
        """The attacker; and the target named, followed by any that a weapon could be sent at instead."""
        side = self.unit.side if self.unit.side is not None else context.side or 0
        if self.unit.unit and self.target.side is not None:
            side = 1 - self.target.side
        attacker, target = state.unit(self.unit, side), state.unit(self.target, 1 - side)
        if target.side == attacker.side:
            raise Illegal(
                t("{unit} and {target} are on the same side.", unit=attacker.name, target=target.name)
            )
        require_on_table(state, [attacker, target], context)
        standing = (unit for unit in state.army(target.side) if unit.alive and not state.whereabouts(unit))
        others = (unit for unit in standing if unit != target)
        if self.trial:
            return attacker.but(deployed=False), [each.but(deployed=False) for each in (target, *others)]
        return attacker, (target, *others)

    def declared(self, state: Battle, context: Context) -> Declared:
        attacker, targets = self.units(state, context)
        declared = declare(
            attacker,
            targets,
            melee=self.melee,
            edition=edition_of(self.edition, attacker, context),
            weapons=self.weapons,
            changes=self.changes,
            situation=f"{self.situation}, overwatch" if self.overwatch else self.situation,
            answers=context.answers,
            picked=self.picked,
            battle=state,
        )
        require_free(declared.declaration.units, context)
        return declared

    def _clarified(self, state: Battle, declared: Declared, context: Context) -> "ShootOrFight":
        """So that Roll does not ask the same questions again."""
        attacker, *targets = declared.declaration.units
        said = Said.read(self.changes, self.situation, attacker, targets, state, context.answers)
        return self.but(
            changes=", ".join(filter(None, [*said.names, said.changes])), situation=said.situation
        )

    def _engagement(self, state: Battle, declaration: Declaration, context: Context) -> Engagement:
        attacker, *targets = declaration.units
        is_unclear = any(map(state.has_namesake, declaration.units))
        return Engagement(
            manner=self.manner,
            attacker=attacker.name,
            targets=tuple(each.name for each in targets),
            side=attacker.side if is_unclear else None,
            recorded=not context.in_game or all(each.deployed for each in targets),
            facts_offered=bool(self.picked and not self.changes),
        )

    def _propose(
        self, state: Battle, attacker: Unit, targets: Sequence[Unit], declared: Declared, context: Context
    ) -> Outcome[Battle]:
        def line(use: Order) -> DeclaredWeapon:
            target = targets[use.target].name if use.target else None
            return DeclaredWeapon(
                title=use.profile.title, count=use.count, in_half_range=use.in_half_range, target=target
            )

        used = [use.profile for use in declared.uses]
        step = Proposed(
            edition=declared.declaration.edition,
            melee=self.melee,
            attacker=attacker.name,
            target=targets[0].name,
            lines=tuple(map(line, declared.uses)),
            idle=tuple(each.title for each in usable(attacker, melee=self.melee) if each not in used),
            applied=declared.declaration.applied,
            not_applied=declared.declaration.not_applied,
            sources=sources_of(declared.declaration.units),
            engagement=self._engagement(state, declared.declaration, context),
            rules=("W40-DECLARE",),
        )
        action = self.but(edition=step.edition)
        pause = ConfirmWeapons(
            side=attacker.side, units=declared.declaration.units, action=action, lines=step.lines
        )
        return Outcome(state, (step,), pause)

    def roll(self, state: Battle, declared: Declared, context: Context, dice: Dice) -> Outcome[Battle]:
        declaration = declared.declaration
        state = state.after(with_calls(unit, declared.calls) for unit in state.units)
        state = state.after([declaration.attacker]).with_deed(
            declaration.attacker, DEED_OF[self.manner], context
        )
        engagement = self._engagement(state, declaration, context)
        outcome = volley.begin(
            state, declaration, context, dice, step_by_step=self.step_by_step, engagement=engagement
        )
        noted = EffectsNoted(
            applied=declaration.applied,
            not_applied=declaration.not_applied,
            sources=sources_of(declaration.units),
            edition=declaration.edition,
            rules=("W40-DECLARE",),
        )
        return replace(outcome, steps=(noted, *outcome.steps))


class ConfirmWeapons(PausedAttack):
    kind = "w40k.declaring"

    action: ShootOrFight
    lines: tuple[DeclaredWeapon, ...]

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        action = self.action
        if answer.choice == CHANGE and len(answer.values) == 3:
            weapons, changes, situation = answer.values
            action = action.but(weapons=weapons.strip() or "all", changes=changes, situation=situation)
        elif answer.choice != ROLL:
            raise Invalid(t("Roll the attack, or change it first."))
        return action.roll(state, action.declared(state, context), context, dice)

    def as_typed(self) -> str:
        """The `weapons` text that declares just this, so that deleting a line silences its weapon."""
        entries = (
            write_order(each.title, each.count, each.in_half_range, each.target) for each in self.lines
        )
        return "\n".join(["only:", *entries])
