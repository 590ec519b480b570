"""The score that shooting needs, and the roll to hit."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.lexicon.names import Fit, best, pick
from bot.lexicon.spelling import folded
from bot.questions import Answers
from bot.rules.core import Step, cited
from bot.rules.fow.combat import Combat
from bot.rules.fow.editions import THIRD, Edition
from bot.rules.fow.forces import Platoon, Skill, Team, TeamType, letter_of
from bot.rules.fow.input.trains.parts import cars_in
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.railway.guns import TrainFire
from bot.rules.fow.shooting import card_fire
from bot.rules.fow.shooting.arsenal import BARS, Bar, Silent, burn_out
from bot.rules.fow.shooting.card_fire import CardPenalty, Held
from bot.rules.fow.shooting.saves import Conditions, Hit, figures_called_for
from bot.rules.fow.shooting.sevens import SECOND_DIE, hit_chance, roll_each
from bot.rules.fow.shooting.volley import PLAIN_DICE, Shots, Volley, reaches
from bot.rules.fow.special_rules import Note
from bot.rules.fow.team_names import team_name
from bot.rules.records import Value
from bot.text import Code, t, tn

MAX_SHOTS = 300
MAX_WEAPON_TYPES = 12
GUN_TANK_ON = 5

Penalty = Literal[
    "long range", "concealed", "gone to ground", "senior spotter", "smoke", "hen and chicks", "stabiliser"
]
_BEAR_ON_SAVES = (Note.FLAME_THROWER, Note.BREAKTHROUGH_GUN)


class Score(Value):
    """What is needed to hit, or to range in on, troops of some skill. Each penalty adds 1."""

    skill: Skill
    hit_on: int | None = None
    """From a card, in place of `skill`."""
    penalties: tuple[Penalty | CardPenalty, ...] = ()
    modifier: int = 0
    flame: bool = False
    """The skill is then the firer's, and it must pass a test (FOW-S46)."""

    def needed(self, extra: int = 0) -> int:
        base = self.skill.test if self.flame else self.hit_on or self.skill.hit_on
        return max(1, base + len(self.penalties) + self.modifier + extra)


class Burst(Value):
    """Like weapons, rolled together."""

    shots: Shots
    needed: int
    score: Score | None = None
    """Where it is not the volley's."""
    reroll_misses: bool = False
    faces: tuple[int, ...] = ()
    rerolls: tuple[int, ...] = ()
    highest: int = 6
    """The highest score that can hit."""
    seconds: tuple[int, ...] = ()
    """For 7 or 8, the die that follows each 6."""

    @property
    def can_hit(self) -> bool:
        return self.needed <= self.highest

    @property
    def hits(self) -> int:
        if self.seconds:
            return sum(face >= SECOND_DIE[self.needed] for face in self.seconds)
        return sum(face >= self.needed for face in (*self.faces, *self.rerolls))

    @property
    def chance(self) -> float:
        """That one die hits."""
        once = hit_chance(self.needed) * self.can_hit
        return once + (1 - once) * once * self.reroll_misses

    def rolled(self, dice: Dice) -> "Burst":
        if not self.can_hit:
            return self
        if self.needed in SECOND_DIE:
            first = roll_each(dice, [self.needed] * self.shots.dice)
            again = roll_each(dice, [self.needed for each in first if self.reroll_misses and not each.hit])
            return self.but(
                faces=tuple(each.face for each in first),
                rerolls=tuple(each.face for each in again),
                seconds=tuple(each.second for each in (*first, *again) if each.second),
            )
        faces = dice.against(self.needed, self.shots.dice)
        misses = sum(face < self.needed for face in faces) if self.reroll_misses else 0
        return self.but(faces=tuple(faces), rerolls=tuple(dice.against(self.needed, misses)))


