"""The dice that a platoon's weapons put out."""

import re
from collections.abc import Iterator, Sequence

from bot.errors import Illegal, Invalid
from bot.rules.fow.fight import Fight
from bot.rules.fow.forces import Team, TeamType, Weapon
from bot.rules.fow.house_rules import MOVING_ROF
from bot.rules.fow.volley_clauses import MAIN_GUNS, MGS, Clause, read_clauses
from bot.rules.records import Value
from bot.text import t, tn

PLAIN_DICE = "8 shots AT2 FP6"


class Shots(Value):
    """One weapon's dice, or dice that the player counted."""

    teams: tuple[str, ...] = ()
    weapon: str = ""
    dice: int
    anti_tank: int | None = None
    firepower: int | None = None
    """Either may be left out against a target that does not call for it."""
    range: int | None = None
    slow: bool = False
    """A ROF 1 weapon that moved or is pinned, which is +1 to hit."""
    anti_aircraft: bool = False


class Volley(Value):
    shots: tuple[Shots, ...] = ()
    unarmed: tuple[str, ...] = ()
    """Teams that would have fired, had their weapons been listed."""
    rules: tuple[str, ...] = ()

    @property
    def dice(self) -> int:
        return sum(shots.dice for shots in self.shots)

    def __add__(self, other: "Volley") -> "Volley":
        rules = tuple(dict.fromkeys(self.rules + other.rules))
        return Volley(shots=self.shots + other.shots, unarmed=self.unarmed + other.unarmed, rules=rules)


def read_volley(
    typed: str, fight: Fight, letters: Sequence[str], *, moved: bool = False, distance: float | None = None
) -> Volley:
    """What the platoons fire. It may be empty, unless teams or weapons were asked for."""
    teams = [team for letter in letters for team in fight.platoons[letter].teams]
    names = (name for team in teams for name in (team.model, *(weapon.name for weapon in team.weapons)))
    clauses = read_clauses(typed, names)
    shots: list[Shots] = []
    unarmed: list[str] = []
    rules = ["FOW-ROF"]
    for clause, firers in _firers(clauses, teams):
        if "dice" in clause.figures:
            shots.append(_counted(clause, firers))
            continue
        before = len(shots)
        for team in firers:
            weapons = _weapons(clause, team)
            on_the_move = moved if clause.moved is None else clause.moved
            shots += _team_fire(fight, team, weapons, on_the_move, distance)
            rules += ["FOW-VEHICLE-MG" for weapon in weapons if weapon.vehicle_mg]
            if not team.weapons and not weapons and team.type is not TeamType.TRANSPORT:
                unarmed.append(team.id)
        if len(shots) == before and (clause.teams or clause.names or clause.weapons):
            cause = t("No such weapon is listed for those teams. Give the dice yourself.")
            raise Invalid(cause, [PLAIN_DICE])
    return Volley(shots=tuple(shots), unarmed=tuple(unarmed), rules=tuple(dict.fromkeys(rules)))


