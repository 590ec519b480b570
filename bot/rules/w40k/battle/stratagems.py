"""Which stratagems a side has, when each fits, and paying for one."""

from collections.abc import Iterator, Sequence

from bot.errors import Illegal
from bot.rules.core import Context, Side
from bot.rules.w40k.battle.reserves import TOO_EARLY
from bot.rules.w40k.battle.state import Battle, Played
from bot.rules.w40k.datasheets.units import Stratagem, Unit, is_below_starting_strength
from bot.rules.w40k.input.mentions import is_any_of, keywords_of, possible_keywords
from bot.rules.w40k.input.names import has_keyword
from bot.rules.w40k.input.prose.named_units import target_of
from bot.text import Words, join, t

RULES = ("W40-E43",)

COMMAND_REROLL = Stratagem(name="Command Re-roll", cost=1)
FIRE_OVERWATCH = Stratagem(name="Fire Overwatch", cost=1, phases=("movement",), turn="enemy")
INSANE_BRAVERY = Stratagem(name="Insane Bravery", cost=1, phases=("command",), turn="own")
RAPID_INGRESS = Stratagem(name="Rapid Ingress", cost=1, phases=("movement",), turn="enemy")
EXPLOSIVES = Stratagem(name="Explosives", cost=1, phases=("shooting",), turn="own")
SMOKESCREEN = Stratagem(name="Smokescreen", cost=1, phases=("shooting",), turn="enemy")
CRUSHING_IMPACT = Stratagem(name="Crushing Impact", cost=1, phases=("charge",), turn="own")
HEROIC_INTERVENTION = Stratagem(name="Heroic Intervention", cost=1, phases=("charge",), turn="enemy")
INTO_THE_FRAY = HEROIC_INTERVENTION.but(cost=2, effect="Into the Fray")
EPIC_CHALLENGE = Stratagem(name="Epic Challenge", cost=1, phases=("fight",))
COUNTEROFFENSIVE = Stratagem(name="Counteroffensive", cost=2, phases=("fight",))

CORE = (
    *(INSANE_BRAVERY, RAPID_INGRESS, EXPLOSIVES, SMOKESCREEN, CRUSHING_IMPACT),
    *(HEROIC_INTERVENTION, INTO_THE_FRAY, EPIC_CHALLENGE, COUNTEROFFENSIVE),
)
"""Command Re-roll and Fire Overwatch are left out, since they are paid for with their rolls."""

_KEYWORDS = {
    EXPLOSIVES: ("Explosives", "Grenades"),
    SMOKESCREEN: ("Smoke",),
    CRUSHING_IMPACT: ("Monster", "Vehicle"),
}


def stratagems_of(battle: Battle, side: Side, context: Context) -> tuple[Stratagem, ...]:
    core = CORE if battle.edition(side, context).has_core_stratagems else ()
    return (*core, *battle.army_rules[side].stratagems)


def is_timely(stratagem: Stratagem, battle: Battle, side: Side, context: Context) -> bool:
    """Any time is right in a game that does not step through its phases."""
    if context.phase is None or battle.active is None:
        return True
    turn = "own" if battle.active == side else "enemy"
    return context.phase in (stratagem.phases or [context.phase]) and stratagem.turn in (turn, "either")


def objections(
    stratagem: Stratagem, battle: Battle, side: Side, unit: Unit | None, context: Context
) -> Iterator[Words]:
    """Why the side may not use it now, on that unit, leaving the cost aside."""
    yield from _against_wording(stratagem, battle, side, unit, context)
    if not battle.edition(side, context).has_core_stratagems:
        return
    played = [each for each in battle.played if each.side == side]
    if not is_timely(stratagem, battle, side, context):
        yield t("That stratagem is not for this phase of this turn.")
    if any(each.stratagem == stratagem.name for each in played):
        yield t("You have already used that stratagem in this phase.")
    if stratagem == INSANE_BRAVERY and side in battle.were_brave:
        yield t("Insane Bravery can be used once a battle.")
    if stratagem == RAPID_INGRESS and context.phase and context.turn == 1:
        yield TOO_EARLY
    if unit:
        yield from _against_target(stratagem, unit, played)


def _against_wording(
    stratagem: Stratagem, battle: Battle, side: Side, unit: Unit | None, context: Context
) -> Iterator[Words]:
    """The limits that a detachment prints, in any edition."""
    limits, army = stratagem.restrictions.lower(), battle.army(side)
    is_early = "during the first or second battle rounds" in limits and context.turn <= 2
    is_in_force = any(
        (each.kind, each.name) == ("stratagem", stratagem.name) for one in army for each in one.printed
    )
    if context.phase and (is_early or (is_in_force and "more than once per turn" in limits)):
        yield t("That stratagem is not for this phase of this turn.")
    if not unit:
        return
    target = target_of(stratagem.target)
    if target.is_hurt and not is_below_starting_strength(unit):
        yield t("{unit} is not below its Starting Strength.", unit=unit.name)
    if barred := [each for each in target.barred if is_any_of([each], keywords_of(unit))]:
        yield t("That stratagem is not for units with the keyword: {keywords}.", keywords=join("/", barred))
    # If no unit has it, the army's figures may only spell it otherwise.
    is_known = any(is_any_of(target.wanted, keywords_of(each)) for each in army)
    if (
        unit.keywords
        and not is_any_of(target.wanted, possible_keywords(unit, battle.army_rules[side]))
        and is_known
    ):
        yield t("{unit} lacks the keyword: {keywords}.", unit=unit.name, keywords=join("/", target.wanted))


def _against_target(stratagem: Stratagem, unit: Unit, played: Sequence[Played]) -> Iterator[Words]:
    if unit.battle_shocked:
        yield t("{unit} is Battle-shocked, so your stratagems cannot target it.", unit=unit.name)
    if any(each.unit == unit.name for each in played):
        yield t("One of your stratagems has already targeted {unit} in this phase.", unit=unit.name)
    if (needed := _KEYWORDS.get(stratagem)) and not has_keyword(unit, *needed):
        yield t("{unit} lacks the keyword: {keywords}.", unit=unit.name, keywords=join("/", needed))
    if stratagem == FIRE_OVERWATCH and has_keyword(unit, "Titanic"):
        yield t("A Titanic unit cannot fire Overwatch.")


def pay_for(
    stratagem: Stratagem,
    battle: Battle,
    side: Side,
    unit: Unit | None,
    context: Context,
    cost: int | None = None,
) -> Battle:
    """`unit` is its target, and `cost` what an ability makes of its cost (W40-E36, W40-E43)."""
    for cause in objections(stratagem, battle, side, unit, context):
        context.forbid(Illegal(cause, rules=RULES))
    battle = battle.with_points(side, -(stratagem.cost if cost is None else cost), context)
    if context.phase is None or not battle.edition(side, context).has_core_stratagems:
        return battle
    played = Played(side=side, stratagem=stratagem.name, unit=unit.name if unit else None)
    return battle.but(played=(*battle.played, played))


def with_spending_of(before: Battle, now: Battle) -> Battle:
    """The state from which a result is rolled again. What has been spent since stays spent."""
    return before.but(command_points=now.command_points, played=now.played)
