"""Words for a team, by which a player can tell it from the others."""

from collections.abc import Callable, Sequence

from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Car, Motivation, Platoon, Skill, Status, Team, TeamType
from bot.rules.fow.special_rules import Role, Special
from bot.text import Markup, Words, join, t, tc, tn

TYPES = {
    TeamType.INFANTRY: t("infantry"),
    TeamType.GUN: t("gun"),
    TeamType.TANK: t("tank"),
    TeamType.TRANSPORT: t("transport"),
    TeamType.AIRCRAFT: t("aircraft"),
}
CARS = {Car.LOCOMOTIVE: t("locomotive"), Car.ARTILLERY: t("artillery car"), Car.INFANTRY: t("infantry car")}
SKILLS = {Skill.CONSCRIPT: t("Conscript"), Skill.TRAINED: t("Trained"), Skill.VETERAN: t("Veteran")}
MOTIVATIONS = {
    Motivation.RELUCTANT: t("Reluctant"),
    Motivation.CONFIDENT: t("Confident"),
    Motivation.FEARLESS: t("Fearless"),
}
STATUSES = {
    Status.WORKING: t("working"),
    Status.BOGGED: t("bogged"),
    Status.BAILED: t("bailed out"),
    Status.DESTROYED: t("destroyed"),
}
SPECIAL_RULES = {
    Special.HEN_AND_CHICKS: t("Hen and Chicks"),
    Special.STORMTROOPERS: t("Stormtroopers"),
    Special.MISSION_TACTICS: t("Mission Tactics"),
    Special.BRITISH_BULLDOG: t("British Bulldog"),
    Special.CARRY_ON_SERGEANT: t("Carry On Sergeant"),
    Special.SEMI_INDIRECT_FIRE: t("Semi-indirect Fire"),
    Special.TIME_ON_TARGET: t("Time on Target"),
    Special.CLAIMS_REROLL: t("claims a re-roll"),
    Special.URRAH: t("Urrah"),
    Special.HEADQUARTERS: t("HQ"),
    Special.SUPPORT: tc("special rule", "Support"),
}
POSTS = {
    Role.COMMAND: tc("team", "command team"),
    Role.COMPANY_COMMANDER: tc("team", "company commander"),
    Role.SECOND_IN_COMMAND: tc("team", "2iC"),
    Role.HIGHER_COMMANDER: tc("team", "higher commander"),
    Role.COMMISSAR: tc("team", "commissar"),
}
FLAME_THROWER = tc("team", "flame-thrower")
SORTS = {
    "infantry": tc("platoon", "Infantry"),
    "gun": tc("platoon", "Guns"),
    "tank": tc("platoon", "Tanks"),
    "transport": tc("platoon", "Transports"),
    "aircraft": tc("platoon", "Aircraft"),
    "train": tc("platoon", "Train"),
    "platoon": tc("platoon", "Platoon"),
}


def listed_name(platoon: Platoon) -> Words:
    """For a list, which goes by letter: `B Rifles` or, with no name, `B Infantry`."""
    return join(" ", [Markup(platoon.letter), platoon.name or SORTS.get(platoon.sort, platoon.sort)])


def type_name(team: Team) -> Words:
    return CARS[team.car] if team.car else TYPES[team.type]


def team_name(team: Team) -> Words:
    """Such as `B3 tank`, `B3 Panzer IV` or `B2 commissar`."""
    return join(" ", [Markup(team.id), team.model or _sort_name(team)])


def _sort_name(team: Team) -> Words:
    if team.card or team.car:
        return type_name(team)
    return POSTS[team.role] if team.role else FLAME_THROWER if team.can_flame else type_name(team)


def labels(
    combat: Combat, teams: Sequence[Team], sorts: Sequence[Sequence[Team]], note: Callable[[Team], Words]
) -> dict[str, Words]:
    """Each team's name, with as much as tells it from other sorts. The first sort is the usual one."""
    facts = {team.id: (team.model or type_name(team), *_facts(combat, team), note(team)) for team in teams}
    labelled: dict[str, Words] = {}
    for team in teams:
        name, headline, *rest = facts[team.id]
        shown = [headline] if headline != facts[sorts[0][0].id][1] else []
        rivals = [facts[other.id] for sort in sorts if team not in sort for other in sort]
        rivals = [rival for rival in rivals if rival[:2] == (name, headline)]
        for place, fact in enumerate(rest, 2):
            shown += [fact] if any(rival[place] != fact for rival in rivals) else []
            rivals = [rival for rival in rivals if rival[place] == fact]
        labelled[team.id] = join(" · ", [team_name(team), *filter(None, shown)])
    return labelled


def _facts(combat: Combat, team: Team) -> tuple[Words, ...]:
    """The most telling first. One that does not apply is empty."""
    armour, passengers = team.armour, len(combat.passengers(team.id))
    tank_assault = f"TA {team.tank_assault}" if team.tank_assault != USUAL_TANK_ASSAULT else ""
    return (
        f"{armour.front}/{armour.side}/{armour.top}" if armour else tank_assault,
        "" if team.is_working else STATUSES[team.status],
        tn("{n} passenger", "{n} passengers", passengers) if passengers else "",
        " + ".join(filter(None, (weapon.name for weapon in team.weapons))),
        " + ".join(f"ROF{each.rof} AT{each.anti_tank} FP{each.firepower}" for each in team.weapons),
        ", ".join(team.traits),
    )
