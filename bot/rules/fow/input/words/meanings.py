"""What a word in a typed platoon or a correction can mean. Each value is a key in `data/words`."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from bot.frozen import frozen
from bot.lexicon.spelling import unaccented
from bot.lexicon.words import ENGLISH, plural_endings
from bot.rules.fow.forces import Car, Motivation, Mount, Skill, Status, TeamType, Trait
from bot.rules.fow.special_rules import Rule


class Word(StrEnum):
    PINNED = auto()
    DUG_IN = auto()
    COMMANDER = auto()
    SOVIET = auto()
    TEAM = auto()
    TANK_ASSAULT = auto()
    MOUNTED_ASSAULT = auto()
    ABOARD = auto()
    RIDING = auto()
    FIRED_AA = auto()
    ARMOUR = auto()
    ARMOURED = auto()
    UNARMOURED = auto()
    ROF = auto()
    MOVING_ROF = auto()
    PINNED_ROF = auto()
    ANTI_TANK = auto()
    FIREPOWER = auto()
    RANGE = auto()
    MORTAR = auto()
    BOMBARDS = auto()
    AS_MG = auto()
    ANTI_AIRCRAFT = auto()
    MG = auto()
    AA_MG = auto()
    FIFTY = auto()
    HULL_FIFTY = auto()
    PASSENGER_FIRED = auto()
    BATTERY = auto()
    LONG = auto()
    NOT = auto()
    RALLIED = auto()
    REMOUNTED = auto()
    FREED = auto()
    DISMOUNTS = auto()
    REMOVE = auto()
    UNCOUPLE = auto()
    SWAP = auto()


class Name(StrEnum):
    """What a name such as Sherman or bazooka says of a team."""

    TANK = "tank model"
    GUN = "gun model"
    INFANTRY = "infantry model"
    TROOPS = "troops"
    PANZERFAUST = "panzerfaust"
    TANK_HUNTER = "tank hunter"
    SOFT_TRANSPORT = "soft transport"
    HALF_TRACK = "half-track"
    MACHINE_GUN = "machine-gun"
    VEHICLE = "vehicle"
    COMMAND = "command"
    COMPANY_COMMAND = "company command"


class Small(StrEnum):
    """The words that hold a sentence together."""

    AND = auto()
    WITH = auto()
    PLUS = auto()
    INCLUDING = auto()
    OF_WHICH = "of which"
    AMONG_THEM = "among them"
    IN = auto()
    ON = auto()
    ALL = auto()
    ONE = auto()
    IS = auto()
    AGAINST = auto()
    VAGUE = auto()
    FORMATION = auto()
    DESIGNATOR = auto()
    POINTS = auto()
    FILLER = auto()
    SPECIAL_RULE = "special rule"


class Shape(Enum):
    """What is known by its form, in any language."""

    ARMOUR = auto()
    SOME_ARMOUR = auto()
    """Fewer than its three figures."""
    CALIBRE = auto()
    MODEL = auto()
    WEAPON_NAME = auto()
    NUMBER = auto()
    COUNT = auto()
    """A number that can be nothing else: `3x`, `three`."""
    COUNT_AFTER = auto()
    """`x3`."""
    COMMA = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    NOTE = auto()
    UNKNOWN = auto()


Ratings: TypeAlias = tuple[Motivation, Skill]
Meaning: TypeAlias = (
    Word | Name | Small | Shape | Motivation | Skill | Ratings | TeamType | Trait | Status | Car | Mount
)


_MARKS = (Shape.COMMA, Shape.COLON, Shape.OPEN, Shape.CLOSE)
CONNECTIVES = (*_MARKS, Small.AND, Small.PLUS, Small.WITH, Small.FILLER, Small.IS)
"""What may stand between the names in a list, and says nothing itself."""


@frozen
class Token:
    meaning: Meaning
    text: str
    start: int
    numbers: tuple[int, ...] = ()
    inches: float = 0
    """For a length or a calibre, which need not be whole."""
    language: str = ENGLISH
    mistyped: bool = False
    rule: Rule | None = None
    """The special rule that it names. It may be a noun too, as `commissar` is."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_plural(self) -> bool:
        return unaccented(self.text).endswith(plural_endings(self.language))

    @property
    def is_count(self) -> bool:
        return self.meaning in (Shape.NUMBER, Shape.COUNT, Shape.COUNT_AFTER)

    @property
    def is_type(self) -> bool:
        return isinstance(self.meaning, TeamType | Car)

    @property
    def is_noun(self) -> bool:
        """Whether a count before it could be a count of teams."""
        return self.is_type or isinstance(self.meaning, Name) or self.meaning in _OTHER_NOUNS

    def meant_as(self, meaning: Meaning) -> "Token":
        return replace(self, meaning=meaning)


JOINS = (Small.AND, Small.PLUS)
LINKS = (
    Shape.COMMA,
    Shape.COLON,
    Shape.OPEN,
    Shape.CLOSE,
    *JOINS,
    Small.WITH,
    Small.INCLUDING,
)
"""What stands between one phrase and the next."""
_OTHER_NOUNS = (
    Word.TEAM,
    Word.MORTAR,
    Word.MG,
    Word.AA_MG,
    Word.FIFTY,
    Word.HULL_FIFTY,
    Trait.PIONEER,
    Shape.CALIBRE,
)


def has(words: Iterable[Token], *meanings: Meaning) -> bool:
    return any(word.meaning in meanings for word in words)
