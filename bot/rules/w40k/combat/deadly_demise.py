"""Deadly Demise (W40-E37). The die comes first, so that players measure only after a 6."""

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle.army_actions import acting_side
from bot.rules.w40k.battle.demises import without_the_revived, wrecks
from bot.rules.w40k.battle.state import Battle, Explosion, UnitRef, require_free, require_on_table
from bot.rules.w40k.combat.mortal_wounds import inflict
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.input.upkeep_text import demise_wounds
from bot.text import t

RULES = ("W40-E37",)
EXPLODES_ON = 6


class DemiseRolled(Step):
    kind = "w40k.demise_rolled"

    edition: int
    unit: str
    face: int
    wounds: Amount | None


class RollDemise(Action[Battle]):
    """Either player may roll it, so that the attacker need not wait."""

    kind = "w40k.deadly_demise"
    ruleset = "w40k"

    side: Side
    datasheet: str

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        acting_side(context)
        wreck = next((each for each in wrecks(state) if each.key == (self.side, self.datasheet)), None)
        if wreck is None:
            raise Invalid(t("{unit} has no dead model with Deadly Demise.", unit=self.datasheet))
        require_free([wreck.unit], context)
        if not wreck.unit.alive and state.passengers(wreck.unit):
            cause = t("The passengers of {transport} must disembark first.", transport=wreck.unit.name)
            context.forbid(Illegal(cause, rules=RULES))
        step = DemiseRolled(
            edition=state.edition(self.side, context).number,
            unit=self.datasheet,
            face=dice.d6(),
            wounds=demise_wounds(wreck.ability),
            rules=RULES,
        )
        state = without_the_revived(state.but(demised=(*state.demised, wreck.key)))
        if step.face == EXPLODES_ON:
            explosion = Explosion(side=self.side, unit=self.datasheet, wounds=step.wounds)
            state = state.but(explosions=(*state.explosions, explosion))
        return Outcome(state, (step,))


class Exploded(Step):
    kind = "w40k.exploded"

    edition: int
    unit: str
    caught: int


class Explode(Action[Battle]):
    """Settles the earliest of the game's explosions."""

    kind = "w40k.explode"
    ruleset = "w40k"

    within_range: tuple[UnitRef, ...]
    wounds: Amount

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context)
        if not state.explosions:
            raise Illegal(t("Nothing is waiting to explode."))
        explosion, *later = state.explosions
        units = [state.unit(each, side) for each in dict.fromkeys(self.within_range)]
        require_on_table(state, units, context)
        state, edition = state.but(explosions=tuple(later)), state.edition(explosion.side, context)
        steps: list[Step] = []
        for unit in units:
            outcome = inflict(state, unit, self.wounds, edition, context, dice)
            state, steps = outcome.state, [*steps, *outcome.steps]
        end = Exploded(edition=edition.number, unit=explosion.unit, caught=len(units), rules=RULES)
        return Outcome(state, (*steps, end))
