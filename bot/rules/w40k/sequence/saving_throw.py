"""What the target needs to save a wound."""

from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.editions import Cover
from bot.rules.w40k.sequence.cover import benefit_of_cover
from bot.rules.w40k.sequence.modifiers import AttackFacts
from bot.rules.w40k.sequence.plan import SaveRoll


def saving_throw(attack: AttackFacts, *, critical: bool = False) -> SaveRoll:
    """Armour, worsened by AP and improved by cover; or the invulnerable save if that is better (W40-14)."""
    target, edition, ap = attack.target, attack.edition, attack.weapon.ap
    if critical and (better := attack.keywords.use(Key.CRITICAL_AP)):
        ap -= better.value.plus
    armour = max(target.save, edition.best_save)
    cover = None if edition.cover is Cover.SKILL else benefit_of_cover(attack)
    if edition.cover is Cover.SAVE_BUT_NOT_TO_TWO_UP and armour <= 3 and ap == 0:
        cover = None
    modified = armour - ap - (1 if cover else 0)
    need = min(max(modified, 2), IMPOSSIBLE)  # A 1 always fails.
    invulnerable = target.invuln < need
    if invulnerable:
        need = target.invuln
    elif cover:
        attack.keywords.apply(cover, +1)
    return SaveRoll(need=need, invulnerable=invulnerable, armour=armour, limited=armour != target.save, ap=ap)
