"""The dice that a platoon's weapons put out."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Literal

from bot.errors import Illegal, Invalid
from bot.rules.core import cited
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Mount, Skill, Team, TeamType, Weapon
from bot.rules.fow.house_rules import MOVING_ROF
from bot.rules.fow.input.examples import working_examples
from bot.rules.fow.input.team_ids import passed_over
from bot.rules.fow.input.volley.clauses import MAIN_GUNS, MGS, Clause, is_mg, read_clauses, sorts_of
from bot.rules.fow.input.volley.figures import figure_question
from bot.rules.fow.railway import guns
from bot.rules.fow.railway.guns import Gun, TrainFire
from bot.rules.fow.shooting.arsenal import Bar, Silent, bar_to, is_main_gun, put_aside
from bot.rules.fow.special_rules import Note, Special
from bot.rules.fow.which_teams import Count, nameless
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
    notes: tuple[Note, ...] = ()
    facts: tuple[str, ...] = ()
    """What `Conditions.by_team` says of its teams."""
    listed: Weapon | None = None
    """The line on a fourth edition card, from which `card_fire` works out the dice."""
    moved: bool = False
    slowed: bool = False
    """It uses its moving ROF."""
    secondary: bool = False
    penalty: Literal["hen and chicks", "stabiliser"] | None = None
    flame_skill: Skill | None = None
    """The firer's, on which a flame-thrower hits (FOW-S46)."""
    semi_indirect: bool = False
    """It re-rolls misses beyond 16" (FOW-S32)."""
    # The rest is of one team's weapon, and is dropped once like weapons are rolled together.
    halted: bool = False
    """It could not have fired so well on the move (FOW-S67)."""
    main_gun: bool = False
    unstabilised: int = 0
    """The dice that it has if its stabiliser is not used."""


class Volley(Value):
    shots: tuple[Shots, ...] = ()
    unarmed: tuple[str, ...] = ()
    """Teams that would have fired, had their weapons been listed."""
    silent: tuple[Silent, ...] = ()
    trains: tuple[TrainFire, ...] = ()
    rules: tuple[str, ...] = ()

    @property
    def dice(self) -> int:
        return sum(shots.dice for shots in self.shots)

    def __add__(self, other: "Volley") -> "Volley":
        return Volley(
            shots=self.shots + other.shots,
            unarmed=self.unarmed + other.unarmed,
            silent=self.silent + other.silent,
            trains=self.trains + other.trains,
            rules=tuple(dict.fromkeys(self.rules + other.rules)),
        )


def read_volley(
    typed: str | Sequence[Clause],
    combat: Combat,
    letters: Sequence[str],
    *,
    moved: bool = False,
    distance: float | None = None,
    spent: Collection[str] = (),
    bearing: Collection[Mount] = (),
) -> Volley:
    """What the platoons fire. It may be empty, unless teams or weapons were asked for.

    `spent` is what a train has used this turn, which does not bind its defensive fire.
    `bearing` is where the target is from a train, if that is known apart from what was typed.
    """

    def read(text: str | Sequence[Clause], combat: Combat) -> Volley:
        with combat.doubts.together():
            return _volley(text, combat, letters, moved, distance, spent, bearing)

    def attempt(example: str) -> Volley:
        return read(example, Combat(combat.platoons.values(), combat.context, combat.dice))

    with working_examples(attempt, PLAIN_DICE):
        return read(typed, combat)


