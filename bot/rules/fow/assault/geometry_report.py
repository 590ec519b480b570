"""The step that shows how a round's geometry was understood, and the rules that it cites."""

from collections.abc import Iterator

from bot.rules.core import Step
from bot.rules.fow.assault.steps import grouped
from bot.rules.fow.forces import TeamType, Trait
from bot.rules.fow.geometry.contact import RULES, Bar, Contact, Strike, is_mounted
from bot.rules.records import Value

Ids = tuple[str, ...]


class Manned(Value):
    building: str
    teams: Ids
    carried: bool


class Declared(Step):
    """How the geometry was understood. Whatever is as by default is left empty."""

    kind = "fow.geometry"

    striking: Ids = ()
    in_reach: Ids = ()
    inside: dict[str, Ids] = {}  # noqa: RUF012 (pydantic copies defaults)
    openings: tuple[Manned, ...] = ()
    reaches: tuple[tuple[Ids, Ids], ...] = ()
    """Strikers whose reach was declared apart, and the enemies that they can hit."""
    priorities: dict[TeamType, Ids] = {}  # noqa: RUF012
    side_armour: tuple[tuple[Ids, Ids], ...] = ()
    """Guns, and the vehicles in their field of fire."""
    idle: dict[Bar, Ids] = {}  # noqa: RUF012
    guns: Ids = ()
    """Guns that are taken to be within 2" without having been named."""
    by_card: bool = False


def report_geometry(contact: Contact) -> list[Declared]:
    """No step if all is as by default."""
    if contact.combat.is_trial:
        return []
    step = _declared(contact)
    return [] if step == Declared() else [step.but(rules=tuple(sorted(set(_rules(contact, step)))))]


def _declared(contact: Contact) -> Declared:
    geometry, dice = contact.geometry, contact.strikes
    # Escorts come last, and reach all that their tank does.
    rolling = {strike.team: strike for strike in dice}
    on_table = (team.id for team in (*contact.own, *contact.enemy) if team.on_table)
    priorities = grouped({team: strike.priority for team, strike in rolling.items()})
    openings = (
        Manned(building=opening.building, teams=teams, carried=opening.carried)
        for place, opening in enumerate(geometry.openings)
        if (teams := tuple(team for team in rolling if contact.through.get(team) == place))
    )
    apart = {*geometry.reaches, *geometry.cannot_reach}
    named = {*geometry.reaches, *geometry.side_armour}
    named.update(team for pick in geometry.striking or () if pick.count is None for team in pick.teams)
    return Declared(
        striking=tuple(rolling) if len(contact.engaged()) < len(contact.own) else (),
        in_reach=tuple(contact.exposed) if len(contact.exposed) < len(contact.enemy) else (),
        inside=grouped({team: geometry.inside.get(team) for team in on_table}),
        openings=tuple(openings),
        reaches=_by_targets({team: strike.reach for team, strike in rolling.items() if team in apart}),
        priorities={wanted: priorities[wanted] for wanted in TeamType if wanted in priorities},
        side_armour=_by_targets({each.team: each.side_shot.field_of_fire for each in dice if each.side_shot}),
        idle=grouped({team.id: contact.why_idle(team) for team in contact.engaged()}),
        guns=tuple(
            team for team in rolling if contact.combat.team(team).type is TeamType.GUN and team not in named
        ),
    )


def _by_targets(targets: dict[str, Ids]) -> tuple[tuple[Ids, Ids], ...]:
    """Strikers with the same targets, together."""
    return tuple((teams, shared) for shared, teams in grouped(targets).items())


def _rules(contact: Contact, step: Declared) -> Iterator[str]:
    yield "FOW-A01"
    for used, rules in (
        (step.striking, ("FOW-A02", "FOW-A03")),
        (step.in_reach or step.reaches, ("FOW-A20", "FOW-A21")),
        (contact.geometry.cannot_reach, ("FOW-A38",)),
        (step.openings, ("FOW-A11", "FOW-A12", "FOW-A13", "FOW-A15")),
        (any(len(opening.teams) > 1 for opening in step.openings), ("FOW-A14", "FOW-Q15")),
        (step.priorities, ("FOW-A27",)),
        (step.side_armour, ("FOW-A56", "FOW-A57", "FOW-Q8", "FOW-Q10")),
        (step.guns, ("FOW-A06", "FOW-A07", "FOW-Q17")),
        (step.idle.keys() - {Bar.TRANSPORT, Bar.PASSENGER}, ("FOW-Q11",)),
        *((True, RULES[bar]) for bar in step.idle),
    ):
        yield from rules if used else ()
    for strike in contact.strikes:
        yield from _rules_of(contact, strike)


def _rules_of(contact: Contact, strike: Strike) -> Iterator[str]:
    team, inside = contact.combat.team(strike.team), contact.geometry.inside
    indoors = any(enemy in inside for enemy in strike.reach)
    if is_mounted(contact.combat, team):
        yield from ("FOW-A10", "FOW-Q16")
    if Trait.ESCORTS in team.traits:
        yield "FOW-ESCORTS"
    if team.id in contact.through:
        yield "FOW-A32" if indoors else "FOW-A33"
    elif indoors and not team.is_vehicle:
        yield "FOW-A34"
    elif indoors:
        yield from ("FOW-A16", "FOW-A35")
        yield from ("FOW-A36",) if Trait.ESCORTS in team.traits else ()
