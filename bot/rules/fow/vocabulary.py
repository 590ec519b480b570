"""The words in which platoons and corrections are typed, and a line cut into them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from bot.rules.fow.forces import Car, Motivation, Mount, Skill, Status, TeamType, Trait


class Word(Enum):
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


class Shape(Enum):
    """What is known by its form, in any language."""

    ARMOUR = auto()
    MODEL = auto()
    WEAPON_NAME = auto()
    COUNT = auto()
    COMMA = auto()
    PLUS = auto()
    UNKNOWN = auto()


Ratings: TypeAlias = tuple[Motivation, Skill]
Meaning: TypeAlias = Word | Shape | Motivation | Skill | Ratings | TeamType | Trait | Status | Car | Mount

# Each meaning's spellings, the one that the bot writes first. A space or a hyphen matches either, or nothing.
VOCABULARY: dict[Meaning, tuple[str, ...]] = {
    Motivation.RELUCTANT: ("reluctant",),
    Motivation.CONFIDENT: ("confident",),
    Motivation.FEARLESS: ("fearless",),
    Skill.CONSCRIPT: ("conscript", "conscripts"),
    Skill.TRAINED: ("trained",),
    Skill.VETERAN: ("veteran", "veterans", "vet", "vets"),
    **{(motivation, skill): (motivation[0] + skill[0],) for motivation in Motivation for skill in Skill},
    Word.PINNED: ("pinned", "pinned down"),
    Word.DUG_IN: ("dug in",),
    Word.COMMANDER: ("commander",),
    Word.SOVIET: ("soviet",),
    TeamType.INFANTRY: ("infantry", "inf"),
    TeamType.GUN: ("gun", "guns"),
    TeamType.TANK: ("tank", "tanks"),
    TeamType.TRANSPORT: ("transport", "transports", "truck", "trucks"),
    Car.LOCOMOTIVE: ("locomotive", "locomotives", "loco"),
    Car.ARTILLERY: ("artillery car", "artillery cars", "gun car", "gun cars", "artillery wagon"),
    Car.INFANTRY: ("infantry car", "infantry cars", "assault car", "infantry wagon"),
    Word.TEAM: ("team", "teams"),
    Status.WORKING: ("working",),
    Status.BOGGED: ("bogged", "bogged down"),
    Status.BAILED: ("bailed", "bailed out"),
    Status.DESTROYED: ("destroyed", "dead"),
    Trait.OPEN_TOPPED: ("open-topped", "open top"),
    Trait.MAN_PACKED: ("man-packed",),
    Trait.ESCORTS: ("escorts", "escort", "tank escorts"),
    Trait.GUN_SHIELD: ("gun shield", "gun shields"),
    Trait.RECCE: ("recce", "recon"),
    Trait.SHIELDED_PORTEE: ("shielded portee",),
    Trait.OVERLOADED: ("overloaded",),
    Trait.WIDE_TRACKS: ("wide tracks",),
    Trait.PROTECTED_AMMO: ("protected ammo",),
    Trait.IMPROVISED: ("improvised",),
    Trait.PIONEER: ("pioneer", "pioneers"),
    Trait.INDEPENDENT: ("independent",),
    Trait.WARRIOR: ("warrior",),
    Word.TANK_ASSAULT: ("TA", "tank assault"),
    Word.MOUNTED_ASSAULT: ("mounted assault",),
    Word.ABOARD: ("aboard",),
    Word.RIDING: ("riding", "rides"),
    Word.FIRED_AA: ("fired AA MG", "fired AA", "fired .50 cal"),
    Word.ROF: ("ROF",),
    Word.MOVING_ROF: ("moving ROF",),
    Word.PINNED_ROF: ("pinned ROF",),
    Word.ANTI_TANK: ("AT", "anti-tank"),
    Word.FIREPOWER: ("FP", "firepower"),
    Word.RANGE: ("range",),
    Word.MORTAR: ("mortar", "mortars"),
    Word.BOMBARDS: ("bombards", "bombard", "bombardment"),
    Word.AS_MG: ("as MG",),
    Word.ANTI_AIRCRAFT: ("anti-aircraft",),
    Word.MG: ("MG", "MGs", "hull MG", "co-ax MG"),
    Word.AA_MG: ("AA MG", "AA MGs"),
    Word.FIFTY: (".50 cal", ".50 cals", "50 cal", ".50 cal AA MG", ".50 cal MG", ".50"),
    Word.HULL_FIFTY: ("hull .50 cal", "co-ax .50 cal"),
    Mount.TURRET: ("turret", "deck turret"),
    Mount.LEFT: ("left", "left side"),
    Mount.RIGHT: ("right", "right side"),
    Mount.FRONT: ("front", "in front", "at the front", "front end"),
    Mount.REAR: ("rear", "behind", "at the rear", "rear end"),
    Word.PASSENGER_FIRED: ("passenger-fired",),
    Word.BATTERY: ("battery",),
    Word.LONG: ("long",),
    Word.NOT: ("not", "no"),
    Word.RALLIED: ("rallied", "rallies", "unpinned"),
    Word.REMOUNTED: ("remounted", "remounts"),
    Word.FREED: ("freed",),
    Word.DISMOUNTS: ("dismounts", "dismount", "dismounted"),
    Word.REMOVE: ("remove", "removed"),
    Word.UNCOUPLE: ("uncouple", "uncouples", "uncoupled", "detach", "detaches", "detached"),
    Word.SWAP: ("swap", "swaps", "swapped"),
}
_NUMBERED = {
    *(Word.TANK_ASSAULT, Word.MOUNTED_ASSAULT, Word.ABOARD, Word.RIDING, Word.BATTERY),
    *(Word.ROF, Word.MOVING_ROF, Word.PINNED_ROF, Word.ANTI_TANK, Word.FIREPOWER, Word.RANGE),
}


class Token(NamedTuple):
    meaning: Meaning
    text: str
    numbers: tuple[int, ...] = ()
    inches: float = 0
    """For a length, which need not be whole."""


def _squeezed(spelling: str) -> str:
    return re.sub(r"[\s-]", "", spelling).casefold()


_MEANINGS = {_squeezed(each): meaning for meaning, spellings in VOCABULARY.items() for each in spellings}
_LONGEST_FIRST = sorted((each for spellings in VOCABULARY.values() for each in spellings), key=len)[::-1]
_SPELLINGS = "|".join(r"[\s-]*".join(map(re.escape, re.split("[ -]", each))) for each in _LONGEST_FIRST)
_WORD = re.compile(rf"({_SPELLINGS})(?![^\W\d])(?:\s*[=:]?\s*(\d{{1,4}})(?![\d/]|\.\d))?", re.IGNORECASE)
_DISTANCE = re.compile(r"""(?:range\s*)?(\d{1,4})(?:"|''|\s*(?:inches|inch|in|(cm))\b)""", re.IGNORECASE)
_MEASURE = r"""(\d{1,4}(?:[.,]\d{1,4})?)(?:"|''|\s*(?:inches|inch|in|(cm))\b)"""
_LENGTHS = (re.compile(rf"{_MEASURE}\s*long\b", re.I), re.compile(rf"length\s*{_MEASURE}?", re.I))
_SHAPES = {
    Shape.ARMOUR: re.compile(r"(?:armou?r\s*)?(\d{1,4})\s*/\s*(\d{1,4})\s*/\s*(\d{1,4})(?![\w/])", re.I),
    Shape.MODEL: re.compile(r'"[^"]*"'),
    Shape.WEAPON_NAME: re.compile(r"\[[^\]]*\]"),
    Shape.COUNT: re.compile(rf"(\d{{1,9}})(?:\s*x)?(?=[\s,;]|$|(?:{_SPELLINGS})\b)", re.IGNORECASE),
    Shape.COMMA: re.compile(r"[,;:\n]"),
    Shape.PLUS: re.compile(r"[+&]"),
    Shape.UNKNOWN: re.compile(r"[^\s,;:+()]+"),
}
_FILLER = re.compile(r"(?:[^\S\n]|[()]|\.(?!\S)|(?:with|and)\b)*", re.IGNORECASE)
# What phones and word processors put in place of the plain characters.
_PLAIN = str.maketrans("“”„″‘’×–—‑−", '""""\'\'x----', "\u200b\ufeff`")


