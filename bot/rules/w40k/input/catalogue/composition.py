"""A datasheet's unit composition and default loadout, from the sentences in which it prints them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.lexicon.names import Fit
from bot.lexicon.spelling import plain
from bot.rules.w40k.datasheets.factions import Composition
from bot.rules.w40k.datasheets.units import MAX_UNIT_MODELS
from bot.rules.w40k.input.catalogue.spelling import key, likest, same, unmarked
from bot.rules.w40k.input.names import closest

_COUNTED = re.compile(r"([0-9]{1,3})(?: ?- ?([0-9]{1,3}))? (.+)")
_LOADOUT = re.compile(
    r"([^.:\n]{1,200}?) (?:is|are)(?: each)? (additionally )?equipped with:? ?([^\n]+?)(?:\.(?!\w)|\n|$)"
)
_ALL = re.compile(r"(?i)(?:this|every|each|all) models?|this unit")
_OTHERS = re.compile(r"(?i)(?:every|each|all) other models?")
_SOME = re.compile(r"(?i)(one|[0-9]{1,2}) (?:other )?(.+)")
_ITEM = re.compile(r"(?:([0-9]{1,2})x? |an? |the )?(.+)")


@dataclass
class Kind:
    """Models of one name and loadout."""

    name: str
    counts: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The least and the most in each of the alternative compositions."""
    gear: list[str] | None = None


def read_kinds(lines: Sequence[str], fallback: str) -> list[Kind]:
    """From lines such as `1 Nob and 9-19 Boyz`, with `OR` between alternatives."""
    kinds: dict[str, Kind] = {}
    alternative = 0
    for line in (plain(unmarked(each)).strip("▪■• .") for each in lines):
        alternative += line.upper() == "OR" and bool(kinds)
        line = re.sub(r"(?i) ?-? ?epic hero.*", "", line)
        for part in re.split(r"(?:,| and) (?=[0-9])", line) if _COUNTED.match(line) else ():
            if counted := _COUNTED.fullmatch(part):
                least, most = (min(int(each or counted[1]), MAX_UNIT_MODELS) for each in counted.groups()[:2])
                name = counted[3].removesuffix(" models").removesuffix(" model")
                kinds.setdefault(key(name), Kind(name)).counts[alternative] = least, most
    return list(kinds.values()) or [Kind(fallback, {0: (1, 1)})]


def compositions(kinds: Sequence[Kind]) -> tuple[Composition, ...]:
    alternatives = sorted({each for kind in kinds for each in kind.counts})
    found = (tuple(kind.counts.get(each, (0, 0)) for kind in kinds) for each in alternatives)
    return tuple(sorted(found, key=lambda each: sum(least for least, _ in each)))


def equip(kinds: Sequence[Kind], loadout: str, known: Sequence[str], doubts: list[str]) -> list[Kind]:
    """`known` names the weapons and wargear. A sentence about some of a kind makes them a kind apart."""
    apart: list[Kind] = []
    for sentence in _LOADOUT.finditer(plain(unmarked(loadout))):
        subject, gear = sentence[1].strip(), _gear(sentence[3], known, doubts)
        if " added to " in subject:
            continue
        if re.match("(?i)if |for every ", subject):
            doubts.append(sentence[0].strip())
        elif (some := _SOME.fullmatch(subject)) and (found := _meant(some[2], kinds)):
            count = 1 if some[1].lower() == "one" else int(some[1])
            apart.append(_split(found[0], count, [*(found[0].gear or ()), *gear] if sentence[2] else gear))
        else:
            for kind in _meant(subject, kinds):
                kind.gear = [*(kind.gear or ()), *gear] if sentence[2] else gear
    every = [each for kind in kinds for each in (kind, *(one for one in apart if one.name == kind.name))]
    present = [each for each in every if any(most for _, most in each.counts.values())] or list(kinds)
    doubts += [f"{each.name}: default loadout?" for each in present if each.gear is None and known]
    return present


def _meant(subject: str, kinds: Sequence[Kind]) -> list[Kind]:
    if _ALL.fullmatch(subject):
        return list(kinds)
    if _OTHERS.fullmatch(subject) or (len(kinds) == 1 and kinds[0].gear is None):
        return [kind for kind in kinds if kind.gear is None]
    names = [kind.name for kind in kinds]
    parts = [subject] if same(subject.partition(" ")[2], names) else re.split(", | and ", subject)
    places = (likest(re.sub("(?i)^(?:the|every|each|an?) ", "", part), names) for part in parts)
    return [kinds[place] for place in places if place is not None]


def _split(kind: Kind, count: int, gear: list[str]) -> Kind:
    taken = {each: min(count, most) for each, (_, most) in kind.counts.items()}
    counts = {each: (min(taken[each], least), taken[each]) for each, (least, _) in kind.counts.items()}
    kind.counts = {
        each: (max(least - taken[each], 0), most - taken[each]) for each, (least, most) in kind.counts.items()
    }
    return Kind(kind.name, counts, gear)


def _near(name: str, known: Sequence[str]) -> str | None:
    """The sentence and the table of weapons may differ by a word or a slip of the pen."""
    fit, found = closest(name, known)
    if fit is Fit.NONE:
        found = [each for each in known if key(name).endswith(key(each))]
    return found[0] if len(found) == 1 else None


def _gear(listed: str, known: Sequence[str], doubts: list[str]) -> list[str]:
    gear: list[str] = []
    for item in filter(None, map(str.strip, listed.split(";"))):
        count, name = found.groups() if (found := _ITEM.fullmatch(item)) else (None, item)
        parts = re.split(", | and ", item)
        if whole := same(item, known) or same(name, known):
            gear += [whole] * (1 if key(whole) == key(item) else int(count or 1))
        elif len(parts) > 1:
            gear += _gear(";".join(parts), known, doubts)
        elif near := _near(name, known):
            gear += [near] * int(count or 1)
        elif name.lower() != "nothing":
            doubts.append(f"{item}?")
    return gear
