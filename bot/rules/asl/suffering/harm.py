"""What can befall one unit."""

from typing import Literal

from bot.dice.sources import Dice
from bot.frozen import frozen
from bot.rules.asl.morale import Defender, Mishap
from bot.rules.asl.pieces import Counter

MORTAL_WOUND = 5
HIGHEST_MORALE = 10
HERO = {"firepower": 1, "range": 4, "morale": 9}


@frozen
class Harmed:
    unit: Counter
    mishaps: tuple[Mishap, ...] = ()
    severities: tuple[int, ...] = ()
    offspring: Counter | None = None
    """A hero or a second half-squad, which still needs a name of its own."""

    @property
    def is_eliminated(self) -> bool:
        return "eliminated" in self.mishaps

    def then(self, later: "Harmed") -> "Harmed":
        mishaps, severities = self.mishaps + later.mishaps, self.severities + later.severities
        return Harmed(later.unit, mishaps, severities, later.offspring or self.offspring)


def morale_figure(unit: Counter) -> Literal["morale", "broken_morale"]:
    """An MMC's broken side has a number of its own (ASL-I29). A leader has one for both, unless told."""
    has_own = unit.is_mmc or unit.broken_morale is not None
    return "broken_morale" if unit.broken and has_own else "morale"


def morale_level(unit: Counter) -> int | None:
    if unit.berserk:
        return HIGHEST_MORALE
    printed: int | None = getattr(unit, morale_figure(unit))
    return printed and min(printed + ("fanatic" in unit.distinctions), HIGHEST_MORALE)


def defender(unit: Counter) -> Defender:
    marks = unit.model_dump(include={"name", "type", "leadership", "broken", "pinned"}, exclude_none=True)
    return Defender(**marks, morale=morale_level(unit))


def is_heroic(unit: Counter) -> bool:
    return unit.heroic or unit.type == "hero"


def can_be_pinned(unit: Counter) -> bool:
    """ASL-I32."""
    return not (unit.broken or unit.pinned or unit.berserk or is_heroic(unit))


def can_lead(unit: Counter) -> bool:
    """ASL-I40."""
    return unit.type == "leader" and not (unit.broken or unit.pinned or unit.berserk)


def exchanged(unit: Counter, **changes: object) -> Counter:
    """For another counter, whose figures only its owner can give."""
    return unit.but(firepower=None, range=None, morale=None, broken_morale=None, leadership=None, **changes)


def rallied(unit: Counter) -> Counter:
    return unit.but(broken=False, desperate=False, disrupted=False, pinned=False)


def eliminated(unit: Counter, dice: Dice) -> Harmed:
    return Harmed(unit, ("eliminated",))


def pinned(unit: Counter, dice: Dice) -> Harmed:
    return Harmed(unit.but(pinned=True), ("pinned",)) if can_be_pinned(unit) else Harmed(unit)


def wounded(unit: Counter, dice: Dice) -> Harmed:
    """ASL-I24. Only the first wound lowers his figures."""
    severity = dice.d6() + unit.wounded
    if severity >= MORTAL_WOUND:
        return Harmed(unit, ("eliminated",), (severity,))
    steps = {"morale": -1, "broken_morale": -1, "leadership": 1, "range": -is_heroic(unit)}
    known = {name: step for name, step in steps.items() if getattr(unit, name) is not None}
    figures = {} if unit.wounded else {name: getattr(unit, name) + step for name, step in known.items()}
    return Harmed(unit.but(wounded=True, concealed=False, **figures), ("wounded",), (severity,))


def reduced(unit: Counter, dice: Dice) -> Harmed:
    if unit.type == "squad":
        return Harmed(exchanged(unit, type="half-squad", concealed=False), ("reduced",))
    return wounded(unit, dice) if unit.is_smc else eliminated(unit, dice)


def broken(unit: Counter, dice: Dice) -> Harmed:
    """One that is broken already, or cannot break, is reduced (ASL-I41)."""
    if unit.broken or unit.berserk or is_heroic(unit):
        return reduced(unit, dice)
    unit = unit.but(broken=True, desperate=True, pinned=False, concealed=False, exhausted=False)
    return Harmed(unit, ("broken",))


def failed_check(unit: Counter, dice: Dice, *, is_twelve: bool) -> Harmed:
    """ASL-I41."""
    if (is_twelve and (unit.broken or unit.berserk)) or (is_heroic(unit) and unit.wounded):
        return eliminated(unit, dice)
    if not is_twelve or is_heroic(unit):
        return broken(unit, dice)
    first = reduced(unit, dice)
    return first if first.is_eliminated else first.then(broken(first.unit, dice))