class Fired(Step):
    """A volley as aimed, and then with its dice."""

    kind = "fow.shooting.fired"

    score: Score
    bursts: tuple[Burst, ...]
    doubled: bool = False
    out_of_range: tuple[Shots, ...] = ()
    unarmed: tuple[str, ...] = ()
    silent: tuple[Silent, ...] = ()
    removed: tuple[str, ...] = ()
    """Infantry flame teams that have fired."""
    trains: tuple[TrainFire, ...] = ()
    reach: tuple[str, ...]
    no_he_reach: tuple[str, ...] | None = None
    """The teams that a gun with No HE can hit, where those are fewer."""
    gun_tank: tuple[str, ...] = ()
    """The teams of the model that the shooter is after."""
    gun_tank_faces: tuple[int, ...] = ()
    named: str = ""
    """In fourth edition, the target team."""
    held: tuple[Held, ...] = ()
    by_easiest: bool = False
    """Some teams in reach are harder to hit than the score says."""

    def hit(self, shots: Shots, conditions: Conditions, *, picked: bool = False) -> Hit:
        """With `picked`, Gun Tank has put it on the model."""
        if self.named:  # FOW4-48
            own = conditions.given(*shots.facts)
            reach = tuple(team for team in self.reach if reaches(shots.range, own.of(team).range))
            return _hit(shots, conditions, reach).but(named=self.named, notes=shots.notes)
        reach = (Note.NO_HE in shots.notes and self.no_he_reach) or self.reach
        return _hit(shots, conditions, self.gun_tank if picked else reach).but(picked=picked)


def _hit(shots: Shots, conditions: Conditions, reach: tuple[str, ...]) -> Hit:
    """It has no id yet."""
    own = conditions.given(*shots.facts)
    return Hit(
        id="",
        anti_tank=shots.anti_tank,
        firepower=shots.firepower,
        facing=own.facing,
        reach=reach,
        far=own.long_range and not conditions.long_range,
        no_save=own.no_save,
        reroll_saves=own.reroll_saves,
        notes=tuple(note for note in shots.notes if note in _BEAR_ON_SAVES),
    )


def cover_penalties(conditions: Conditions, edition: Edition = THIRD) -> list[Penalty]:
    """Going to ground helps only a concealed team."""
    if conditions.through_smoke:
        if edition.smoke_conceals:
            return ["concealed", "gone to ground"]
        return [*cover_penalties(conditions.but(through_smoke=False)), "smoke"]
    if not conditions.concealed:
        return []
    return ["concealed", "gone to ground"] if conditions.gone_to_ground else ["concealed"]


def _score(target: Platoon, conditions: Conditions) -> Score:
    """That of the team in reach that is easiest to hit."""

    def against(own: Conditions) -> tuple[Penalty, ...]:
        far: list[Penalty] = ["long range"] if own.long_range else []
        return (*far, *cover_penalties(own, target.rules))

    each = (against(conditions.of(team.id)) for team in _in_reach(target, conditions))
    penalties = min(each, key=len, default=())
    return Score(skill=target.skill, penalties=penalties, modifier=conditions.modifier)


def _in_reach(target: Platoon, conditions: Conditions) -> list[Team]:
    return [team for team in target.standing if conditions.reach is None or team.id in conditions.reach]


def with_figures(combat: Combat, volley: Volley, target_letter: str, conditions: Conditions) -> Volley:
    """It asks for any figure that counted dice lack, if they can hit and some target calls for it."""
    target, listed = combat.platoons[target_letter], list(volley.shots)
    lacking = [place for place, shots in enumerate(listed) if None in (shots.anti_tank, shots.firepower)]
    if not lacking or (not target.rules.has_cards and _score(target, conditions).needed() > 6):
        return volley
    reach = tuple(team.id for team in _in_reach(target, conditions))
    with combat.doubts.together():
        for number, place in enumerate(lacking):
            shots = listed[place]
            hit = _hit(shots, conditions, reach)
            key, whose = f"{number} {shots.dice} {target_letter}", tn("{n} shot", "{n} shots", shots.dice)
            for figure, cause in figures_called_for(combat, hit, conditions).items():
                given = combat.doubts.fact(cause, figure_question(figure, key, whose), [PLAIN_DICE], 1)
                listed[place] = listed[place].but(**{figure: given})
    return volley.but(shots=tuple(listed))


