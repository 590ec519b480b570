"""One top-level selection as a `Unit`: each model with its own statline, weapons and defences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.errors import Invalid
from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE, MAX_STRENGTH
from bot.rules.w40k.datasheets.units import MAX_UNIT_MODELS, Model, Profile, Unit
from bot.rules.w40k.input.lists.abilities import abilities_on, as_ability
from bot.rules.w40k.input.lists.defences import read_defences
from bot.rules.w40k.input.lists.squads import Group, muster
from bot.rules.w40k.input.lists.statlines import closest, first_number, is_named_for, statlines, unhurt, words
from bot.rules.w40k.input.lists.tree import Selection, Sheet, doubt, multiple
from bot.rules.w40k.input.lists.weapons import CLOSE_COMBAT_WEAPON, by_weapon, read_weapon
from bot.rules.w40k.input.options import MAX_WOUNDS
from bot.rules.w40k.input.prose import effects_of
from bot.text import t

MAX_CARRIED = 60
_BORNE = ("wargear", "enhancement")
Weapon = tuple[Profile, ...]
_CAPACITY = re.compile(r"(?i)transport capacity of ([0-9]{1,3})\b")


@dataclass(eq=False)
class _Figure:
    """A model while it is being equipped."""

    group: Group
    statline: Sheet
    model: Model
    weapons: list[Weapon] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)

    def carries(self, weapon: str) -> bool:
        return any(comparable(each[0].weapon) == comparable(weapon) for each in self.weapons)


def read_unit(selection: Selection) -> Unit | None:
    """None if no model of it has a statline that can be read."""
    groups, shared = muster(selection)
    if sum(group.count for group in groups) > MAX_UNIT_MODELS:
        raise Invalid(t("{unit} has more than {most} models.", unit=selection.name, most=MAX_UNIT_MODELS))
    doubts = _doubtful_counts(groups)
    figures = [figure for group in groups for figure in _figures(group, selection, shared, doubts)]
    if not figures:
        return None
    for group in [*groups, *filter(None, [shared])]:
        holders = [figure for figure in figures if group is shared or figure.group is group]
        for item in (group.selection, *group.gear) if holders else ():
            _arm(holders, item, doubts, each=item is group.selection)
            _endow(holders, item, selection, doubts, each=item is group.selection)
    printed = tuple(dict.fromkeys(ability for figure in figures for ability in figure.abilities))
    common = {each for each in printed if all(each in figure.abilities for figure in figures)}
    for figure in figures:
        doubts += _unexplained_save(figure)
        borne = (each for each in figure.abilities if each not in common or each.kind in _BORNE)
        figure.model = figure.model.but(wargear=tuple(dict.fromkeys(each.name for each in borne)))
        if first_number(figure.statline.values.get("a", "")) and not figure.carries(CLOSE_COMBAT_WEAPON.name):
            plain = read_weapon(
                CLOSE_COMBAT_WEAPON.name, (("", CLOSE_COMBAT_WEAPON),), figure.statline, doubts
            )
            figure.weapons += [plain] if plain else []
    names = _weapon_names(figures)
    characters = _characters(selection, figures)
    keywords = [
        *selection.keywords,
        *(word for group in groups if shared for word in group.selection.keywords),
    ]
    costs = [each.points for each in selection.walk() if each.points is not None]
    capacity = _CAPACITY.search(" ".join(each.text for each in printed))
    return Unit(
        name=selection.name,
        models=tuple(
            each.model.but(
                weapons=tuple(names[weapon] for weapon in each.weapons), character=each in characters
            )
            for each in figures
        ),
        profiles=tuple(profile.but(weapon=name) for weapon, name in names.items() for profile in weapon),
        keywords=tuple(dict.fromkeys(keywords)),
        abilities=tuple(dict.fromkeys(each.name for each in printed)),
        printed=printed,
        points=sum(costs) if costs else None,
        capacity=int(capacity[1]) if capacity else None,
        doubts=tuple(dict.fromkeys(doubts)),
    )


def _doubtful_counts(groups: Sequence[Group]) -> list[str]:
    """The models that were counted although the list does not give them as such."""
    counts: Counter[str] = Counter()
    for group in groups:
        if group.selection.kind != "model" or group.count != group.selection.number:
            counts[group.name] += group.count
    return [", ".join(f"{count} × {name}" for name, count in counts.items()) + "?"] if counts else []


def _figures(group: Group, unit: Selection, shared: Group | None, doubts: list[str]) -> list[_Figure]:
    own = statlines(group.sheets)
    candidates = own or (statlines(shared.sheets) if shared else [])
    everywhere = statlines(unit.all_sheets())
    if not own and not any(words(group.name) & words(sheet.name) for sheet in candidates):
        candidates = [*candidates, *everywhere]
    elif not own:
        candidates = [*candidates, *(sheet for sheet in everywhere if is_named_for(group.name, sheet))]
    if not candidates:
        return []
    statline = closest(group.name, candidates)
    if len({sheet.text for sheet in candidates}) > 1 and not words(group.name) & words(statline.name):
        doubts.append(f"{group.name} = {statline.name}?")
    statline = unhurt(unhurt(statline, group.sheets), unit.all_sheets())
    numbers = {key: first_number(value) or 0 for key, value in statline.values.items()}
    if not (0 < numbers["t"] <= MAX_STRENGTH and 0 < numbers["w"] <= MAX_WOUNDS):
        doubts.append(doubt(f"{group.count} × {group.name}", statline.text))
        return []
    invuln = statline.values.get("insv", "")
    model = Model(
        name=group.name,
        toughness=numbers["t"],
        wounds=numbers["w"],
        save=min(numbers.get("sv") or IMPOSSIBLE, IMPOSSIBLE),
        invuln=int(invuln[0]) if invuln.rstrip("+") in set("23456") else IMPOSSIBLE,
        leadership=numbers.get("ld") or None,
    )
    return [_Figure(group, statline, model) for _ in range(group.count)]


def _arm(holders: Sequence[_Figure], item: Selection, doubts: list[str], *, each: bool) -> None:
    """`each` is for a profile on the row of the models themselves, which has no number of its own."""
    weapons = by_weapon(item.sheets)
    for name, modes in weapons.items():
        times = multiple(item.name)[0] if len(weapons) == 1 and multiple(name)[0] == 1 else 1
        count = item.number if item.number == times * len(holders) else item.number * times
        lacking = [figure for figure in holders if not figure.carries(name)]
        melee = comparable(modes[0][1].values.get("range", "")) == "melee"
        read: dict[str, Weapon] = {}
        for figure in lacking if each else _spread(holders, count, melee=melee):
            if figure.statline.text not in read:
                read[figure.statline.text] = read_weapon(name, modes, figure.statline, doubts)
            if len(figure.weapons) >= MAX_CARRIED:
                raise Invalid(
                    t("{model} has more than {most} weapons.", model=figure.model.name, most=MAX_CARRIED)
                )
            if weapon := read[figure.statline.text]:
                figure.weapons.append(weapon)


def _spread(holders: Sequence[_Figure], count: int, *, melee: bool = False) -> Iterator[_Figure]:
    """Who gets each of `count` things: the least armed first, and then a group of just that size."""

    def need(figure: _Figure) -> tuple[int, bool]:
        return sum(weapon[0].melee == melee for weapon in figure.weapons), figure.group.count != count

    queue = sorted(holders, key=need)
    return (queue[index % len(queue)] for index in range(count))


def _endow(
    holders: Sequence[_Figure], item: Selection, unit: Selection, doubts: list[str], *, each: bool
) -> None:
    """A defence that a model always has goes into its figures. Any other ability is kept as it is worded."""
    for sheet in abilities_on(item, is_gear=not each):
        ability, defences = as_ability(sheet, None if each else item), read_defences(sheet)
        if defences.doubtful and _only_explains(sheet, unit):
            continue
        may_name_a_model = defences.rolls or defences.reworded or ability.name != sheet.name
        named = _named(holders, sheet) if may_name_a_model else []
        for figure in named or (holders if each else _spread(holders, min(item.number, len(holders)))):
            best = {key: min(roll, getattr(figure.model, key)) for key, roll in defences.rolls.items()}
            figure.model = figure.model.but(**best)
            if ability.kind == "core":
                figure.abilities.append(ability)
            elif not defences.complete:
                figure.abilities.append(ability.but(effects=defences.reworded))
        if defences.doubtful:
            doubts.append(doubt(sheet.name, sheet.text))


def _only_explains(sheet: Sheet, unit: Selection) -> bool:
    """Whether it is the general rule for a defence that another of the unit's abilities gives."""
    name = comparable(sheet.name)
    if not (sheet.is_rule and name in ("feel no pain", "invulnerable save")):
        return False
    return any(name in comparable(f"{each.name} {each.text}") for each in unit.all_sheets() if each != sheet)


