"""Fourth edition's roll to hit, in which a 6 and a second die can make 7 or 8 (FOW4-44 to FOW4-46)."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.rules.fow.odds import at_least
from bot.rules.records import Value

SECOND_DIE = {7: 5, 8: 6}
"""What the die after the 6 must roll."""


class Attempt(Value):
    needed: int
    face: int = 0
    second: int = 0
    """Either is 0 if it was not rolled."""

    @property
    def hit(self) -> bool:
        return self.face >= self.needed or self.second >= SECOND_DIE.get(self.needed, 7)


def roll_each(dice: Dice, scores: Sequence[int]) -> list[Attempt]:
    """All the first dice, and then the second ones."""
    firsts = [Attempt(needed=needed, face=dice.d6() if hit_chance(needed) else 0) for needed in scores]
    return [
        each.but(second=dice.d6()) if each.face == 6 and each.needed in SECOND_DIE else each
        for each in firsts
    ]


def hit_chance(needed: int) -> float:
    return at_least(6) * at_least(SECOND_DIE[needed]) if needed in SECOND_DIE else at_least(needed)
