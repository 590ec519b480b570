"""The charge roll and the Advance roll."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import ask
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle.state import Battle, Deed, UnitRef, edition_of, own_unit, require_on_table
from bot.rules.w40k.battle.stratagems import COMMAND_REROLL, pay_for
from bot.rules.w40k.editions import EDITION, EDITIONS, EditionNumber
from bot.rules.w40k.input.missing import number_question
from bot.text import t

MAX_CHARGE = 24
Modifier = Annotated[int, Field(ge=-6, le=6)]


def charge_distance(modified_roll: int, edition: int) -> int:
    """W40-E13."""
    return max(0, min(modified_roll, EDITIONS[edition].longest_charge or modified_roll))


class Charged(Step):
    kind = "w40k.charged"

    edition: int
    rolls: tuple[tuple[int, ...], ...]
    """The two dice, and then any re-roll."""
    modifier: int
    needed: int | None
    paid: bool
    unit: str | None = None
    side: Side | None = None
    """Given if the enemy has a unit of the same name."""

    @property
    def inches(self) -> int:
        return charge_distance(sum(self.rolls[-1]) + self.modifier, self.edition)

    @property
    def fell_short(self) -> bool:
        return self.needed is not None and self.inches < self.needed


class Charge(Action[Battle]):
    """The players measure the move needed, since Engagement Range differs between editions."""

    kind = "w40k.charge"
    ruleset = "w40k"
    repeatable = True

    needed: Annotated[int, Field(ge=1, le=MAX_CHARGE)] | None = None
    modifier: Modifier = 0
    reroll: Literal["free", "command"] | None = None
    """Used only if the charge falls short."""
    edition: EditionNumber | None = None
    unit: UnitRef | None = None

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit, needed = own_unit(state, self.unit, context), self.needed
        side = unit.side if unit else context.side
        own = (each.edition for each in state.units if each.side == side)
        usual = next(filter(None, own), EDITION.of(context))
        edition = self.edition or usual
        if unit:
            require_on_table(state, [unit], context)
            if "cannot charge" in state.deeds(unit):
                cause = t("{unit} cannot charge after disembarking in that way.", unit=unit.name)
                context.forbid(Illegal(cause, rules=("W40-E41",)))
        if self.reroll and needed is None:
            cause = t("A re-roll needs the distance, to tell whether the charge fell short.")
            question = number_question("needed", t("Inches that it must move"), 1, MAX_CHARGE)
            needed = ask(context.answers, cause, question, ["needed:9"])
        pays = self.reroll == "command" and context.side is not None
        poorer = pay_for(COMMAND_REROLL, state, side or 0, unit, context) if pays else state
        rolls = [tuple(dice.pool(2))]
        if self.reroll and charge_distance(sum(rolls[0]) + self.modifier, edition) < (needed or 0):
            rolls.append(tuple(dice.pool(2)))
        paid = pays and len(rolls) > 1
        step = Charged(
            edition=edition,
            rolls=tuple(rolls),
            modifier=self.modifier,
            needed=needed,
            paid=paid,
            unit=unit.name if unit else None,
            side=state.side_to_name(unit),
            rules=("W40-CHARGE",),
        )
        state = poorer if paid else state
        deed: Deed = "failed charge" if step.fell_short else "charged"
        return Outcome(state.with_deed(unit, deed, context), (step,))


class Advanced(Step):
    kind = "w40k.advanced"

    edition: int
    unit: str
    side: Side | None
    """Given if the enemy has a unit of the same name."""
    face: int


class Advance(Action[Battle]):
    kind = "w40k.advance"
    ruleset = "w40k"

    unit: UnitRef

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit = own_unit(state, self.unit, context)
        assert unit
        require_on_table(state, [unit], context)
        dice.tray.begin("advance")
        step = Advanced(
            edition=edition_of(None, unit, context),
            unit=unit.name,
            side=state.side_to_name(unit),
            face=dice.d6(),
            rules=("W40-ADVANCE",),
        )
        return Outcome(state.with_deed(unit, "advanced", context), (step,))


def run_charge(request: Charge, dice: Dice) -> Mapping[str, Any]:
    (step,) = request.resolve(Battle(), Context(), dice).steps
    assert isinstance(step, Charged)
    return {"inches": step.inches, "reaches": None if step.needed is None else step.inches >= step.needed}
