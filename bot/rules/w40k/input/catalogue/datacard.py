"""One card of a Game Datacards faction file, as a datasheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.units import Model, Profile
from bot.rules.w40k.input.catalogue import figures
from bot.rules.w40k.input.catalogue.composition import compositions, equip, read_kinds
from bot.rules.w40k.input.catalogue.datacards_format import Abilities, Card, Invulnerable, Mode, Statline
from bot.rules.w40k.input.catalogue.figures import number
from bot.rules.w40k.input.catalogue.spelling import key, likest, same, unmarked

_DAMAGED = re.compile(
    r"while this model has 1-([0-9]{1,3}) wounds remaining, "
    r"(?:subtract [0-9]+ from (?:its|this model'?s) objective control characteristic,? and )?"
    r"each time (?:this model|it) makes an attack, subtract 1 from the hit roll\.?"
)
_LIMITED = re.compile(
    r"(?:this model has a )?(?:([2-6])\+ (?:invulnerable save )?)?against (ranged|melee) attacks(?: only)?\.?"
)
_LEADS = re.compile(r"(?i)can be attached to the following units?:?(.*)", re.DOTALL)
_LED_AS = re.compile(r"(?i)can be attached to (?:an? )?([^,.]+?)(?: unit)?, it can be attached to this unit")


def read_card(card: Card, faction: str, edition: int, source: str) -> Datasheet | None:
    """None if it has no statline."""
    abilities, doubts = list(_abilities(card.abilities)), list[str]()
    statlines = [line for each in card.stats if (line := _statline(each, figures.core_fnp(abilities)))]
    if not statlines:
        return None
    profiles, unrollable = _weapons(card, doubts)
    weapons = list(dict.fromkeys([*(each.weapon for each in profiles), *unrollable]))
    wargear = [each.name for each in abilities if each.kind == "wargear"]
    kinds = read_kinds([*card.composition, *_strays(card.loadout)], statlines[0].name or card.name)
    loadout = "\n".join([card.loadout, *card.composition])
    loadout_doubts: list[str] = []
    kinds = equip(kinds, loadout, list(dict.fromkeys([*weapons, *wargear])), loadout_doubts)
    sizes = compositions(kinds)
    models = [
        model.but(
            weapons=tuple(each for each in kind.gear or () if each in weapons),
            wargear=tuple(filter(None, (same(each, wargear) for each in kind.gear or ()))),
        )
        for kind, model in zip(
            kinds, figures.with_statlines([each.name for each in kinds], statlines, doubts), strict=True
        )
    ]
    models, saves = _invulnerable(card.abilities.invul, models)
    prose = [card.leader, *(each.description for each in card.abilities.special)]
    prices = ((number(each.models), number(each.cost)) for each in reversed(card.points))
    points = sorted({size: cost for size, cost in prices if size and cost is not None}.items())
    capacity = re.search(r"(?i)transport capacity of ([0-9]{1,3})", card.transport)
    return Datasheet(
        name=card.name,
        faction=figures.chapter_or(faction, card.factions),
        edition=edition,
        source=source,
        models=figures.with_characters(models, [most for _, most in sizes[0]], card.keywords),
        compositions=sizes,
        profiles=profiles,
        keywords=tuple(filter(None, dict.fromkeys([*card.keywords, *card.factions]))),
        abilities=(*abilities, *saves),
        leads=card.leads.units or [name for each in prose for name in _leads(each)],
        led_as=tuple(name for each in prose for name in _LED_AS.findall(unmarked(each))),
        points=points,
        usual_size=points[0][0] if points else None,
        capacity=capacity and capacity[1],
        is_fringe=card.legends,
        unrollable=unrollable,
        doubts=tuple(dict.fromkeys(doubts)),
        loadout_doubts=tuple(dict.fromkeys(loadout_doubts)),
    )


def _strays(loadout: str) -> list[str]:
    """Lines of the composition that some cards have in their loadout."""
    return [
        each for each in unmarked(loadout).splitlines() if re.fullmatch("OR|[■▪] [0-9][^:]*", each.strip())
    ]


def _statline(line: Statline, fnp: int) -> Model | None:
    toughness, wounds = number(line.t), number(line.w)
    if not toughness or not wounds:
        return None
    save = min(number(line.sv) or IMPOSSIBLE, IMPOSSIBLE)
    return Model(
        name=line.name, toughness=toughness, save=save, wounds=wounds, fnp=fnp, leadership=number(line.ld)
    )


def _abilities(given: Abilities) -> Iterator[Ability]:
    yield from (Ability(name=each, kind="core") for each in given.core if each)
    yield from (Ability(name=each, kind="army") for each in given.faction if each)
    for each in (*given.other, *given.special):
        yield Ability(name=each.name, text=each.description)
    for choice in given.primarch:
        for each in choice.abilities:
            yield Ability(name=each.name, text=each.description, option_of=choice.name or each.name)
    for each in given.wargear:
        yield Ability(name=each.name, text=each.description, kind="wargear")
    if text := given.damaged.description:
        usual = _DAMAGED.fullmatch(comparable(unmarked(text)))
        effects = (figures.damaged(int(usual[1])),) if usual else ()
        yield Ability(name=figures.DAMAGED, text=text, effects=effects)


def _invulnerable(save: Invulnerable, models: Sequence[Model]) -> tuple[list[Model], list[Ability]]:
    """One that has a condition is an ability (W40-E31), and is left unapplied if that cannot be read."""
    needed, note = min(number(save.value) or IMPOSSIBLE, IMPOSSIBLE), comparable(save.info)
    protected = [model.but(invuln=needed) for model in models]
    if not note or re.fullmatch(r"see .+ ability\.?", note):
        return protected, []
    if limited := _LIMITED.fullmatch(note):
        better = int(limited[1] or needed)
        ability = figures.limited_invuln(better, melee=limited[2] == "melee")
        return list(models) if better == needed else protected, [ability]
    names = [model.name for model in models]
    if (only := re.fullmatch(r"(.+) models? only\.?", note)) and (at := likest(only[1], names)) is not None:
        return [model.but(invuln=needed) if model.name == names[at] else model for model in models], []
    return list(models), [
        Ability(name=f"{figures.INVULNERABLE} {save.value} ({save.info})", bears="defending")
    ]


def _weapons(card: Card, doubts: list[str]) -> tuple[list[Profile], list[str]]:
    """Also the names of the weapons that have a profile which cannot be rolled."""
    profiles: dict[tuple[str, bool], Profile] = {}
    spellings: dict[str, str] = {}
    unrollable = []
    for weapons, melee in ((card.ranged, False), (card.melee, True)):
        modes = [(figures.weapon_and_mode(mode.name), mode) for weapon in weapons for mode in weapon.profiles]
        kin = Counter(key(name) for (name, _), _ in modes)
        for (name, mode), printed in modes:
            weapon = spellings.setdefault(key(name), name)
            read = _profile(weapon, mode if kin[key(name)] > 1 else "", printed, melee=melee)
            if not read:
                unrollable.append(weapon)
            elif profiles.setdefault((read.title, melee), read) != read:
                doubts.append(f"{read.title}: A{read.attacks} {read.skill} S{read.strength}?")
    return list(profiles.values()), list(dict.fromkeys(unrollable))


def _profile(weapon: str, mode: str, printed: Mode, *, melee: bool) -> Profile | None:
    read = printed.model_dump(include={"attacks", "skill", "strength", "ap", "damage"})
    read["abilities"] = ", ".join(printed.keywords)
    if not printed.attacks or not printed.damage:
        return None
    return figures.profile(weapon, mode, "Melee" if melee else printed.range, read)


def _leads(prose: str) -> list[str]:
    """The last name may run on into a sentence."""
    found = _LEADS.search(unmarked(prose))
    entries = re.split(r"[■▪•◦\n,]", re.split(r"\b(?:You|This model|If) ", found[1])[0]) if found else []
    return [name for each in entries if (name := each.strip(" ."))]
