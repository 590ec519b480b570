"""One entry of a text list as a unit, checked against its datasheet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.frozen import frozen
from bot.lexicon.typos import most_alike
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.input.catalogue.mustering import default_models, enhanced, equipped, model_called, muster
from bot.rules.w40k.input.catalogue.spelling import key, same
from bot.rules.w40k.input.text_lists.entries import Entry
from bot.rules.w40k.input.text_lists.gear import found_gear, implied, share
from bot.rules.w40k.input.text_lists.inquiry import Inquiry
from bot.rules.w40k.input.text_lists.lines import LIST_WORDS
from bot.rules.w40k.input.text_lists.names import Vocabulary, without_loadout, without_note
from bot.rules.w40k.input.text_lists.squads import Group, Item, Squad
from bot.rules.w40k.input.units import require_unit_size
from bot.text import t

PRICE_DRIFT = 1.4
"""Prices change from season to season, but seldom by this much."""


def vocabulary(entry: Entry, sheet: Datasheet | None) -> Vocabulary:
    if sheet is None:
        return Vocabulary((entry.name,))
    gear = frozenset(map(key, (*sheet.weapons, *sheet.unrollable, *sheet.wargear)))
    return Vocabulary((entry.name, *(model.name for model in sheet.models)), gear, sheet.most == 1)


def listed_size(entry: Entry, squad: Squad) -> int | None:
    return max(entry.size or 0, sum(group.count for group in squad.groups)) or None


@frozen
class UnitReader:
    inquiry: Inquiry
    enhancement: Callable[[str], Ability | None]
    is_abridged: bool
    """Whether the list leaves out default weapons."""

    def read(self, entry: Entry, squad: Squad, sheet: Datasheet) -> Unit:
        size = listed_size(entry, squad) or _inferred_size(entry, squad, sheet)
        require_unit_size(size)
        groups = list(squad.groups)
        if missing := size - sum(group.count for group in groups):
            groups.append(Group("", missing))
        doubts = [f"{size} × {entry.name}?"] if _is_size_doubtful(entry, squad, sheet, size) else []
        kinds, held = _kinds(groups, sheet, doubts), list[list[str]]([] for _ in range(size))
        items = squad.items
        spare = [each for each in sheet.weapons if not any(each in found_gear(sheet, one) for one in items)]
        start = 0
        for group in groups:
            places = slice(start, start := start + group.count)
            if group.count:
                share(sheet, self._gear(group.items, sheet, spare, doubts), kinds[places], held[places])
        share(sheet, self._gear(squad.shared, sheet, spare, doubts), kinds, held)
        self._complete(sheet, kinds, held, doubts)
        unit = muster(sheet, [equipped(sheet, kind, gear) for kind, gear in zip(kinds, held, strict=True)])
        for ability in self._enhancements(entry, items, sheet):
            unit = enhanced(unit, ability)
        points = unit.points if entry.points is None else entry.points
        return unit.but(points=points, doubts=tuple(dict.fromkeys((*doubts, *unit.doubts))))

    def _gear(
        self, items: Sequence[Item], sheet: Datasheet, spare: Sequence[str], doubts: list[str]
    ) -> Counter[str]:
        """`spare` is the datasheet's weapons that the list does not name, one of which may be meant."""
        gear = Counter[str]()
        for item in items:
            gear += (found := found_gear(sheet, item))
            if found or self._is_not_gear(item.name, sheet):
                continue
            hint = t("Not on the datasheet of {unit}", unit=sheet.name)
            may_be_weapon = spare and not any(
                each.meaning == "wargear" for each in LIST_WORDS.scan(item.name)
            )
            options, asked = most_alike(item.name, spare), f"gear {sheet.name} {item.name}"
            if may_be_weapon and (meant := self.inquiry.meant(asked, item.name, hint, options)):
                gear[meant] += item.count
            else:
                doubts.append(f"{item.name}?")
        return gear

    def _is_not_gear(self, name: str, sheet: Datasheet) -> bool:
        own = [*sheet.keywords, *(each.name for each in sheet.abilities)]
        return bool(same(without_note(name), own) or self.enhancement(name.removesuffix(" upgrade")))

    def _complete(
        self, sheet: Datasheet, kinds: Sequence[Model], held: Sequence[list[str]], doubts: list[str]
    ) -> None:
        """Default weapons are doubted only where the datasheet has others."""
        added, dropped = list[str](), list[str]()
        for kind, gear in zip(kinds, held, strict=True):
            if self.is_abridged or not any(each in sheet.weapons for each in gear):
                gear += (more := implied(sheet, kind, gear))
                added += [each for each in more if each in sheet.weapons]
                dropped += [each for each in kind.weapons if each not in gear]
        if added and set(sheet.weapons).difference(*held):
            doubts.append(f"+ {', '.join(dict.fromkeys(added))}?")
        if dropped:
            doubts.append(f"− {', '.join(dict.fromkeys(dropped))}?")

    def _enhancements(self, entry: Entry, items: Sequence[Item], sheet: Datasheet) -> list[Ability]:
        """One that is not known has no wording, and so is named as not applied."""
        marked = [
            self.enhancement(name) or Ability(name=without_note(name), kind="enhancement", bears="both")
            for name in entry.enhancements
        ]
        unmarked = [self.enhancement(item.name) for item in items if not found_gear(sheet, item)]
        return list({each.name: each for each in (*marked, *unmarked) if each}.values())


