"""The damage of an unsaved wound, and what it does to a model."""

from bot.dice.sources import Dice
from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import ZERO, Amount
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.sequence.modifiers import AttackFacts
from bot.rules.w40k.sequence.plan import Damage, DamageRoll
from bot.rules.w40k.sequence.rolled_amounts import AmountDice, average_of


class UnsavedWound(Value):
    """What one unsaved wound did to one model."""

    faces: tuple[int, ...]
    damage: int
    fnp_faces: tuple[int, ...]
    lost: int
    wasted: int
    replaced: tuple[int, ...] = ()
    """The places in `faces` of the dice that were rolled again."""


def damage_roll(attack: AttackFacts, *, devastating: bool) -> DamageRoll:
    """The weapon's Damage, plus Melta at half range, then halved or reduced by the target (W40-E16)."""
    keywords, edition, target = attack.keywords, attack.edition, attack.target
    melta = keywords.use(Key.MELTA, Key.HALF_RANGE)
    whole = _with_rerolls(attack, Damage(amount=attack.weapon.damage, bonus=melta.value if melta else ZERO))
    psychic = keywords.find(Key.PSYCHIC)
    if psychic and target.fnp_against_psychic < target.fnp:
        keywords.apply(psychic)
    reduced, reductions = whole, _reductions(attack)
    if any(each.key is Key.HALF_DAMAGE for each in reductions):
        reduced = _halved(attack, reduced)
    reduced = reduced.but(reduction=sum(each.value.plus for each in reductions))
    ignores_reductions = devastating and not edition.reduces_devastating_wounds
    only_normal = [*(reductions if ignores_reductions else ()), once := keywords.use(Key.NO_DAMAGE_ONCE)]
    return DamageRoll(
        normal=reduced.but(none_once=bool(once)),
        devastating=whole if ignores_reductions else reduced,
        psychic=bool(psychic),
        only_normal=tuple(each.name for each in only_normal if each),
    )


def _with_rerolls(attack: AttackFacts, damage: Damage) -> Damage:
    keywords, amount = attack.keywords, damage.amount
    if not amount.dice:
        return damage
    if keywords.use(Key.REROLL_DAMAGE):
        return damage.but(reroll_below=average_of(amount))
    if amount.dice == 1 and keywords.use(Key.REROLL_DAMAGE_ONES):
        damage = damage.but(reroll_below=amount.least + 1)
    return damage.but(reroll_one=bool(keywords.use(Key.REROLL_ONE_DAMAGE)))


def _reductions(attack: AttackFacts) -> list[Keyword]:
    """The unit's, and the model's own."""
    keywords, less = attack.keywords, attack.target.less_damage
    half = keywords.find(Key.HALF_DAMAGE)
    if attack.target.halves_damage:
        half = Keyword(key=Key.HALF_DAMAGE, name=Key.HALF_DAMAGE.value)
    reductions = list(filter(None, [half, keywords.find(Key.LESS_DAMAGE)]))
    if less:
        name = Key.LESS_DAMAGE.format(less)
        reductions.append(Keyword(key=Key.LESS_DAMAGE, name=name, value=Amount(plus=less)))
    for each in reductions:
        keywords.apply(each)
    return reductions


def _halved(attack: AttackFacts, damage: Damage) -> Damage:
    """Before 11th, what is added to the Damage is added after it is halved."""
    if attack.edition.halves_after_adding:
        return damage.but(halved="after bonus")
    return damage.but(halved="before bonus", added=attack.weapon.added_damage)


def inflict_damage(damage: Damage, fnp: int, wounds_left: int, dice: Dice, spent: set[Key]) -> UnsavedWound:
    """Feel No Pain is rolled for each point. Damage beyond what the model has left is lost (W40-18).

    An ability that works once is used at the first chance, and added to `spent`.
    """
    if damage.none_once and Key.NO_DAMAGE_ONCE not in spent:
        spent.add(Key.NO_DAMAGE_ONCE)
        return UnsavedWound(faces=(), damage=0, fnp_faces=(), lost=0, wasted=0)
    dice.tray.begin("damage")
    rolls, has_one = AmountDice(dice), damage.reroll_one and Key.REROLL_ONE_DAMAGE not in spent
    rolled = rolls.roll(damage.amount, average_of(damage.amount) if has_one else damage.reroll_below)
    if rolls.replaced and sum(rolls.faces[: damage.amount.dice]) + damage.amount.plus >= damage.reroll_below:
        spent.add(Key.REROLL_ONE_DAMAGE)
    inflicted = damage.inflicted(rolled, rolls.roll(damage.bonus))
    dice.tray.begin("feel no pain")
    fnp_faces = dice.pool(inflicted) if fnp < IMPOSSIBLE else []
    suffered = inflicted - sum(face >= fnp for face in fnp_faces)
    lost = min(suffered, wounds_left)
    return UnsavedWound(
        faces=tuple(rolls.faces),
        replaced=tuple(rolls.replaced),
        damage=inflicted,
        fnp_faces=tuple(fnp_faces),
        lost=lost,
        wasted=suffered - lost,
    )
