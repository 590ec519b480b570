"""Using a stratagem: it is paid for, and then does as much as Umpire can do of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle import stratagems
from bot.rules.w40k.battle.army_actions import acting_side
from bot.rules.w40k.battle.reserves import arrive
from bot.rules.w40k.battle.state import Battle, Played, UnitRef, require_on_table, require_owner, unit_in_game
from bot.rules.w40k.battle.stratagems import FIRE_OVERWATCH, RULES, pay_for, stratagems_of
from bot.rules.w40k.combat.mortal_wounds import inflict
from bot.rules.w40k.combat.shoot_or_fight import ShootOrFight
from bot.rules.w40k.datasheets.changes import Change
from bot.rules.w40k.datasheets.effects import Ability, Beneficiary, Condition, Effect, Fact, Lasts
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.units import Model, Stratagem, Unit
from bot.rules.w40k.input.names import has_keyword
from bot.rules.w40k.input.upkeep_text import duration
from bot.text import t

MAX_COST = 4
Cost = Annotated[int, Field(ge=0, le=MAX_COST)]
EXPLOSIVE_DICE, EXPLOSIVES_NEED = 6, 4
IMPACT_NEED, MOST_FROM_IMPACT = 5, 6


class StratagemUsed(Step):
    kind = "w40k.stratagem_used"

    edition: int
    side: Side
    stratagem: Stratagem
    unit: str | None
    cost: int
    points_left: int
    lasts: Lasts | None = None
    """Given if its effect was put on the unit."""


class StratagemRolled(Step):
    kind = "w40k.stratagem_rolled"

    need: int
    faces: tuple[int, ...]
    wounds: int
    own_wounds: int = 0


def _paid(
    stratagem: Stratagem, battle: Battle, side: Side, unit: Unit | None, context: Context, cost: int | None
) -> tuple[Battle, StratagemUsed]:
    after = pay_for(stratagem, battle, side, unit, context, cost)
    return after, StratagemUsed(
        edition=battle.edition(side, context).number,
        side=side,
        stratagem=stratagem,
        unit=unit.name if unit else None,
        cost=battle.command_points[side] - after.command_points[side],
        points_left=after.command_points[side],
        rules=RULES,
    )


def champions(unit: Unit) -> dict[str, Model]:
    """Its characters, by name."""
    is_one = not unit.parts and has_keyword(unit, "Character")
    marked = [model for model in unit.alive if model.character]
    return {model.name: model for model in marked or (unit.alive if is_one else ())}


def _gains(key: Key, *, defending: bool = False) -> tuple[Change, ...]:
    return (Change("keyword", keyword=Keyword(key=key, name=key.value), defending=defending),)


def _granted(battle: Battle, unit: Unit, ability: Ability) -> Battle:
    others = (each for each in unit.printed if (each.kind, each.name) != (ability.kind, ability.name))
    return battle.after([unit.but(printed=(*others, ability))])


class UseStratagem(Action[Battle]):
    kind = "w40k.use_stratagem"
    ruleset = "w40k"

    side: Side
    stratagem: Stratagem
    unit: UnitRef | None = None
    """The side's own unit that it targets."""
    enemy: UnitRef | None = None
    model: str = ""
    """Which kind of the unit's models it is for, where that matters."""
    cost: Cost | None = None
    lasts: Lasts | None = None
    """These two are given where they are not as printed."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side, stratagem = acting_side(context, enemy=self.side != context.side), self.stratagem
        if stratagem not in stratagems_of(state, side, context):
            raise Invalid(t("Your army has no such stratagem."))
        unit = unit_in_game(state, self.unit.but(side=side), context) if self.unit else None
        if unit is None and stratagem in stratagems.CORE:
            raise Invalid(t("That stratagem needs one of your units as its target."))
        state, used = _paid(stratagem, state, side, unit, context, self.cost)
        if unit and (rule := _CORE_EFFECTS.get(stratagem)):
            outcome = rule(self, state, unit, context, dice)
            return replace(outcome, steps=(used, *outcome.steps))
        if unit and stratagem.effect and stratagem not in stratagems.CORE:
            lasts = self.lasts or duration(stratagem.effect)
            ability = Ability(kind="stratagem", name=stratagem.name, text=stratagem.effect, lasts=lasts)
            state, used = _granted(state, unit, ability), used.but(lasts=lasts)
        return Outcome(state, (used,))

    def victim(self, battle: Battle, unit: Unit, context: Context) -> Unit:
        if self.enemy is None:
            raise Invalid(t("That stratagem needs an enemy unit."))
        enemy = battle.unit(self.enemy.but(side=1 - unit.side), 1 - unit.side)
        require_on_table(battle, [unit, enemy], context)
        return enemy


def _insane_bravery(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    """W40-E46."""
    battle = battle.with_deed(unit, "tested", context).after([unit.but(battle_shocked=False)])
    return Outcome(battle.but(were_brave=(*battle.were_brave, unit.side)), ())


def _rapid_ingress(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    return arrive(battle, unit, context)


def _explosives(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    """W40-E47."""
    enemy = use.victim(battle, unit, context)
    faces = tuple(dice.pool(EXPLOSIVE_DICE))
    wounds = sum(face >= EXPLOSIVES_NEED for face in faces)
    rolled = StratagemRolled(need=EXPLOSIVES_NEED, faces=faces, wounds=wounds, rules=("W40-E47",))
    hurt = inflict(battle, enemy, wounds, battle.edition(unit.side, context), context, dice)
    return replace(hurt, steps=(rolled, *hurt.steps))


def _crushing_impact(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    """W40-E48."""
    enemy, edition = use.victim(battle, unit, context), battle.edition(unit.side, context)
    named = [model for model in unit.alive if model.name == use.model]
    faces = tuple(dice.pool(max(model.toughness for model in named or unit.alive)))
    wounds = min(sum(face >= IMPACT_NEED for face in faces), MOST_FROM_IMPACT)
    own = min(faces.count(1), MOST_FROM_IMPACT)
    rolled = StratagemRolled(need=IMPACT_NEED, faces=faces, wounds=wounds, own_wounds=own, rules=("W40-E48",))
    recoil = inflict(battle, unit, own, edition, context, dice) if own else Outcome(battle, ())
    hurt = inflict(recoil.state, enemy, wounds, edition, context, dice)
    return replace(hurt, steps=(rolled, *recoil.steps, *hurt.steps))


def _smokescreen(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    """W40-E50."""
    effect = Effect(
        beneficiary=Beneficiary.UNIT,
        defending=True,
        changes=_gains(Key.COVER, defending=True),
        conditions=(Condition(fact=Fact.MELEE, negated=True),),
    )
    ability = Ability(kind="stratagem", name=use.stratagem.name, effects=(effect,), lasts="phase")
    return Outcome(_granted(battle, unit, ability), ())


def _epic_challenge(
    use: UseStratagem, battle: Battle, unit: Unit, context: Context, dice: Dice
) -> Outcome[Battle]:
    """W40-E50. A character who shares his datasheet with other models is told from them by his weapons."""
    if not (champion := champions(unit).get(use.model)):
        raise Illegal(t("Pick a character of {unit}.", unit=unit.name))
    conditions = [Condition(fact=Fact.MELEE)]
    if sum(model.leader == champion.leader for model in unit.alive) > 1:
        conditions.append(Condition(fact=Fact.WEAPON, names=champion.weapons))
    effect = Effect(
        beneficiary=Beneficiary.MODEL, changes=_gains(Key.PRECISION), conditions=tuple(conditions)
    )
    ability = Ability(
        kind="stratagem", name=use.stratagem.name, leader=champion.leader, effects=(effect,), lasts="phase"
    )
    return Outcome(_granted(battle, unit, ability), ())


_CORE_EFFECTS: dict[Stratagem, Callable[[UseStratagem, Battle, Unit, Context, Dice], Outcome[Battle]]] = {
    stratagems.INSANE_BRAVERY: _insane_bravery,
    stratagems.RAPID_INGRESS: _rapid_ingress,
    stratagems.EXPLOSIVES: _explosives,
    stratagems.CRUSHING_IMPACT: _crushing_impact,
    stratagems.SMOKESCREEN: _smokescreen,
    stratagems.EPIC_CHALLENGE: _epic_challenge,
}
"""Players carry out the others: a charge, or a fight out of order."""


class FireOverwatch(Action[Battle]):
    """An Overwatch attack with its stratagem (W40-E49)."""

    kind = "w40k.fire_overwatch"
    ruleset = "w40k"

    attack: ShootOrFight
    cost: Cost | None = None

    def activity(self) -> str:
        return self.attack.activity()

    def is_heavy(self) -> bool:
        return self.attack.is_heavy()

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit, _ = self.attack.units(state, context)
        if not (unit.deployed and state.edition(unit.side, context).has_core_stratagems):
            return self.attack.resolve(state, context, dice)
        require_owner(unit, context)
        played = Played(side=unit.side, stratagem=FIRE_OVERWATCH.name, unit=unit.name)
        if played in state.played and "overwatch" not in state.deeds(unit):
            # It is being rolled again after a Command Re-roll, and has been paid for.
            return self.attack.resolve(state, context, dice)
        state, used = _paid(FIRE_OVERWATCH, state, unit.side, unit, context, self.cost)
        outcome = self.attack.resolve(state, context, dice)
        return replace(outcome, steps=(used, *outcome.steps))
