"""What fourth edition settles before the dice: the target team, each team's weapon, its ROF and penalties."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Literal, TypeGuard

from bot.errors import Illegal, Invalid
from bot.questions import Choice, Question
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, TeamType, Weapon
from bot.rules.fow.input.volley.clauses import is_mg
from bot.rules.fow.shooting.allocation import worth
from bot.rules.fow.shooting.saves import Conditions, Hit, risk
from bot.rules.fow.shooting.volley import Shots, Volley, reaches
from bot.rules.fow.special_rules import Note
from bot.rules.fow.team_names import team_name
from bot.rules.records import Value
from bot.text import t

Reason = Literal["one weapon", "limited", "no aa", "guided", "too close", "no rof"]
CardPenalty = Literal[
    "night",
    "out of command",
    "failed blitz",
    "secondary weapon",
    "slow firing",
    "no he",
    "stabiliser",
    "overworked",
]
RULES: dict[object, str] = {
    "one weapon": "FOW4-35",
    "secondary weapon": "FOW4-35",
    "long range": "FOW4-37",
    "concealed": "FOW4-38",
    "gone to ground": "FOW4-39",
    "out of command": "FOW4-41",
    "smoke": "FOW4-42",
    "night": "FOW4-43",
    "failed blitz": "FOW4-27",
    "forward firing": "FOW4-133",
    "slow firing": "FOW4-134",
    "no he": "FOW4-135",
    "no aa": "FOW4-140",
    "self-defence aa": "FOW4-140",
    "stabiliser": "FOW4-142",
    "overworked": "FOW4-144",
    "limited": "FOW4-146",
    "accurate": "FOW4-147",
    "guided": "FOW4-147",
}
"""For a reason, a penalty or a weapon's note."""

_ON_FOOT = (TeamType.INFANTRY, TeamType.GUN)
_HARDER = {"far", "concealed", "gone_to_ground", "through_smoke"}


class Held(Value):
    """A weapon that does not fire."""

    shots: Shots
    reason: Reason


def is_tactical(question: Question[Any]) -> TypeGuard[Choice]:
    """Whether it is the shooter's to choose, and no fact that is missing."""
    return isinstance(question, Choice) and question.key.startswith(("target team ", "weapon "))


def hit_on(team: Team) -> int:
    assert team.card
    return team.card.score(Rating.HIT_ON)


def sort_of(team: Team) -> TeamType:
    """A hit stays among teams of one type (FOW4-48), and a transport is a tank team."""
    return TeamType.TANK if team.is_vehicle else team.type


def as_named(team: Team, conditions: Conditions) -> Hashable:
    """Equal for teams that give the same score and pass hits to each other."""
    return sort_of(team), hit_on(team), frozenset(_HARDER.intersection(conditions.facts_of(team.id)))


def target_team(combat: Combat, volley: Volley, teams: Sequence[Team], conditions: Conditions) -> Team:
    """The one named. Otherwise the most rewarding, and it is asked for if the choice changes the score."""
    named = [team for team, fact in conditions.by_team if fact == "named"]
    if len(named) > 1:
        raise Invalid(t("Name one target team."), [f"special:{named[0]} target"])
    if named:
        if not (found := [team for team in teams if team.id in named]):
            raise Invalid(t("{team} is not a team that can be hit here.", team=named[0]), [teams[0].id])
        return found[0]

    # A unit has many teams, and few kinds of weapon.
    kinds = {(each.anti_tank, each.firepower, each.facts, each.notes): each for each in volley.shots}

    def reward(team: Team) -> tuple[float, bool]:
        harm = max((_harm(combat, shots, team, conditions) for shots in kinds.values()), default=0)
        return harm * worth(combat, team) / (2 if team.bailed else 1), team.role is None

    best: dict[Hashable, Team] = {}
    for team in sorted(teams, key=reward, reverse=True):
        best.setdefault(as_named(team, conditions), team)
    first = next(iter(best.values()))
    if len(best) == 1 or conditions.defensive or not combat.doubts.can_ask:
        return first
    options = {team.id: team_name(team) for team in best.values()}
    which = Choice(f"target team {' '.join(options)}", t("Target team"), options)
    cause = t("Name the target team: it sets the score, and hits go only to its type.")
    return combat.team(combat.doubts.fact(cause, which, [f"special:{first.id} target"], first.id))


