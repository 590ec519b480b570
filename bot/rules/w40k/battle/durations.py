"""When a granted ability, a mark or a call comes to an end (W40-E25)."""

from collections.abc import Collection

from bot.rules.core import Side
from bot.rules.w40k.datasheets.effects import Lasts, Use
from bot.rules.w40k.datasheets.units import Unit


def without_expired(unit: Unit, over: Collection[str], commanding: Side | None) -> tuple[Unit, list[str]]:
    """Also the names of what has ended. `commanding` is the side whose Command phase begins, if one does."""

    def left(lasts: Lasts | None, owner: Side = unit.side) -> Lasts | None:
        return None if lasts in over or (lasts == "next turn" and owner == commanding) else lasts

    def aged(use: Use) -> Use:
        return use.but(counts_for=left(use.counts_for), lasts=left(use.lasts))

    after = unit.but(
        effects=tuple(each for each in unit.effects if left(each.lasts)),
        printed=tuple(each for each in unit.printed if left(each.lasts)),
        marks=tuple(each for each in unit.marks if left(each.lasts, each.side)),
        uses=tuple(each for each in map(aged, unit.uses) if each.counts_for or each.lasts),
    )
    ended = [
        *(each.name for each in unit.effects if each not in after.effects),
        *(each.name for each in unit.printed if each not in after.printed),
        *(each.ability for each in unit.marks if each not in after.marks),
    ]
    return after, ended
