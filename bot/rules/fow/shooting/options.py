"""A volley's options, as `/fow shoot`, its odds and scripts all take them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from bot.errors import Illegal, Invalid
from bot.questions import Choice
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Mount, Platoon, Team, letter_of
from bot.rules.fow.input.measures import read_range
from bot.rules.fow.input.targets import (
    COVER,
    read_cover,
    read_facts,
    read_ids_or_counts,
    read_sorts,
    says_all,
    says_smoke,
)
from bot.rules.fow.input.team_ids import passed_over
from bot.rules.fow.railway.guns import OPPOSITES, TrainFire, guns_of, mounts_of
from bot.rules.fow.shooting.arsenal import BARS
from bot.rules.fow.shooting.hits import with_figures
from bot.rules.fow.shooting.saves import Conditions
from bot.rules.fow.shooting.volley import PLAIN_DICE, Volley, picked_volley, reaches, read_volley
from bot.rules.fow.special_rules import Note
from bot.rules.fow.which_teams import Count, as_target
from bot.rules.lengths import LENGTH
from bot.rules.records import Value
from bot.text import Code, Words, join, t, tc, tn

Modifier = Annotated[int, Field(ge=-6, le=6)]
Fact = Literal[
    "reroll_misses",
    "no_save",
    "reroll_saves",
    "far",
    "side_armour",
    "through_smoke",
    "concealed",
    "gone_to_ground",
    "bulletproof",
    "fire_smoke",
    "no_stabiliser",
    "second_gun",
    "night",
    "out_of_command",
    "failed_blitz",
    "digging",
    "target_dashed",
    "named",
]
_OF_TARGETS = (*COVER, "target_dashed", "named")
_ONLY_WITH_CARDS = ("night", "out_of_command", "failed_blitz", "target_dashed", "named")
_NOT_WITH_CARDS = ("at_the_double", "turret_differs", "gun_tank", "no_stabiliser", "second_gun")

BEARINGS: dict[str, Words] = {
    "left": tc("from a train", "To the left"),
    "right": tc("from a train", "To the right"),
    "front": tc("from a train", "Ahead"),
    "rear": tc("from a train", "Behind"),
}
CORNERS: dict[str, Words] = {
    "front left": tc("from a train", "Ahead and left"),
    "front right": tc("from a train", "Ahead and right"),
    "rear left": tc("from a train", "Behind and left"),
    "rear right": tc("from a train", "Behind and right"),
}


class CoverOptions(Value):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    concealed: bool | None = None
    gone_to_ground: bool | None = None
    """With None, a fourth edition volley goes by the recorded turn."""
    bulletproof: bool | None = None
    """With None, these two go by whether the target is dug in."""
    modifier: Modifier = 0
    special: str = ""
    """Such as `re-roll misses, B1 B2 concealed`."""
    facts: tuple[tuple[str, Fact], ...] = ()
    """The same as values: a team's id, or nothing for the whole volley, and a fact."""

    def all_facts(self) -> tuple[tuple[str, str], ...]:
        return (*self.facts, *read_facts(self.special))

    def with_foxholes(self, conditions: Conditions, target: Platoon) -> Conditions:
        """Dug-in teams are in bulletproof cover and concealed, unless the players say not (FOW-S36, S37)."""
        if self.bulletproof is False:
            conditions = conditions.but(no_foxholes=True)
        teams = [team for team in target.standing if conditions.reach is None or team.id in conditions.reach]
        dug_in = [team.id for team in teams if target.dug_in and not team.is_vehicle]
        if not (dug_in and target.rules.foxholes_conceal and self.concealed is None):
            return conditions
        if len(dug_in) == len(teams):
            return conditions.but(concealed=True, foxholes_conceal=True)
        by_team = (*conditions.by_team, *((team, "concealed") for team in dug_in))
        return conditions.but(by_team=by_team, foxholes_conceal=True)

    def with_facts(self, conditions: Conditions, combat: Combat) -> Conditions:
        facts = self.all_facts()
        ids = [team.id for team in combat.teams()]
        shooter = next(iter(combat.platoons))
        for team, fact in facts:
            if team and (team not in ids or (fact in _OF_TARGETS and letter_of(team) == shooter)):
                raise Invalid(t("{team} is not a team that can be hit here.", team=team))
        # In `target concealed`, the first word names nobody.
        whole = conditions.given(*(fact for team, fact in facts if not team and fact != "named"))
        by_team = tuple(each for each in facts if each[0])
        for fact in _NOT_WITH_CARDS if combat.platoons[shooter].rules.has_cards else _ONLY_WITH_CARDS:
            if getattr(whole, fact) or any(fact == each for _, each in by_team):
                cause = t("{fact} is no rule of this edition.", fact=Code(fact.replace("_", " ")))
                raise Invalid(cause, ["modifier:1"])
        return whole.but(by_team=by_team)


