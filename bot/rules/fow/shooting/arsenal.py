"""Third edition's special weapons: which of a team's weapons may fire, and what becomes of flame-throwers."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team, TeamType, Weapon
from bot.rules.fow.input.volley.clauses import is_panzerfaust
from bot.rules.fow.special_rules import Note
from bot.rules.records import Value
from bot.text import Words, t


class Bar(StrEnum):
    """Why a weapon does not fire. Each is its rule's id."""

    NO_FUEL = "FOW-S52"
    NO_HE = "FOW-S57"
    AWKWARD_LAYOUT = "FOW-S58"
    PANZERFAUST_MOVED = "FOW-S64"
    ONE_WEAPON = "FOW-S65"


BARS: dict[Bar, Words] = {
    Bar.NO_FUEL: t("A flame-thrower fires once a game."),
    Bar.NO_HE: t("A gun with No HE cannot hit infantry or guns."),
    Bar.AWKWARD_LAYOUT: t("A gun with Awkward Layout cannot shoot after moving."),
    Bar.PANZERFAUST_MOVED: t("A Panzerfaust cannot shoot after moving."),
    Bar.ONE_WEAPON: t("A team fires its Panzerfaust or its other weapon, not both."),
}


class Silent(Value):
    team: str
    bar: Bar


def is_main_gun(team: Team, weapon: Weapon) -> bool:
    is_a_gun = weapon.rof > 0 and not (weapon.vehicle_mg or Note.FLAME_THROWER in weapon.notes)
    return is_a_gun and team.is_vehicle and not team.car


def has_several_guns(team: Team) -> bool:
    return sum(is_main_gun(team, weapon) for weapon in team.weapons) > 1


def bar_to(team: Team, weapon: Weapon, targets: Sequence[Team], *, moved: bool) -> Bar | None:
    if Note.FLAME_THROWER in weapon.notes and team.out_of_fuel:
        return Bar.NO_FUEL
    if Note.NO_HE in weapon.notes and targets and not any(target.is_vehicle for target in targets):
        return Bar.NO_HE
    if moved and Note.AWKWARD_LAYOUT in weapon.notes:
        return Bar.AWKWARD_LAYOUT
    return Bar.PANZERFAUST_MOVED if moved and is_panzerfaust(team, weapon) else None


def put_aside(team: Team, weapons: Sequence[Weapon], targets: Sequence[Team]) -> list[Weapon]:
    """Of a Panzerfaust and another weapon that could both fire, the Panzerfaust is for armour (FOW-S65)."""
    fausts = [weapon for weapon in weapons if is_panzerfaust(team, weapon)]
    others = [weapon for weapon in weapons if weapon not in fausts]
    if not (fausts and others):
        return []
    return others if any(target.armour for target in targets) else fausts


def burn_out(combat: Combat, team_ids: Iterable[str]) -> None:
    """These teams have fired their flame-throwers (FOW-S52, S53)."""
    for team in map(combat.team, team_ids):
        combat.change(team.id, out_of_fuel=True, destroyed=team.type is TeamType.INFANTRY)
