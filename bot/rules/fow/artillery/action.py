"""A platoon bombards one or more others."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.artillery.bombardment import (
    FIGURES_EXAMPLE,
    Battery,
    Bombarded,
    Size,
    bombard,
    lay_screen,
    plan,
)
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import MAX_TEAMS, Platoon, TeamType, Weapon, letter_of
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.input.rosters.names import several
from bot.rules.fow.input.targets import COVER
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.input.words.meanings import Word
from bot.rules.fow.input.words.tokens import spelling, tokens
from bot.rules.fow.input.words.weapons import read_weapons
from bot.rules.fow.lookup import UNDER_FIRE, echo, find_platoons
from bot.rules.fow.railway.batteries import bombarding, counts_as
from bot.rules.fow.railway.guns import TrainFire, mounts_of
from bot.rules.fow.shooting import Conditions
from bot.rules.fow.shooting.action import summary
from bot.rules.fow.shooting.deeds import fired_again
from bot.rules.fow.shooting.hits import Penalty, Score, cover_penalties
from bot.rules.fow.shooting.options import CoverOptions, Modifier, teams_meant
from bot.rules.fow.special_rules import Note, Special
from bot.rules.ruleset import Procedure
from bot.text import t

MAX_TARGETS = 6
RULES = ("FOW-BOMBARDMENT",)
_BY_TEAM = ("gone_to_ground", "bulletproof", "no_save", "reroll_saves")
_WHOLE = (*_BY_TEAM, "concealed", "through_smoke", "reroll_misses", "fire_smoke")


class BombardmentChecked(Step):
    kind = "fow.bombard.checked"

    planned: Bombarded


class BombardRequest(CoverOptions):
    platoon: str
    target: str
    """Several are parted by semicolons. The aiming point is in the first."""
    under: str
    weapons: Annotated[int, Field(ge=1, le=MAX_TEAMS)] | None = None
    anti_tank: Annotated[int, Field(ge=0, le=30)] | None = None
    firepower: Annotated[int, Field(ge=1, le=6)] | None = None
    template: Size | None = None
    senior_spotter: bool = False
    ranging_modifier: Modifier = 0
    repeat: bool = False
    moved: bool = False
    batteries: str = ""
    """Those of a train that fire together."""

    def prepared(self, battle: Battle, context: Context, dice: Dice) -> tuple[Combat, list[str], Bombarded]:
        """The table, the letters of the target platoons, and the plan."""
        named = several(self.target, battle.named)
        if not 1 <= len(named) <= MAX_TARGETS:
            raise Invalid(t("Name from 1 to {limit} target platoons.", limit=MAX_TARGETS))
        platoons = find_platoons(
            battle, context, [self.platoon], named, needs=(Need.SKILL | Need.ABLE_TO_FIRE, UNDER_FIRE)
        )
        combat, targets = (
            Combat(platoons, context, dice),
            [each.letter for each in platoons[1 : 1 + len(named)]],
        )
        combat.steps += echo(platoons, battle, context)
        with combat.doubts.together():
            battery = self._battery(combat, platoons[0])
            under = teams_meant(self.under, combat, targets, t("Under the template"))
            if not under:
                raise Invalid(t("At least one team must be under the template."), ["under:all"])
            cover = self.conditions(combat)
            ranging = None if self.repeat else self._ranging(platoons[1], cover)
            planned = plan(combat, battery, under, cover, ranging=ranging, size=self.template)
        return combat, targets, planned

    def _ranging(self, target: Platoon, cover: Conditions) -> Score:
        spotter: list[Penalty] = ["senior spotter"] if self.senior_spotter else []
        penalties = (*cover_penalties(cover), *spotter)
        return Score(skill=target.skill, penalties=penalties, modifier=self.ranging_modifier)

    def conditions(self, combat: Combat) -> Conditions:
        for team, fact in self.all_facts():
            if fact not in (_BY_TEAM if team else _WHOLE) or letter_of(team) == next(iter(combat.platoons)):
                cause = t("A bombardment takes only re-rolls, no save, smoke, and cover for saves by team.")
                raise Invalid(cause, ["special:re-roll misses", "special:B1 bulletproof"])
        return self.with_facts(self.cover, combat)

    @property
    def cover(self) -> Conditions:
        return Conditions(**{name: value for name, value in self if name in (*COVER, "modifier")})

    def _battery(self, combat: Combat, platoon: Platoon) -> Battery:
        context = combat.context
        if platoon.train:
            return self._train_battery(combat, platoon)
        if self.batteries:
            raise Invalid(t("Only a train has batteries to choose from."), ["weapons:4"])
        if self.moved:
            context.forbid(Illegal(t("Artillery cannot bombard after moving."), rules=RULES))
        pinned = platoon.pinned and not context.overruled
        able = [team for team in platoon.standing if team.is_working and (team.armour or not pinned)]
        listed = [weapon for team in able for weapon in team.weapons if weapon.bombards]
        has_artillery = any(weapon.bombards for team in platoon.teams for weapon in team.weapons)
        if not able or (has_artillery and not listed):
            if pinned:
                cause = t("{platoon} is pinned, and must rally before it can bombard.", platoon=platoon.title)
            else:
                cause = t("{platoon} has no weapon left that is able to bombard.", platoon=platoon.title)
            raise Illegal(cause, rules=RULES)
        if listed and ("", "fire_smoke") in self.all_facts():
            if not (smoky := [weapon for weapon in listed if Note.SMOKE_BOMBARDMENT in weapon.notes]):
                context.forbid(Illegal(t("None of those weapons is listed with smoke."), rules=["FOW-S40"]))
            listed = smoky or listed
        if not has_artillery:
            unfinished = (each for team in able for each in team.unfinished_weapons)
            listed = [weapon for each in unfinished for weapon in _as_artillery(each)]
        unlisted_guns = sum(team.type is TeamType.GUN and not team.weapons for team in able)
        return self._firing(combat, platoon, listed, self.weapons or len(listed) or unlisted_guns)

    def _train_battery(self, combat: Combat, train: Platoon) -> Battery:
        """A train may bombard after moving (FOW-T64)."""
        guns = bombarding(train, self.batteries, self.weapons, combat.context)
        battery = self._firing(combat, train, [gun.weapon for gun in guns], self.weapons or len(guns))
        fire = TrainFire(train=train.letter, used=tuple(gun.key for gun in guns), mounts=mounts_of(guns))
        return battery.but(weapons=counts_as(battery.weapons), train=fire)

    def _firing(self, combat: Combat, platoon: Platoon, listed: Sequence[Weapon], weapons: int) -> Battery:
        """Mixed weapons fire with the worst anti-tank and firepower among them."""
        if not weapons:
            cause = t(
                "{platoon} has no listed weapon that bombards. Say what it fires.", platoon=platoon.title
            )
            question = figure_question("weapons", "bombardment")
            weapons = combat.doubts.fact(cause, question, [f"weapons:4 {FIGURES_EXAMPLE}"], 1)
        worst_anti_tank = min((weapon.anti_tank for weapon in listed), default=None)
        return Battery(
            skill=platoon.skill,
            weapons=weapons,
            time_on_target=Special.TIME_ON_TARGET in platoon.special,
            anti_tank=worst_anti_tank if self.anti_tank is None else self.anti_tank,
            firepower=self.firepower or max((weapon.firepower for weapon in listed), default=None),
        )


def _as_artillery(unfinished: str) -> list[Weapon]:
    """A weapon that lacks only its ROF has all that it needs to bombard."""
    return read_weapons(tokens(f"{unfinished} {spelling(Word.BOMBARDS)}")).weapons


class Bombard(BombardRequest, Action[Battle]):
    kind = "fow.bombard"
    ruleset = "fow"
    repeatable = True

    more_to_come: bool = False
    check: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat, targets, planned = self.prepared(state, context, dice)
        if self.check:
            return Outcome(state, (BombardmentChecked(planned=planned, rules=planned.rules),))
        combat.steps += fired_again(state, next(iter(combat.platoons.values())))
        if planned.smoke:
            state = lay_screen(state, combat, planned)
        else:
            bombard(combat, planned, self.conditions(combat), targets, more_to_come=self.more_to_come)
        return combat.outcome(state.having(context, Deed.BOMBARDED, next(iter(combat.platoons))))


def run_bombard(request: BombardRequest, dice: Dice) -> Mapping[str, Any]:
    combat, targets, planned = request.prepared(Battle(), Context(), dice)
    if planned.smoke:
        lay_screen(Battle(), combat, planned)
    else:
        bombard(combat, planned, request.conditions(combat), targets, more_to_come=False)
    fired = next(step for step in combat.steps if isinstance(step, Bombarded))
    return {
        "template": fired.template.size,
        "ranged_in": fired.ranged_in,
        "needed": fired.needed if fired.ranged_in else None,
        **summary(combat, targets),
    }


PROCEDURES = (Procedure("fow.bombard", BombardRequest, run_bombard),)