def aim(combat: Combat, volley: Volley, target_letter: str, conditions: Conditions) -> Fired:
    """Everything short of rolling, so all refusals and questions come from here."""
    target = combat.platoons[target_letter]
    teams, score = _in_reach(target, conditions), _score(target, conditions)
    if not teams:
        raise Illegal(t("{platoon} has no team that can be hit.", platoon=target.title), rules=["FOW-TO-HIT"])
    volley = with_figures(combat, volley, target_letter, conditions)
    if target.rules.has_cards:
        return _aim_by_cards(combat, volley, teams, conditions)
    shared = conditions.of(*(team.id for team in teams))
    vehicles = tuple(team.id for team in teams if team.is_vehicle)
    if not vehicles and not conditions.fire_smoke:
        volley = _less_no_he(combat, volley)
    each = (with_facts(shots, conditions, target) for shots in volley.shots)
    together = _together(_as_fired(shots, target, shared.given(*shots.facts)) for shots in each)
    near = [shots for shots in together if reaches(shots.range, shared.given(*shots.facts).range)]
    if conditions.by_team and not near:
        raise Illegal(t("The target is out of range of every weapon."), rules=["FOW-TO-HIT"])
    bursts = tuple(_burst(shots, target, shared.given(*shots.facts), score) for shots in near)
    _require_size([burst.shots for burst in bursts])
    aimed = Fired(
        score=score,
        by_easiest=len({len(cover_penalties(conditions.of(team.id))) for team in teams}) > 1,
        bursts=bursts,
        doubled=conditions.at_the_double,
        out_of_range=tuple(shots for shots in together if shots not in near),
        unarmed=volley.unarmed,
        silent=volley.silent,
        trains=volley.trains,
        no_he_reach=vehicles if len(vehicles) < len(teams) else None,
        reach=tuple(team.id for team in teams),
        gun_tank=_gun_tank(conditions.gun_tank, teams, combat.context.answers),
    )
    return aimed.but(rules=(*volley.rules, *cited(_rules_in_play(aimed, target, conditions))))


def _aim_by_cards(combat: Combat, volley: Volley, teams: Sequence[Team], conditions: Conditions) -> Fired:
    """The target team sets the score for the whole volley (FOW4-36, FOW4-50)."""
    named = card_fire.target_team(combat, volley, teams, conditions)
    target, shared = combat.platoon_of(named.id), conditions.of(named.id)

    def score(shots: Shots) -> Score:
        own = shared.given(*shots.facts)
        far: list[Penalty] = ["long range"] if own.long_range and not card_fire.ignores_range(shots) else []
        penalties = (*far, *cover_penalties(own, target.rules), *card_fire.card_penalties(shots, named, own))
        return Score(
            skill=target.skill, hit_on=card_fire.hit_on(named), penalties=penalties, modifier=own.modifier
        )

    with combat.doubts.together():
        listed = [with_facts(shots, conditions, target) for shots in volley.shots]
        fired, held = card_fire.weapons_fired(combat, listed, named, conditions)
    together = _together(fired)
    near = [shots for shots in together if reaches(shots.range, shared.given(*shots.facts).range)]
    if not (near or conditions.defensive):
        cause = t("None of those weapons can shoot at {team}.", team=named.id)
        rules = [card_fire.RULES.get(each.reason, "FOW4-34") for each in held]
        raise Illegal(cause, [f"fire:{PLAIN_DICE}"], list(dict.fromkeys(rules)))
    _require_size(near)
    usual = score(near[0] if near else Shots(dice=0))
    bursts = tuple(
        Burst(
            shots=shots,
            needed=score(shots).needed(),
            score=None if score(shots) == usual else score(shots),
            reroll_misses=shared.given(*shots.facts).reroll_misses,
            highest=target.rules.highest_score,
        )
        for shots in near
    )
    in_play = (
        *(each for shots in near for each in score(shots).penalties),
        *(note for shots in near for note in shots.notes),
        *(each.reason for each in held),
    )
    beyond = cited({"FOW4-44": any(burst.needed > 6 for burst in bursts), "FOW4-33": conditions.digging})
    return Fired(
        score=usual,
        bursts=bursts,
        out_of_range=tuple(shots for shots in together if shots not in near),
        held=tuple(
            Held(shots=shots, reason=reason)
            for reason in dict.fromkeys(each.reason for each in held)
            for shots in _together(each.shots for each in held if each.reason == reason)
        ),
        unarmed=volley.unarmed,
        reach=tuple(team.id for team in teams if card_fire.sort_of(team) is card_fire.sort_of(named)),
        named=named.id,
        rules=(
            "FOW4-36",
            "FOW4-34",
            *beyond,
            *dict.fromkeys(filter(None, map(card_fire.RULES.get, in_play))),
        ),
    )


