"""Morale tests in 8th and 9th edition, and Battle-shock tests from 10th."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.questions import Answers, ask_all
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle.charge import Modifier
from bot.rules.w40k.battle.state import Battle, UnitRef, edition_of, own_unit, unit_in_game
from bot.rules.w40k.datasheets.units import MAX_UNIT_MODELS, Unit
from bot.rules.w40k.editions import EDITION, EDITIONS, Edition, EditionNumber, Morale
from bot.rules.w40k.input.missing import lacking, number_question
from bot.text import t, tc


class MoraleTested(Step):
    kind = "w40k.morale_tested"

    edition: int
    unit: str | None
    leadership: int
    modifier: int
    slain: int = 0
    faces: tuple[int, ...]
    passed: bool
    attrition: tuple[int, ...] = ()
    flees_on: int = 1
    fled: int = 0
    side: Side | None = None
    """Given if the enemy has a unit of the same name."""


def best_leadership(unit: Unit, style: Morale) -> int | None:
    """The lowest from 10th, and before that the highest."""
    best = min if style is Morale.BATTLE_SHOCK else max
    return best((model.leadership for model in unit.alive if model.leadership), default=None)


def is_below_half_strength(unit: Unit) -> bool:
    """A lone model goes by its wounds. A leader whose bodyguards are all slain is a unit of its own again."""
    models = unit.models
    if all(model.leader for model in unit.alive):
        leaders = {model.leader for model in unit.alive}
        models = tuple(model for model in models if model.leader in leaders)
    if len(models) == 1:
        return 2 * models[0].lost > models[0].wounds
    return 2 * len(unit.alive) < len(models)


def is_at_half_strength(unit: Unit) -> bool:
    """Or below it. Leaders count, and only a unit that began as one model goes by wounds (W40-E35)."""
    if len(unit.models) == 1:
        return 2 * unit.models[0].lost >= unit.models[0].wounds
    return 2 * len(unit.alive) <= len(unit.models)


def owes_test(battle: Battle, unit: Unit, edition: Edition, phase: str | None, active: Side | None) -> bool:
    """Battle-shock is tested in a unit's own Command phase. Morale follows the fights of either turn."""
    if not unit.alive:
        return False
    if edition.morale is not Morale.BATTLE_SHOCK:
        return phase == "fight" and unit.slain_this_turn > 0
    is_weak = is_at_half_strength if edition.tests_at_half_strength else is_below_half_strength
    is_shaken = is_weak(unit) or (unit.battle_shocked and edition.shock_lasts_until_passed)
    return is_shaken and (phase, active) == ("command", unit.side) and "tested" not in battle.deeds(unit)


def battle_shock_test(test: MoraleTested, dice: Dice) -> MoraleTested:
    """Two dice and the modifier must reach the unit's Leadership."""
    faces = tuple(dice.pool(2))
    return test.but(faces=faces, passed=sum(faces) + test.modifier >= test.leadership)


def morale_test(
    test: MoraleTested, style: Morale, left: int | None, starting: int | None, dice: Dice
) -> MoraleTested:
    """A die plus the models slain must not beat Leadership. `left` and `starting` are None if unknown."""
    face = dice.d6()
    test = test.but(faces=(face,))
    excess = face + test.slain + test.modifier - test.leadership
    if excess <= 0 or (style is Morale.ATTRITION and face == 1):
        return test
    if style is Morale.FLIGHT or left is None:
        return test.but(passed=False, fled=min(excess, left or excess))
    # Attrition: one model flees, and each of the rest follows on a 1, or on a 2 if below half strength.
    rest = left - 1
    flees_on = 2 if 2 * rest < (starting or left + test.slain) else 1
    attrition = tuple(dice.pool(rest))
    fled = 1 + sum(each <= flees_on for each in attrition)
    return test.but(passed=False, attrition=attrition, flees_on=flees_on, fled=fled)