def rate_of_fire(weapon: Weapon, *, moved: bool, pinned: bool, halved: bool) -> tuple[int, bool]:
    """The dice, and whether they are +1 to hit."""
    own_figures = [
        rof for applies, rof in ((moved, weapon.moving_rof), (pinned, weapon.pinned_rof)) if applies
    ]
    reduced = max(1, weapon.rof // 2) if halved else 1
    dice = min((reduced if rof is None else rof for rof in own_figures), default=weapon.rof)
    return dice, weapon.rof == 1 and None in own_figures


def _team_fire(
    fight: Fight, team: Team, weapons: Sequence[Weapon], moved: bool, distance: float | None
) -> Iterator[Shots]:
    pinned = fight.platoon_of(team.id).pinned and team.armour is None
    halved = MOVING_ROF.of(fight.context) == "half"
    main_gun_fires = any(not weapon.vehicle_mg and reaches(weapon.range, distance) for weapon in weapons)
    mgs = [place for place, weapon in enumerate(weapons) if weapon.vehicle_mg]
    best_mg = max(mgs, key=lambda place: (weapons[place].anti_tank, weapons[place].rof), default=None)
    for place, weapon in enumerate(weapons):
        if weapon.vehicle_mg:
            dice, slow = weapon.rof if place == best_mg and not main_gun_fires else 1, False
        else:
            dice, slow = rate_of_fire(weapon, moved=moved, pinned=pinned, halved=halved)
        if dice:
            yield Shots(
                teams=(team.id,),
                weapon=weapon.name,
                dice=dice,
                anti_tank=weapon.anti_tank,
                firepower=weapon.firepower,
                range=weapon.range,
                slow=slow,
                anti_aircraft=weapon.anti_aircraft,
            )


def reaches(weapon_range: int | None, distance: float | None) -> bool:
    return weapon_range is None or distance is None or distance <= weapon_range


def _counted(clause: Clause, firers: Sequence[Team]) -> Shots:
    if clause.with_aa and not (firers and all(team.is_vehicle for team in firers)):
        raise Invalid(t("Name the vehicles that fire an AA MG."), ["A1 3 shots AT2 FP6 AA"])
    if clause.count is not None:
        raise Invalid(
            t("Give either the dice in all, or the teams and their ROF."), [PLAIN_DICE, "4 ROF2 AT2 FP6"]
        )
    return Shots(
        teams=tuple(team.id for team in firers),
        dice=clause.figures["dice"],
        anti_tank=clause.figures.get("anti_tank"),
        firepower=clause.figures.get("firepower"),
        anti_aircraft=clause.with_aa,
    )


def _firers(clauses: Sequence[Clause], teams: Sequence[Team]) -> list[tuple[Clause, list[Team]]]:
    """Named teams go to their clauses, then counts are filled in order, and then the rest."""
    free = {team.id: team for team in teams if team.is_working and team.on_table}
    chosen: dict[int, list[Team]] = {}
    for place, clause in sorted(enumerate(clauses), key=lambda at: (not at[1].teams, at[1].count is None)):
        if clause.teams:
            firers = [_named(team_id, teams) for team_id in clause.teams]
        elif "dice" in clause.figures:
            firers = []
        else:
            firers = _first(clause, [team for team in free.values() if _is_meant(clause, team, teams)])
        chosen[place] = firers
        # Counted dice may be a second weapon of teams that also fire their listed ones.
        for team in () if "dice" in clause.figures else firers:
            if free.pop(team.id, None) is None:
                raise Invalid(t("{team} is named twice.", team=team.id))
    if not free and not any(chosen.values()) and any("dice" in clause.figures for clause in clauses):
        raise Illegal(t("No team is able to shoot."), rules=["FOW-ROF"])
    return [(clause, chosen[place]) for place, clause in enumerate(clauses)]


def _named(team_id: str, teams: Sequence[Team]) -> Team:
    team = next((team for team in teams if team.id == team_id), None)
    if team is None:
        raise Invalid(t("{team} is not one of the teams that are shooting.", team=team_id), [teams[0].id])
    if not (team.is_working and team.on_table):
        cause = t("{team} cannot shoot: it is destroyed, bailed out, bogged or a passenger.", team=team_id)
        raise Illegal(cause, rules=["FOW-ROF"])
    return team


def _first(clause: Clause, able: Sequence[Team]) -> list[Team]:
    if clause.count is None:
        return list(able)
    armed = [team for team in able if _weapons(clause, team)]
    if clause.count and not armed:
        raise Invalid(t("No such weapon is listed for those teams. Give the dice yourself."), [PLAIN_DICE])
    if clause.count > len(armed):
        cause = tn("Only {n} team can fire that.", "Only {n} teams can fire that.", len(armed))
        raise Invalid(cause, [f"{len(armed)} fire"])
    return armed[: clause.count]


def _is_meant(clause: Clause, team: Team, teams: Sequence[Team]) -> bool:
    models = {each.model for each in teams}.intersection(clause.names)
    types = {each.type for each in teams if each.type in clause.names}
    return (not models or team.model in models) and (not types or team.type in types)


def _weapons(clause: Clause, team: Team) -> list[Weapon]:
    """An AA MG fires only when asked for, since it costs the vehicle its top armour (FOW-A47)."""
    if clause.figures:
        if set(clause.figures) != {"rof", "anti_tank", "firepower"}:
            cause = t("A weapon needs its shots or ROF, its anti-tank and its firepower.")
            raise Invalid(cause, [PLAIN_DICE, "4 ROF2 AT2 FP6"])
        is_mg = team.is_vehicle and (MGS in clause.weapons or clause.with_aa)
        return [
            Weapon.model_validate(
                {**clause.figures, "vehicle_mg": is_mg, "anti_aircraft": is_mg and clause.with_aa}
            )
        ]
    # On a vehicle, plain `guns` are its main guns.
    kinds = clause.weapons | ({MAIN_GUNS} if "gun" in clause.names else set())
    names = set(clause.names) - {team.model, *TeamType}

    def wanted(weapon: Weapon) -> bool:
        if weapon.name in names:
            return True
        if weapon.anti_aircraft:
            return clause.with_aa
        is_mg = weapon.vehicle_mg or bool(re.search(r"(?i)mg\b", weapon.name))
        chosen = (MGS in kinds and is_mg) or (MAIN_GUNS in kinds and not weapon.vehicle_mg)
        return chosen or not (kinds or names)

    return [weapon for weapon in team.weapons if weapon.rof and wanted(weapon)]
