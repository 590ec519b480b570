"""For scripts: the chances of one fourth edition shot at one working team."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bot.dice.sources import Dice
from bot.rules.core import Context
from bot.rules.fow.cards import Card
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Armour, Motivation, Platoon, Skill, Team, TeamType, Weapon
from bot.rules.fow.input.cards.notes import read_notes
from bot.rules.fow.shooting.hits import aim
from bot.rules.fow.shooting.saves import Conditions, risk
from bot.rules.fow.shooting.volley import read_volley
from bot.rules.records import Value
from bot.rules.ruleset import Procedure

Score = Annotated[int, Field(ge=1, le=6)]
Thickness = Annotated[int, Field(ge=0, le=40)]


class OneShot(Value):
    edition: Literal[4] = 4
    hit_on: Score
    range: Annotated[float, Field(ge=0)]
    anti_tank: Thickness
    firepower: Score
    armour: Thickness | None = None
    """The facing struck. Without it the target is infantry."""
    save: Score | None = None
    bulletproof: bool = False
    concealed: bool = False
    gone_to_ground: bool = False
    smoke: bool = False
    night: bool = False
    moved: bool = False
    notes: Annotated[str, Field(max_length=400)] = ""

    @model_validator(mode="after")
    def _has_one_defence(self) -> Self:
        if (self.armour is None) == (self.save is None):
            raise ValueError("give either armour or save")
        return self


def _unit(letter: str, team: Team) -> Platoon:
    unit = Platoon(motivation=Motivation.CONFIDENT, skill=Skill.TRAINED, teams=(team,), edition=4)
    return unit.lettered(letter)


def run_chance(shot: OneShot, dice: Dice) -> Mapping[str, Any]:
    weapon = Weapon(
        rof=1, moving_rof=1, anti_tank=shot.anti_tank, firepower=shot.firepower, notes=read_notes(shot.notes)
    )
    target = Team(type=TeamType.INFANTRY, card=Card(hit_on=shot.hit_on, save=shot.save))
    if shot.armour is not None:
        armour = Armour(front=shot.armour, side=shot.armour, top=shot.armour)
        target = target.but(type=TeamType.TANK, armour=armour)
    gun = Team(type=TeamType.GUN, card=Card(), weapons=(weapon,))
    combat = Combat([_unit("A", gun), _unit("B", target)], Context(), dice)
    facts = shot.model_dump(include={"range", "bulletproof", "concealed", "gone_to_ground", "night"})
    conditions = Conditions(through_smoke=shot.smoke, **facts)
    aimed = aim(combat, read_volley("", combat, "A", moved=shot.moved), "B", conditions)
    (burst,) = aimed.bursts
    destroys, bails = risk(combat, combat.team("B1"), aimed.hit(burst.shots, conditions), conditions)
    return {"needed": burst.needed, "destroyed": burst.chance * destroys, "bailed": burst.chance * bails}


PROCEDURES = (Procedure("fow.chance", OneShot, run_chance),)
