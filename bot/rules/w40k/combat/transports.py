"""Embarking and disembarking (W40-E40 to W40-E42)."""

from collections.abc import Iterator
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import ask
from bot.rules.core import Action, Context, Outcome
from bot.rules.w40k.battle.reserves import check_reserves, relocated, reserve_of
from bot.rules.w40k.battle.state import Away, Battle, UnitRef, require_known, unit_in_game
from bot.rules.w40k.combat.mortal_wounds import hazard_per_model
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.missing import lacking, number_question
from bot.text import Words, t

RULES = ("W40-E40",)
MAX_CAPACITY = 200
Disembarking = Literal["tactical", "rapid", "combat", "emergency"]


def transport_of(battle: Battle, unit: Unit) -> Unit | None:
    away = battle.whereabouts(unit)
    return battle.named(away.transport, unit.side) if away and away.transport else None


def stranded(battle: Battle) -> list[Unit]:
    """The passengers of destroyed transports."""
    return [each for unit in battle.units if not unit.alive for each in battle.passengers(unit)]


class Embark(Action[Battle]):
    """Each model takes one place. Players check who may ride, and who takes more room."""

    kind = "w40k.embark"
    ruleset = "w40k"

    unit: UnitRef
    transport: UnitRef

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit, transport = (unit_in_game(state, each, context) for each in (self.unit, self.transport))
        require_known(state.edition(unit.side, context).has_reserves_and_transports)
        is_nested = state.passengers(unit) or transport_of(state, transport)
        if unit == transport or unit.side != transport.side or is_nested:
            raise Illegal(t("{unit} cannot embark in {transport}.", unit=unit.name, transport=transport.name))
        if {"arrived", "disembarked"} & set(state.deeds(unit)):
            cause = t("{unit} was set up this turn, so it cannot embark.", unit=unit.name)
            context.forbid(Illegal(cause, rules=RULES))
        capacity = _capacity(transport, context)
        state = state.after([transport.but(capacity=capacity)])
        state = state.moved(unit, Away(side=unit.side, unit=unit.name, transport=transport.name))
        if (aboard := sum(len(each.alive) for each in state.passengers(transport))) > capacity:
            cause = t(
                "That would put {models} models in {transport}, which holds {capacity}.",
                models=aboard,
                transport=transport.name,
                capacity=capacity,
            )
            context.forbid(Illegal(cause, rules=RULES))
        is_checked = not reserve_of(state, unit) or check_reserves(state, unit.side, context)
        step = relocated(state, "embarked", [unit], context)
        return Outcome(state, (step.but(transport=transport.name, is_unchecked=not is_checked, rules=RULES),))


def _capacity(transport: Unit, context: Context) -> int:
    question = number_question("capacity", t("Models that the transport holds"), 1, MAX_CAPACITY)
    return transport.capacity or ask(context.answers, lacking([question]), question)


def ways_out(battle: Battle, transport: Unit) -> tuple[Disembarking, ...]:
    if not transport.alive:
        return ("emergency",)
    return ("rapid",) if "arrived" in battle.deeds(transport) else ("tactical", "rapid", "combat")


def _objections(battle: Battle, transport: Unit, way: Disembarking) -> Iterator[Words]:
    if way not in ways_out(battle, transport):
        yield t("That is not how a unit may leave {transport} now.", transport=transport.name)
    if transport.alive and battle.whereabouts(transport):
        yield t("{unit} is not on the table. It must arrive or disembark first.", unit=transport.name)
    if transport.alive and "advanced" in battle.deeds(transport):
        yield t("{transport} has advanced, so nobody may leave it.", transport=transport.name)


class Disembark(Action[Battle]):
    kind = "w40k.disembark"
    ruleset = "w40k"

    unit: UnitRef
    way: Disembarking
    may_charge: bool = False
    """By an ability, such as an assault ramp."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit = unit_in_game(state, self.unit, context)
        if not (transport := transport_of(state, unit)):
            raise Illegal(t("{unit} is not aboard a transport.", unit=unit.name))
        for cause in _objections(state, transport, self.way):
            context.forbid(Illegal(cause, rules=RULES))
        is_hazardous = self.way in ("combat", "emergency")
        cannot_charge = self.way != "tactical" and not self.may_charge
        state = state.moved(unit, None).with_deed(unit, "disembarked", context, transport.name)
        if cannot_charge:
            state = state.with_deed(unit, "cannot charge", context)
        step = relocated(state, "disembarked", [unit], context).but(
            transport=transport.name, cannot_charge=cannot_charge, is_shocked=is_hazardous, rules=RULES
        )
        if not is_hazardous:
            return Outcome(state, (step,))
        unit = unit.but(battle_shocked=True)
        hurt = hazard_per_model(state.after([unit]), unit, context, dice)
        return Outcome(hurt.state, (step, *hurt.steps))
