"""The order for one platoon to shoot at another, from a player or a script."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Refusal
from bot.rules.core import Action, Context, Outcome, Step, cited
from bot.rules.fow.anti_aircraft import anti_aircraft_first
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Whereabouts
from bot.rules.fow.input.rosters.missing import Need, to_fire
from bot.rules.fow.lookup import UNDER_FIRE, echo, find_platoons
from bot.rules.fow.railway.guns import remember
from bot.rules.fow.shooting.deeds import (
    bar_to_shooting,
    fired_again,
    ground_recorded,
    in_this_turn,
    leave_foxholes,
    moved_unled,
    record_fire,
)
from bot.rules.fow.shooting.hits import Fired, aim
from bot.rules.fow.shooting.odds import VolleyOdds
from bot.rules.fow.shooting.options import VolleyOptions, less_cover
from bot.rules.fow.shooting.pinning_and_morale import FireEnded
from bot.rules.fow.shooting.sequence import Aim, Firing, shoot
from bot.rules.fow.smoke import SmokeIgnored, SmokeLaid, smoke_on
from bot.rules.ruleset import Procedure


class ScoreChecked(Step):
    kind = "fow.shooting.checked"

    aimed: Fired
    platoon: str = ""
    """The target, if it is one of several."""
    last: bool = True


class TrainsInTheWay(Step):
    """Only the players can see whether a shot crosses a train."""

    kind = "fow.shooting.trains_in_the_way"

    friendly: tuple[str, ...]
    enemy: tuple[str, ...]


def shoot_at(
    battle: Battle, combat: Combat, aims: Sequence[Aim], *, check: bool, more_to_come: bool
) -> Outcome[Battle]:
    """The table's first platoon fires, or with `check` only learns the scores needed."""
    before = tuple(combat.platoons.values())
    if bar := bar_to_shooting(battle, before[0]):
        combat.context.forbid(bar)
    reminder = [
        *fired_again(battle, before[0], aims),
        *moved_unled(battle, before[0], aims),
        *_smoke_ignored(battle, combat, aims),
        *_trains_in_the_way(battle, before[0], aims),
    ]
    if not check:
        remember(combat, (fire for each in aims for fire in each.volley.trains))
        reminder += leave_foxholes(battle, combat, before[0], aims)
        battle = record_fire(battle, combat, before[0], aims)
        shot = shoot(battle, combat, Firing(before=before, aims=tuple(aims), more_to_come=more_to_come))
        # After the roll to hit, with which Why? should open.
        at = 1 + next(place for place, step in enumerate(shot.steps) if isinstance(step, Fired))
        return replace(shot, steps=(*shot.steps[:at], *reminder, *shot.steps[at:]))
    combat.steps += reminder
    for each in aims:
        aimed = aim(combat, each.volley, each.target, each.conditions)
        platoon = combat.platoons[each.target].label if len(aims) > 1 else ""
        combat.steps.append(
            ScoreChecked(aimed=aimed, platoon=platoon, last=each is aims[-1], rules=aimed.rules)
        )
    return Outcome(battle, tuple(combat.steps))


def _smoke_ignored(battle: Battle, combat: Combat, aims: Sequence[Aim]) -> list[Step]:
    """Smoke on the shooters or their targets, where the player said nothing of it."""
    teams: set[str] = set()
    for each in aims:
        said = each.conditions
        if not (said.through_smoke or any(fact == "through_smoke" for _, fact in said.by_team)):
            teams.update(team for shots in each.volley.shots for team in shots.teams)
            teams.update(said.reach or (team.id for team in combat.platoons[each.target].standing))
    return [SmokeIgnored(smoke=smoke)] if (smoke := smoke_on(battle, teams)) else []


