"""What a player does with an ability in a game: marks a unit, calls for it, ends it, or amends it."""

from collections.abc import Iterator
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.abilities.amending import AbilityAmendment
from bot.rules.w40k.abilities.calls import is_in_force, may_call, with_calls
from bot.rules.w40k.abilities.conditions import may_select
from bot.rules.w40k.abilities.holders import Held, held_by
from bot.rules.w40k.battle.army_actions import acting_side
from bot.rules.w40k.battle.state import Battle, UnitRef, require_free, require_owner
from bot.rules.w40k.datasheets.effects import Call, Effect, Lasts, Mark
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.mentions import is_for_phase
from bot.text import t


def abilities_of(battle: Battle, side: Side) -> list[Held]:
    """Those whose holders live. An army's own are listed once."""
    every = (held for unit in battle.army(side) for held in held_by(unit, battle) if held.bearers)
    return list({(held.owner, held.name): held for held in every}.values())


def selecting(held: Held) -> list[Effect]:
    return [effect for effect in held.effects if effect.selection]


def lasting_calls(held: Held) -> list[Call]:
    """A call for one attack is made with that attack, and one that selects a unit by marking it."""
    calls = (effect.call for effect in held.effects if effect.call and not effect.selection)
    return list(dict.fromkeys(call for call in calls if call.lasts))


def is_marked_by(held: Held, mark: Mark) -> bool:
    if (mark.ability, mark.side) != (held.name, held.unit.side):
        return False
    return mark.holder == held.owner or any(
        each.selection.is_shared for each in held.effects if each.selection
    )


def selectable(held: Held, battle: Battle) -> Iterator[Unit]:
    for unit in battle.units:
        if unit.alive and any(may_select(held, effect, unit) for effect in selecting(held)):
            yield unit


def is_due(held: Held, battle: Battle, phase: str | None, active: Side | None) -> bool:
    """Whether it has yet to select a unit, and its wording names this phase of its own turn.

    An army's own stays due all turn, since so much rests on it.
    """
    selections = [effect.selection for effect in held.effects if effect.selection]
    calls = [effect.call for effect in selecting(held) if effect.call]
    is_marking = any(is_marked_by(held, mark) for unit in battle.units for mark in unit.marks)
    if not selections or is_marking or active not in (None, held.unit.side):
        return False
    if not all(may_call(held, call) for call in calls):
        return False
    if held.owner is None or selections[0].lasts == "game":
        return True
    return is_for_phase(selections[0].words, phase, has_shot="shot" in battle.deeds(held.unit))


def is_call_due(held: Held, phase: str | None, active: Side | None) -> bool:
    """Whether an army's own rule may be called now, in the phase of its turn that the wording names."""
    calls = lasting_calls(held) if held.owner is None and active == held.unit.side else []
    return any(
        may_call(held, call)
        and not is_in_force(held, call)
        and is_for_phase(call.words, phase, has_shot=False)
        for call in calls
    )


class AbilityUsed(Step):
    kind = "w40k.ability_used"

    ability: str
    holder: str | None
    """None for the army's own."""
    marked: str | None = None
    words: str = ""
    lasts: Lasts | None = None


class _WithAbility(Action[Battle]):
    ruleset = "w40k"

    unit: UnitRef
    ability: str

    def held(self, state: Battle, context: Context) -> Held:
        unit = state.unit(self.unit, acting_side(context))
        require_owner(unit, context)
        for held in held_by(unit, state):
            if held.name == self.ability:
                return held
        raise Invalid(t("{unit} has no ability called {name}.", unit=unit.name, name=self.ability))


def _called(state: Battle, held: Held, calls: list[Call], context: Context) -> Battle:
    if not all(may_call(held, call) for call in calls):
        context.forbid(
            Illegal(t("{ability} cannot be used again yet.", ability=held.name), rules=["W40-E22"])
        )
    return state.after(with_calls(unit, [(held, call) for call in calls]) for unit in state.units)