def _less_no_he(combat: Combat, volley: Volley) -> Volley:
    """For when the platoon's only vehicles are out of reach (FOW-S57)."""
    useless = [shots for shots in volley.shots if Note.NO_HE in shots.notes]
    if useless and len(useless) == len(volley.shots):
        combat.context.forbid(Illegal(BARS[Bar.NO_HE], rules=[Bar.NO_HE.value]))
        return volley
    silent = (Silent(team=team, bar=Bar.NO_HE) for shots in useless for team in shots.teams)
    left = tuple(shots for shots in volley.shots if shots not in useless)
    return volley.but(shots=left, silent=(*volley.silent, *silent))


def _as_fired(shots: Shots, target: Platoon, conditions: Conditions) -> Shots:
    """A stabiliser is not used if it is declined, or if its +1 would leave no chance to hit."""
    if shots.unstabilised and (
        conditions.no_stabiliser or conditions.second_gun or _score(target, conditions).needed(1) > 6
    ):
        shots = shots.but(dice=shots.unstabilised, penalty=None)
    if shots.main_gun and conditions.second_gun:
        shots = shots.but(dice=1)
    return shots.but(moved=False, halted=False, main_gun=False, unstabilised=0)


def with_facts(shots: Shots, conditions: Conditions, target: Platoon) -> Shots:
    """Dice that the player counted cannot be shared out among teams that differ."""
    if not conditions.by_team:
        return shots
    of_shooters = [team for team, _ in conditions.by_team if letter_of(team) != target.letter]
    if of_shooters and len({conditions.facts_of(team) for team in shots.teams}) != 1:
        raise Invalid(t("Say which teams roll which dice."), [f"fire:{of_shooters[0]} {PLAIN_DICE}"])
    return shots.but(facts=conditions.facts_of(*shots.teams))


def _burst(shots: Shots, target: Platoon, conditions: Conditions, usual: Score) -> Burst:
    score = _score(target, conditions)
    if shots.flame_skill:
        score = Score(skill=shots.flame_skill, modifier=conditions.modifier, flame=True)
    elif shots.penalty:
        score = score.but(penalties=(*score.penalties, shots.penalty))
    semi_indirect = shots.semi_indirect and conditions.long_range
    return Burst(
        shots=shots.but(
            dice=shots.dice * (2 if conditions.at_the_double else 1), semi_indirect=semi_indirect
        ),
        needed=score.needed(shots.slow),
        score=None if score == usual else score,
        reroll_misses=conditions.reroll_misses or semi_indirect,
    )


def _rules_in_play(aimed: Fired, target: Platoon, conditions: Conditions) -> dict[str, object]:
    at_tanks = any(team.type is TeamType.TANK for team in _in_reach(target, conditions))
    aa_fires = any(burst.shots.anti_aircraft and burst.needed <= 6 for burst in aimed.bursts)
    fired = [burst.shots for burst in aimed.bursts]
    notes = {note for shots in fired for note in shots.notes}
    return {
        "FOW-TO-HIT": not all(shots.flame_skill for shots in fired),
        "FOW-BY-TEAM": conditions.by_team,
        "FOW-S24": any(shots.penalty == "hen and chicks" for shots in fired),
        "FOW-S32": any(shots.semi_indirect for shots in fired),
        "FOW-S37": conditions.foxholes_conceal,
        "FOW-S42": conditions.through_smoke,
        "FOW-S46": Note.FLAME_THROWER in notes,
        "FOW-S57": Note.NO_HE in notes and aimed.no_he_reach,
        "FOW-S59": Note.BREAKTHROUGH_GUN in notes,
        "FOW-S61": any(shots.penalty == "stabiliser" for shots in fired),
        "FOW-GUN-TANK": aimed.gun_tank,
        "FOW-T67": target.train,
        "FOW-T70": target.train and aimed.gun_tank,
        "FOW-A40": at_tanks and conditions.defensive,
        "FOW-A49": aa_fires and conditions.defensive,
        "FOW-A47": aa_fires and not conditions.defensive,
    }


