"""Rolling a number of attacks or a Damage, where an ability may have it rolled again."""

from collections import Counter

from bot.dice.sources import Dice
from bot.rules.w40k.datasheets.amounts import Amount


def average_of(amount: Amount) -> int:
    """Rounded up, so that a re-roll is worth taking for any total below it."""
    return (amount.least + amount.most + 1) // 2


class AmountDice:
    """Rolls amounts, and keeps their dice to be shown."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = Counter[int]()
        """By their sides, as the tray counts places."""
        self.faces: list[int] = []
        self.replaced: list[int] = []
        """The places in `faces` of the dice that were rolled again."""

    def roll(self, amount: Amount, reroll_below: int = 0) -> int:
        """A re-roll takes all the dice of the amount, and stands."""
        total = amount.roll(self._dice, self.faces)
        first = self._thrown[amount.sides]
        self._thrown[amount.sides] += amount.dice
        if total >= reroll_below:
            return total
        thrown = dict(enumerate(range(len(self.faces) - amount.dice, len(self.faces)), first))
        for place, face in self._dice.reroll(thrown, amount.sides).items():
            total += face - self.faces[thrown[place]]
            self.replaced.append(thrown[place])
            self.faces.append(face)
        return total
