"""Where the faces of dice come from."""

import hashlib
import hmac
import itertools
import re
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence

from bot.dice.handfuls import Tray
from bot.errors import Invalid
from bot.lexicon.spelling import plain
from bot.text import Code, t, tn

MAX_DICE = 5000
WORD_VALUES = 2**32


class Dice(ABC):
    """The dice of one action. `drawn` holds each new die's sides and face, in order.

    A procedure whose dice may be re-rolled afterwards tells `tray` what each roll is for.
    """

    def __init__(self) -> None:
        self.drawn: list[tuple[int, int]] = []
        self.tray = Tray()

    @abstractmethod
    def _face(self, sides: int) -> int: ...

    def roll(self, sides: int) -> int:
        return self.tray.take(sides, self._draw) if self.tray.in_use else self._draw(sides)

    def reroll(self, places: Iterable[int], sides: int = 6, most: int | None = None) -> dict[int, int]:
        """New faces by place, for the first `most` of these dice of the roll that the tray last began.

        A die that a player has re-rolled is passed over.
        """
        return self.tray.reroll(places, sides, most, self._draw)

    def _draw(self, sides: int) -> int:
        if len(self.drawn) == MAX_DICE:
            raise Invalid(t("That takes more than {limit} dice. Roll it in parts.", limit=MAX_DICE))
        face = self._face(sides)
        self.drawn.append((sides, face))
        return face

    def d6(self) -> int:
        return self.roll(6)

    def marked(self, faces: Sequence[int | str]) -> int:
        """A die with its own faces. It gives the place of the one that comes up, counted from 1."""
        return self.roll(len(faces))

    def has_more(self) -> bool:
        return True

    def pool(self, count: int, sides: int = 6) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def alike(self, count: int, meaning: Callable[[int], Hashable]) -> list[int]:
        """D6s of which only the `meaning` of each face matters, and not their order. Odds rely on it."""
        return self.pool(count)

    def against(self, needed: int, count: int = 1) -> list[int]:
        """D6s of which it matters only how many come to `needed` or more."""
        return self.alike(count, lambda face: face >= needed)


class VerifiableDice(Dice):
    """Dice that follow from a seed, an entry number and a nonce, as docs/dice.md sets out."""

    def __init__(self, seed: bytes, number: int, nonce: str) -> None:
        super().__init__()
        self._seed = seed
        self._prefix = f"{number}:{nonce}"
        self._block = 0
        self._words: list[int] = []

    def _face(self, sides: int) -> int:
        # The topmost words would favour low faces, so they are skipped.
        fair = WORD_VALUES - WORD_VALUES % sides
        while True:
            if not self._words:
                self._words = self._next_block()
            if (word := self._words.pop(0)) < fair:
                return word % sides + 1

    def _next_block(self) -> list[int]:
        block = hmac.digest(self._seed, f"{self._prefix}:{self._block}".encode(), "sha256")
        self._block += 1
        return list(struct.unpack(">8I", block))


class ScriptedDice(Dice):
    """Faces given beforehand: real dice from a table, or a script's."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = tuple(faces)

    def _face(self, sides: int) -> int:
        used = len(self.drawn)
        if used == len(self._faces):
            raise Invalid(
                tn(
                    "Too few dice: {n} was given, and a D{sides} is needed next.",
                    "Too few dice: {n} were given, and a D{sides} is needed next.",
                    used,
                    sides=sides,
                )
            )
        face = self._faces[used]
        if not 1 <= face <= sides:
            raise Invalid(
                t("Die {place} is a D{sides} and cannot show {face}.", place=used + 1, sides=sides, face=face)
            )
        return face

    def has_more(self) -> bool:
        return len(self.drawn) < len(self._faces)

    def finish(self) -> None:
        """Refuse leftover faces, which mean that the player and the bot followed different procedures."""
        used, given = len(self.drawn), len(self._faces)
        if used < given:
            raise Invalid(t("Too many dice: {given} given, but this takes {used}.", given=given, used=used))


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def read_faces(typed: str) -> tuple[int, ...]:
    """The faces of real dice as a player types them, such as `6 3 1` or `6,3,1; 4`."""
    words = re.findall(r"[^\s,;/|]+", plain(typed))
    unread = next(itertools.filterfalse(re.compile("[0-9]{1,4}").fullmatch, words), None)
    if unread or not words:
        # No example, since only the procedure knows how many dice it takes.
        word = Code(unread or typed)
        raise Invalid(
            t("{word} is not the face of a die. List the numbers in order, with spaces.", word=word)
        )
    return tuple(map(int, words))