def picked_volley(
    keys: Collection[str],
    combat: Combat,
    letter: str,
    *,
    moved: bool,
    distance: float | None,
    spent: Collection[str] = (),
    bearing: Collection[Mount] = (),
) -> Volley:
    """As `read_volley`, for weapons that were picked from a list by `Gun.key`. Their order counts."""
    able = [team for team in combat.platoons[letter].standing if team.is_working]
    picked = [gun for gun in guns.guns_of(able) if gun.key in keys and guns.bears(gun.weapon.mount, bearing)]
    if combat.platoons[letter].train:
        return _train_fire(combat, picked, bearing, spent, distance)
    picked.sort(key=lambda gun: list(keys).index(gun.key))
    fire = (
        _team_volley(combat, team, [gun.weapon for gun in picked if gun.car is team], moved, distance)
        for team in able
    )
    rules = cited({"FOW-ROF": True, "FOW-VEHICLE-MG": any(gun.weapon.vehicle_mg for gun in picked)})
    return sum(fire, Volley(rules=rules))


def _volley(
    typed: str | Sequence[Clause],
    combat: Combat,
    letters: Sequence[str],
    moved: bool,
    distance: float | None,
    spent: Collection[str],
    bearing: Collection[Mount],
) -> Volley:
    teams = [team for letter in letters for team in combat.platoons[letter].teams]
    names = (name for team in teams for name in (team.model, *(weapon.name for weapon in team.weapons)))
    train = any(team.car for team in teams)
    clauses = (
        read_clauses(
            typed, names, train=train, letters=letters, sorts=sorts_of(teams), answers=combat.context.answers
        )
        if isinstance(typed, str)
        else typed
    )
    for clause in clauses:
        _ask_for_figures(combat, clause)
    bearing = {*bearing, *(mount for clause in clauses for mount in clause.bearing)}
    shots: list[Shots] = []
    train_guns: list[Gun] = []
    unarmed: list[str] = []
    silent: list[Silent] = []
    rules = [] if teams and all(team.car for team in teams) else ["FOW-ROF"]
    declarations = _firers(combat, clauses, teams)
    a_tank_moved = moved or any(
        clause.moved and team.type is TeamType.TANK for clause, firers in declarations for team in firers
    )
    for clause, firers in declarations:
        on_the_move = moved if clause.moved is None else clause.moved
        if "dice" in clause.figures:
            shots.append(_counted(clause, firers).but(moved=on_the_move))
            continue
        before = len(shots) + len(train_guns) + len(silent)
        cars = [team for team in firers if team.car and not clause.figures]
        train_guns += _train_guns(clause, cars, bearing, spent)
        for team in (team for team in firers if team not in cars):
            weapons = _weapons(clause, team)
            moving = on_the_move or (a_tank_moved and _is_a_chick(combat, team))
            fire = _team_volley(combat, team, weapons, moving, distance)
            shots += fire.shots
            silent += fire.silent
            rules += fire.rules
            rules += ["FOW-T57" if team.car else "FOW-VEHICLE-MG" for weapon in weapons if weapon.vehicle_mg]
            if not team.weapons and not weapons and team.type is not TeamType.TRANSPORT:
                unarmed.append(team.id)
        if len(shots) + len(train_guns) + len(silent) == before and (clause.teams or clause.says_what):
            cause = t("No such weapon is listed for those teams. Give the dice yourself.")
            raise Invalid(cause, [PLAIN_DICE])
    declared = bearing | {pick.mount for clause in clauses for pick in clause.picks if pick.mount}
    others = Volley(shots=tuple(shots), unarmed=tuple(unarmed), silent=tuple(silent), rules=tuple(rules))
    return _train_fire(combat, list(dict.fromkeys(train_guns)), declared, spent, distance) + others


def _ask_for_figures(combat: Combat, clause: Clause) -> None:
    """A weapon given by its figures needs all three. Counted dice need only what the target calls for."""
    if not clause.figures or "dice" in clause.figures:
        return
    cause = t("A weapon needs its shots or ROF, its anti-tank and its firepower.")
    for figure in ("rof", "anti_tank", "firepower"):
        if figure not in clause.figures:
            question = figure_question(figure, clause.text, clause.text)
            clause.figures[figure] = combat.doubts.fact(cause, question, [PLAIN_DICE], 1)


