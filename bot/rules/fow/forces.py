"""Teams and platoons: what they are, and what state they are in."""

import string
from enum import StrEnum
from typing import Literal

from bot.rules.fow.cards import Card, Rating, basic
from bot.rules.fow.editions import EDITIONS, Edition, EditionNumber
from bot.rules.fow.special_rules import COMMANDERS, Note, Role, Special
from bot.rules.records import Value

MAX_TEAMS = 40
USUAL_TANK_ASSAULT = 2  # FOW-A43

Held = Literal["reserve", "delayed reserve", "ambush"]


class Skill(StrEnum):
    CONSCRIPT = "conscript"
    TRAINED = "trained"
    VETERAN = "veteran"

    @property
    def test(self) -> int:
        """The score that passes a skill test (FOW-A17)."""
        return {Skill.CONSCRIPT: 5, Skill.TRAINED: 4, Skill.VETERAN: 3}[self]

    @property
    def hit_on(self) -> int:
        """The score that shooting needs against troops of this skill."""
        return {Skill.CONSCRIPT: 2, Skill.TRAINED: 3, Skill.VETERAN: 4}[self]


class Motivation(StrEnum):
    RELUCTANT = "reluctant"
    CONFIDENT = "confident"
    FEARLESS = "fearless"

    @property
    def test(self) -> int:
        return {Motivation.RELUCTANT: 5, Motivation.CONFIDENT: 4, Motivation.FEARLESS: 3}[self]


class TeamType(StrEnum):
    INFANTRY = "infantry"
    GUN = "gun"
    TANK = "tank"
    TRANSPORT = "transport"
    AIRCRAFT = "aircraft"


class Status(StrEnum):
    WORKING = "working"
    BOGGED = "bogged"
    BAILED = "bailed"
    DESTROYED = "destroyed"


class Trait(StrEnum):
    """A team's special rules, spelt as players type them."""

    OPEN_TOPPED = "open-topped"
    MAN_PACKED = "man-packed"
    ESCORTS = "escorts"
    """Infantry that go with a tank and add a strike of their own."""
    GUN_SHIELD = "gun shield"
    RECCE = "recce"
    SHIELDED_PORTEE = "shielded portee"
    OVERLOADED = "overloaded"
    WIDE_TRACKS = "wide tracks"
    PROTECTED_AMMO = "protected ammo"
    IMPROVISED = "improvised"
    """Improvised Tank Assault."""
    PIONEER = "pioneer"
    INDEPENDENT = "independent"
    WARRIOR = "warrior"
    SCHURZEN = "schürzen"
    IMMOBILE = "immobile"
    BAZOOKA_SKIRTS = "bazooka skirts"
    HEAVY_WEAPON = "heavy weapon"
    SCOUT = "scout"
    CAVALRY = "cavalry"
    AIR_OBSERVATION_POST = "air observation post"


class Car(StrEnum):
    """The parts of an armoured train, each a tank team (FOW-T02)."""

    LOCOMOTIVE = "locomotive"
    ARTILLERY = "artillery car"
    INFANTRY = "infantry car"


class Mount(StrEnum):
    """Where a weapon sits on a car. The front is the end of the train that is listed first."""

    TURRET = "turret"
    LEFT = "left"
    RIGHT = "right"
    FRONT = "front"
    REAR = "rear"


class Whereabouts(StrEnum):
    WAITING = "waiting"
    RESERVE = "reserve"
    ON_TABLE = "on table"
    LEFT = "left"
    REMOVED = "removed"


class Train(Value):
    """What a train's platoon has beyond its cars, which are its teams in their fixed order."""

    where: Whereabouts = Whereabouts.ON_TABLE
    """A train typed for one command is taken to be on the table."""
    front: float | None = None
    """Inches along its line to the front of its first car; None if it is on no line."""
    facing: Literal[1, -1] = 1
    """1 if its front points to the far end of the line."""
    travelled: float = 0
    fired: tuple[str, ...] = ()
    """Weapons used, each as its car's id and its place, such as `A2/0`. These two last for a turn."""


def letter_of(team_id: str) -> str:
    """`A3` is of platoon `A`."""
    return team_id.rstrip(string.digits)


class Armour(Value):
    front: int
    side: int
    top: int


class Weapon(Value):
    name: str = ""
    rof: int
    """0 for a weapon that only bombards."""
    anti_tank: int
    firepower: int
    range: int | None = None
    """Inches; None leaves it to the players."""
    moving_rof: int | None = None
    pinned_rof: int | None = None
    """Set where the arsenal gives its own figure, as for SMGs."""
    vehicle_mg: bool = False
    anti_aircraft: bool = False
    """An AA-mounted MG or .50 cal, whose use opens the hatches (FOW-A47)."""
    mortar: bool = False
    bombards: bool = False
    mount: Mount | None = None
    passenger_fired: bool = False
    notes: tuple[Note, ...] = ()
    least_range: int | None = None
    limited: int | None = None
    """How many teams of its unit may use it at a time (FOW4-146)."""


