"""Who strikes in a round of an assault, and whom each can hit."""

import string
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Team, TeamType, Trait, Weapon
from bot.rules.fow.geometry.facts import Geometry, filled
from bot.rules.records import Value


class SideShot(Value):
    """A gun's choice to strike side armour (FOW-A56)."""

    anti_tank: int
    firepower: int
    field_of_fire: tuple[str, ...]
    """The vehicles that it can be used on. Other armour takes the hit at Tank Assault 2."""


class Strike(Value):
    """One die in a round of an assault. It is a hit once it has passed its skill test."""

    id: str
    """The team's id, with `e` added for its escorts, or `a`, `b`… for Mounted Assault dice."""
    team: str
    tank_assault: int = USUAL_TANK_ASSAULT
    priority: TeamType | None = None
    reach: tuple[str, ...]
    """The teams that its hit may fall on; never empty, since such a team rolls no die."""
    side_shot: SideShot | None = None


class Bar(StrEnum):
    """What keeps a team from striking, or from hitting one enemy."""

    DISABLED = "disabled"
    TRANSPORT = "transport"
    PASSENGER = "passenger"
    OUT_OF_REACH = "out of reach"
    TANK = "tank"
    NOT_FULLY_ARMOURED = "not fully armoured"
    NO_OPENING = "no opening"
    OPENING_FULL = "opening full"
    STRIKING_IN = "striking in"
    STRIKING_OUT = "striking out"


RULES = {
    Bar.DISABLED: ("FOW-Q11",),
    Bar.TRANSPORT: ("FOW-A08",),
    Bar.PASSENGER: ("FOW-A09",),
    Bar.OUT_OF_REACH: ("FOW-A02", "FOW-A03"),
    Bar.TANK: ("FOW-A39", "FOW-Q12"),
    Bar.NOT_FULLY_ARMOURED: ("FOW-A37",),
    Bar.NO_OPENING: ("FOW-A11", "FOW-A12", "FOW-A34"),
    Bar.OPENING_FULL: ("FOW-A13", "FOW-A14"),
    Bar.STRIKING_IN: ("FOW-A32",),
    Bar.STRIKING_OUT: ("FOW-A33",),
}


def counts_as(combat: Combat, team: Team) -> TeamType:
    """A half-track with Mounted Assault is a tank team while it is loaded (FOW-A10, FOW-Q16)."""
    if team.is_vehicle and team.card:
        return TeamType.TANK  # FOW4-01
    return TeamType.TANK if team.mounted_assault and combat.passengers(team.id) else team.type


def is_mounted(combat: Combat, team: Team) -> bool:
    return bool(team.mounted_assault) and counts_as(combat, team) is not team.type


def can_charge(team: Team) -> bool:
    """In fourth edition, any other team strikes only if it is in contact already (FOW4-97)."""
    is_barred = {Trait.HEAVY_WEAPON, Trait.INDEPENDENT, Trait.IMMOBILE} & set(team.traits)
    return not is_barred and (team.type is TeamType.INFANTRY or team.armour is not None)


def living(combat: Combat, letters: Sequence[str]) -> list[Team]:
    """The teams of these platoons that are still in the assault, passengers included."""
    teams = (team for letter in letters for team in combat.platoons[letter].teams)
    return [team for team in teams if not (team.destroyed or team.withdrawn)]


def unfit(combat: Combat, team: Team) -> Bar | None:
    """Why a living team cannot strike, wherever it stands (FOW-A01)."""
    if team.aboard:
        return Bar.PASSENGER
    if counts_as(combat, team) is TeamType.TRANSPORT:
        return Bar.TRANSPORT
    return None if team.is_working else Bar.DISABLED


def side_armour_weapon(gun: Team) -> Weapon | None:
    """The best weapon that qualifies, by its printed ROF (FOW-A57, A58, FOW-Q10)."""
    man_packed = Trait.MAN_PACKED in gun.traits
    able = (weapon for weapon in gun.weapons if weapon.rof >= 2 or (man_packed and not weapon.mortar))
    return max(able, key=lambda weapon: (weapon.anti_tank, -weapon.firepower), default=None)


