"""How many attacks each model makes."""

from bot.errors import Illegal
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Circumstances, Weapon
from bot.rules.w40k.editions import Blast, Edition
from bot.rules.w40k.sequence.modifiers import AttackFacts
from bot.rules.w40k.sequence.plan import AttackCount
from bot.rules.w40k.sequence.rolled_amounts import average_of
from bot.text import Code, t


def attack_count(attack: AttackFacts) -> AttackCount:
    """The weapon's Attacks, with more for Rapid Fire at half range, and for Blast and Cleave."""
    keywords, edition, unit_size = attack.keywords, attack.edition, attack.target.models
    count = AttackCount(models=attack.weapon.models, attacks=attack.weapon.attacks)
    if attack.weapon.share:
        count = AttackCount(models=1, attacks=Amount(plus=attack.weapon.share), divided=True)
    if rapid_fire := keywords.use(Key.RAPID_FIRE, Key.HALF_RANGE):
        count = count.but(times=2) if edition.weapon_types else count.but(extra=rapid_fire.value)
    for keyword in filter(None, [_blast(attack), keywords.find(Key.CLEAVE)]):
        if unit_size is None:
            keywords.missing[keyword.key] = "targets"
        elif edition.blast is Blast.LEAST_ATTACKS:
            if unit_size >= 6:
                keywords.apply(keyword)
                count = count.but(least=3)
            if unit_size >= 11:
                count = count.but(attacks=Amount(plus=count.attacks.most))
        elif bonus := (keyword.value.plus or 1) * (unit_size // 5):
            keywords.apply(keyword, bonus)
            count = count.but(extra=count.extra.but(plus=count.extra.plus + bonus))
    if count.attacks.dice and keywords.use(Key.REROLL_ATTACKS):
        count = count.but(reroll_below=average_of(count.attacks))
    return count


def check_blast(weapon: Weapon, circumstances: Circumstances, edition: Edition) -> None:
    """Blast may not target an engaged unit (W40-E12)."""
    engaged = {Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET} - edition.leaves_to_players
    if weapon.has(Key.BLAST) and any(each.key in engaged for each in circumstances.situation):
        cause = t("A Blast weapon cannot target an engaged unit. Leave it out, or give it another target.")
        raise Illegal(cause, rules=["W40-E12"])


def _blast(attack: AttackFacts) -> Keyword | None:
    blast = attack.keywords.find(Key.BLAST)
    if blast and blast.value.plus > 1 and attack.edition.blast is not Blast.X_PER_FIVE:
        cause = t("{name} needs 11th edition: until then Blast has no number.", name=Code(blast.name))
        raise Illegal(cause, ["abilities:Blast", "edition:11"], ["W40-BLAST"])
    return blast
