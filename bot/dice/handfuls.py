"""What each die was rolled for, so that it can stand when its procedure is run again."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.frozen import frozen

Part = tuple[str, ...]
Roll = Callable[[int], int]
"""Gives a new face, for a number of sides."""


@frozen
class Handful:
    """Dice that were rolled for one purpose, in the order in which they fell."""

    part: Part
    roll: str
    number: int
    """Which roll of this name it is within its part."""
    sides: int
    need: int | None = None
    """None if the dice are added up, and not tested."""
    faces: tuple[int, ...] = ()
    used: int = 0
    """Any faces after so many are spare: they were seen, and count again if they are needed again."""
    again: tuple[tuple[int, int], ...] = ()
    """The place and new face of each die that the procedure itself re-rolled."""
    revised: tuple[int, ...] = ()
    """The places of those that a player re-rolled afterwards."""

    def may_reroll(self, place: int) -> bool:
        """No die is re-rolled twice."""
        return place not in self.revised and place not in dict(self.again)

    def with_face(self, place: int, face: int) -> "Handful":
        faces = (*self.faces[:place], face, *self.faces[place + 1 :])
        return replace(self, faces=faces, revised=(*self.revised, place))


class Tray:
    """The handfuls of one action. A handful gives out the faces that it has before any new die is rolled.

    If fewer are needed, the last to have fallen are left out, which is nobody's choice.
    """

    def __init__(self) -> None:
        self._handfuls: dict[tuple[Part, str, int, int], Handful] = {}
        self._begun = Counter[tuple[Part, str]]()
        self._part: Part = ()
        self._roll = ""
        self._need: int | None = None
        self.in_use = False

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        """Those that were used come in the order of their use."""
        return tuple(self._handfuls.values())

    def stand(self, handfuls: Iterable[Handful]) -> None:
        """Take in dice that have been seen, unless the tray has them already."""
        for each in handfuls:
            self._handfuls.setdefault((each.part, each.roll, each.number, each.sides), replace(each, used=0))

    def turn_to(self, *part: object) -> None:
        """The rolls that follow belong to this part of the procedure, such as one weapon's attacks."""
        self._part = tuple(map(str, part))

    def begin(self, roll: str, need: int | None = None) -> None:
        """The dice that follow are one roll of this name."""
        self._begun[self._part, roll] += 1
        self._roll, self._need, self.in_use = roll, need, True

    def take(self, sides: int, fresh: Roll) -> int:
        key = self._key(sides)
        handful = self._handfuls.pop(key, None) or Handful(*key)
        faces = handful.faces if handful.used < len(handful.faces) else (*handful.faces, fresh(sides))
        self._handfuls[key] = replace(handful, faces=faces, used=handful.used + 1, need=self._need)
        return faces[handful.used]

    def reroll(self, places: Iterable[int], sides: int, most: int | None, fresh: Roll) -> dict[int, int]:
        key = self._key(sides)
        handful = self._handfuls.get(key) or Handful(*key)
        again = dict(handful.again)
        allowed = (place for place in places if place not in handful.revised)
        # A limited re-roll stays with the die that has had it.
        chosen = sorted(sorted(allowed, key=lambda place: place not in again)[:most])
        again |= {place: fresh(sides) for place in chosen if place not in again}
        if key in self._handfuls:
            self._handfuls[key] = replace(handful, again=tuple(again.items()))
        return {place: again[place] for place in chosen}

    def _key(self, sides: int) -> tuple[Part, str, int, int]:
        return self._part, self._roll, self._begun[self._part, self._roll], sides