def _changing(before: Battle, after: Battle, step: Step, context: Context) -> Outcome[Battle]:
    require_free((unit for unit, now in zip(before.units, after.units, strict=True) if unit != now), context)
    return Outcome(after, (step,))


class MarkUnit(_WithAbility):
    """It takes the mark off whichever unit had it (W40-E24)."""

    kind = "w40k.mark_unit"

    marked: UnitRef

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        held = self.held(state, context)
        marked, effects = state.unit(self.marked, 1 - held.unit.side), selecting(held)
        if not effects:
            raise Invalid(t("As I read it, {ability} selects no unit.", ability=held.name))
        if marked not in selectable(held, state):
            cause = t("{ability} cannot select {unit}.", ability=held.name, unit=marked.name)
            context.forbid(Illegal(cause, rules=["W40-E24"]))
        lasts = next(effect.selection.lasts for effect in effects if effect.selection)
        mark = Mark(ability=held.name, side=held.unit.side, holder=held.owner, lasts=lasts)

        def remarked(unit: Unit) -> Unit:
            others = tuple(each for each in unit.marks if not is_marked_by(held, each))
            return unit.but(marks=(*others, mark) if unit is marked else others)

        calls = list(
            dict.fromkeys(
                each.call.but(lasts=lasts) for each in effects if each.call and not each.call.is_option
            )
        )
        after = _called(state.after(map(remarked, state.units)), held, calls, context)
        step = AbilityUsed(
            ability=held.name, holder=held.owner, marked=marked.name, lasts=lasts, rules=("W40-E24",)
        )
        return _changing(state, after, step, context)


class CallAbility(_WithAbility):
    kind = "w40k.call_ability"

    words: str

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        held = self.held(state, context)
        if not (calls := [call for call in lasting_calls(held) if call.words == self.words][:1]):
            raise Invalid(t("That changes nothing."))
        step = AbilityUsed(
            ability=held.name, holder=held.owner, words=self.words, lasts=calls[0].lasts, rules=("W40-E22",)
        )
        return _changing(state, _called(state, held, calls, context), step, context)


class AbilityChanged(Step):
    kind = "w40k.ability_changed"

    ability: str
    how: Literal["reset", "on", "off", "given"]
    changes: str = ""


class ResetAbility(_WithAbility):
    """Ends its marks and gives back its uses, for whatever the bot has counted wrongly."""

    kind = "w40k.reset_ability"

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        held = self.held(state, context)
        after = state.after(reset(unit, held) for unit in state.units)
        if after == state:
            raise Invalid(t("That changes nothing."))
        return _changing(
            state, after, AbilityChanged(ability=held.name, how="reset", rules=("W40-E22",)), context
        )


def reset(unit: Unit, held: Held) -> Unit:
    unit = unit.but(marks=tuple(each for each in unit.marks if not is_marked_by(held, each)))
    is_shared = any(each.call.is_shared for each in held.effects if each.call)
    if unit.side != held.unit.side or not (is_shared or held.owner in (None, unit.name)):
        return unit
    return unit.but(
        uses=tuple(each for each in unit.uses if each.ability != held.name),
        printed=tuple(each for each in unit.printed if each.name != held.name or each.kind != "stratagem"),
    )


class AmendAbility(Action[Battle]):
    kind = "w40k.amend_ability"
    ruleset = "w40k"

    side: Side
    amendment: AbilityAmendment
    changes: str = ""
    """As they were typed, for the reply."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side, amendment = acting_side(context, enemy=self.side != context.side), self.amendment
        rules = (amendment.of_rules(each) if at == side else each for at, each in enumerate(state.army_rules))
        after = state.after(map(amendment.of_unit, state.army(side))).but(army_rules=tuple(rules))
        return _changing(state, after, self.step(), context)

    def step(self) -> AbilityChanged:
        how = "off" if self.amendment.is_off else "given" if self.changes else "on"
        return AbilityChanged(ability=self.amendment.name, how=how, changes=self.changes, rules=("W40-E23",))
