"""Allocated hits resolved team by team: the saves rolled, and the teams and passengers lost."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.rules.core import cited
from bot.rules.fow.assault.allocation import stand_ins
from bot.rules.fow.assault.saves import Harm, assault_save, side_armour_save
from bot.rules.fow.assault.steps import Killed, PassengersKilled, Saved, StandIns, grouped
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Team, TeamType
from bot.rules.fow.geometry.contact import SideShot, Strike
from bot.rules.fow.hit_choices import Allocation

_HARM_RULES = {Harm.UNHARMED: "FOW-A44", Harm.BAILED: "FOW-A45", Harm.DESTROYED: "FOW-A46"}


def take_hits(combat: Combat, hits: Sequence[Strike], allocation: Allocation) -> None:
    """`allocation` must be legal, and cover every hit (FOW-A26)."""
    swaps = {} if combat.is_trial else grouped(stand_ins(combat, hits, allocation))
    teams = [team for team in combat.teams() if team.id in allocation.values()]
    if unarmoured := [team for team in teams if team.armour is None]:
        _kill(combat, unarmoured)
    for team in teams:
        if team.armour:
            _hit_armour(combat, team, [hit for hit in hits if allocation[hit.id] == team.id])
    combat.steps += [
        StandIns(hit=hit, others=others, rules=("FOW-A19",)) for others, hit in swaps.items() if others
    ]


def _kill(combat: Combat, teams: Sequence[Team]) -> None:
    """There is no save, whatever the cover (FOW-A41, A62 to A65)."""
    vehicles = tuple(team.id for team in teams if team.is_vehicle)
    on_foot = len(vehicles) < len(teams)
    kills = cited({"FOW-A62": vehicles, "FOW-A63": vehicles, "FOW-A64": on_foot, "FOW-A65": on_foot})
    rules = (*_allocation_rules(teams), *kills)
    combat.steps.append(Killed(teams=tuple(team.id for team in teams), no_wreck=vehicles, rules=rules))
    for team in teams:
        combat.destroy(team.id)
    for vehicle in vehicles:
        _kill_passengers(combat, vehicle)


def _hit_armour(combat: Combat, vehicle: Team, hits: Sequence[Strike]) -> None:
    for saved in _roll_saves(combat, vehicle, hits):
        combat.steps.append(saved.but(rules=(*_allocation_rules([vehicle]), *_save_rules(saved))))
        if saved.harm is Harm.DESTROYED:
            combat.destroy(vehicle.id)
        elif saved.harm is Harm.BAILED:
            combat.bail(vehicle.id)
        if combat.team(vehicle.id).destroyed:
            break
    _kill_passengers(combat, vehicle.id)


def _roll_saves(combat: Combat, vehicle: Team, hits: Sequence[Strike]) -> Iterator[Saved]:
    """The heaviest hit first. Each is rolled only when asked for, so a wreck rolls no more."""
    shots, ratings = [], []
    for hit in hits:
        if hit.side_shot and vehicle.id in hit.side_shot.field_of_fire:
            shots.append(hit.side_shot)
        else:
            ratings.append(USUAL_TANK_ASSAULT if hit.side_shot else hit.tank_assault)
    for shot in sorted(shots, key=lambda shot: (-shot.anti_tank, shot.firepower)):
        yield _roll_side_armour(combat, vehicle, shot)
    top = vehicle.top_armour_in_assault or 0
    for rating in sorted(ratings, reverse=True):
        hopeless = assault_save(top, rating, die=6) is Harm.DESTROYED
        face = None if hopeless else combat.dice.alike(1, partial(assault_save, top, rating))[0]
        harm = Harm.DESTROYED if face is None else assault_save(top, rating, face)
        yield Saved(
            team=vehicle.id, armour=top, against=rating, face=face, harm=harm, aa_mg_fired=vehicle.aa_mg_fired
        )


def _roll_side_armour(combat: Combat, vehicle: Team, shot: SideShot) -> Saved:
    side, face = vehicle.armour.side if vehicle.armour else 0, combat.dice.d6()
    harm = side_armour_save(side, shot.anti_tank, face, firepower_passed=True)
    saved = Saved(
        team=vehicle.id, armour=side, against=shot.anti_tank, face=face, harm=harm, firepower=shot.firepower
    )
    if harm is Harm.UNHARMED:
        return saved
    test = combat.dice.d6()
    harm = side_armour_save(side, shot.anti_tank, face, firepower_passed=test >= shot.firepower)
    return saved.but(harm=harm, firepower_face=test)


def _kill_passengers(combat: Combat, vehicle: str) -> None:
    """Riders die of any hit, and those inside only with the vehicle (FOW-A66, A67)."""
    for riding in (True, False) if combat.team(vehicle).destroyed else (True,):
        if lost := tuple(team.id for team in combat.passengers(vehicle) if team.riding == riding):
            rule = "FOW-A67" if riding else "FOW-A66"
            combat.steps.append(PassengersKilled(vehicle=vehicle, teams=lost, riding=riding, rules=(rule,)))
            for team in lost:
                combat.destroy(team)


def _allocation_rules(teams: Sequence[Team]) -> tuple[str, ...]:
    disabled = any(team.is_vehicle and not team.is_working for team in teams)
    transports = any(team.type is TeamType.TRANSPORT for team in teams)
    return ("FOW-A22", *cited({"FOW-A23": disabled, "FOW-A24": transports}))


def _save_rules(saved: Saved) -> tuple[str, ...]:
    if saved.firepower is not None:
        return ("FOW-A59", "FOW-A60", "FOW-A61")
    return ("FOW-A25", "FOW-A42", _HARM_RULES[saved.harm], *cited({"FOW-A50": saved.aa_mg_fired}))
