"""Fourth edition's bombardment: a spotter ranges in, and each team under the template is rolled for."""

from collections.abc import Sequence
from typing import Literal

from bot.dice.sources import Dice
from bot.rules.core import Step, cited
from bot.rules.fow.artillery.bombardment import ATTEMPTS
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team, TeamType
from bot.rules.fow.shooting.pinning_and_morale import close_fire, pin
from bot.rules.fow.shooting.saves import Conditions, Hit, take_hits
from bot.rules.fow.shooting.sevens import Attempt, roll_each
from bot.rules.fow.special_rules import Note
from bot.rules.records import Value

SCREEN_PER_WEAPON = 4  # FOW4-76


class Guns(Value):
    weapons: int
    anti_tank: int | None
    firepower: int | None
    notes: tuple[Note, ...] = ()
    """Those that every weapon has."""
    skill: int
    airborne: bool = False
    time_on_target: bool = False

    @property
    def template(self) -> int:
        """Inches square (FOW4-81)."""
        return 10 if Note.SALVO in self.notes else 6

    @property
    def clear_of_friends(self) -> int:
        """Inches (FOW4-82)."""
        return 8 if self.airborne else 6 if Note.SALVO in self.notes else 4

    @property
    def is_ordnance(self) -> bool:
        return Note.BOMBS in self.notes or Note.ROCKETS in self.notes

    @property
    def reroll(self) -> Literal["hits", "misses"] | None:
        """FOW4-86, FOW4-87 and FOW4-131."""
        if self.weapons >= 5:
            return "misses"
        return "hits" if self.weapons <= 2 and not self.is_ordnance else None


class Ranging(Value):
    skill: int
    """The worse of the spotter's and the battery's (FOW4-78)."""
    penalties: tuple[Literal["terrain", "night"], ...] = ()
    modifier: int = 0
    spent: int = 0
    """Attempts that the spotter has used on other batteries this turn (FOW4-79)."""
    faces: tuple[int, ...] = ()

    @property
    def needed(self) -> int:
        return max(1, self.skill + len(self.penalties) + self.modifier)

    @property
    def used(self) -> int:
        return self.spent + len(self.faces)

    @property
    def succeeded(self) -> bool:
        return any(face >= self.needed for face in self.faces)


class Shelled(Step):
    """A bombardment as planned, and then with its dice."""

    kind = "fow.bombard.shelled"

    guns: Guns
    spotter: str
    """A team's id, or nothing for one that is not in the game."""
    ranging: Ranging | None
    """None for a repeat."""
    unseen: bool = False
    smoke: bool = False
    modifier: int = 0
    reroll_misses: bool = False
    hit_on: dict[str, int]
    """By team under the template."""
    rolls: dict[str, Attempt] = {}  # noqa: RUF012 (pydantic copies defaults)
    rerolls: dict[str, Attempt] = {}  # noqa: RUF012

    @property
    def ranged_in(self) -> bool:
        return self.ranging is None or self.ranging.succeeded

    @property
    def delay(self) -> int:
        """The spotter's earlier attempts this turn, each +1 to hit (FOW4-84)."""
        return max(self.ranging.spent, self.ranging.used - 1) if self.ranging else 0

    def needed(self, team_id: str) -> int:
        return max(1, self.hit_on[team_id] + self.delay + self.unseen + self.modifier)

    def is_rerolled(self, roll: Attempt) -> bool:
        return self.guns.reroll == "hits" if roll.hit else self.reroll_misses or self.guns.reroll == "misses"

    @property
    def were_hit(self) -> list[str]:
        return [team for team, roll in (self.rolls | self.rerolls).items() if roll.hit]

    @property
    def catches_them_out(self) -> bool:
        """Whether infantry and guns re-roll passed saves (FOW4-92, FOW4-93)."""
        return self.ranging is None or (self.guns.time_on_target and not self.delay)

    @property
    def screen(self) -> int:
        return SCREEN_PER_WEAPON * self.guns.weapons

    def hit(self, team: Team) -> Hit:
        return Hit(
            id=team.id,
            anti_tank=self.guns.anti_tank,
            firepower=self.guns.firepower,
            facing="top",  # FOW4-88
            reach=(team.id,),
            notes=self.guns.notes,
            reroll_saves=self.catches_them_out and team.type in (TeamType.INFANTRY, TeamType.GUN),
        )

    def citing(self) -> "Shelled":
        rules = {
            "FOW4-78": self.ranging,
            "FOW4-75": self.smoke,
            "FOW4-83": not self.smoke,
            "FOW4-81": not self.smoke,
            "FOW4-90": self.ranging is None,
            "FOW4-93": self.ranging and self.guns.time_on_target,
            "FOW4-131": self.guns.is_ordnance,
        }
        return self.but(rules=cited(rules))


def range_in(planned: Shelled, dice: Dice) -> Shelled:
    """No die is rolled for a repeat, or for a score above 6."""
    ranging = planned.ranging
    while ranging and ranging.needed <= 6 and not ranging.succeeded and ranging.used < ATTEMPTS:
        ranging = ranging.but(faces=(*ranging.faces, dice.d6()))
    return planned.but(ranging=ranging)


def shell(
    combat: Combat, ranged: Shelled, conditions: Conditions, targets: Sequence[str], *, more_to_come: bool
) -> None:
    """All that follows the ranging in. `targets` are the letters of the platoons fired at."""
    before = list(combat.platoons.values())
    fired = _roll_to_hit(ranged, combat.dice) if ranged.ranged_in else ranged
    combat.steps.append(fired)
    were_hit = fired.were_hit
    for platoon in before:
        pin(combat, platoon.letter, sum(team.id in were_hit for team in platoon.teams), needed=1)  # FOW4-89
    hits = [fired.hit(combat.team(team)) for team in were_hit]
    take_hits(combat, hits, {team: team for team in were_hit}, conditions)
    outcome: Literal["ranged in", "failed"] = "ranged in" if fired.ranged_in else "failed"
    close_fire(combat, before, targets, len(hits), more_to_come=more_to_come, bombardment=outcome)


def _roll_to_hit(fired: Shelled, dice: Dice) -> Shelled:
    """A die is re-rolled once at most (FOW4-95)."""

    def roll(teams: Sequence[str]) -> dict[str, Attempt]:
        return dict(zip(teams, roll_each(dice, [fired.needed(team) for team in teams]), strict=True))

    rolls = roll(list(fired.hit_on))
    again = [team for team, each in rolls.items() if each.face and fired.is_rerolled(each)]
    return fired.but(rolls=rolls, rerolls=roll(again))