def _train_guns(
    clause: Clause, cars: Sequence[Team], bearing: Collection[Mount], spent: Collection[str]
) -> list[Gun]:
    picked = [gun for pick in clause.picks for gun in guns.picked(pick, clause, cars, bearing, spent)]
    return [
        gun
        for gun in guns.guns_of(cars)
        if gun in picked
        or (gun.weapon in _weapons(clause, gun.car) and guns.bears(gun.weapon.mount, bearing))
    ]


def _train_fire(
    combat: Combat,
    asked: Sequence[Gun],
    declared: Collection[Mount],
    spent: Collection[str],
    distance: float | None,
) -> Volley:
    """A weapon out of range is listed as such, but takes no crew and stays free for another target."""
    volley = Volley()
    for train in combat.platoons.values():
        if own := [gun for gun in asked if gun.car in train.teams]:
            near = [gun for gun in own if reaches(gun.weapon.range, distance)]
            firing, fire = guns.open_fire(combat, train, near, declared, spent)
            listed = (gun for gun in own if gun in firing or (gun not in near and gun.key not in spent))
            shots = (
                each for gun in listed for each in _team_fire(combat, gun.car, [gun.weapon], False, None)
            )
            volley += Volley(shots=tuple(shots), trains=(fire,), rules=guns.citations(firing, fire))
    return volley


