"""`w40k.ability`: a text's effects, in a form that a person can check against it."""

from collections.abc import Mapping
from typing import Any

from bot.dice.sources import Dice
from bot.rules.records import Value
from bot.rules.w40k.datasheets.changes import Change
from bot.rules.w40k.datasheets.effects import Effect
from bot.rules.w40k.input.prose import read_ability


class Prose(Value):
    text: str


def run_ability(prose: Prose, dice: Dice) -> Mapping[str, Any]:
    return {"effects": [shown(effect) for effect in read_ability(prose.text)]}


def shown(effect: Effect) -> dict[str, Any]:
    fields = effect.model_dump(mode="json", exclude_defaults=True)
    return fields | {"changes": [_spelt(change) for change in effect.changes]}


def _spelt(change: Change) -> str:
    """A plus makes AP, a skill or a save better."""
    if change.keyword:
        return change.keyword.name + " if successful" * change.keyword.if_successful
    if change.reroll:
        return f"{change.what} {change.reroll}"
    if change.what == "ap" and change.how == "set":
        return f"ap = {-change.amount.plus}"
    by = {"add": f"{change.amount.plus:+}", "times": f"x{change.amount}", "set": f"= {change.amount}"}
    return f"{change.what} {by[change.how]}"
