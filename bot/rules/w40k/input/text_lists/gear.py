"""Finding a list's weapons and wargear on a datasheet, and sharing them among the models."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Model
from bot.rules.w40k.input.catalogue.mustering import gear_called
from bot.rules.w40k.input.catalogue.spelling import stems
from bot.rules.w40k.input.text_lists.lines import LIST_WORDS
from bot.rules.w40k.input.text_lists.names import without_note
from bot.rules.w40k.input.text_lists.squads import Item

MAX_CARRIED = 20
_PLAYERS_NOTE = re.compile(r" (?:[-+] |[A-Z]{1,3} ?[0-9]).*")


def found_gear(sheet: Datasheet, item: Item) -> Counter[str]:
    """By the datasheet's names. One item may be two things, or hold a weapon, as a drone does."""
    if whole := gear_called(sheet, item.name):
        return Counter({whole: item.count})
    bare = without_note(_PLAYERS_NOTE.sub("", item.name))
    own = gear_called(sheet, bare) or _but_for_its_owner(sheet, bare)
    parts = [own] if own else [gear_called(sheet, each) for each in re.split(" (?:&|and|with|w/) ", bare)]
    found = Counter({part: item.count for part in parts if part} if all(parts) else {})
    for held in item.holds:
        found |= found_gear(sheet, held)
    return found


def _but_for_its_owner(sheet: Datasheet, name: str) -> str | None:
    """A Scout's `Sniper rifle` is a Scout sniper rifle, but a `Flamer` is never a Heavy flamer."""
    owners = set(stems(sheet.name))

    def bare(weapon: str) -> list[str]:
        kept = (word for word in weapon.split() if LIST_WORDS.meaning(word) != "needless")
        return list(dropwhile(owners.__contains__, stems(" ".join(kept))))

    alike = [each for each in sheet.weapons if bare(each) == bare(name) != []]
    return alike[0] if len(alike) == 1 else None


def sort_of(sheet: Datasheet, name: str) -> str:
    """A model seldom carries two things of one sort."""
    profiles = [each for each in sheet.profiles if each.weapon == name]
    if not profiles:
        return "wargear"
    if any(each.melee for each in profiles):
        return "melee"
    return "pistol" if re.search("(?i)pistol|close.quarters", name + profiles[0].abilities) else "ranged"


def share(sheet: Datasheet, gear: Counter[str], kinds: Sequence[Model], held: Sequence[list[str]]) -> None:
    """Add to what each model holds. A list gives only totals, so options are kept on the same models."""

    def need(at: int, name: str) -> tuple[int, int, int]:
        usual, sort = (*kinds[at].weapons, *kinds[at].wargear), sort_of(sheet, name)
        unlike = sum((each in usual) != (name in usual) for each in held[at])
        return held[at].count(name), sum(sort_of(sheet, each) == sort for each in held[at]), unlike

    for name, count in gear.most_common():
        each_has, spare = divmod(min(count, MAX_CARRIED * len(held)), len(held))
        neediest = sorted(range(len(held)), key=lambda at: need(at, name))[:spare] if spare else []
        for at, own in enumerate(held):
            own += [name] * (each_has + (at in neediest))


def implied(sheet: Datasheet, kind: Model, held: Sequence[str]) -> list[str]:
    """A model's default gear, less what the list names and what an option has plainly replaced."""
    usual = (*kind.weapons, *kind.wargear)
    options = {sort_of(sheet, each) for each in held if each not in usual}
    sorts = Counter(sort_of(sheet, each) for each in set(usual))
    replaced = {sort for sort in options if sorts[sort] == 1}
    return [each for each in usual if each not in held and sort_of(sheet, each) not in replaced]