class VolleyOptions(CoverOptions):
    fire: str = ""
    guns: tuple[str, ...] = ()
    """Weapons picked from a list, by `Gun.key`. They fire unless `fire` says what does."""
    range: str = ""
    moved: bool = False
    at_the_double: bool = False
    side_armour: bool = False
    turret_differs: bool = False
    gun_tank: str = ""
    reach: str = ""

    def declared(
        self, combat: Combat, letter: str, target_letter: str, side: str = ""
    ) -> tuple[Volley, Conditions]:
        """What fires, and under which conditions. `side` is where the target is from a train, if known."""
        if says_smoke(self.fire):
            as_a_fact = self.but(fire="", facts=(*self.facts, ("", "fire_smoke")))
            return as_a_fact.declared(combat, letter, target_letter, side)
        with combat.doubts.together():
            volley = self._volley(combat, letter, side)
            if not side and (side := self._side(combat, volley, combat.platoons[target_letter])):
                volley = self._volley(combat, letter, side)
            self._require_fire(combat, combat.platoons[letter], volley)
            conditions = self.conditions(combat, target_letter)
            _require_moved(volley, conditions)
            return with_figures(combat, volley, target_letter, conditions), conditions

    def _volley(self, combat: Combat, letter: str, side: str) -> Volley:
        distance, platoon = self._inches(combat), combat.platoons[letter]
        if not any(team.is_working for team in platoon.standing):
            raise Illegal(t("{platoon} has no team able to shoot.", platoon=platoon.title), rules=["FOW-ROF"])
        spent = platoon.train.fired if platoon.train else ()
        bearing = [Mount(each) for each in side.split()]
        read = partial(read_volley, self.fire, combat, [letter], moved=self.moved, bearing=bearing)
        smoke = ("", "fire_smoke") in self.all_facts()
        keys = self._smoke_guns(platoon) if smoke and not self.fire.strip() else self.guns
        if keys and not self.fire.strip():
            read = partial(picked_volley, keys, combat, letter, moved=self.moved, bearing=bearing)
        volley = read(distance=distance, spent=spent)
        if combat.context.overruled and not any(reaches(shots.range, distance) for shots in volley.shots):
            # Nothing could fire, so the ruling is that spent weapons do, or else that the range is no bar.
            volley = read(distance=distance)
            if not any(reaches(shots.range, distance) for shots in volley.shots):
                volley = read(distance=None, spent=spent)
                volley = volley.but(shots=tuple(shots.but(range=None) for shots in volley.shots))
        return _smoke_only(combat, volley) if smoke else volley

    def _smoke_guns(self, platoon: Platoon) -> tuple[str, ...]:
        smoky = [gun.key for gun in guns_of(platoon.standing) if Note.SMOKE in gun.weapon.notes]
        return tuple(key for key in self.guns or smoky if key in smoky) or self.guns

    def _side(self, combat: Combat, volley: Volley, target: Platoon) -> str:
        """It is asked for only if weapons on opposite sides could both fire."""
        fire = next((fire for fire in volley.trains if fire.assumed), None)
        if fire is None:
            return ""
        mounts = {*mounts_of(guns_of(combat.platoons[fire.train].teams))}
        options = BEARINGS | (CORNERS if all(mounts & {*pair} for pair in OPPOSITES) else {})
        where = Choice(
            f"side {self.fire} {target.letter}", t("Where is {platoon}?", platoon=target.title), options
        )
        cause = t("Where is {platoon}? MGs that face away from it cannot fire.", platoon=target.title)
        sides = [side for pair in OPPOSITES if {*pair} & {*fire.assumed} for side in pair]
        return combat.doubts.fact(
            cause, where, [f"fire:{self.fire.strip() or 'all'} to the {side}" for side in sides], ""
        )

    def _require_fire(self, combat: Combat, platoon: Platoon, volley: Volley) -> None:
        distance = self._inches(combat)
        for fire in volley.trains:
            self._require_train_fire(fire, any(reaches(shots.range, distance) for shots in volley.shots))
        if volley.silent and not any(reaches(shots.range, distance) for shots in volley.shots):
            bar = volley.silent[0].bar
            raise Illegal(BARS[bar], rules=[bar.value])
        if not volley.dice:
            cause = t("{platoon} has no listed weapon that shoots. Say what it fires.", platoon=platoon.title)
            has_aa = any(weapon.anti_aircraft for team in platoon.standing for weapon in team.weapons)
            raise Invalid(cause, [f"fire:{PLAIN_DICE}", *(["fire:with AA"] if has_aa else [])])
        if not any(reaches(shots.range, distance) for shots in volley.shots):
            raise Illegal(t("The target is out of range of every weapon."), rules=["FOW-TO-HIT"])

    def _inches(self, combat: Combat) -> float | None:
        return read_range(self.range, LENGTH.of(combat.context))

    def _require_train_fire(self, fire: TrainFire, fires: bool) -> None:
        if not fires and fire.unmanned:
            cause = t("A passenger-fired MG needs its own infantry or man-packed gun team aboard.")
            raise Illegal(cause, rules=["FOW-T61", "FOW-T63"])
        if not fires and fire.already_fired:
            raise Illegal(t("Those weapons have already fired this turn."), rules=["FOW-T55"])

    def conditions(self, combat: Combat, target_letter: str) -> Conditions:
        shared = {
            name: value for name, value in self if name in Conditions.model_fields and value is not None
        }
        shared |= dict.fromkeys(_typed_cover(combat.platoons[target_letter])[0], True)
        reach = None
        if self.reach.strip():
            label = t("Teams that can be hit")
            reach = teams_meant(self.reach, combat, [target_letter], label, by_model=bool(self.gun_tank))
        measured = {"range": self._inches(combat), "reach": reach}
        declared = self.with_facts(Conditions.model_validate(shared | measured), combat)
        return self.with_foxholes(declared, combat.platoons[target_letter])