class Contact:
    """A geometry applied to the teams as they now stand. `strikers` and `enemies` are platoon letters."""

    def __init__(
        self, combat: Combat, geometry: Geometry, strikers: Sequence[str], enemies: Sequence[str]
    ) -> None:
        self.combat, self.geometry = combat, geometry
        self.own = living(combat, strikers)
        self.enemy = [team for letter in enemies for team in combat.platoons[letter].standing]
        self.exposed = [team.id for team in self.enemy if team.id not in geometry.distant]
        if geometry.in_reach is not None:
            self.exposed = filled(geometry.in_reach, self.exposed)
        self.candidates = [team for team in self.own if team.id not in geometry.distant]
        """Those that are named to strike, or from which a count may choose."""
        if geometry.striking is not None:
            picked = {team for pick in geometry.striking for team in pick.teams}
            self.candidates = [team for team in self.candidates if team.id in picked]
        self.through: dict[str, int] = {}
        """Each team that strikes through an opening, to that opening's place in the geometry."""
        self.crowded_out: set[str] = set()
        self._man_openings()

    def _man_openings(self) -> None:
        waiting = {team.id: team for team in self.candidates if not team.is_vehicle and team.on_table}
        for place, opening in enumerate(self.geometry.openings):
            touching = filled(opening.touching, waiting)
            if opening.carried:
                # Whoever stood there before has first claim.
                claimants = dict.fromkeys([*touching, *waiting])
                touching = [team for team in claimants if self._needs(waiting[team], opening.building)]
            self.crowded_out.update(touching[opening.room :])
            for team in touching[: opening.room]:
                self.through[team] = place
                del waiting[team]

    def _needs(self, team: Team, building: str) -> bool:
        """Whether its only way to hit anybody is through an opening of this building."""
        return not self._targets(team) and any(
            self._across(team, enemy, building) is None for enemy in self._within_reach(team)
        )

    def close_to(self, striker: Team) -> list[Team]:
        """The enemies within 2" of it (FOW-A02, A15, A20)."""
        close = self.geometry.reaches.get(striker.id, self.exposed)
        return [enemy for enemy in self.enemy if enemy.id in close]

    def _within_reach(self, striker: Team) -> list[Team]:
        """Less those unseen or beyond impassable ground. Friends and facing never matter (FOW-A04, A05)."""
        blocked = self.geometry.cannot_reach.get(striker.id, ())
        return [enemy for enemy in self.close_to(striker) if enemy.id not in blocked]

    def bar(self, striker: Team, enemy: Team, *, escorts: bool = False) -> Bar | None:
        """Why a hit cannot go to an enemy that is within reach."""
        inside = self.geometry.inside
        if striker.is_vehicle:
            if not escorts and counts_as(self.combat, enemy) is TeamType.TANK:
                return Bar.TANK
            return Bar.NOT_FULLY_ARMOURED if enemy.id in inside and not striker.is_fully_armoured else None
        if striker.id in self.through:
            return self._across(striker, enemy, self.geometry.openings[self.through[striker.id]].building)
        if inside.get(striker.id) == inside.get(enemy.id):
            return None
        return Bar.OPENING_FULL if striker.id in self.crowded_out else Bar.NO_OPENING

    def _across(self, striker: Team, enemy: Team, building: str) -> Bar | None:
        inside = self.geometry.inside
        if inside.get(striker.id) == building:
            return Bar.STRIKING_OUT if enemy.id in inside else None
        return None if inside.get(enemy.id) == building else Bar.STRIKING_IN

    def _targets(self, striker: Team, *, escorts: bool = False) -> list[Team]:
        return [each for each in self._within_reach(striker) if not self.bar(striker, each, escorts=escorts)]

    @cached_property
    def strikes(self) -> tuple[Strike, ...]:
        """The dice of the round, in the order that the teams are listed. None is rolled here."""
        return tuple(strike for team in self.engaged() for strike in self.strikes_of(team))

    def near(self) -> list[Team]:
        """The striking side's teams within 2" of an enemy, whether or not they roll a die."""
        return [team for team in self.engaged() if team.on_table and self.close_to(team)]

    def close(self) -> set[str]:
        """The teams of both sides that are within 2" of an enemy."""
        return {each.id for team in self.near() for each in (team, *self.close_to(team))}

    def strikes_of(self, team: Team) -> list[Strike]:
        """Its own dice and then its escorts'. A die with no legal target is not rolled (FOW-Q11)."""
        if unfit(self.combat, team):
            return []
        own = self._strike(team)
        dice = [] if own is None else [own]
        if own and is_mounted(self.combat, team):
            dice = [own.but(id=team.id + letter) for letter in string.ascii_lowercase[: team.mounted_assault]]
        if Trait.ESCORTS in team.traits and (escorts := self._strike(team, escorts=True)):
            dice.append(escorts.but(id=f"{team.id}e"))
        return dice

    def _strike(self, team: Team, *, escorts: bool = False) -> Strike | None:
        targets = self._targets(team, escorts=escorts)
        if not targets:
            return None
        priority = self.geometry.priorities.get(team.id)
        if team.is_vehicle and not escorts and priority is TeamType.TANK:
            priority = None
        strike = Strike(
            id=team.id,
            team=team.id,
            priority=priority,
            reach=tuple(enemy.id for enemy in targets),
            side_shot=self._side_shot(team, targets),
        )
        # Guns, tanks and escorts all strike at the usual Tank Assault (FOW-A55, FOW-Q12).
        return strike.but(tank_assault=team.tank_assault) if team.type is TeamType.INFANTRY else strike

    def _side_shot(self, gun: Team, targets: list[Team]) -> SideShot | None:
        declared = self.geometry.side_armour.get(gun.id, ())
        field = tuple(enemy.id for enemy in targets if enemy.is_vehicle and enemy.id in declared)
        if not field or not (weapon := side_armour_weapon(gun)):
            return None
        return SideShot(anti_tank=weapon.anti_tank, firepower=weapon.firepower, field_of_fire=field)

    def why_idle(self, team: Team) -> Bar | None:
        """Why it rolls no die of its own, though its escorts may."""
        if bar := unfit(self.combat, team):
            return bar
        bars = [self.bar(team, enemy) for enemy in self._within_reach(team)]
        return None if None in bars else next((bar for bar in reversed(Bar) if bar in bars), Bar.OUT_OF_REACH)

    def engaged(self) -> list[Team]:
        """Those declared to be within 2" of an enemy. A count is made up of teams that have a die to roll."""
        if self.geometry.striking is None:
            return self.candidates
        named = {team for pick in self.geometry.striking if pick.count is None for team in pick.teams}
        able = {team.id for team in self.candidates if team.id in named or self.strikes_of(team)}
        chosen = filled(self.geometry.striking, able)
        return [team for team in self.candidates if team.id in chosen]
