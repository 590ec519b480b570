"""The damage of an unsaved wound, and what it does to a model."""

from bot.dice.sources import Dice
from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import ZERO
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.sequence.modifiers import AttackFacts
from bot.rules.w40k.sequence.plan import Damage, DamageRoll


class UnsavedWound(Value):
    """What one unsaved wound did to one model."""

    faces: tuple[int, ...]
    damage: int
    fnp_faces: tuple[int, ...]
    lost: int
    wasted: int


def damage_roll(attack: AttackFacts, *, devastating: bool) -> DamageRoll:
    """The weapon's Damage, plus Melta at half range, then halved or reduced by the target's abilities."""
    keywords, edition = attack.keywords, attack.edition
    melta = keywords.use(Key.MELTA, Key.HALF_RANGE)
    whole = reduced = Damage(amount=attack.weapon.damage, bonus=melta.value if melta else ZERO)
    if keywords.use(Key.HALF_DAMAGE):
        reduced = reduced.but(halved="after bonus" if edition.halves_after_adding else "before bonus")
    if less := keywords.use(Key.LESS_DAMAGE):
        reduced = reduced.but(reduction=less.value.plus)
    ignores_reductions = devastating and not edition.reduces_devastating_wounds
    return DamageRoll(normal=reduced, devastating=whole if ignores_reductions else reduced)


def inflict_damage(damage: Damage, fnp: int, wounds_left: int, dice: Dice) -> UnsavedWound:
    """Feel No Pain is rolled for each point. Damage beyond what the model has left is lost (W40-18)."""
    dice.tray.begin("damage")
    faces: list[int] = []
    inflicted = damage.inflicted(damage.amount.roll(dice, faces), damage.bonus.roll(dice, faces))
    dice.tray.begin("feel no pain")
    fnp_faces = dice.pool(inflicted) if fnp < IMPOSSIBLE else []
    suffered = inflicted - sum(face >= fnp for face in fnp_faces)
    lost = min(suffered, wounds_left)
    return UnsavedWound(
        faces=tuple(faces), damage=inflicted, fnp_faces=tuple(fnp_faces), lost=lost, wasted=suffered - lost
    )
