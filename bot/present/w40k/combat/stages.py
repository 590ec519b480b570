"""The headings and modifiers of an attack's stages, which rolls and odds share, and the wound table."""

from bot.present.lookup.tables import rule_table
from bot.present.passages import Passage
from bot.present.w40k.line_wrap import UNDER, listed
from bot.present.w40k.names import called, keyword_name
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.sequence.plan import Effect, HitRoll, Roll, SaveRoll, Stage, Unapplied, WoundRoll
from bot.rules.w40k.sequence.wound_roll import score_to_wound
from bot.text import Code, Markup, Text, Words, join, t

_REROLLS = {"ones": t("re-roll 1s"), "failed": t("re-roll failures"), "fish": t("fish for criticals")}


def footnote(edition: int) -> Text:
    return t("40k {edition}", edition=EDITION.choices[edition])


def weapon_title(count: int, title: str, target: str | None) -> Words:
    weapon = t("{count} × {weapon}", count=count, weapon=called(title))
    named = t("{weapon} at {unit}", weapon=weapon, unit=target) if target else weapon
    return join("", [Markup("__"), named, Markup("__")])


def hit_heading(roll: HitRoll) -> Text:
    if roll.automatic:
        return t("**Hit** automatically")
    return t("**Hit {need}+**", need=roll.need) if roll.possible else t("**Hit** impossible")


def wound_heading(roll: WoundRoll) -> Text:
    if not roll.possible:
        return t("**Wound** (S{s} v T{t}) impossible", s=roll.strength, t=roll.toughness)
    return t("**Wound {need}+** (S{s} v T{t})", need=roll.need, s=roll.strength, t=roll.toughness)


def save_heading(roll: SaveRoll) -> Text:
    if roll.invulnerable:
        return t("**Invulnerable {need}+**", need=roll.need)
    return t("**Save {need}+**", need=roll.need) if roll.possible else t("**No save**")


def modifiers(stage: Stage) -> list[Words]:
    """What was applied to a stage, as lines to go under it."""
    return listed(UNDER, applied_to(stage))


def applied_to(stage: Stage) -> list[Words]:
    applied = [_effect(effect) for effect in stage.effects if effect.modifier]
    if isinstance(stage, SaveRoll) and stage.ap and stage.armour < IMPOSSIBLE and not stage.invulnerable:
        applied.insert(0, t("{save}+ armour at AP {ap}", save=stage.armour, ap=_signed(stage.ap)))
    if isinstance(stage, Roll):
        if stage.capped_at is not None:
            applied.append(t("capped at {modifier}", modifier=_signed(stage.capped_at)))
        if stage.reroll:
            applied.append(_REROLLS[stage.reroll])
    applied += [_effect(effect) for effect in stage.effects if not effect.modifier]
    if _rerolls_low_amounts(stage):
        applied.append(t("a roll below the average is re-rolled"))
    applied += [
        t("{ability} is taken to apply to this target", ability=keyword_name(effect.source.partition(":")[0]))
        for effect in stage.effects
        if effect.assumed and effect.source
    ]
    if isinstance(stage, WoundRoll) and stage.assumes_keyword:
        applied.append(t("Anti is taken to apply to this target"))
    if isinstance(stage, SaveRoll) and stage.limited:
        applied.append(t("a save is never better than 2+"))
    return applied


def _rerolls_low_amounts(stage: Stage) -> bool:
    by_average = (Key.REROLL_ATTACKS, Key.REROLL_DAMAGE, Key.REROLL_ONE_DAMAGE)
    return any(effect.source in by_average for effect in stage.effects)


def mixed_toughness(roll: WoundRoll) -> Words | None:
    """It is the same for every weapon, so it is said apart from their rolls."""
    lower = Code(f"changes:T{max(roll.toughness - 1, 1)}")
    return t("Toughness is mixed; {option} sets another", option=lower) if roll.mixed_toughness else None


def _signed(modifier: int) -> Markup:
    return Markup(f"{modifier:+}".replace("-", "−"))


def _effect(effect: Effect) -> Words:
    source = keyword_name(effect.source) if effect.source else t("modifier")
    return join(" ", [source, _signed(effect.modifier)]) if effect.modifier else source


def not_applied(unapplied: tuple[Unapplied, ...]) -> list[Words]:
    headings = {
        "unknown": t("**Unknown, not applied:**"),
        "edition": t("**Not in this edition:**"),
        "players": t("**For you to apply:**"),
        "no effect": t("**No effect here:**"),
        "not in odds": t("**Not counted in these odds:**"),
    }
    lines: list[Words] = []
    for reason, heading in headings.items():
        lines += listed(heading, (keyword_name(idle.name) for idle in unapplied if idle.reason == reason))
    return lines + [
        t(
            "**{name}** not applied\n↳ add {missing} to use it",
            name=keyword_name(idle.name),
            missing=Code(idle.needs),
        )
        for idle in unapplied
        if idle.needs
    ]


_TOUGHNESS = 4
# Each comparison has a Strength of its kind, so that the rules themselves give the roll.
_ROWS = (
    (8, t("S is double T or more")),
    (5, t("S is more than T")),
    (4, t("S equals T")),
    (3, t("S is less than T")),
    (2, t("S is half T or less")),
)


@rule_table("w40k-wounding")
def wounding() -> Passage:
    rows = (
        t("**{need}+** {comparison}", need=score_to_wound(strength, _TOUGHNESS), comparison=comparison)
        for strength, comparison in _ROWS
    )
    return Passage(working=tuple(rows))