def _kinds(groups: Sequence[Group], sheet: Datasheet, doubts: list[str]) -> list[Model]:
    """Each model as its datasheet has it. Those that the list does not name make up the usual unit."""
    usual = list(default_models(sheet, sum(group.count for group in groups)))
    commonest = Counter(usual).most_common(1)[0][0]
    figures = {each.but(name="", weapons=(), wargear=()) for each in sheet.models}
    named: list[Model | None] = []
    for group in groups:
        kind = _kind(group.name, sheet) if group.name else None
        if group.name and not kind and len(figures) > 1:
            doubts.append(f"{group.name} = {commonest.name}?")
        named += [kind or (commonest.but(name=group.name[:40]) if group.name else None)] * group.count
    for kind in filter(None, named):
        usual.remove(kind if kind in usual else usual[-1])
    return [kind or usual.pop(0) for kind in named]


def _kind(name: str, sheet: Datasheet) -> Model | None:
    names = [model.name for model in sheet.models]
    exact = same(name, names) or same(without_loadout(name), names)
    return sheet.models[names.index(exact)] if exact else model_called(sheet, without_loadout(name))


def _inferred_size(entry: Entry, squad: Squad, sheet: Datasheet) -> int:
    """For an entry that names no models. The official app writes a unit of one model so."""
    if sheet.least == 1 and (entry.details or entry.inline):
        return 1
    if sheet.least <= (most := max((item.count for item in squad.shared), default=0)) <= sheet.most:
        return most
    paid = entry.points or 0
    return min(sheet.points, key=lambda tier: abs(tier[1] - paid), default=(sheet.least, 0))[0]


def _is_size_doubtful(entry: Entry, squad: Squad, sheet: Datasheet, size: int) -> bool:
    counted = sum(group.count for group in squad.groups)
    is_evident = size == 1 and (sheet.most == 1 or any(item.count == 1 for item in squad.shared))
    is_guessed = not (listed_size(entry, squad) or is_evident)
    is_contradicted = entry.size is not None and counted not in (0, entry.size)
    is_unsure = squad.is_unsure and entry.size is None
    is_possible = sheet.least <= size <= sheet.most
    return (
        is_guessed or is_contradicted or is_unsure or not is_possible or any(_mispriced(entry, sheet, size))
    )


def _mispriced(entry: Entry, sheet: Datasheet, size: int) -> Iterator[int]:
    """The other sizes whose price is nearer to what was paid, if this size's is far from it."""
    own = next((price for most, price in sheet.points if size <= most), None)
    if own and (paid := entry.points) and not own / PRICE_DRIFT < paid < own * PRICE_DRIFT:
        yield from (most for most, price in sheet.points if abs(price - paid) < abs(own - paid))
