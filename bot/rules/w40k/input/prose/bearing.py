"""What an ability that was not read may change, so that a reply can name it."""

from functools import lru_cache

from bot.frozen import frozen
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.input.prose.table import MAX_TEXT, patterns, plain


@frozen
class Bearing:
    attacking: bool = False
    """Whether it may change an attack that its unit makes, or that a unit it reaches makes."""
    defending: bool = False
    others: bool = False
    """Whether it may reach other units, as an aura or a selection does."""
    melee: bool | None = None
    """None unless it is plainly for only melee attacks, or only ranged ones."""


def bears_on(ability: Ability) -> Bearing:
    """It errs towards bearing."""
    name = plain(ability.name[:MAX_TEXT])
    if any(core.fullmatch(name) for core in patterns("signs", "core")):
        return Bearing()
    if ability.text.strip():
        return _of_text(ability.text)
    bears = ability.bears or "both"
    return Bearing(attacking=bears in {"attacking", "both"}, defending=bears in {"defending", "both"})


@lru_cache(maxsize=2048)
def _of_text(text: str) -> Bearing:
    if len(text) > 4 * MAX_TEXT:
        return Bearing(attacking=True, defending=True, others=True)
    text = plain(text)
    for harmless in patterns("signs", "harmless"):
        text = harmless.sub("", text)

    def shows(sign: str) -> bool:
        return any(each.search(text) for each in patterns("signs", sign))

    attacking, defending = shows("attacking"), shows("defending")
    if not attacking and not defending:
        if not shows("either") and not shows("elsewhere"):
            return Bearing()
        attacking = defending = True
    others = shows("others")
    # Weakening an enemy's attacks protects the holder, and weakening its defence helps the holder attack.
    if (others and shows("hostile")) or shows("penalty"):
        attacking = defending = True
    is_one_kind = shows("melee") != shows("ranged") and not shows("any_kind")
    return Bearing(attacking, defending, others, shows("melee") if is_one_kind else None)