def _harm(combat: Combat, shots: Shots, team: Team, conditions: Conditions) -> float:
    """Of one hit. Counted dice may lack figures that cannot matter, as when they cannot hit."""
    hit = Hit(
        id="",
        anti_tank=shots.anti_tank or 0,
        firepower=shots.firepower,
        facing=conditions.given(*shots.facts).facing,
        reach=(),
        notes=shots.notes,
    )
    destroys, bails = risk(combat, team, hit, conditions)
    return destroys + bails / 2


def weapons_fired(
    combat: Combat, volley: Sequence[Shots], target: Team, conditions: Conditions
) -> tuple[list[Shots], list[Held]]:
    """Counted dice are taken as given. A weapon out of range is passed on, to be listed as such."""
    fired: list[Shots] = []
    held: list[Held] = []
    by_team: dict[str, list[Shots]] = {}
    for shots in volley:
        own = conditions.of(target.id).given(*shots.facts)
        if shots.listed is None or not reaches(shots.range, own.range):
            fired.append(shots)
        elif reason := _unable(combat, shots.listed, target, own):
            held.append(Held(shots=shots, reason=reason))
        elif (rated := _with_rof(combat, shots, shots.listed, target, own)).dice:
            by_team.setdefault(shots.teams[0], []).append(rated)
        else:
            held.append(Held(shots=shots, reason="no rof"))
    users: Counter[Hashable] = Counter()
    for team_id, weapons in by_team.items():
        platoon = combat.platoon_of(team_id)
        spent = [each for each in weapons if _is_spent(each, users[platoon.letter, each.listed])]
        chosen = _one_weapon(combat, [each for each in weapons if each not in spent], target, conditions)
        users.update((platoon.letter, each.listed) for each in chosen)
        fired += chosen
        used = [each.listed for each in chosen]
        held += (
            Held(shots=each, reason="limited" if each in spent else "one weapon")
            for each in weapons
            if each.listed not in used
        )
    return fired, held


def _is_spent(shots: Shots, users: int) -> bool:
    return bool(shots.listed and shots.listed.limited and users >= shots.listed.limited)


def _unable(combat: Combat, weapon: Weapon, target: Team, conditions: Conditions) -> Reason | None:
    if target.type is TeamType.AIRCRAFT and not {Note.SELF_DEFENCE_AA, Note.DEDICATED_AA} & {*weapon.notes}:
        return "no aa"
    in_cover = (
        conditions.bulletproof or conditions.in_foxholes(combat.platoon_of(target.id))
    ) and not conditions.defensive
    if Note.GUIDED in weapon.notes and target.type is TeamType.INFANTRY and not in_cover:
        return "guided"
    if conditions.range is not None and conditions.range < (weapon.least_range or 0):
        return "too close"
    return None


def is_pinned(platoon: Platoon, team: Team) -> bool:
    return platoon.pinned and team.armour is None and team.type is not TeamType.AIRCRAFT


def _with_rof(combat: Combat, shots: Shots, weapon: Weapon, target: Team, conditions: Conditions) -> Shots:
    """FOW4-33, FOW4-34, FOW4-140 and FOW4-145."""
    team = combat.team(shots.teams[0])
    pinned = is_pinned(combat.platoon_of(team.id), team)
    if pinned and shots.moved:
        cause = t("{team} is pinned and has moved, so it cannot shoot.", team=team.id)
        combat.context.forbid(Illegal(cause, rules=["FOW4-72"]))
    slowed = shots.moved or pinned or conditions.digging
    if pinned and weapon.pinned_rof is not None:
        dice = weapon.pinned_rof
    else:
        dice = _moving_rof(combat, weapon, conditions) if slowed else weapon.rof
    if target.type is TeamType.AIRCRAFT and Note.DEDICATED_AA not in weapon.notes:
        dice = min(dice, 1)
    return shots.but(dice=dice, slowed=slowed)


