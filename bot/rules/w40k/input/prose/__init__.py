"""Reads the effects of an ability from its prose: the whole text, or none of it.

`table` holds the patterns, `scope` what is known so far, and `subjects` who is meant. `scene` and `changes`
read the two kinds of clause, and `reader` goes through a text with them.
`bearing` judges what was not read.
"""

from functools import lru_cache

from bot.rules.w40k.datasheets.effects import Ability, Beneficiary, Condition, Effect, Fact
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.input.prose.bearing import Bearing, bears_on
from bot.rules.w40k.input.prose.changes import keyword, number
from bot.rules.w40k.input.prose.reader import read
from bot.rules.w40k.input.prose.table import MAX_TEXT, UnreadError, compile_tables, pattern, plain

__all__ = ["Bearing", "bears_on", "compile_patterns", "effects_of", "read_ability"]

_TYPICAL = (
    "While this model is leading a unit, "
    "weapons equipped by models in that unit have the [LETHAL HITS] ability.",
    "Each time a model in this unit makes a ranged attack that targets a VEHICLE unit, "
    "re-roll a Hit roll of 1.",
    "In your Command phase, select one enemy unit. Until the end of the turn, that unit is slowed.",
)


def compile_patterns() -> None:
    """This takes about a second, for which no player should wait."""
    compile_tables()
    for text in _TYPICAL:  # The reader has patterns of its own, which it compiles as it needs them.
        effects_of(Ability(name="Typical", text=text))


@lru_cache(maxsize=2048)
def read_ability(text: str, name: str = "") -> tuple[Effect, ...]:
    """Empty unless the whole text was read. The name may be repeated before it, or hold a limit."""
    if len(text) > MAX_TEXT:
        return ()
    try:
        text = plain(text).removeprefix(f"{plain(name[:MAX_TEXT])}: ")
        if limit := pattern(r"\(<times> per [^()]{1,40}\)$").search(name[:MAX_TEXT]):
            text = f"{limit[0]} {text}"
        return _herded(text) or read(text)
    except UnreadError:
        return ()


def _herded(text: str) -> tuple[Effect, ...]:
    """A unit is as soft as its herd, whatever its handlers' Toughness, while any of the herd lives."""
    found = pattern(
        r"Each time an attack targets this unit, if it contains one or more (?P<herd>[\w ]{1,40}) models, "
        r"until that attack is resolved, [\w ]{1,40} models in this unit "
        r"have a Toughness characteristic of <to=n>\.?"
    ).fullmatch(text)
    if not found:
        return ()
    herd = Condition(fact=Fact.CONTAINS, names=(found["herd"],))
    softer = number("toughness", "set", int(found["to"]))
    return (Effect(beneficiary=Beneficiary.UNIT, defending=True, changes=(softer,), conditions=(herd,)),)


def effects_of(ability: Ability) -> tuple[Effect, ...]:
    return ability.effects or _core(ability.name) or read_ability(ability.text, ability.name)


@lru_cache(maxsize=2048)
def _core(name: str) -> tuple[Effect, ...]:
    """Each is a model's own, and does not spread to its leader or bodyguard (W40-E27)."""
    name = plain(name[:MAX_TEXT])
    if name.lower() == "stealth":
        return (Effect(beneficiary=Beneficiary.MODEL, defending=True, changes=(keyword(Key.STEALTH),)),)
    if found := pattern(r"Feel No Pain:? \(?<on=roll>\+\)?").fullmatch(name):
        return (
            Effect(
                beneficiary=Beneficiary.MODEL,
                defending=True,
                changes=(number("fnp", "set", int(found["on"])),),
            ),
        )
    if found := pattern("Damaged <wounds=n>").fullmatch(name):  # W40-E29
        hurt = Condition(fact=Fact.WOUNDS_AT_MOST, number=int(found["wounds"]))
        return (
            Effect(
                beneficiary=Beneficiary.MODEL, changes=(number("hit_mod", "add", -1),), conditions=(hurt,)
            ),
        )
    return ()