def _trains_in_the_way(battle: Battle, shooter: Platoon, aims: Sequence[Aim]) -> list[Step]:
    involved = {shooter.letter, *(each.target for each in aims)}
    trains = [
        platoon
        for platoon in battle.platoons
        if platoon.train and platoon.train.where is Whereabouts.ON_TABLE and platoon.letter not in involved
    ]
    friendly = tuple(train.label for train in trains if train.side == shooter.side)
    enemy = tuple(train.label for train in trains if train.side != shooter.side)
    rules = cited({"FOW-T73": friendly, "FOW-T74": enemy, "FOW-T75": enemy})
    return [TrainsInTheWay(friendly=friendly, enemy=enemy, rules=rules)] if trains else []


class ShootRequest(VolleyOptions):
    platoon: str
    target: str

    def find(self, battle: Battle, context: Context, of_target: Need = UNDER_FIRE) -> list[Platoon]:
        """The shooter, the target, and any that travel with them."""
        needs = Need.ABLE_TO_FIRE if self.guns else to_fire(self.fire), of_target
        return find_platoons(battle, context, [self.platoon], [self.target], needs=needs)

    def aim(self, combat: Combat) -> Aim:
        shooter, target, *_ = combat.platoons
        volley, conditions = self.declared(combat, shooter, target)
        return Aim(target=target, volley=volley, conditions=conditions)


class Shoot(ShootRequest, Action[Battle]):
    kind = "fow.shoot"
    ruleset = "fow"
    repeatable = True

    more_to_come: bool = False
    check: bool = False
    """Give the score needed, and roll nothing."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        of_target = Need.SKILL | Need.SCORE_ONLY if self.check else UNDER_FIRE
        combat = Combat(self.find(state, context, of_target), context, dice)
        combat.steps += echo(less_cover(list(combat.platoons.values()), 1), state, context)
        shooter, target, *_ = combat.platoons.values()
        combat.steps += ground_recorded(self, state, target)
        aimed = in_this_turn(self, state, shooter, target).aim(combat)
        if not self.check and (met := meet_aircraft(state, context, shooter, self)):
            return met
        return shoot_at(state, combat, [aimed], check=self.check, more_to_come=self.more_to_come)

    def is_heavy(self) -> bool:
        """A platoon's name does not tell how mixed it is."""
        return not self.check

    def odds(self) -> VolleyOdds | None:
        """Only for typed platoons: those of a game will have changed by the time that anyone asks."""
        try:
            platoons = self.find(Battle(), Context(can_ask=True))
        except Refusal:
            return None
        options = {name: value for name, value in self if name in VolleyOptions.model_fields}
        return VolleyOdds(platoons=tuple(platoons), **options)


def meet_aircraft(
    battle: Battle, context: Context, platoon: Platoon, attack: Action[Battle]
) -> Outcome[Battle] | None:
    return anti_aircraft_first(battle, context, platoon, attack, Shoot(platoon="", target=platoon.letter))


def summary(combat: Combat, targets: Sequence[str]) -> dict[str, Any]:
    """What scripts are told once the fire has ended."""
    ended = combat.steps[-1]
    if isinstance(ended, SmokeLaid):
        return {"smoke": list(ended.smoke.teams)}
    assert isinstance(ended, FireEnded)
    now = [combat.platoons[letter] for letter in targets]
    return {
        "hits": ended.hits,
        "status": {team.id: team.status for platoon in now for team in platoon.teams},
        "pinned": [platoon.letter for platoon in now if platoon.pinned and not platoon.is_destroyed],
    }


def run_shoot(request: ShootRequest, dice: Dice) -> Mapping[str, Any]:
    before = tuple(request.find(Battle(), Context()))
    combat = Combat(before, Context(), dice)
    shoot(Battle(), combat, Firing(before=before, aims=(request.aim(combat),), more_to_come=False), ask=False)
    fired = next(step for step in combat.steps if isinstance(step, Fired))
    shots = [{"dice": burst.shots.dice, "needed": burst.needed} for burst in fired.bursts]
    return {"shots": shots, **summary(combat, [before[1].letter])}


PROCEDURES = (Procedure("fow.shoot", ShootRequest, run_shoot),)
