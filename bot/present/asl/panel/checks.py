"""The checks that a side owes for want of a figure."""

from collections.abc import Iterator, Mapping
from functools import partial

from bot.present.asl.fates import CHECKS
from bot.present.hexes.panel.places import numbers, own_units, pick_unit
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.rules.asl.fire.checks import TakeCheck
from bot.rules.asl.nations import NATIONS
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.states import QUALITIES
from bot.rules.asl.suffering.needs import Fact, Given, Need, needs, with_facts
from bot.rules.core import Side
from bot.text import Words, join, t

MORALES = numbers(range(1, 11))
_NATIONS: dict[str, Words] = {nation.value: title for nation, title in NATIONS.items()}
_FACTS: dict[Fact, tuple[Words, Mapping[str, Words]]] = {
    "morale": (t("morale"), MORALES),
    "broken_morale": (t("broken-side morale"), MORALES),
    "leadership": (t("leadership"), numbers(range(-3, 3), signed=True)),
    "quality": (t("class"), QUALITIES),
    "elr": (t("your side's ELR"), numbers(range(6))),
    "nation": (t("nationality"), _NATIONS),
    "enemy nation": (t("the enemy's nationality"), _NATIONS),
}
_SETTLED: dict[str, Words] = {"": t("We have settled it")}


def check_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    yield Move("check", t("Take a check"), partial(_check, situation), Place.OWED, button=None)


async def _check(situation: Situation[Scenario], picks: Picks) -> Work:
    view = situation.state
    unit = pick_unit(
        picks, t("Which unit?"), view, [each for each in own_units(view, situation) if each.owes]
    )
    action, check = TakeCheck(unit=unit.name, side=unit.side), unit.debts[0].check
    title, facts = CHECKS.get(check, check), list[Given]()
    if not needs(view, unit) and not picks.one("how", title, {"roll": t("Roll")} | _SETTLED):
        return action
    # One answer may call for another, or spare it: partisans have no class.
    while lacking := needs(view, view.unit(unit.side, unit.name) or unit):
        if not (given := pick_fact(picks, view, unit.side, lacking[0], title)):
            return action
        facts.append(given)
        view = with_facts(view, unit.side, [given])
    return action.but(facts=tuple(facts))


def pick_fact(
    picks: Picks, view: Scenario, side: Side, need: Need, check: Words | None = None
) -> Given | None:
    """None if the players have settled `check` themselves."""
    (label, options), owner = _FACTS[need.fact], view.unit(side, need.unit)
    if need.unit:
        wound = [t("counting his wound")] if owner and owner.wounded else []
        label = join(", ", [join(": ", [need.unit, label]), *wound])
    if check:
        label, options = join(" · ", [check, label]), {**options, **_SETTLED}
    value = picks.one(f"{need.fact} {need.unit}", label, options)
    if not value:
        return None
    return Given(fact=need.fact, unit=need.unit, value=value if value[0].isalpha() else int(value))