class Team(Value):
    id: str = ""
    """Its platoon's letter and its number, such as A3."""
    type: TeamType
    model: str = ""
    armour: Armour | None = None
    armoured: bool | None = None
    """For a vehicle with no `armour`, whether it has any. None if nobody has said."""
    tank_assault: int = USUAL_TANK_ASSAULT
    tank_assault_known: bool = True
    weapons: tuple[Weapon, ...] = ()
    unfinished_weapons: tuple[str, ...] = ()
    """Those typed with some figures missing, such as `AT12 FP3+`. They do not fire."""
    traits: tuple[Trait, ...] = ()
    mounted_assault: int = 0
    """The dice that a half-track strikes with while it is loaded (FOW-A10)."""
    car: Car | None = None
    battery: int | None = None
    length: float | None = None
    """Inches of track that a car or a supporting tank takes up."""
    coupled: Literal["front", "rear"] | None = None
    """The end of its train at which a supporting tank is attached; None once it has detached."""
    role: Role | None = None
    card: Card | None = None
    """Every team has one in fourth edition. A tank or transport with no `armour` then has a save."""

    destroyed: bool = False
    bailed: bool = False
    bogged: bool = False
    aboard: str | None = None
    """The id of the vehicle that carries it, which may be in another platoon."""
    riding: bool = False
    """Whether it is on that vehicle, and not in it."""
    aa_mg_fired: bool = False
    out_of_fuel: bool = False
    """Its flame-thrower has fired (FOW-S52)."""
    flamed: bool = False
    """Hit by a flame-thrower this turn, so it gives no defensive fire (FOW-S50)."""
    withdrawn: bool = False
    """Out of the assault under way, though its platoon fights on. Never kept beyond it."""

    @property
    def status(self) -> Status:
        if self.destroyed:
            return Status.DESTROYED
        return Status.BAILED if self.bailed else Status.BOGGED if self.bogged else Status.WORKING

    @property
    def is_working(self) -> bool:
        return self.status is Status.WORKING

    @property
    def on_table(self) -> bool:
        """Whether it can be hit in its own right, which a passenger cannot."""
        return not self.destroyed and self.aboard is None and not self.withdrawn

    @property
    def is_removed(self) -> bool:
        """An infantry flame team that has fired is off the table, but is no loss (FOW-S53)."""
        return self.destroyed and self.out_of_fuel and self.type is TeamType.INFANTRY

    @property
    def can_flame(self) -> bool:
        return not self.out_of_fuel and any(Note.FLAME_THROWER in weapon.notes for weapon in self.weapons)

    @property
    def is_vehicle(self) -> bool:
        return self.type in (TeamType.TANK, TeamType.TRANSPORT)

    @property
    def is_fully_armoured(self) -> bool:
        """Firing an AA MG does not change this (FOW-A51)."""
        return self.armour is not None and Trait.OPEN_TOPPED not in self.traits

    @property
    def top_armour_in_assault(self) -> int | None:
        """None if unarmoured (FOW-A47 to A50)."""
        if self.armour is None:
            return None
        return 0 if self.aa_mg_fired else self.armour.top

    def is_like(self, other: "Team") -> bool:
        """Whether the two differ in nothing but their number."""
        return letter_of(self.id) == letter_of(other.id) and self.but(id=other.id) == other


