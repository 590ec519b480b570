"""What a hit needs to wound."""

from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.sequence.modifiers import AttackFacts, may_reroll_one, modified_roll
from bot.rules.w40k.sequence.plan import WoundRoll


def score_to_wound(strength: int, toughness: int) -> int:
    """The wound table, which is the same in every edition (W40-09, W40-10)."""
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def wound_roll(attack: AttackFacts) -> WoundRoll:
    """The wound table, +1 for a Lance that charged. Anti lowers the critical roll; Twin-linked re-rolls."""
    keywords, strength, toughness = attack.keywords, attack.weapon.strength, attack.target.toughness
    lance = keywords.find(Key.LANCE, Key.CHARGED)
    typed = attack.circumstances.wound_mod
    helpful = max(typed, attack.circumstances.wound_bonus, 0)
    if typed < helpful and keywords.use(Key.IGNORES_WOUND_MODIFIERS):
        keywords.ignore("wound_mod", typed - helpful, because_of=Key.IGNORES_WOUND_MODIFIERS)
        typed = helpful
    net = keywords.net_modifier(typed, [(lance, +1)])

    printed = score_to_wound(strength, toughness)

    def critical_on(keyword: Keyword) -> int:
        succeeds_on = modified_roll(attack, printed, net, 6, None).need if keyword.if_successful else 0
        return max(keyword.value.plus, succeeds_on)

    criticals = filter(None, [keywords.find(Key.ANTI), keywords.find(Key.CRITICAL_WOUNDS)])
    if critical := min(criticals, key=critical_on, default=None):
        keywords.apply(critical)

    reroll = attack.circumstances.reroll_wounds
    if keywords.use(Key.TWIN_LINKED) and reroll != "fish":
        keywords.ignore("reroll_wounds", reroll, because_of=Key.TWIN_LINKED)
        reroll = "failed"

    roll = modified_roll(attack, printed, net, critical_on(critical) if critical else 6, reroll)
    devastating = bool(keywords.use(Key.DEVASTATING_WOUNDS))
    return WoundRoll(
        **vars(roll.but(reroll_one=may_reroll_one(attack, Key.REROLL_ONE_WOUND, roll))),
        strength=strength,
        toughness=toughness,
        devastating=devastating,
        piercing=not devastating and bool(keywords.use(Key.CRITICAL_AP)),
        assumes_keyword=critical is not None and critical.key is Key.ANTI,
    )
