"""A leader joining a unit and leaving it. Players check that the datasheets allow it."""

from collections.abc import Mapping, Sequence

from bot.errors import Illegal
from bot.rules.w40k.datasheets.units import Model, Part, Unit
from bot.rules.w40k.input.units import require_unit_size
from bot.text import t

_LISTS = ("keywords", "abilities", "doubts")


def _part(unit: Unit) -> Part:
    return Part(
        name=unit.name,
        keywords=unit.keywords,
        abilities=unit.abilities,
        doubts=unit.doubts,
        points=unit.points,
        source=unit.source,
    )


def _pooled(parts: Sequence[Part]) -> dict[str, tuple[str, ...]]:
    return {
        field: tuple(dict.fromkeys(each for part in parts for each in getattr(part, field)))
        for field in _LISTS
    }


def _points(parts: Sequence[Part]) -> int | None:
    known = [part.points for part in parts if part.points is not None]
    return sum(known) if len(known) == len(parts) else None


def _renamed(unit: Unit, names: Mapping[str, str]) -> Unit:
    def each(weapons: Sequence[str]) -> tuple[str, ...]:
        return tuple(names.get(weapon, weapon) for weapon in weapons)

    return unit.but(
        models=tuple(model.but(weapons=each(model.weapons)) for model in unit.models),
        profiles=tuple(one.but(weapon=names.get(one.weapon, one.weapon)) for one in unit.profiles),
        spent=each(unit.spent),
    )


def attach(unit: Unit, leader: Unit, *, may_join: bool = True) -> Unit:
    """A weapon that both have takes the leader's name, since the profiles seldom match."""
    if leader.name == unit.name:
        raise Illegal(t("A unit cannot lead itself."))
    if leader.parts:
        raise Illegal(t("{unit} has a leader of its own. Detach that first.", unit=leader.name))
    require_unit_size(len(unit.models) + len(leader.models))
    leader = _renamed(leader, {each.weapon: f"{leader.name}'s {each.weapon}" for each in unit.profiles})
    has_characters = any(model.character for model in leader.models)
    joining = (
        model.but(leader=leader.name, character=model.character or not has_characters)
        for model in leader.models
    )
    brought = tuple(each.but(leader=leader.name) for each in leader.effects)
    parts = (*(unit.parts or [_part(unit)]), _part(leader).but(may_join=may_join))
    return unit.but(
        models=(*unit.models, *joining),
        profiles=unit.profiles + leader.profiles,
        effects=tuple({each.name: each for each in unit.effects + brought}.values()),
        printed=(*unit.printed, *(each.but(leader=leader.name) for each in leader.printed)),
        uses=unit.uses + leader.uses,
        marks=tuple(dict.fromkeys(unit.marks + leader.marks)),
        points=_points(parts),
        spent=unit.spent + leader.spent,
        last_shooting="",
        last_fight="",
        parts=parts,
        **_pooled(parts),
    )


def detach(unit: Unit, name: str) -> tuple[Unit, Unit]:
    """The unit and its former leader. Effects stay on the unit, apart from those that he brought."""
    leaving = [model.but(leader=None) for model in unit.models if model.leader == name]
    staying = [model for model in unit.models if model.leader != name]
    if not leaving or not staying:
        raise Illegal(t("That would leave a unit with no models."))

    def share(models: Sequence[Model], gone: set[str], parts: Sequence[Part]) -> Unit:
        return unit.but(
            models=tuple(models),
            profiles=tuple(each for each in unit.profiles if each.weapon not in gone),
            spent=tuple(each for each in unit.spent if each not in gone),
            last_shooting="",
            last_fight="",
            points=_points(parts),
            source=parts[0].source,
            parts=tuple(parts) if len(parts) > 1 else (),
            **_pooled(parts),
        )

    taken, kept = ({weapon for model in group for weapon in model.weapons} for group in (leaving, staying))
    weapons = {each.weapon for each in unit.profiles}
    leader = share(leaving, weapons - taken, [part for part in unit.parts if part.name == name])
    leader = _renamed(leader, {weapon: weapon.removeprefix(f"{name}'s ") for weapon in taken})
    rest = share(staying, taken - kept, [part for part in unit.parts if part.name != name])
    own = tuple(each.but(leader=None) for each in unit.printed if each.leader == name)
    brought = tuple(each.but(leader=None) for each in unit.effects if each.leader == name)
    rest = rest.but(
        printed=tuple(each for each in unit.printed if each.leader != name),
        effects=tuple(each for each in unit.effects if each.leader != name),
    )
    return rest, leader.but(name=name, printed=own, capacity=None, effects=brought, slain_this_turn=0)
