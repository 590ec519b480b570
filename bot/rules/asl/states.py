"""A counter's states: what they are called, what follows from each, and when pins go."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.rules.asl.input.numbers import NUMBERS, question_for
from bot.rules.asl.pieces import Counter, Weapon
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Outcome, Step
from bot.text import Words, t, tc

Upkeep = Callable[[Scenario, Context, Dice], Outcome[Scenario]]

STATES: dict[str, Words] = {
    "desperate": "DM",
    "disrupted": tc("ASL unit", "disrupted"),
    "wounded": tc("ASL unit", "wounded"),
    "berserk": tc("ASL unit", "berserk"),
    "heroic": tc("ASL unit", "heroic"),
    "exhausted": "CX",
    "in_melee": tc("ASL unit", "in melee"),
    "entrenched": tc("ASL unit", "entrenched"),
    "wall_advantage": tc("ASL unit", "wall advantage"),
    "assault_moved": tc("ASL unit", "assault movement"),
}
MARKERS: dict[str, Words] = {"prep": "Prep Fire", "first": "First Fire", "final": "Final Fire"}
QUALITIES: dict[str, Words] = {
    "elite": tc("ASL quality", "elite"),
    "first line": tc("ASL quality", "first line"),
    "second line": tc("ASL quality", "second line"),
    "green": tc("ASL quality", "green"),
    "conscript": tc("ASL quality", "conscript"),
}
NOTED: dict[str, Words] = {
    "commissar": tc("ASL unit", "commissar"),
    "fanatic": tc("ASL unit", "fanatic"),
    "ss": "SS",
    "gurkha": "Gurkha",
    "commando": tc("ASL unit", "commando"),
    "anzac": "ANZAC",
    "underscored": tc("ASL unit", "underscored morale"),
}
_ONLY_OF_MEN = (
    "morale",
    "broken_morale",
    "leadership",
    "quality",
    "broken",
    "pinned",
    "desperate",
    "wounded",
)


def changed(unit: Counter, facts: Mapping[str, Any]) -> Counter:
    """`facts` go by the names of the fields of `Counter` and `Weapon`."""
    for name in NUMBERS:
        if facts.get(name) is not None:
            question_for(name).parse(str(facts[name]))
    own = {name: value for name, value in facts.items() if name in Counter.model_fields}
    of_weapon = {name: value for name, value in facts.items() if name in Weapon.model_fields}
    now = unit.but(**own)
    if now.type == "weapon":
        if facts.get("broken"):  # As players say of a weapon that has malfunctioned.
            of_weapon["malfunctioned"] = True
        if of_weapon.get("breakdown", 0) is None:
            of_weapon["breakdown"] = Weapon().breakdown
        blank = {name: Counter.model_fields[name].default for name in _ONLY_OF_MEN}  # ASL-I31
        return now.but(weapon=(now.weapon or Weapon()).but(**of_weapon), **blank)
    if any(of_weapon.values()):
        raise Invalid(t("{name} is not a support weapon.", name=unit.name), ["unit:MMG 5-12 ROF 2 B11"])
    if now.buttoned_up and not now.vehicle:
        raise Invalid(t("Only a vehicle can be buttoned up."), ["type:tracked", "buttoned_up:False"])
    return _consistent(now.but(weapon=None), facts, was_broken=unit.broken)


def _consistent(unit: Counter, facts: Mapping[str, Any], *, was_broken: bool) -> Counter:
    if facts.get("desperate") or facts.get("disrupted"):
        unit = unit.but(broken=facts.get("broken", True))
    if facts.get("broken") or facts.get("pinned"):  # The players have rolled its check themselves.
        unit = unit.but(owes=())
    if not unit.broken:
        unit = unit.but(desperate=False, disrupted=False)
    elif not was_broken:  # ASL-I34, ASL-I36
        unit = unit.but(pinned=False, concealed=facts.get("concealed", False))
    return unit.but(
        heroic=unit.heroic or unit.type == "hero",
        concealed=unit.concealed or unit.type == "dummy" or bool(facts.get("hidden")),
    )


class Unpinned(Step):
    kind = "asl.unpinned"

    units: tuple[str, ...]


def after_unpinning(upkeep: Upkeep) -> Upkeep:
    """For the phase after Close Combat (ASL-I34). In double-blind play a step would tell of a hidden pin."""

    def begin(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        pinned = tuple(unit.name for unit in state.units if unit.pinned)
        outcome = upkeep(
            state.but(units=tuple(unit.but(pinned=False) for unit in state.units)), context, dice
        )
        if state.double_blind or not pinned:
            return outcome
        return replace(outcome, steps=(Unpinned(units=pinned, rules=("ASL-I34",)), *outcome.steps))

    return begin
