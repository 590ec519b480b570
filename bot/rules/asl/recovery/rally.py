"""Rallying a broken unit, placed or typed."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import ask
from bot.rules.asl.figures import with_figures, with_known_figures
from bot.rules.asl.input.numbers import question_for
from bot.rules.asl.morale import Defender, Fate
from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.recovery.desperation import is_menaced
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.harm import Harmed, can_lead, defender, morale_figure, morale_level
from bot.rules.asl.suffering.heat import feels_heat
from bot.rules.asl.suffering.needs import Given, Need, with_facts
from bot.rules.asl.suffering.ordeal import Ordeal, friends_with
from bot.rules.asl.suffering.results import typed_counter
from bot.rules.core import Context, Outcome, Side, Step, cited
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.input.units import require_unit
from bot.rules.records import Value
from bot.text import t

RallySource = Literal["leader", "self-rally", "cover", "dm"]
_Figure = Literal["morale", "broken_morale", "leadership"]
_COVER = ("woods", "wooden building", "stone building", "marketplace")


class RallyTerms(Value):
    morale: int
    modifiers: dict[RallySource, int]

    @property
    def drm(self) -> int:
        return sum(self.modifiers.values())

    @property
    def most(self) -> int:
        """The highest original DR that rallies (ASL-I09, ASL-I11)."""
        return min(self.morale - self.drm, 11)


class RallyTried(Step):
    kind = "asl.rally-tried"

    terms: RallyTerms
    fate: Fate
    others: tuple[Fate, ...] = ()
    """After the loss of a leader."""
    is_placed: bool = False
    dm_stays: bool | None = None
    """Only at night, for a unit under DM that stays broken."""


def rally_leaders(state: Scenario, unit: Counter) -> list[Counter]:
    return [each for each in friends_with(state, unit) if can_lead(each) and each.in_good_order]


def has_cover(state: Scenario, unit: Counter) -> bool:
    """The map knows of no pillbox, and cannot tell a trench from a foxhole."""
    return any(terrain in _COVER for terrain in state.map.terrains_at(unit.hex))


def is_desperate(state: Scenario, unit: Counter) -> bool:
    return unit.desperate or is_menaced(state, unit)


class Rally(ScenarioAction):
    """What is given outranks the map."""

    kind = "asl.rally"
    proposal = t("A rally attempt")

    unit: Annotated[str, Field(max_length=100)] | None = None
    side: Side | None = None
    morale: Annotated[int, Field(ge=1, le=10)] | None = None
    leader: Annotated[int, Field(ge=-3, le=3)] | None = None
    cover: bool | None = None
    dm: bool | None = None
    boxed: bool = False
    """Its broken morale is printed in a box, so it may always rally itself."""
    facts: tuple[Given, ...] = ()

    def is_heavy(self) -> bool:
        return self.unit is not None

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        if self.unit is None:
            return Outcome(state, (self._typed(state, context, dice),))
        side = acting_side(context, self.side)
        unit = require_unit(state, self.unit, [side], context.answers)
        if not unit.broken:
            raise Illegal(t("{unit} is not broken.", unit=unit.name))
        for refusal in self.objections(state, unit, context):
            context.forbid(refusal)
        informed, unit = self.informed(state, unit, context)
        after, step = self._roll(informed, unit.but(tried=context.phase is not None), context, dice)
        return after.outcome_since(state, context, step.but(is_placed=True, audience=state.audience(side)))

    def _typed(self, state: Scenario, context: Context, dice: Dice) -> RallyTried:
        question = question_for("broken_morale", "morale")
        cause = t("Name a broken unit, or give its morale.")
        morale = self.morale or ask(context.answers, cause, question, ["morale:7 leader:-1"])
        unit = typed_counter(Defender(name="#1", morale=morale, broken=True))
        return self._roll(Scenario(units=(unit,), night=state.night), unit, Context(), dice)[1]

    def objections(self, state: Scenario, unit: Counter, context: Context) -> Iterator[Illegal]:
        if unit.tried:
            yield Illegal(
                t("{unit} has already tried in this Player Turn.", unit=unit.name), rules=["ASL-I09"]
            )
        if any(each.owes for each in (unit, *rally_leaders(state, unit))):
            yield Illegal(t("It or its leader owes a check. Use **Take a check** on `/play` first."))
        if unit.in_melee:
            yield Illegal(t("{unit} is in melee.", unit=unit.name), rules=["ASL-SELF-RALLY"])
        if (
            self.leader is None
            and not rally_leaders(state, unit)
            and not self._may_alone(state, unit, context)
        ):
            cause = t("{unit} needs a Good Order leader in its location to rally.", unit=unit.name)
            yield Illegal(cause, rules=["ASL-SELF-RALLY"])

    def _may_alone(self, state: Scenario, unit: Counter, context: Context) -> bool:
        is_finnish = state.armies[unit.side].nation == Nation.FINNISH and unit.quality != "conscript"
        is_able = self.boxed or unit.is_smc or unit.type == "crew" or is_finnish
        is_first = not any(each.tried and each.is_mmc and each.side == unit.side for each in state.units)
        return not unit.disrupted and (is_able or (is_first and context.active in (None, unit.side)))

    def _figures(self, state: Scenario, unit: Counter) -> list[tuple[Counter, _Figure]]:
        leaders = rally_leaders(state, unit) if self.leader is None else []
        return [(unit, morale_figure(unit)), *((leader, "leadership") for leader in leaders)]

    def lacking(self, state: Scenario, unit: Counter) -> list[Need]:
        figures = ((with_known_figures(state, each), figure) for each, figure in self._figures(state, unit))
        return [Need(figure, each.name) for each, figure in figures if getattr(each, figure) is None]

    def informed(self, state: Scenario, unit: Counter, context: Context) -> tuple[Scenario, Counter]:
        if self.morale:
            state = state.with_unit(unit.but(**{morale_figure(unit): self.morale}))
        state = with_facts(state, unit.side, self.facts)
        unit = state.unit(unit.side, unit.name) or unit
        state = with_figures(state, context.answers, self._figures(state, unit))
        return state, state.unit(unit.side, unit.name) or unit

    def terms(self, state: Scenario, unit: Counter) -> RallyTerms:
        """ASL-I10."""
        best = min((each.leadership or 0 for each in rally_leaders(state, unit)), default=None)
        leader = best if self.leader is None else self.leader
        modifiers: dict[RallySource, int] = {"self-rally": 1} if leader is None else {"leader": leader}
        if has_cover(state, unit) if self.cover is None else self.cover:
            modifiers["cover"] = -1
        if is_desperate(state, unit) if self.dm is None else self.dm:
            modifiers["dm"] = 4
        return RallyTerms(morale=morale_level(unit) or 0, modifiers=modifiers)

    def _roll(
        self, state: Scenario, unit: Counter, context: Context, dice: Dice
    ) -> tuple[Scenario, RallyTried]:
        terms, ordeal = self.terms(state, unit), Ordeal(state, unit.side, context, dice)
        cause, rolled = ordeal.new_attack(friends_with(state, unit)), (dice.d6(), dice.d6())
        ordeal.note(unit, unit=defender(unit), dice=rolled, drm=terms.drm, check="rally")
        is_night_dm = state.night is not None and "dm" in terms.modifiers
        shakes_off = is_night_dm and sum(rolled) <= getattr(unit, morale_figure(unit))  # ASL-N30
        unit = unit.but(desperate="dm" in terms.modifiers and not shakes_off)
        if rolled == (6, 6):  # ASL-I11
            result = harm.reduced(unit, dice)
        else:
            result = Harmed(harm.rallied(unit), ("rallied",)) if sum(rolled) <= terms.most else Harmed(unit)
        ordeal.befall(unit, result, cause)
        if rolled == (1, 1) and "leader" in terms.modifiers and feels_heat(unit):  # ASL-I15
            ordeal.owe(unit.name, cause.but(check="HoB", was_broken=True))
        after, fates, _ = ordeal.finish()
        rules = cited({"ASL-I09": True, "ASL-SELF-RALLY": terms.modifiers.keys() & {"self-rally", "dm"}})
        return after, RallyTried(
            terms=terms,
            fate=fates[0],
            others=fates[1:],
            dm_stays=not shakes_off if is_night_dm and fates[0].unit.broken else None,
            rules=(*rules, *cited({"ASL-N30": is_night_dm}), *citations(fates)[1:]),
        )