def _require_moved(volley: Volley, conditions: Conditions) -> None:
    """Being out of command counts only against shooters that moved (FOW4-41)."""
    moved = [shots for shots in volley.shots if shots.moved]
    stragglers = {team for team, fact in conditions.by_team if fact == "out_of_command"}
    if (conditions.out_of_command and not moved) or stragglers.difference(*(each.teams for each in moved)):
        raise Invalid(t("Out of command counts only for shooters that moved."), ["moved:true"])


def _smoke_only(combat: Combat, volley: Volley) -> Volley:
    """Dice that the player counted are taken on trust."""
    smoky = [shots for shots in volley.shots if Note.SMOKE in shots.notes or shots.anti_tank is None]
    if not smoky:
        cause = t("None of those weapons is listed with smoke.")
        combat.context.forbid(Illegal(cause, ["fire:2 shots special:fire smoke"], ["FOW-S39"]))
    plain = (
        shots.but(notes=shots.notes if shots.listed else (), flame_skill=None)
        for shots in smoky or volley.shots
    )
    return volley.but(shots=tuple(plain))


def _typed_cover(target: Platoon) -> tuple[list[str], Platoon]:
    """The options that its own line sets, and the platoon without those words. A game's platoon moves on."""
    notes = {note: () if target.deployed else read_cover(note) for note in target.not_applied}
    rest = tuple(note for note, facts in notes.items() if not facts)
    return [fact for facts in notes.values() for fact in facts], target.but(not_applied=rest)


