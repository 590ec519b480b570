"""Many trials of one assault, by the same stages as a real one.

Trials keep coming to the same positions, and rolling dice that come to the same thing. So each stage is run
once for a position and a roll, and later trials only roll the dice and look up where that leads.
"""

import copy
import itertools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.dice.sources import Dice, VerifiableDice
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.sequence import START, answer_unasked, stages_of
from bot.rules.records import Value

_SHARED = frozenset({"context", "battle", "dice", "sitting", "doubts", "steps", "_fallen"})
"""What a combat holds that is the same in every trial, or bears on nothing later in one."""

_PLAIN = frozenset({bool, int, str, type(None)})

Faces = tuple[int, ...]


class _Roll(NamedTuple):
    dice: int
    faces: Faces
    """For each side of a die, the lowest face that comes to the same."""

    def thrown(self, source: Dice) -> Faces:
        return tuple(sorted([self.faces[face - 1] for face in source.pool(self.dice, len(self.faces))]))


@dataclass
class _Position:
    combat: AssaultCombat
    place: int | None
    """Of the stage to run next. None at the end."""
    rolls: dict[tuple[Faces, ...], _Roll] = field(default_factory=dict)
    """What that stage rolls next, after its throws so far."""
    leads_to: dict[tuple[Faces, ...], "_Position"] = field(default_factory=dict)
    """By all of its throws."""


class _Throws(Dice):
    """The throws that a trial has made in a stage, and then new ones, of which the position takes note."""

    def __init__(self, position: _Position, thrown: tuple[Faces, ...], source: Dice) -> None:
        super().__init__()
        self._position, self._source = position, source
        self._made = iter(thrown)
        self.thrown = thrown

    def _throw(self, roll: _Roll) -> Faces:
        if (faces := next(self._made, None)) is None:
            self._position.rolls[self.thrown] = roll
            faces = roll.thrown(self._source)
            self.thrown += (faces,)
        return faces

    def _face(self, sides: int) -> int:
        return self._throw(_Roll(1, tuple(range(1, sides + 1))))[0]

    def alike(self, count: int, meaning: Callable[[int], Hashable]) -> list[int]:
        lowest: dict[Hashable, int] = {}
        faces = tuple(lowest.setdefault(meaning(face), face) for face in range(1, 7))
        return list(self._throw(_Roll(count, faces)))


class _Numbers:
    """Gives equal values one number. An object that has been seen before is not looked into again."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, tuple[int]] = {}
        self._seen: dict[int, tuple[object, Hashable]] = {}

    def of(self, value: object) -> Hashable:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, list):
            return tuple(map(self.of, value))
        if isinstance(value, dict):
            return tuple(value), tuple(map(self.of, value.values()))
        if seen := self._seen.get(id(value)):
            return seen[1]
        number: Hashable = value
        if isinstance(value, Value | tuple):
            parts = value if isinstance(value, tuple) else (type(value), *vars(value).values())
            number = self._numbers.setdefault(tuple(map(self.of, parts)), (len(self._numbers),))
        self._seen[id(value)] = value, number  # Holding it keeps its id from being used again.
        return number


class Trials:
    """The seed is fixed, so that the same question gets the same answer."""

    def __init__(self, start: AssaultCombat) -> None:
        self._stages = stages_of(start)
        self._numbers = _Numbers()
        self._positions: dict[Hashable, _Position] = {}
        combat = AssaultCombat(
            start.platoons.values(), start.context, start.dice, start.assault, start.battle
        )
        combat.note(automatic=(0, 1))
        combat.is_trial = True
        self._start = _Position(combat, self._stages.after(START, combat))

    def __iter__(self) -> Iterator[AssaultCombat]:
        """How each trial ends, for ever. Trials that end alike share a combat, so do not change it."""
        for trial in itertools.count():
            position, source = self._start, VerifiableDice(b"", trial, "odds")
            while position.place is not None:
                thrown: tuple[Faces, ...] = ()
                while roll := position.rolls.get(thrown):
                    thrown += (roll.thrown(source),)
                position = position.leads_to.get(thrown) or self._run(
                    position, position.place, thrown, source
                )
            yield position.combat

    def _run(self, position: _Position, place: int, thrown: tuple[Faces, ...], source: Dice) -> _Position:
        combat, dice = copy.copy(position.combat), _Throws(position, thrown, source)
        combat.platoons, combat.steps, combat.dice = dict(combat.platoons), [], dice
        stage = self._stages.in_order[place]
        if question := stage.run(combat):
            stage.asks[type(question)](combat, question, answer_unasked(question))
        following = self._stages.after(place, combat)
        reached, begins_round = _Position(combat, following), following == len(self._stages.charge)
        # Different paths meet only where something is forgotten, so only there is a meeting looked for.
        if stage.spends_hits:
            combat.forget_hits()
        if begins_round:
            combat.forget_last_round()
        if stage.spends_hits or begins_round:
            state = [value for name, value in vars(combat).items() if name not in _SHARED]
            reached = self._positions.setdefault((following, self._numbers.of(state)), reached)
        position.leads_to[dice.thrown] = reached
        return reached
