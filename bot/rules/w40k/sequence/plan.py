"""What each roll of an attack needs, with every rule already applied. Dice and odds both follow it."""

from typing import Literal, Self

from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import ZERO, Amount
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE, Reroll, Target


class Effect(Value):
    """Something that was applied to a stage."""

    source: str | None
    """A keyword's name, or None for a modifier that the player gave as a number."""
    modifier: int = 0
    assumed: bool = False
    """Whether it needs a kind of target, and this one is only taken to be such."""


class Stage(Value):
    effects: tuple[Effect, ...] = ()
    rules: tuple[str, ...] = ()

    def without(self, *sources: str) -> Self:
        """With these effects no longer shown."""
        return self.but(effects=tuple(effect for effect in self.effects if effect.source not in sources))


class AttackCount(Stage):
    models: int
    attacks: Amount
    extra: Amount = ZERO
    least: int = 0
    times: int = 1
    reroll_below: int = 0
    """A roll of `attacks` that comes to less than this is rolled again."""
    divided: bool = False

    def of_one_model(self, rolled: int, extra: int) -> int:
        return max(rolled, self.least) * self.times + extra

    @property
    def most(self) -> int:
        return self.models * self.of_one_model(self.attacks.most, self.extra.most)


class Roll(Stage):
    """A D6 test, in terms of the faces that the dice show."""

    need: int
    critical: int = IMPOSSIBLE
    reroll: Reroll | None = None
    reroll_below: int = 1
    reroll_one: bool = False
    """Whether one more die that failed may be re-rolled."""
    capped_at: int | None = None
    """The net modifier, if the edition's limit cut it."""
    weapon: str | None = None
    """Its title, in an attack with several."""

    @property
    def possible(self) -> bool:
        return self.need < IMPOSSIBLE


class HitRoll(Roll):
    automatic: bool = False
    lethal: bool = False
    sustained: Amount = ZERO


class WoundRoll(Roll):
    strength: int
    toughness: int
    devastating: bool = False
    piercing: bool = False
    """Whether critical wounds have a better AP, and so their own saves."""
    mixed_toughness: bool = False
    assumes_keyword: bool = False
    """Whether Anti was applied, which takes the target to have its keyword."""


class SaveRoll(Roll):
    invulnerable: bool = False
    armour: int
    limited: bool = False
    """Whether a 1+ save was given in an edition that has none."""
    ap: int


class Damage(Value):
    amount: Amount
    bonus: Amount = ZERO
    halved: Literal["before bonus", "after bonus"] | None = None
    added: int = 0
    """The part of `amount` that is added only after halving."""
    reduction: int = 0
    reroll_below: int = 0
    """A roll of `amount` that comes to less than this is rolled again."""
    reroll_one: bool = False
    """Whether one roll below the average may be."""
    none_once: bool = False
    """Whether the first failed save does no damage."""

    def inflicted(self, rolled: int, bonus: int) -> int:
        match self.halved:
            case "before bonus":
                total = (rolled - self.added + 1) // 2 + self.added + bonus
            case "after bonus":
                total = (rolled + bonus + 1) // 2
            case None:
                total = rolled + bonus
        return max(1, total - self.reduction)


class DamageRoll(Stage):
    """The damage of a failed save, and that of a devastating wound."""

    normal: Damage
    devastating: Damage
    psychic: bool = False
    only_normal: tuple[str, ...] = ()
    """The effects that leave devastating wounds alone."""

    def of_devastating_wounds(self) -> Self:
        """As it is shown for them (W40-E08)."""
        return self.without(*self.only_normal)


class Unapplied(Value):
    """Something that the player gave and that changed nothing."""

    name: str
    reason: Literal["unknown", "edition", "players", "needs", "no effect", "not in odds"]
    needs: str | None = None
    rule: str | None = None


class Plan(Value):
    edition: int
    target: Target
    count: AttackCount
    hit: HitRoll
    wound: WoundRoll
    save: SaveRoll
    harm: DamageRoll
    unapplied: tuple[Unapplied, ...]
    critical_save: SaveRoll | None = None
    """Against a critical wound, if that has a better AP."""

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.count, self.hit, self.wound, self.save, self.harm

    @property
    def single_uses(self) -> list[Key]:
        """What it may do only once, which exact odds cannot follow."""
        held = {
            Key.REROLL_ONE_HIT: self.hit.reroll_one,
            Key.REROLL_ONE_WOUND: self.wound.reroll_one,
            Key.REROLL_ONE_DAMAGE: self.harm.normal.reroll_one,
            Key.NO_DAMAGE_ONCE: self.harm.normal.none_once,
        }
        return [key for key, is_held in held.items() if is_held]