def less_cover(platoons: Sequence[Platoon], targets: int) -> list[Platoon]:
    """For the echo, which must not call cover not applied. The targets follow the shooter."""
    return [_typed_cover(each)[1] if 0 < at <= targets else each for at, each in enumerate(platoons)]


def teams_meant(
    typed: str, combat: Combat, letters: Iterable[str], label: Words, *, by_model: bool = False
) -> tuple[str, ...]:
    """Targets given by id, by what they are, as a count for each platoon, or as one count for them all."""
    platoons = [combat.platoons[letter] for letter in letters]
    standing = [team.id for platoon in platoons for team in platoon.standing]
    if says_all(typed):
        return tuple(standing)

    def likeness(team: Team) -> Hashable:
        return as_target(combat, team), by_model and team.is_vehicle and team.model.casefold()

    try:
        given = read_ids_or_counts(typed)
    except Invalid:
        return _described(typed, combat, [team for each in platoons for team in each.standing], likeness)
    counts = [each for each in given if isinstance(each, int)]
    if not counts:
        dead = passed_over(typed, combat.teams())
        _require_standing((each for each in given if each not in dead), standing)
        return tuple(team for team in standing if team in given)
    if len(counts) not in (1, len(platoons)):
        raise Invalid(t("Give one number for each target platoon."), [", ".join("1" * len(platoons))])
    meant: list[str] = []
    counted_together = [platoons] if len(counts) == 1 else [[each] for each in platoons]
    with combat.doubts.together():
        for number, some in zip(counts, counted_together, strict=True):
            teams = [team for each in some for team in each.standing]
            title = join(", ", (each.title for each in some))
            if number > len(teams):
                cause = tn(
                    "{platoon} has {n} team on the table.",
                    "{platoon} has {n} teams on the table.",
                    len(teams),
                    platoon=title,
                )
                raise Invalid(cause, ["all"])
            whose = join(": ", [title, label]) if len(counts) > 1 else label
            count = Count(f"targets {typed} {some[0].letter}", whose, number, teams, likeness)
            example = " ".join([*meant, *(team.id for team in count.suggested())])
            saves_alike = len(some) == 1 and len(set(map(_saves_as, teams))) == 1
            meant += (team.id for team in count.teams(combat, [example], else_first=saves_alike))
    return tuple(meant)


def _described(
    typed: str, combat: Combat, teams: Sequence[Team], likeness: Callable[[Team], Hashable]
) -> tuple[str, ...]:
    free, meant = list(teams), []
    with combat.doubts.together():
        for clause in sorted(read_sorts(typed, teams, combat.context.answers), key=lambda each: each.turn):
            _require_standing(clause.teams, [team.id for team in teams])
            some = [team for team in clause.fitting(teams) if team in free]
            if clause.count is not None:
                if clause.count > len(some):
                    cause = t("{part} is more teams than there are.", part=Code(clause.text))
                    raise Invalid(cause, [" ".join(team.id for team in some) or "all"])
                count = Count(f"targets {typed} {clause.text}", clause.text, clause.count, some, likeness)
                some = count.teams(combat, [" ".join(team.id for team in count.suggested())])
            free = [team for team in free if team not in some]
            meant += [] if clause.is_exception else some
    return tuple(team.id for team in teams if team in meant)


def _require_standing(given: Iterable[object], standing: Sequence[str]) -> None:
    if stray := [str(each) for each in given if each not in standing]:
        cause = t("{team} is not a team that can be hit here.", team=stray[0])
        raise Invalid(cause, [" ".join(standing[:3])])


def _saves_as(team: Team) -> Hashable:
    return team.type, team.armour, team.status, team.traits