def spelling(meaning: Meaning) -> str:
    return VOCABULARY[meaning][0]


def tokens(typed: str) -> Iterator[Token]:
    text, place = typed.translate(_PLAIN), 0
    while (filler := _FILLER.match(text, place)) and filler.end() < len(text):
        token = _token_at(text, filler.end())
        place = filler.end() + len(token.text)
        yield token


def _token_at(text: str, place: int) -> Token:
    if found := next(filter(None, (form.match(text, place) for form in _LENGTHS)), None):
        length = float(found[1].replace(",", "."))
        return Token(Word.LONG, found[0], inches=round(length * 2 / 5 if found[2] else length, 2))
    if found := _DISTANCE.match(text, place):
        inches, centimetres = int(found[1]), found[2]
        # The game counts 5 cm as 2". Any other length in centimetres is a calibre.
        if not centimetres or inches % 5 == 0:
            return Token(Word.RANGE, found[0], (inches * 2 // 5 if centimetres else inches,))
    if (found := _WORD.match(text, place)) and (meaning := _MEANINGS.get(_squeezed(found[1]))):
        if found[2] and meaning in _NUMBERED:
            plus = "+" if meaning is Word.FIREPOWER and text.startswith("+", found.end()) else ""
            return Token(meaning, found[0] + plus, (int(found[2]),))
        if not re.match(r"[-/]?\d|-\w", text[found.end(1) : found.end(1) + 2]):  # MG42 and FT-17 are models.
            return Token(meaning, found[1])
    shape, found = next((shape, m) for shape, form in _SHAPES.items() if (m := form.match(text, place)))
    return Token(shape, found[0], tuple(map(int, found.groups())))