def _unexplained_save(figure: _Figure) -> list[str]:
    """A starred invulnerable save has a condition, which one of the model's abilities should give."""
    invuln = figure.statline.values.get("insv", "")
    changes = (
        change for each in figure.abilities for effect in effects_of(each) for change in effect.changes
    )
    if not invuln.strip("23456+-") or any(change.what == "invuln" for change in changes):
        return []
    return [doubt(figure.model.name, f"InSv {invuln}")]


def _named(holders: Sequence[_Figure], ability: Sheet) -> list[_Figure]:
    """The models that an ability singles out."""
    said = f"{ability.name} {ability.text.partition('.')[0]}".replace(" with ", " ")
    if "in this unit" in comparable(said) and "(" not in ability.name:
        return []
    return [figure for figure in holders if words(figure.statline.name) <= words(said)]


def _characters(unit: Selection, figures: Sequence[_Figure]) -> list[_Figure]:
    def is_character(selection: Selection) -> bool:
        return "character" in map(comparable, selection.keywords)

    marked = [figure for figure in figures if is_character(figure.group.selection)]
    if marked or not is_character(unit):
        return marked
    # The keyword is on the whole unit, but belongs to its chief and not to the retinue.
    most = max(figure.model.wounds for figure in figures)
    return [figure for figure in figures if figure.model.wounds == most]


def _weapon_names(figures: Sequence[_Figure]) -> dict[Weapon, str]:
    """Where one name has several profiles, all but the commonest are named for their first bearer too."""
    names: dict[Weapon, str] = {}
    carried = Counter(weapon for figure in figures for weapon in figure.weapons)
    for weapon, _ in carried.most_common():
        bearer = next(figure.model.name for figure in figures if weapon in figure.weapons)
        name, taken = weapon[0].weapon, set(map(comparable, names.values()))
        options = (name, f"{name} [{bearer}]", f"{name} [{bearer} {len(names)}]")
        names[weapon] = next(option for option in options if comparable(option) not in taken)
    return {weapon: names[weapon] for weapon in carried}