def _moving_rof(combat: Combat, weapon: Weapon, conditions: Conditions) -> int:
    """A card prints it. A weapon typed without it is asked about, but an assault cannot stop for that."""
    if weapon.moving_rof is not None:
        return weapon.moving_rof
    if weapon.vehicle_mg or weapon.rof == 1:
        return weapon.rof
    if conditions.defensive:
        return 1
    name = weapon.name or f"ROF{weapon.rof} AT{weapon.anti_tank}"
    options = {str(rof): str(rof) for rof in range(1, weapon.rof + 1)}
    which = Choice(f"moving rof {name}", t("{weapon}: moving ROF", weapon=name), options)
    cause = t("Give the moving ROF from the card, or count the dice yourself.")
    return int(combat.doubts.fact(cause, which, ["fire:8 shots AT2 FP6"], "1"))


def _one_weapon(
    combat: Combat, weapons: Sequence[Shots], target: Team, conditions: Conditions
) -> list[Shots]:
    """All a vehicle's MGs, or one other weapon; and any Secondary Weapon beside that (FOW4-35)."""
    beside = [each for each in weapons if Note.SECONDARY_WEAPON in each.notes]
    if len(beside) == len(weapons):
        beside = beside[1:]
    options: dict[str, list[Shots]] = {}
    for place, each in enumerate(each for each in weapons if each not in beside):
        assert each.listed
        together = is_mg(each.listed) and combat.team(each.teams[0]).is_vehicle
        options.setdefault("mg" if together else str(place), []).append(each)
    chosen = _best(combat, list(options.values()), target, conditions) if options else []
    return [*chosen, *(each.but(dice=1, secondary=True) for each in beside)]


def _best(combat: Combat, options: list[list[Shots]], target: Team, conditions: Conditions) -> list[Shots]:
    """The shooter is asked only if one weapon does more harm and another, which can harm, rolls more dice."""

    def dice(option: list[Shots]) -> int:
        return sum(each.dice for each in option)

    def harm(option: list[Shots]) -> float:
        """Near enough: a penalty costs about a third of the hits."""
        return sum(
            each.dice
            * _harm(combat, each, target, conditions)
            * (2 / 3) ** len(list(_of_weapon(each, target)))
            for each in option
        )

    if len(options) == 1:
        return options[0]
    best, *others = sorted(options, key=lambda option: (round(harm(option), 9), dice(option)), reverse=True)
    rivals = [option for option in others if harm(option) and dice(option) > dice(best)]
    if not rivals or conditions.defensive or not combat.doubts.can_ask:
        return best
    named = {" + ".join(map(_name, option)): option for option in (best, *rivals)}
    which = Choice(f"weapon {' '.join(named)}", t("Weapons"), {name: name for name in named})
    cause = t("A team fires one weapon, or a tank all its MGs. Say which.")
    return named[combat.doubts.fact(cause, which, ["fire:main guns", "fire:MGs"], next(iter(named)))]


def _name(shots: Shots) -> str:
    return shots.weapon or f"AT{shots.anti_tank} FP{shots.firepower}"


def ignores_range(shots: Shots) -> bool:
    """FOW4-147."""
    return Note.GUIDED in shots.notes or (Note.ACCURATE in shots.notes and not shots.moved)


def card_penalties(shots: Shots, target: Team, conditions: Conditions) -> Iterator[CardPenalty]:
    """Those besides range, cover and smoke. Only a team that moved suffers for being out of command."""
    if conditions.night:
        yield "night"
    if conditions.out_of_command and shots.moved:
        yield "out of command"
    if conditions.failed_blitz:
        yield "failed blitz"
    yield from _of_weapon(shots, target)


def _of_weapon(shots: Shots, target: Team) -> Iterator[CardPenalty]:
    applies: dict[CardPenalty, bool] = {
        "slow firing": shots.slowed,
        "no he": target.type in _ON_FOOT,
        "stabiliser": shots.moved,
        "overworked": shots.moved,
        "secondary weapon": shots.secondary,
    }
    return (penalty for penalty, holds in applies.items() if holds and penalty in shots.notes)


def fired_halted(shots: Shots) -> bool:
    """With more dice than it would have had on the move, which bars a charge (FOW4-98)."""
    weapon = shots.listed
    if weapon is None or shots.slowed or shots.secondary:
        return False
    if weapon.moving_rof is None:
        return weapon.rof > 1 and not weapon.vehicle_mg
    return weapon.rof > weapon.moving_rof
