"""Who attacks whom, and in what circumstances."""

from typing import Literal

from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.keywords import Key, Keyword

Reroll = Literal["ones", "failed", "fish"]
MAX_STRENGTH = 100
IMPOSSIBLE = 7
"""What a roll needs when no face of a D6 will do."""


class Weapon(Value):
    """One profile and the models that attack with it: all that may be rolled together (W40-21)."""

    models: int
    attacks: Amount
    skill: int | None
    """None hits automatically."""
    strength: int
    ap: int
    """Zero or negative."""
    damage: Amount
    abilities: tuple[Keyword, ...] = ()
    unknown_abilities: tuple[str, ...] = ()
    unmodified_skill: int | None = None
    skill_modifiers: tuple[int, ...] = ()
    """What made `skill`, for a rule that adds to these or ignores some. A positive one improves it."""
    added_damage: int = 0
    """The part of `damage` that is a modifier, which not every edition halves."""
    share: int | None = None
    """How many attacks the models make in all, if they divide them among targets (W40-E10)."""

    def has(self, *any_of: Key) -> bool:
        return any(keyword.key in any_of for keyword in self.abilities)


class Target(Value):
    """A unit of identical models."""

    toughness: int
    save: int = IMPOSSIBLE
    invuln: int = IMPOSSIBLE
    fnp: int = IMPOSSIBLE
    fnp_against_psychic: int = IMPOSSIBLE
    less_damage: int = 0
    halves_damage: bool = False
    wounds: int = 1
    models: int | None = None
    """None is enough for every attack."""
    wounded: int = 0
    """The wounds that one model has already lost."""
    name: str | None = None


class Circumstances(Value):
    situation: tuple[Keyword, ...] = ()
    hit_mod: int = 0
    wound_mod: int = 0
    hit_bonus: int = 0
    wound_bonus: int = 0
    """Where a modifier is the sum of bonuses and penalties, the bonuses alone."""
    reroll_hits: Reroll | None = None
    reroll_wounds: Reroll | None = None