class MoraleTest(Action[Battle]):
    """What is typed overrides what the unit has."""

    kind = "w40k.morale"
    ruleset = "w40k"

    unit: UnitRef | None = None
    leadership: Annotated[int, Field(ge=2, le=12)] | None = None
    slain: Annotated[int, Field(ge=0, le=MAX_UNIT_MODELS)] | None = None
    models: Annotated[int, Field(ge=1, le=MAX_UNIT_MODELS)] | None = None
    starting: Annotated[int, Field(ge=1, le=MAX_UNIT_MODELS)] | None = None
    modifier: Modifier = 0
    edition: EditionNumber | None = None

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit = own_unit(state, self.unit, context)
        edition = edition_of(self.edition, unit, context) if unit else self.edition or EDITION.of(context)
        style = EDITIONS[edition].morale
        listed = best_leadership(unit, style) if unit else None
        facts = self._facts(unit, listed, style, context.answers)
        leadership = facts["leadership"]
        if unit and not listed and not self.leadership:
            unit = _with_leadership(unit, leadership)
        test = MoraleTested(
            edition=edition,
            unit=unit.name if unit else None,
            leadership=leadership,
            modifier=self.modifier,
            faces=(),
            passed=True,
            side=state.side_to_name(unit),
        )
        if style is Morale.BATTLE_SHOCK:
            step = battle_shock_test(test, dice).but(rules=("W40-BATTLE-SHOCK",))
            stays = bool(unit and unit.battle_shocked) and not EDITIONS[edition].shock_lasts_until_passed
            after = unit and unit.but(battle_shocked=stays or not step.passed)
        else:
            starting = self.starting or (len(unit.models) if unit else None)
            test = test.but(slain=facts["slain"], rules=("W40-MORALE",))
            step = morale_test(test, style, facts.get("models"), starting, dice)
            after = unit and _without_fled(unit, step.fled)
        state = state.with_deed(unit, "tested", context)
        return Outcome(state.after([after]) if after else state, (step,))

    def _facts(
        self, unit: Unit | None, leadership: int | None, style: Morale, answers: Answers
    ) -> dict[str, int]:
        """What was typed, else what the unit has. The rest of what this edition needs is asked for."""
        known = {
            "leadership": self.leadership or leadership,
            "slain": unit.slain_this_turn if self.slain is None and unit else self.slain,
            "models": self.models or (len(unit.alive) if unit else None),
        }
        questions = [number_question("leadership", tc("40k figure", "Leadership"), 2, 12)]
        if style is not Morale.BATTLE_SHOCK:
            # Only a game keeps count of a unit's losses.
            if known["slain"] == 0 and (self.slain == 0 or (unit and unit.deployed)):
                raise Invalid(t("A unit tests only if it lost models this turn. Say how many."), ["slain:3"])
            questions.append(number_question("slain", t("Models lost this turn"), 1, MAX_UNIT_MODELS))
        if style is Morale.ATTRITION:
            questions.append(number_question("models", t("Models left"), 1, MAX_UNIT_MODELS))
        questions = [each for each in questions if not known[each.key]]
        example = " ".join(f"{each.key}:7" for each in questions)
        asked = ask_all(answers, lacking(questions), questions, [example])
        return {key: fact for key, fact in (known | asked).items() if fact}


class ShockTallied(Step):
    kind = "w40k.shock_tallied"

    tests: tuple[MoraleTested, ...]


class ShockTests(Action[Battle]):
    """Several units' Battle-shock tests at once."""

    kind = "w40k.shock_tests"
    ruleset = "w40k"

    units: Annotated[tuple[UnitRef, ...], Field(min_length=1)]

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        tests: list[MoraleTested] = []
        units = [unit_in_game(state, each, context) for each in self.units]
        questions = [
            number_question(unit.name, t("Leadership of {unit}", unit=unit.name[:25]), 2, 12)
            for unit in units
            if not best_leadership(unit, Morale.BATTLE_SHOCK)
        ]
        given = ask_all(context.answers, lacking(questions), questions)
        for unit, ref in zip(units, self.units, strict=True):
            if unit.name in given:
                state = state.after([_with_leadership(unit, given[unit.name])])
            outcome = MoraleTest(unit=ref).resolve(state, context, dice)
            state = outcome.state
            tests += (step for step in outcome.steps if isinstance(step, MoraleTested))
        return Outcome(state, (ShockTallied(tests=tuple(tests), rules=("W40-BATTLE-SHOCK",)),))


def _with_leadership(unit: Unit, leadership: int) -> Unit:
    return unit.but(models=tuple(model.but(leadership=leadership) for model in unit.models))


def _without_fled(unit: Unit, fled: int) -> Unit:
    """The most common models go first, and characters last. The owner may correct that."""
    names = [model.name for model in unit.alive]
    living = [place for place, model in enumerate(unit.models) if model.is_alive]
    order = sorted(
        living, key=lambda at: (unit.models[at].character, -names.count(unit.models[at].name), -at)
    )
    models = (
        model.but(lost=model.wounds) if place in order[:fled] else model
        for place, model in enumerate(unit.models)
    )
    return unit.but(models=tuple(models), slain_this_turn=0)


def run_morale(request: MoraleTest, dice: Dice) -> Mapping[str, Any]:
    (step,) = request.resolve(Battle(), Context(), dice).steps
    assert isinstance(step, MoraleTested)
    return {"passed": step.passed, "fled": step.fled}
