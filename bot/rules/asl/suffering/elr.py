"""Failing a morale check by more than the side's ELR."""

from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.suffering.harm import Harmed, exchanged, is_heroic

HIGHEST_ELR = 5


def is_subject_to_elr(unit: Counter) -> bool:
    """As it stands before the check (ASL-I12, ASL-I13)."""
    is_exempt = unit.type == "crew" or "commissar" in unit.distinctions or is_heroic(unit)
    return not (is_exempt or unit.broken or unit.berserk)


def exceeds(margin: int, elr: int | None) -> bool:
    return margin > (HIGHEST_ELR if elr is None else elr)


def demoted(unit: Counter, nation: Nation | None) -> Harmed:
    """ASL-I12 to ASL-I14. Which quality comes next depends on the nation's counters, so its owner says."""
    if unit.type == "squad" and "underscored" in unit.distinctions:
        half = exchanged(unit, type="half-squad")
        return Harmed(half, ("split",), offspring=half)
    if not _is_lowest(unit, nation):
        return Harmed(exchanged(unit, quality=None), ("replaced",))
    return (
        Harmed(unit) if "fanatic" in unit.distinctions else Harmed(unit.but(disrupted=True), ("disrupted",))
    )


def _is_lowest(unit: Counter, nation: Nation | None) -> bool:
    if unit.type == "leader":
        return (unit.leadership or 0) - unit.wounded > 0
    is_unique = nation == Nation.PARTISAN or "underscored" in unit.distinctions
    return is_unique or unit.quality in ("green", "conscript")
