"""Weapon abilities and situations."""

from enum import StrEnum

from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import ZERO, Amount


class Key(StrEnum):
    """Each value is the keyword's name, with `{}` where its number goes."""

    ANTI = "Anti-{target} {}+"
    ASSAULT = "Assault"
    BLAST = "Blast {}"
    CLEAVE = "Cleave {}"
    DEVASTATING_WOUNDS = "Devastating Wounds"
    EXTRA_ATTACKS = "Extra Attacks"
    HAZARDOUS = "Hazardous"
    HEAVY = "Heavy"
    HUNTER = "Hunter"
    IGNORES_COVER = "Ignores Cover"
    INDIRECT_FIRE = "Indirect Fire"
    LANCE = "Lance"
    LETHAL_HITS = "Lethal Hits"
    MELTA = "Melta {}"
    ONE_SHOT = "One Shot"
    PISTOL = "Pistol"
    PRECISION = "Precision"
    PSYCHIC = "Psychic"
    RAPID_FIRE = "Rapid Fire {}"
    SUSTAINED_HITS = "Sustained Hits {}"
    TORRENT = "Torrent"
    TWIN_LINKED = "Twin-linked"

    COVER = "cover"
    HALF_RANGE = "half range"
    STATIONARY = "stationary"
    CHARGED = "charged"
    LESS_DAMAGE = "-{} damage"
    HALF_DAMAGE = "half damage"
    CRITICAL_HITS = "critical hits {}+"
    CRITICAL_WOUNDS = "critical wounds {}+"
    STEALTH = "stealth"
    MELEE = "melee"
    OVERWATCH = "overwatch"
    UNSEEN = "unseen"
    SPOTTER = "spotter"
    MOVED = "moved"
    ADVANCED = "advanced"
    NOT_INFANTRY = "not infantry"
    HEAVY_COVER = "heavy cover"
    DENSE_COVER = "dense cover"
    PLUNGING_FIRE = "plunging fire"
    TARGET_ENGAGED = "target engaged"
    ENGAGED_WITH_TARGET = "engaged with target"
    NO_LETHAL_HITS = "decline lethal hits"
    REROLL_ATTACKS = "re-roll attacks"
    REROLL_DAMAGE = "re-roll damage"
    REROLL_DAMAGE_ONES = "re-roll damage 1s"
    REROLL_ONE_HIT = "re-roll one hit"
    REROLL_ONE_WOUND = "re-roll one wound"
    REROLL_ONE_DAMAGE = "re-roll one damage"
    IGNORES_HIT_MODIFIERS = "ignores hit modifiers"
    IGNORES_SKILL_MODIFIERS = "ignores skill modifiers"
    IGNORES_WOUND_MODIFIERS = "ignores wound modifiers"
    OVERWATCH_HITS = "overwatch hits {}+"
    CRITICAL_AP = "+{} AP on critical wounds"
    NO_DAMAGE_ONCE = "one attack does no damage"


ABILITIES = {
    Key.ANTI: "W40-CRITICAL",
    Key.ASSAULT: "W40-MOVING",
    Key.BLAST: "W40-BLAST",
    Key.CLEAVE: "W40-BLAST",
    Key.DEVASTATING_WOUNDS: "W40-DEVASTATING",
    Key.EXTRA_ATTACKS: "W40-PLAYERS",
    Key.HAZARDOUS: "W40-PLAYERS",
    Key.HEAVY: "W40-MOVING",
    Key.HUNTER: "W40-E04",
    Key.IGNORES_COVER: "W40-COVER",
    Key.INDIRECT_FIRE: "W40-INDIRECT",
    Key.LANCE: "W40-LANCE",
    Key.LETHAL_HITS: "W40-LETHAL",
    Key.MELTA: "W40-MELTA",
    Key.ONE_SHOT: "W40-PLAYERS",
    Key.PISTOL: "W40-PLAYERS",
    Key.PRECISION: "W40-PLAYERS",
    Key.PSYCHIC: "W40-PSYCHIC",
    Key.RAPID_FIRE: "W40-RAPID",
    Key.SUSTAINED_HITS: "W40-SUSTAINED",
    Key.TORRENT: "W40-TORRENT",
    Key.TWIN_LINKED: "W40-REROLL",
}
"""Each with the id of its rule."""
SITUATIONS = {
    Key.COVER: "W40-COVER",
    Key.HALF_RANGE: "W40-HALF-RANGE",
    Key.STATIONARY: "W40-MOVING",
    Key.CHARGED: "W40-LANCE",
    Key.LESS_DAMAGE: "W40-REDUCTION",
    Key.HALF_DAMAGE: "W40-REDUCTION",
    Key.CRITICAL_HITS: "W40-CRITICAL",
    Key.CRITICAL_WOUNDS: "W40-CRITICAL",
    Key.STEALTH: "W40-STEALTH",
    Key.MELEE: "W40-COVER",
    Key.OVERWATCH: "W40-OVERWATCH",
    Key.UNSEEN: "W40-INDIRECT",
    Key.SPOTTER: "W40-INDIRECT",
    Key.MOVED: "W40-MOVING",
    Key.ADVANCED: "W40-MOVING",
    Key.NOT_INFANTRY: "W40-MOVING",
    Key.HEAVY_COVER: "W40-COVER",
    Key.DENSE_COVER: "W40-COVER",
    Key.PLUNGING_FIRE: "W40-E11",
    Key.TARGET_ENGAGED: "W40-E12",
    Key.ENGAGED_WITH_TARGET: "W40-E12",
    Key.NO_LETHAL_HITS: "W40-E09",
    Key.REROLL_ATTACKS: "W40-SINGLE-REROLL",
    Key.REROLL_DAMAGE: "W40-SINGLE-REROLL",
    Key.REROLL_DAMAGE_ONES: "W40-SINGLE-REROLL",
    Key.REROLL_ONE_HIT: "W40-SINGLE-REROLL",
    Key.REROLL_ONE_WOUND: "W40-SINGLE-REROLL",
    Key.REROLL_ONE_DAMAGE: "W40-SINGLE-REROLL",
    Key.IGNORES_HIT_MODIFIERS: "W40-MODIFIERS",
    Key.IGNORES_SKILL_MODIFIERS: "W40-MODIFIERS",
    Key.IGNORES_WOUND_MODIFIERS: "W40-MODIFIERS",
    Key.OVERWATCH_HITS: "W40-OVERWATCH",
    Key.CRITICAL_AP: "W40-CRITICAL",
    Key.NO_DAMAGE_ONCE: "W40-REDUCTION",
}
RULES = ABILITIES | SITUATIONS


class Keyword(Value):
    key: Key
    name: str
    """As a datasheet would print it, such as `Melta 2`."""
    value: Amount = ZERO
    against: tuple[str, ...] = ()
    """The unit keywords after its colon, until the target has been checked for them (W40-E01)."""
    excluding: bool = False
    """Whether the target must have none of them (W40-E02)."""
    if_successful: bool = False
    """Whether only a roll that would hit anyway can be a Critical Hit."""
