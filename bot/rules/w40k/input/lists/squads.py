"""Which selections of a unit are its models. Before 10th edition, a selection's type often misleads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.rules.w40k.input.lists.statlines import is_named_for, statlines
from bot.rules.w40k.input.lists.tree import Selection, Sheet, multiple


@dataclass
class Group:
    """Models listed together, or the unit itself with whatever no one model holds."""

    selection: Selection
    gear: list[Selection] = field(default_factory=list)

    @property
    def name(self) -> str:
        return multiple(self.selection.name)[1]

    @property
    def count(self) -> int:
        times = multiple(self.selection.name)[0]
        return times if self.selection.number == 1 else self.selection.number

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for each in (self.selection, *self.gear) for sheet in each.sheets]


def muster(unit: Selection) -> tuple[list[Group], Group | None]:
    """The groups of models, and what they share. Nothing is shared if the unit is itself a model."""
    whole = Group(unit)
    groups = list(_groups(unit, whole, statlines(unit.all_sheets()), in_model=unit.kind == "model"))
    if not groups or _leads(whole, groups):
        return [whole, *groups], None
    return groups, whole


def _leads(whole: Group, groups: Sequence[Group]) -> bool:
    """Whether the unit's own row is a model too, as is a commander with drones."""
    theirs = [statlines(group.sheets) for group in groups]
    names = {sheet.name for sheets in theirs for sheet in sheets}
    own = [sheet for sheet in statlines(whole.sheets) if sheet.name not in names]
    if not own:
        return False
    if whole.selection.kind == "model":
        return all(theirs) or not any(is_named_for(group.name, sheet) for group in groups for sheet in own)
    armed = any(sheet.is_weapon for each in whole.gear for sheet in each.sheets)
    return armed and all(theirs) and any(is_named_for(whole.name, sheet) for sheet in own)


def _groups(parent: Selection, holder: Group, known: Sequence[Sheet], *, in_model: bool) -> Iterator[Group]:
    for child in parent.children:
        if _is_model(child, holder, known, in_model=in_model):
            group = Group(child)
            yield group
            yield from _groups(child, group, known, in_model=True)
        else:
            holder.gear.append(child)
            yield from _groups(child, holder, known, in_model=in_model)


def _is_model(selection: Selection, holder: Group, known: Sequence[Sheet], *, in_model: bool) -> bool:
    if selection.kind == "model":
        return True
    own = statlines(selection.sheets)
    if in_model:
        # An upgrade may only be carrying the statline of the model that it belongs to.
        held = {sheet.name for sheet in statlines(holder.selection.sheets)}
        return bool(own and held) and own[0].name not in held
    if any(each.kind == "model" for each in selection.walk()):
        return False
    if own:
        return True
    is_gear = any(not sheet.is_rule for sheet in selection.sheets)
    holds_statlines = any(statlines(child.sheets) for child in selection.children)
    return not (is_gear or holds_statlines) and any(is_named_for(selection.name, sheet) for sheet in known)


def joins(rows: Mapping[str, Selection]) -> tuple[tuple[str, str], ...]:
    """Each leader's name with its bodyguard's. `rows` are by the names of their units.

    New Recruit may hang either end of the link on a model of the unit.
    """
    names = {each.id: name for name, row in rows.items() for each in row.walk() if each.id}
    led = {
        leader: names[to]
        for leader, row in rows.items()
        for each in row.walk()
        for to in each.joins
        if names.get(to, leader) != leader
    }
    return tuple((leader, bodyguard) for leader, bodyguard in led.items() if bodyguard not in led)
