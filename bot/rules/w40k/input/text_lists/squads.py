"""Which lines under a unit are its models, and which are what they carry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.rules.w40k.input.text_lists.entries import Entry
from bot.rules.w40k.input.text_lists.lines import COUNTED, LIST_WORDS, Line, split_items
from bot.rules.w40k.input.text_lists.names import Vocabulary

_WITH = re.compile(r"(?:^|, )([0-9]{1,3}) with ")
_COUNTED_AFTER = re.compile(r"(?P<name>.+) x(?P<count>[0-9]{1,3})")
_BARE_COUNT = re.compile(r"(?P<count>[0-9]{1,2}) (?P<name>(?!with )[^\W\d].+)")
_COST = re.compile(r"(?i) ?[(\[]\+?[0-9]+ ?(?:pts?|points)[)\]]")
_HOLDING = re.compile(r"(?P<name>[^()]+) \((?P<held>.+)\)")


@dataclass
class Item:
    name: str
    count: int = 1
    """Among all the models of its group."""
    holds: list["Item"] = field(default_factory=list)


@dataclass
class Group:
    """Models of one name. An empty name is the unit's own."""

    name: str
    count: int
    items: list[Item] = field(default_factory=list)


@dataclass
class Squad:
    groups: list[Group] = field(default_factory=list)
    shared: list[Item] = field(default_factory=list)
    """What the list gives to the unit, and to no model of it."""
    is_unsure: bool = False
    """Whether nothing but their names marked the models."""

    @property
    def items(self) -> list[Item]:
        return [*self.shared, *(item for group in self.groups for item in group.items)]

    @property
    def names_no_gear(self) -> bool:
        return not self.shared and not (self.groups and all(group.items for group in self.groups))


def goes_on_without_bullets(entries: Sequence[Entry]) -> bool:
    """One form of the official app's export puts a bullet on only the first of a model's weapons."""
    return any(
        before.bullet and not line.bullet and COUNTED.match(line.text)
        for entry in entries
        for before, line in zip(entry.details, entry.details[1:], strict=False)
    )


def read_squad(entry: Entry, known: Vocabulary, *, is_sparse: bool) -> Squad:
    squad = Squad()
    _read_inline(entry.inline, known, squad)
    lines = [line for line in entry.details if not _is_setting(line, known)]
    rows = _paired(lines, known) if is_sparse and _is_flat(lines) else _nested(lines)
    if not any(under or ":" in line.text for line, under in rows):
        _read_flat(lines, known, squad)
        return squad
    has_own_gear = any(not under and known.is_gear(_item(line.text).name) for line, under in rows)
    for line, under in rows:
        if known.is_single and has_own_gear and not known.names_model(_item(line.text).name):
            squad.shared += [item for each in (line, *under) for item in _line_items(each, known)]
        else:
            _read_row(line, under, known, squad)
    return squad


def _is_setting(line: Line, known: Vocabulary) -> bool:
    """Such as `Mark of Chaos: Khorne`, which is neither a model nor a thing to carry."""
    label, colon, value = line.text.partition(":")
    if not colon or line.key == "weapons" or COUNTED.match(label) or known.suggests_model(label):
        return False
    return not any(known.is_gear(_item(each).name) for each in split_items(value))


def _is_flat(lines: Sequence[Line]) -> bool:
    return not any(line.is_under(lines[0]) for line in lines)


def _nested(lines: Sequence[Line]) -> list[tuple[Line, list[Line]]]:
    rows: list[tuple[Line, list[Line]]] = []
    for line in lines:
        is_loadout = _WITH.match(line.text) or (line.key == "weapons")
        has_owner = rows and not _WITH.match(rows[-1][0].text)
        goes_on = rows and rows[-1][1] and rows[-1][0].bullet and not line.bullet
        if has_owner and (is_loadout or goes_on or line.is_under(rows[-1][0])):
            rows[-1][1].append(line)
        else:
            rows.append((line, []))
    return rows


def _paired(lines: Sequence[Line], known: Vocabulary) -> list[tuple[Line, list[Line]]]:
    """With the indents lost, bullets fall by turns on a model and on its first weapon."""
    rows: list[tuple[Line, list[Line]]] = []
    awaits_weapon = False
    for line in lines:
        name = _item(line.text).name
        if line.bullet and awaits_weapon and (known.is_gear(name) or not known.names_model(name)):
            rows[-1][1].append(line)
            awaits_weapon = False
        elif not line.bullet and rows and rows[-1][1]:
            rows[-1][1].append(line)
        else:
            rows.append((line, []))
            is_gear = known.is_gear(name) and not known.names_model(name)
            awaits_weapon = bool(line.bullet) and not is_gear
    return rows