def fire(combat: Combat, volley: Volley, target_letter: str, conditions: Conditions) -> tuple[Hit, ...]:
    """Roll to hit, weapon by weapon, and then for Gun Tank. No die is rolled that cannot hit."""
    aimed = aim(combat, volley, target_letter, conditions)
    bursts = tuple(burst.rolled(combat.dice) for burst in aimed.bursts)
    for burst in bursts:
        if burst.faces and burst.shots.anti_aircraft:
            for team_id in burst.shots.teams:
                combat.change(team_id, aa_mg_fired=True)
    scored = [burst.shots for burst in bursts for _ in range(burst.hits)]
    picks = combat.dice.pool(len(scored)) if aimed.gun_tank else []
    flamers = [team for burst in bursts if burst.shots.flame_skill for team in burst.shots.teams]
    burn_out(combat, flamers)
    removed = tuple(team for team in flamers if combat.team(team).is_removed)
    combat.steps.append(aimed.but(bursts=bursts, gun_tank_faces=tuple(picks), removed=removed))
    return tuple(
        aimed.hit(shots, conditions, picked=pick >= GUN_TANK_ON).but(id=str(number))
        for number, (shots, pick) in enumerate(zip(scored, picks or [0] * len(scored), strict=True), 1)
    )


def _require_size(volley: Sequence[Shots]) -> None:
    types = {(shots.anti_tank, shots.firepower) for shots in volley}
    if sum(shots.dice for shots in volley) > MAX_SHOTS or len(types) > MAX_WEAPON_TYPES:
        cause = t(
            "A volley can have {dice} dice and {types} types of weapon at most. Fire it in parts.",
            dice=MAX_SHOTS,
            types=MAX_WEAPON_TYPES,
        )
        raise Invalid(cause)


def _together(volley: Iterable[Shots]) -> list[Shots]:
    alike: dict[Shots, list[Shots]] = {}
    for shots in volley:
        alike.setdefault(shots.but(teams=(), dice=0), []).append(shots)
    return [
        weapon.but(
            teams=tuple(dict.fromkeys(team for shots in group for team in shots.teams)),
            dice=sum(shots.dice for shots in group),
        )
        for weapon, group in alike.items()
    ]


def _gun_tank(typed: str, teams: Sequence[Team], answers: Answers) -> tuple[str, ...]:
    if not folded(typed):
        return ()
    tanks = [team for team in teams if team.type is TeamType.TANK]
    if (named := _tank_named(typed, tanks, answers)) is None:
        cause = t("{model} is not one model of tank among the targets.", model=Code(typed[:40]))
        examples = dict.fromkeys(
            f"gun_tank:{tank.car or tank.model or tank.id}" for tank in _one_of_each(tanks)
        )
        all_alike = len(tanks) == len(teams) and len(examples) == 1
        raise Invalid(cause, [] if all_alike else list(examples)[:4])
    model = tuple(tank.id for tank in tanks if _looks(tank) == _looks(named))
    if len(model) == len(teams):
        cause = t("Gun Tank needs a model that looks different from the rest of the platoon.")
        raise Illegal(cause, rules=["FOW-GUN-TANK"])
    return model


def _tank_named(typed: str, tanks: Sequence[Team], answers: Answers) -> Team | None:
    """By its id, its model or its type of car."""

    def models(tank: Team) -> list[str]:
        return [tank.model, f"{tank.model}s"] if tank.model else []

    if by_id := [tank for tank in tanks if tank.id.casefold() == folded(typed)]:
        return by_id[0]
    closeness, alike = best(typed, tanks, names=models)
    cars = _one_of_each(tank for tank in tanks if tank.car in cars_in(typed))
    if closeness > Fit.PART and len(cars) == 1:
        return cars[0]
    return pick(typed, _one_of_each(alike), answers=answers, names=models, label=team_name)


def distinct_models(teams: Sequence[Team]) -> list[Team]:
    """One tank of each model that Gun Tank could pick out from among these teams."""
    tanks = [team for team in teams if team.type is TeamType.TANK]
    models = _one_of_each(tanks)
    return [] if len(models) == 1 and len(tanks) == len(teams) else models


def _one_of_each(tanks: Iterable[Team]) -> list[Team]:
    first: dict[object, Team] = {}
    for tank in tanks:
        first.setdefault(_looks(tank), tank)
    return list(first.values())


def _looks(tank: Team) -> object:
    """A train's parts are told apart by type (FOW-T70)."""
    return tank.car or tank.model.casefold() or (tank.armour, tank.weapons)
