"""Keywords, and the names that Umpire gives to nameless things, in the reader's language."""

import re
from dataclasses import replace

from bot.rules.core import Side
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.input.units import UNNAMED, UNNAMED_MODEL, UNNAMED_WEAPON
from bot.text import Words, join, t, tc

KEYWORDS = {
    Key.ANTI: tc("40k keyword", "Anti-{target} {x}+", target="X", x="X"),
    Key.ASSAULT: tc("40k keyword", "Assault"),
    Key.BLAST: tc("40k keyword", "Blast {x}", x="X"),
    Key.CLEAVE: tc("40k keyword", "Cleave {x}", x="X"),
    Key.DEVASTATING_WOUNDS: tc("40k keyword", "Devastating Wounds"),
    Key.EXTRA_ATTACKS: tc("40k keyword", "Extra Attacks"),
    Key.HAZARDOUS: tc("40k keyword", "Hazardous"),
    Key.HEAVY: tc("40k keyword", "Heavy"),
    Key.HUNTER: tc("40k keyword", "Hunter"),
    Key.IGNORES_COVER: tc("40k keyword", "Ignores Cover"),
    Key.INDIRECT_FIRE: tc("40k keyword", "Indirect Fire"),
    Key.LANCE: tc("40k keyword", "Lance"),
    Key.LETHAL_HITS: tc("40k keyword", "Lethal Hits"),
    Key.MELTA: tc("40k keyword", "Melta {x}", x="X"),
    Key.ONE_SHOT: tc("40k keyword", "One Shot"),
    Key.PISTOL: tc("40k keyword", "Pistol"),
    Key.PRECISION: tc("40k keyword", "Precision"),
    Key.PSYCHIC: tc("40k keyword", "Psychic"),
    Key.RAPID_FIRE: tc("40k keyword", "Rapid Fire {x}", x="X"),
    Key.SUSTAINED_HITS: tc("40k keyword", "Sustained Hits {x}", x="X"),
    Key.TORRENT: tc("40k keyword", "Torrent"),
    Key.TWIN_LINKED: tc("40k keyword", "Twin-linked"),
    Key.COVER: tc("40k keyword", "cover"),
    Key.HALF_RANGE: tc("40k keyword", "half range"),
    Key.STATIONARY: tc("40k keyword", "stationary"),
    Key.CHARGED: tc("40k keyword", "charged"),
    Key.LESS_DAMAGE: tc("40k keyword", "-{x} damage", x="X"),
    Key.HALF_DAMAGE: tc("40k keyword", "half damage"),
    Key.CRITICAL_HITS: tc("40k keyword", "critical hits {x}+", x="X"),
    Key.CRITICAL_WOUNDS: tc("40k keyword", "critical wounds {x}+", x="X"),
    Key.STEALTH: tc("40k keyword", "stealth"),
    Key.MELEE: tc("40k keyword", "melee"),
    Key.OVERWATCH: tc("40k keyword", "overwatch"),
    Key.UNSEEN: tc("40k keyword", "unseen"),
    Key.SPOTTER: tc("40k keyword", "spotter"),
    Key.MOVED: tc("40k keyword", "moved"),
    Key.ADVANCED: tc("40k keyword", "advanced"),
    Key.NOT_INFANTRY: tc("40k keyword", "not infantry"),
    Key.HEAVY_COVER: tc("40k keyword", "heavy cover"),
    Key.DENSE_COVER: tc("40k keyword", "dense cover"),
    Key.PLUNGING_FIRE: tc("40k keyword", "plunging fire"),
    Key.TARGET_ENGAGED: tc("40k keyword", "target engaged"),
    Key.ENGAGED_WITH_TARGET: tc("40k keyword", "engaged with target"),
    Key.NO_LETHAL_HITS: tc("40k keyword", "decline lethal hits"),
    Key.REROLL_ATTACKS: tc("40k keyword", "re-roll attacks"),
    Key.REROLL_DAMAGE: tc("40k keyword", "re-roll damage"),
    Key.REROLL_DAMAGE_ONES: tc("40k keyword", "re-roll damage 1s"),
    Key.REROLL_ONE_HIT: tc("40k keyword", "re-roll one hit"),
    Key.REROLL_ONE_WOUND: tc("40k keyword", "re-roll one wound"),
    Key.REROLL_ONE_DAMAGE: tc("40k keyword", "re-roll one damage"),
    Key.IGNORES_HIT_MODIFIERS: tc("40k keyword", "ignores hit modifiers"),
    Key.IGNORES_SKILL_MODIFIERS: tc("40k keyword", "ignores skill modifiers"),
    Key.IGNORES_WOUND_MODIFIERS: tc("40k keyword", "ignores wound modifiers"),
    Key.OVERWATCH_HITS: tc("40k keyword", "overwatch hits {x}+", x="X"),
    Key.CRITICAL_AP: tc("40k keyword", "+{x} AP on critical wounds", x="X"),
    Key.NO_DAMAGE_ONCE: tc("40k keyword", "one attack does no damage"),
}
TARGETS = {
    "Infantry": tc("40k keyword", "Infantry"),
    "Vehicle": tc("40k keyword", "Vehicle"),
    "Monster": tc("40k keyword", "Monster"),
    "Character": tc("40k keyword", "Character"),
    "Fly": tc("40k keyword", "Fly"),
    "Psyker": tc("40k keyword", "Psyker"),
}
_PLAIN_BLAST = tc("40k keyword", "Blast")
_NAMELESS = {
    UNNAMED: tc("40k name", "Typed unit"),
    UNNAMED_MODEL: tc("40k name", "Model"),
    UNNAMED_WEAPON: tc("40k name", "Weapon"),
}
_STORED = {
    key: re.compile(re.escape(key).replace(r"\{target\}", "(?P<target>.+)").replace(r"\{\}", r"(?P<x>\S+)"))
    for key in Key
}


def keyword_name(stored: str) -> Words:
    """Steps keep a keyword as its English name. Anything else is shown as it is."""
    ability, colon, against = stored.partition(": ")
    if colon:
        return join(": ", [keyword_name(ability), against])
    for key, form in _STORED.items():
        if match := form.fullmatch(stored):
            values: dict[str, Words] = dict(match.groupdict())
            if key is Key.ANTI:
                values["target"] = join("/", (TARGETS.get(each, each) for each in match["target"].split("/")))
            return replace(KEYWORDS[key], values=values)
    return _PLAIN_BLAST if stored == _PLAIN_BLAST.message else stored


def called(name: str) -> Words:
    """The name of a unit, a model or a weapon."""
    return _NAMELESS.get(name, name)


def is_nameless(name: str) -> bool:
    return name in _NAMELESS


def is_countable(name: str) -> bool:
    """Whether a number can stand before a unit's name: `2 Boyz`, but not `4 Intercessor Squad`."""
    return bool(re.search(r"[^isu][sz]\W*$", name, re.IGNORECASE))


def of_side(name: str, side: Side | None) -> Words:
    """A unit's name, and its side if that is needed to tell it from another."""
    return called(name) if side is None else t("{unit} (side {n})", unit=called(name), n=side + 1)