def _read_inline(text: str, known: Vocabulary, squad: Squad) -> None:
    before, loadouts = _loadouts("", text)
    squad.groups += loadouts
    for item in _items(before):
        if not known.is_single and known.names_model(item.name):
            squad.groups.append(_group(item))
        else:
            squad.shared.append(item)


def _read_row(line: Line, under: Sequence[Line], known: Vocabulary, squad: Squad) -> None:
    label, _, carried = line.text.partition(":")
    model = _item(label)
    if _WITH.match(line.text):
        squad.groups += _loadouts("", line.text)[1]
    elif line.key == "weapons" or not (under or carried or known.names_model(model.name)):
        squad.shared += _line_items(line, known)
    else:
        before, groups = _loadouts(model.name, carried.strip())
        groups += [group for each in under for group in _loadouts(model.name, each.text)[1]]
        loose = [item for each in under if not _WITH.match(each.text) for item in _line_items(each, known)]
        if (rest := model.count - sum(group.count for group in groups)) > 0:
            # BattleScribe's dotted lines give totals, and New Recruit's give what each model has.
            each_has = _items(before, 1 if line.bullet.startswith(".") else rest)
            groups.append(Group(model.name, rest, each_has) if each_has or loose else _group(model, rest))
        if groups:
            groups[-1].items += loose
        squad.groups += groups
        squad.is_unsure |= rest < 0


def _read_flat(lines: Sequence[Line], known: Vocabulary, squad: Squad) -> None:
    """Nothing shows what is under what, so the datasheet must tell a model from a weapon."""
    items = [_item(line.text) for line in lines]
    has_models = known.is_single is False or (
        known.is_single is None and bool(items) and known.suggests_model(items[0].name)
    )
    for line, item in zip(lines, items, strict=True):
        if _WITH.match(line.text):
            squad.groups += _loadouts("", line.text)[1]
        elif known.names_model(item.name) and not (known.is_single and squad.shared):
            squad.groups.append(_group(item))
        elif has_models and known.suggests_model(item.name):
            squad.groups.append(_group(item))
            squad.is_unsure = True
        else:
            (squad.groups[-1].items if squad.groups else squad.shared).extend(_line_items(line, known))


def _loadouts(name: str, text: str) -> tuple[str, list[Group]]:
    """The groups of `3 with Boltgun, Knife`, and whatever stands before the first."""
    before, *parts = _WITH.split(text)
    pairs = zip(map(int, parts[::2]), parts[1::2], strict=True)
    return before, [Group(name, count, list(_items(each, count))) for count, each in pairs]


def _group(model: Item, count: int | None = None) -> Group:
    count = model.count if count is None else count
    return Group(
        model.name, count, [Item(each.name, each.count // model.count * count) for each in model.holds]
    )


def _line_items(line: Line, known: Vocabulary) -> list[Item]:
    """A weapon's name may have a comma in it, and so may a player's note after one."""
    text = line.value if line.key == "weapons" else line.text
    whole, parts = _item(text), _items(text)
    has_note = " - " in text or (COUNTED.match(text) and not all(known.is_gear(each.name) for each in parts))
    return [whole] if line.key != "weapons" and (known.is_gear(whole.name) or has_note) else parts


def _items(text: str, bearers: int = 1) -> list[Item]:
    return [_item(each, bearers) for each in split_items(text) if LIST_WORDS.meaning(each) != "warlord"]


def _item(text: str, bearers: int = 1) -> Item:
    text = _COST.sub("", text).strip()
    counted = COUNTED.fullmatch(text) or _COUNTED_AFTER.fullmatch(text) or _BARE_COUNT.fullmatch(text)
    name, count = (counted["name"], max(1, int(counted["count"])) * bearers) if counted else (text, bearers)
    holding = _HOLDING.fullmatch(name)
    return Item(name, count, list(_held(holding["held"], count)) if holding else [])


def _held(text: str, bearers: int) -> Iterator[Item]:
    for each in split_items(text):
        counted = COUNTED.fullmatch(each)
        yield Item(counted["name"], int(counted["count"]) * bearers) if counted else Item(each, bearers)
