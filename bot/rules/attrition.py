"""What becomes of a battle's losses in a campaign: they are kept, they return, or each is rolled for."""

from collections.abc import Sequence
from typing import Literal

from bot.dice.sources import Dice
from bot.rules.campaigning import Campaigning, RosterUnit
from bot.rules.core import S
from bot.rules.records import R, Value

Losses = Literal["kept", "return", "rolled"]


class Toll(Value):
    """What one battle cost a unit."""

    unit: str
    lost: int
    back: int
    faces: tuple[int, ...] = ()


def fresh_losses(before: Sequence[RosterUnit], after: Sequence[RosterUnit]) -> dict[str, list[int]]:
    """By unit, the places of the models that were not already lost."""
    old = {unit.name: unit.places_lost for unit in before}
    fresh = {
        unit.name: [place for place in unit.places_lost if place not in old.get(unit.name, ())]
        for unit in after
    }
    return {name: places for name, places in fresh.items() if places}


def recover(
    rules: Campaigning[S, R], before: R, after: R, losses: Losses, needs: int, dice: Dice
) -> tuple[R, tuple[Toll, ...]]:
    """A loss that is rolled for returns on a D6 of `needs` or more. An older loss is not rolled again."""
    units = {unit.name: unit for unit in rules.units(after)}
    tolls = []
    for name, places in fresh_losses(rules.units(before), list(units.values())).items():
        faces = dice.pool(len(places)) if losses == "rolled" else []
        saved = [place for place, face in zip(places, faces, strict=False) if face >= needs]
        back = places if losses == "return" else saved
        after = rules.with_losses(after, name, set(units[name].places_lost) - set(back))
        tolls.append(Toll(unit=name, lost=len(places), back=len(back), faces=tuple(faces)))
    return after, tuple(tolls)


def with_count_lost(rules: Campaigning[S, R], force: R, name: str, count: int) -> R:
    """Further losses fall on the last models, as a unit's leader is listed first."""
    unit = next(each for each in rules.units(force) if each.name == name)
    standing = [place for place in reversed(range(unit.size)) if place not in unit.places_lost]
    return rules.with_losses(force, name, set([*reversed(unit.places_lost), *standing][:count]))
