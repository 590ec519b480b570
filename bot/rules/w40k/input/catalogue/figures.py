"""What every source of datasheets makes of weapons, statlines and core abilities."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.errors import Refusal
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.changes import Change
from bot.rules.w40k.datasheets.effects import Ability, Beneficiary, Condition, Effect, Fact
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.units import Model, Profile
from bot.rules.w40k.input.catalogue.spelling import faction_name, key, likest
from bot.rules.w40k.input.options import AttackOptions

INVULNERABLE = "Invulnerable save"
DAMAGED = "Damaged"
CHAPTERS_PARENT = "Space Marines"
_FIGURES = {"attacks", "skill", "strength", "ap", "damage", "abilities"}


def number(printed: object) -> int | None:
    found = re.search("[0-9]{1,4}", str(printed))
    return int(found[0]) if found else None


def weapon_and_mode(title: str) -> tuple[str, str]:
    title = title.lstrip("➤ ")
    parts = re.fullmatch(r"(.+?)(?: [-‑‐] ?| ?[–—] ?)(.+)", title)
    return (parts[1], parts[2]) if parts else (title, "")


def profile(weapon: str, mode: str, reach: object, figures: Mapping[str, object]) -> Profile | None:
    """None if it cannot be rolled, as when its Strength is a roll of its own."""
    try:
        options = AttackOptions.model_validate({**figures, "toughness": 1})
    except (Refusal, ValueError):
        return None
    melee = str(reach).casefold() == "melee"
    read = options.model_dump(include=_FIGURES)
    return Profile(weapon=weapon, mode=mode, melee=melee, range=None if melee else number(reach), **read)


def protection(
    what: str, needed: int, *conditions: Condition, whom: Beneficiary = Beneficiary.MODEL
) -> Effect:
    change = Change(what, amount=Amount(plus=needed), defending=True)
    return Effect(beneficiary=whom, defending=True, changes=(change,), conditions=conditions)


def limited_invuln(needed: int, *, melee: bool) -> Ability:
    """W40-E31."""
    return Ability(
        name=f"{INVULNERABLE} {needed}+ ({'melee' if melee else 'ranged'})",
        effects=(protection("invuln", needed, Condition(fact=Fact.MELEE, negated=not melee)),),
    )


def damaged(wounds: int) -> Effect:
    """W40-E29."""
    return Effect(
        beneficiary=Beneficiary.MODEL,
        changes=(Change("hit_mod", "add", Amount(plus=-1)),),
        conditions=(Condition(fact=Fact.WOUNDS_AT_MOST, number=wounds),),
    )


def core_fnp(abilities: Iterable[Ability]) -> int:
    found = (
        re.fullmatch(r"(?i)feel no pain ([2-6])\+", each.name) for each in abilities if each.kind == "core"
    )
    return min((int(match[1]) for match in found if match), default=IMPOSSIBLE)


def with_statlines(names: Sequence[str], statlines: Sequence[Model], doubts: list[str]) -> list[Model]:
    """A model for each name. A statline that several models share is called after just the last of them."""
    places = [likest(name, [each.name for each in statlines]) for name in names]
    spare = [each for at, each in enumerate(statlines) if at not in places]
    models = []
    for at, name in enumerate(names):
        following = [statlines[place] for place in places[at:] if place is not None]
        likely = following[:1] if places[at] is not None else spare or [*following[:1], statlines[0]]
        if len({each.but(name="", leadership=None) for each in likely}) > 1:
            doubts.append(f"{name}: T{likely[0].toughness} {likely[0].save}+ W{likely[0].wounds}?")
        models.append(likely[0].but(name=name))
    return models


def with_characters(models: Sequence[Model], counts: Sequence[int], keywords: Sequence[str]) -> list[Model]:
    """The sources pool a unit's keywords. Where one model has a retinue, CHARACTER is his alone."""
    if key("Character") not in map(key, keywords):
        return list(models)
    has_retinue = (
        counts[0] == 1 and sum(counts) > 1 and any(each.wounds < models[0].wounds for each in models)
    )
    return [model.but(character=at == 0 or not has_retinue) for at, model in enumerate(models)]


def chapter_or(faction: str, faction_keywords: Sequence[str]) -> str:
    names = [faction_name(each) for each in faction_keywords]
    chapters = [each for each in names if each != CHAPTERS_PARENT]
    return chapters[0] if CHAPTERS_PARENT in names and chapters else faction
