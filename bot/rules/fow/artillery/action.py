"""A platoon bombards one or more others."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.artillery.bombardment import FIGURES_EXAMPLE, Battery, Bombarded, bombard, lay_screen, plan
from bot.rules.fow.artillery.fire_mission import MissionChecked, fire_mission, plan_mission
from bot.rules.fow.artillery.options import BombardOptions
from bot.rules.fow.artillery.shelling import Shelled
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, TeamType, Weapon
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.input.words.meanings import Word
from bot.rules.fow.input.words.tokens import spelling, tokens
from bot.rules.fow.input.words.weapons import read_weapons
from bot.rules.fow.railway.batteries import bombarding, counts_as
from bot.rules.fow.railway.guns import TrainFire, mounts_of
from bot.rules.fow.shooting import Conditions
from bot.rules.fow.shooting.action import meet_aircraft, summary
from bot.rules.fow.shooting.deeds import fired_again
from bot.rules.fow.shooting.hits import Penalty, Score, cover_penalties
from bot.rules.fow.special_rules import Note, Special
from bot.rules.ruleset import Procedure
from bot.text import t

RULES = ("FOW-BOMBARDMENT",)


class BombardmentChecked(Step):
    kind = "fow.bombard.checked"

    planned: Bombarded


class BombardRequest(BombardOptions):
    def planned(self, combat: Combat, targets: Sequence[str]) -> Bombarded:
        """Third edition's plan. `plan_mission` makes fourth's."""
        with combat.doubts.together():
            battery = self._battery(combat, next(iter(combat.platoons.values())))
            under, cover = self.teams_under(combat, targets), self.conditions(combat)
            ranging = None if self.repeat else self._ranging(combat.platoons[targets[0]], cover)
            return plan(combat, battery, under, cover, ranging=ranging, size=self.template)

    def _ranging(self, target: Platoon, cover: Conditions) -> Score:
        spotter: list[Penalty] = ["senior spotter"] if self.senior_spotter else []
        penalties = (*cover_penalties(cover), *spotter)
        return Score(skill=target.skill, penalties=penalties, modifier=self.ranging_modifier)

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
        listed = self._with_the_shells(listed, context)
        if not has_artillery:
            unfinished = (each for team in able for each in team.unfinished_weapons)
            listed = [weapon for each in unfinished for weapon in _as_artillery(each)]
        unlisted_guns = sum(team.type is TeamType.GUN and not team.weapons for team in able)
        return self._firing(combat, platoon, listed, self.weapons or len(listed) or unlisted_guns)

    def _with_the_shells(self, listed: list[Weapon], context: Context) -> list[Weapon]:
        if not listed or ("", "fire_smoke") not in self.all_facts():
            return listed
        if not (smoky := [weapon for weapon in listed if Note.SMOKE_BOMBARDMENT in weapon.notes]):
            context.forbid(Illegal(t("None of those weapons is listed with smoke."), rules=["FOW-S40"]))
        return smoky or listed

    def _train_battery(self, combat: Combat, train: Platoon) -> Battery:
        """A train may bombard after moving (FOW-T64)."""
        guns = bombarding(train, self.batteries, self.weapons, combat.context)
        able = self._with_the_shells([gun.weapon for gun in guns], combat.context)
        guns = [gun for gun in guns if gun.weapon in able]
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
        combat, targets = self.table(state, context, dice)
        battery = next(iter(combat.platoons.values()))
        if battery.rules.spotter_ranges_in:
            return self._with_spotter(state, combat, battery, targets)
        planned = self.planned(combat, targets)
        if self.check:
            return Outcome(state, (BombardmentChecked(planned=planned, rules=planned.rules),))
        combat.steps += fired_again(state, battery)
        if planned.smoke:
            state = lay_screen(state, combat, planned)
        else:
            bombard(combat, planned, self.conditions(combat), targets, more_to_come=self.more_to_come)
        return combat.outcome(state.having(context, Deed.BOMBARDED, battery.letter))

    def _with_spotter(
        self, state: Battle, combat: Combat, battery: Platoon, targets: Sequence[str]
    ) -> Outcome[Battle]:
        planned, spotting = plan_mission(self, state, combat, targets)
        if self.check:
            return Outcome(state, (MissionChecked(planned=planned, rules=planned.rules),))
        if spotting and (met := meet_aircraft(state, combat.context, spotting, self)):
            return met
        combat.steps += fired_again(state, battery)
        conditions = self.conditions(combat)
        return combat.outcome(
            fire_mission(state, combat, planned, conditions, targets, more_to_come=self.more_to_come)
        )


def run_bombard(request: BombardRequest, dice: Dice) -> Mapping[str, Any]:
    combat, targets = request.table(Battle(), Context(), dice)
    if next(iter(combat.platoons.values())).rules.spotter_ranges_in:
        return _run_mission(request, combat, targets)
    planned = request.planned(combat, targets)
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


def _run_mission(request: BombardRequest, combat: Combat, targets: Sequence[str]) -> Mapping[str, Any]:
    """`needed` is for the first team under the template."""
    planned, _ = plan_mission(request, Battle(), combat, targets)
    fire_mission(Battle(), combat, planned, request.conditions(combat), targets)
    fired = next(step for step in combat.steps if isinstance(step, Shelled))
    return {
        "template": f"{fired.guns.template}x{fired.guns.template}",
        "ranged_in": fired.ranged_in,
        "needed": fired.needed(next(iter(fired.hit_on))) if fired.ranged_in else None,
        **summary(combat, targets),
    }


PROCEDURES = (Procedure("fow.bombard", BombardRequest, run_bombard),)