class Platoon(Value):
    letter: str = ""
    name: str = ""
    side: int = 0
    deployed: bool = False
    """Whether it is part of a game, which keeps its losses."""
    motivation: Motivation
    skill: Skill
    unrated: tuple[Literal["motivation", "skill"], ...] = ()
    """Ratings that were not given, because its one command does not use them."""
    teams: tuple[Team, ...]
    not_applied: tuple[str, ...] = ()
    """What was typed with it and changes nothing, such as a special rule that Umpire does not know."""
    commander: bool = False
    """A company or higher command team has joined it, so failed motivation tests are re-rolled."""
    soviet: bool = False
    """With 15 or more infantry teams it takes ten hits to pin, not five."""
    special: tuple[Special, ...] = ()
    edition: EditionNumber = 3
    """In fourth edition each team's card stands in for `motivation` and `skill`."""
    formation: str = ""
    source: str = ""
    """The catalogue that its cards came from."""
    held: Held | None = None
    """Where it waits off the table."""
    roster_letter: str = ""
    """Its letter in the campaign force that it came from."""

    train: Train | None = None
    belongs_to: str | None = None
    """For a train's infantry and supporting tanks, the letter of the train."""

    pinned: bool = False
    dug_in: bool = False
    away: bool = False
    """Aircraft that have not arrived for this Shooting Step (FOW4-127)."""
    has_marker: bool = False
    """A battery's ranged-in marker is on the table (FOW4-90)."""
    fired_smoke: bool = False
    """It has had its one smoke bombardment (FOW4-75)."""
    hits_taken: int = 0
    """From shooting in this Shooting Step, towards pinning."""
    teams_when_hit: int = 0
    """Its `size_for_pinning` before the first of those hits."""
    shaken: bool = False
    """It has had a team destroyed or bailed since its last morale check."""
    laid_charges: tuple[str, ...] = ()
    """Its pioneer teams that have tried to cut track this turn."""

    @property
    def rules(self) -> Edition:
        return EDITIONS[self.edition]

    @property
    def title(self) -> str:
        """What a player types for it."""
        return self.name or self.letter

    @property
    def label(self) -> str:
        """What a result calls it. With no name, that is what it is and its letter, as in `Sherman (B)`."""
        return self.name or f"{self.sort} ({self.letter})"

    @property
    def sort(self) -> str:
        """The model or type that its fighting teams share."""
        fighters = [team for team in self.teams if team.type is not TeamType.TRANSPORT] or self.teams
        models, types = {team.model for team in fighters}, {team.type for team in fighters}
        sort = "train" if self.train else types.pop() if len(types) == 1 else "platoon"
        model = models.pop() if len(models) == 1 else ""
        return model or sort

    @property
    def standing(self) -> tuple[Team, ...]:
        return tuple(team for team in self.teams if team.on_table)

    @property
    def is_destroyed(self) -> bool:
        return all(team.destroyed for team in self.teams)

    @property
    def is_spent(self) -> bool:
        """It was all flame teams, and they have fired. It counts neither way for morale (FOW-S53)."""
        return all(team.is_removed for team in self.teams)

    @property
    def leader(self) -> Team:
        """The team marked so, dead or alive. With none marked, the first fighting team that is left."""
        leads = (Role.COMMAND, Role.COMPANY_COMMANDER)
        marked = [team for team in self.teams if team.role in leads] or self.teams
        return min(marked, key=lambda team: (team.destroyed, team.type is TeamType.TRANSPORT))

    def score(self, rating: Rating, team_id: str = "") -> int:
        """What a test of motivation or skill needs: by that team's card, or for the unit its leader's."""
        if not self.rules.has_cards:
            return (self.motivation if basic(rating) is Rating.MOTIVATION else self.skill).test
        card = next((team for team in self.teams if team.id == team_id), self.leader).card
        assert card
        return card.score(rating)

    @property
    def is_flight(self) -> bool:
        return all(team.type is TeamType.AIRCRAFT for team in self.teams)

    @property
    def has_commander(self) -> bool:
        """Whether a company or higher commander is with it. A 2iC is neither (FOW-S06, S08)."""
        return self.commander or any(team.role in COMMANDERS and not team.destroyed for team in self.teams)

    @property
    def locomotive(self) -> Team | None:
        return next((team for team in self.teams if team.car is Car.LOCOMOTIVE), None)

    @property
    def is_broken(self) -> bool:
        """Whether its dead outnumber its fighters. Bogged, bailed and transports count as neither."""
        counted = [team for team in self.teams if team.type is not TeamType.TRANSPORT]
        lost = sum(team.destroyed and not team.is_removed for team in counted)
        return lost > sum(team.is_working for team in counted)

    @property
    def owes_morale(self) -> bool:
        return self.shaken and self.is_broken and not (self.is_destroyed or self.rules.has_last_stand)

    @property
    def can_be_pinned(self) -> bool:
        if self.rules.has_cards:  # FOW4-69, FOW4-71
            return any(team.armour is None and team.type is not TeamType.AIRCRAFT for team in self.standing)
        return not all(team.is_fully_armoured for team in self.standing)

    @property
    def size_for_pinning(self) -> int:
        """Its teams at the start of the step. Third edition counts only infantry."""
        counted = (team for team in self.teams if self.rules.has_cards or team.type is TeamType.INFANTRY)
        return max(sum(not team.destroyed for team in counted), self.teams_when_hit if self.hits_taken else 0)

    @property
    def hits_to_pin(self) -> int:
        if self.rules.has_cards:
            return 8 if self.size_for_pinning >= 12 else 5  # FOW4-70
        return 10 if self.soviet and self.size_for_pinning >= 15 else 5  # FOW-S25

    def lettered(self, letter: str) -> "Platoon":
        """This platoon under `letter`, with its teams numbered in order."""
        ids = {team.id: f"{letter}{number}" for number, team in enumerate(self.teams, 1)}
        teams = (
            team.but(id=f"{letter}{number}", aboard=team.aboard and ids.get(team.aboard))
            for number, team in enumerate(self.teams, 1)
        )
        return self.but(letter=letter, teams=tuple(teams))


def is_with_train(platoon: Platoon) -> bool:
    """Whether any of a train's infantry or supporting tanks are still aboard or attached."""
    attached = any((team.coupled or team.aboard) and not team.destroyed for team in platoon.teams)
    return platoon.belongs_to is not None and attached