def rate_of_fire(weapon: Weapon, *, moved: bool, pinned: bool, halved: bool) -> tuple[int, bool]:
    """The dice, and whether they are +1 to hit."""
    own_figures = [
        rof for applies, rof in ((moved, weapon.moving_rof), (pinned, weapon.pinned_rof)) if applies
    ]
    reduced = max(1, weapon.rof // 2) if halved else 1
    dice = min((reduced if rof is None else rof for rof in own_figures), default=weapon.rof)
    return dice, weapon.rof == 1 and None in own_figures


def _is_a_chick(combat: Combat, team: Team) -> bool:
    """If one such tank moves, they all count as moving (FOW-S23)."""
    platoon = combat.platoon_of(team.id)
    is_a_tank = team.type is TeamType.TANK and not team.car
    return is_a_tank and platoon.rules.has_arsenal and Special.HEN_AND_CHICKS in platoon.special


def _team_volley(
    combat: Combat, team: Team, weapons: Sequence[Weapon], moved: bool, distance: float | None
) -> Volley:
    """What it fires of the weapons asked for. Of several main guns, the first in range has its full ROF."""
    platoon = combat.platoon_of(team.id)
    if team.car or not platoon.rules.has_arsenal:
        return Volley(shots=tuple(_team_fire(combat, team, weapons, moved, distance)))
    targets = [
        each for other in combat.platoons.values() if other.side != platoon.side for each in other.standing
    ]
    bars = {weapon: bar_to(team, weapon, targets, moved=moved) for weapon in weapons}
    if combat.context.overruled and all(bars.values()):
        bars = dict.fromkeys(bars)
    near = [weapon for weapon in weapons if not bars[weapon] and reaches(weapon.range, distance)]
    bars |= dict.fromkeys(put_aside(team, near, targets), Bar.ONE_WEAPON)
    firing = [weapon for weapon in weapons if not bars[weapon]]
    main_guns = [at for at, weapon in enumerate(firing) if is_main_gun(team, weapon) and weapon in near]
    shots = []
    for place, (weapon, plain) in enumerate(_rates(combat, team, firing, moved, distance)):
        now, moving = (
            _with_special_rules(combat, team, weapon, plain, moved=each, leads=place not in main_guns[1:])
            for each in (moved, True)
        )
        is_better = (now.dice, now.slow, now.penalty) != (moving.dice, moving.slow, moving.penalty)
        needs_a_halt = bar_to(team, weapon, targets, moved=True) and not moved
        shots.append(now.but(halted=weapon in near and bool(is_better or needs_a_halt)))
    silent = tuple(Silent(team=team.id, bar=bar) for bar in bars.values() if bar)
    rules = (*(each.bar.value for each in silent), *cited({"FOW-S54": main_guns[1:]}))
    return Volley(shots=tuple(each for each in shots if each.dice), silent=silent, rules=rules)


def _with_special_rules(
    combat: Combat, team: Team, weapon: Weapon, plain: Shots, *, moved: bool, leads: bool
) -> Shots:
    """`leads` unless another main gun has the full ROF (FOW-S54)."""
    platoon = combat.platoon_of(team.id)
    if weapon.vehicle_mg:
        return plain
    if Note.FLAME_THROWER in weapon.notes:  # FOW-S47
        dice, slow = _rate(combat, team, weapon, moved=False)
        return plain.but(dice=dice, slow=slow, flame_skill=platoon.skill)
    dice, slow = _rate(combat, team, weapon, moved=moved)
    shots = plain.but(dice=dice if leads else min(dice, 1), slow=slow, main_gun=is_main_gun(team, weapon))
    if not shots.main_gun:
        return shots
    if not moved:
        return shots.but(semi_indirect=Special.SEMI_INDIRECT_FIRE in platoon.special)
    if _is_a_chick(combat, team):  # FOW-S24
        return shots.but(penalty="hen and chicks")
    full, _ = _rate(combat, team, weapon, moved=False)
    if leads and Note.STABILISER in weapon.notes and full > dice:  # FOW-S61
        return shots.but(dice=full, unstabilised=dice, penalty="stabiliser")
    return shots


def _rate(combat: Combat, team: Team, weapon: Weapon, *, moved: bool) -> tuple[int, bool]:
    pinned = combat.platoon_of(team.id).pinned and team.armour is None
    return rate_of_fire(weapon, moved=moved, pinned=pinned, halved=MOVING_ROF.of(combat.context) == "half")


def _team_fire(
    combat: Combat, team: Team, weapons: Sequence[Weapon], moved: bool, distance: float | None
) -> Iterator[Shots]:
    return (shots for _, shots in _rates(combat, team, weapons, moved, distance) if shots.dice)


def _rates(
    combat: Combat, team: Team, weapons: Sequence[Weapon], moved: bool, distance: float | None
) -> Iterator[tuple[Weapon, Shots]]:
    """Each weapon's dice, before any special rule."""
    main_gun_fires = any(not weapon.vehicle_mg and reaches(weapon.range, distance) for weapon in weapons)
    mgs = [place for place, weapon in enumerate(weapons) if weapon.vehicle_mg]
    best_mg = max(mgs, key=lambda place: (weapons[place].anti_tank, weapons[place].rof), default=None)
    for place, weapon in enumerate(weapons):
        if team.card:
            dice, slow = weapon.rof, False
        elif team.car:
            dice, slow = guns.rate_of_fire(weapon), False
        elif weapon.vehicle_mg:
            dice, slow = weapon.rof if place == best_mg and not main_gun_fires else 1, False
        else:
            dice, slow = _rate(combat, team, weapon, moved=moved)
        shots = Shots(
            teams=(team.id,),
            weapon=weapon.name,
            dice=dice,
            anti_tank=weapon.anti_tank,
            firepower=weapon.firepower,
            range=weapon.range,
            slow=slow,
            anti_aircraft=weapon.anti_aircraft and not team.card,
            listed=weapon if team.card else None,
            notes=weapon.notes,
            moved=moved,
        )
        yield weapon, shots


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


def _firers(
    combat: Combat, clauses: Sequence[Clause], teams: Sequence[Team]
) -> list[tuple[Clause, list[Team]]]:
    """Named teams go to their clauses, then counts are filled in order, then sorts, and then the rest."""
    free = {team.id: team for team in teams if team.is_working and team.on_table}
    chosen: dict[int, list[Team]] = {}
    for place, clause in sorted(enumerate(clauses), key=lambda at: at[1].turn):
        firers = [team for team in clause.fitting(teams) if team.id in free]
        if clause.teams:
            dead = passed_over(clause.text, teams)
            named = [_named(team_id, teams) for team_id in clause.teams if team_id not in dead]
            firers = [*named, *(team for team in firers if team not in named)]
        elif "dice" in clause.figures:
            firers = []
        elif clause.count is not None:
            count = _count(combat, clause, f"fire {place} {clause.text}", firers, alone=len(clauses) == 1)
            firers = count.teams(combat, else_first=True)
        chosen[place] = firers
        # Counted dice may be a second weapon of teams that also fire their listed ones.
        for team in () if "dice" in clause.figures else firers:
            # A car's weapons may be listed one by one.
            if free.pop(team.id, None) is None and (clause.figures or not team.car):
                raise Invalid(t("{team} is named twice.", team=team.id))
    if not free and not any(chosen.values()) and any("dice" in clause.figures for clause in clauses):
        raise Illegal(t("No team is able to shoot."), rules=["FOW-ROF"])
    return [(clause, chosen[place]) for place, clause in enumerate(clauses) if not clause.is_exception]


def _named(team_id: str, teams: Sequence[Team]) -> Team:
    team = next((team for team in teams if team.id == team_id), None)
    if team is None:
        raise Invalid(t("{team} is not one of the teams that are shooting.", team=team_id), [teams[0].id])
    if not (team.is_working and team.on_table):
        cause = t("{team} cannot shoot: it is destroyed, bailed out, bogged or a passenger.", team=team_id)
        raise Illegal(cause, rules=["FOW-T68" if team.car else "FOW-ROF"])
    return team


def _count(combat: Combat, clause: Clause, key: str, able: Sequence[Team], *, alone: bool) -> Count:
    """Unless the clause is `alone`, the teams that it leaves may fire their other weapons."""

    def likeness(team: Team) -> Hashable:
        weapons = _weapons(clause, team)
        return (
            nameless(weapons),
            alone or nameless(team.weapons),
            combat.platoon_of(team.id).pinned and team.armour is None,
            any(weapon.anti_aircraft for weapon in weapons) and team.armour,
        )

    assert clause.count is not None
    armed = [team for team in able if _weapons(clause, team)]
    if clause.count and not armed:
        raise Invalid(t("No such weapon is listed for those teams. Give the dice yourself."), [PLAIN_DICE])
    if clause.count > len(armed):
        cause = tn("Only {n} team can fire that.", "Only {n} teams can fire that.", len(armed))
        raise Invalid(cause, [f"{len(armed)} fire"])
    return Count(key, clause.text, clause.count, armed, likeness)


def _weapons(clause: Clause, team: Team) -> list[Weapon]:
    """An AA MG fires only when asked for, since it costs the vehicle its top armour (FOW-A47)."""
    if clause.figures:
        as_mg = team.is_vehicle and (MGS in clause.weapons or clause.with_aa)
        return [
            Weapon.model_validate(
                {**clause.figures, "vehicle_mg": as_mg, "anti_aircraft": as_mg and clause.with_aa}
            )
        ]
    # On a vehicle, plain `guns` are its main guns.
    kinds = clause.weapons | ({MAIN_GUNS} if "gun" in clause.names else set())
    names = set(clause.names) - {team.model, *TeamType, *clause.sorts}

    def wanted(weapon: Weapon) -> bool:
        if weapon.name in names:
            return True
        if weapon.anti_aircraft and (clause.with_aa or not team.card):
            return clause.with_aa
        chosen = (MGS in kinds and is_mg(weapon)) or (MAIN_GUNS in kinds and not weapon.vehicle_mg)
        return chosen or not (kinds or names or clause.picks)

    def as_named(weapon: Weapon) -> int:
        return clause.names.index(weapon.name) if weapon.name in names else len(clause.names)

    return sorted((weapon for weapon in team.weapons if weapon.rof and wanted(weapon)), key=as_named)
