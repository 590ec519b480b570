"""The charge: moving in, tank terror, and whether it goes home after defensive fire."""

from bot.errors import Illegal
from bot.rules.core import Answer
from bot.rules.fow import command
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.geometry_report import report_geometry
from bot.rules.fow.assault.progress import Measure
from bot.rules.fow.assault.stages import ending
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.assault.victory import Victory, is_fighting
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.combat import Test
from bot.rules.fow.forces import Platoon, Team, TeamType
from bot.rules.fow.geometry.contact import Contact
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.house_rules import TANK_TERROR
from bot.rules.fow.input.geometry.clauses import answered_geometry
from bot.rules.fow.input.geometry.reading import read_geometry
from bot.text import t

VEHICLES_LOST_TO_FALL_BACK = 2
_NO_CHARGE_AFTER = {
    Deed.BOMBARDED: (t("it has bombarded"), "FOW-S67"),
    Deed.STORMTROOPED: (t("it has tried a Stormtroopers move"), "FOW-S27"),
    Deed.TRIED_TO_DIG_IN: (t("it has tried to dig in"), "FOW-S35"),
    Deed.DASHED: (t("it has moved at the double"), "FOW-ASSAULT"),
}


def move_in(combat: AssaultCombat) -> None:
    combat.tell(Event.CHARGES, [combat.assault.attacker])
    _leave_the_pinned(combat)
    _require_free_to_charge(combat)
    _require_able(combat)
    combat.leave_foxholes(combat.assault.attacker)
    combat.move(team for team in combat.attacker.standing if team.type is TeamType.TANK)


def _leave_the_pinned(combat: AssaultCombat) -> None:
    """Only armour can charge out of a pinned platoon."""
    attacker = combat.attacker
    if not attacker.pinned:
        return
    if any(team.armour and is_fighting(combat, team) for team in attacker.standing):
        combat.withdraw(Event.STAYS_PINNED, [team for team in attacker.standing if not team.armour])
    else:
        cause = t("{platoon} is pinned, and must rally before it can assault.", platoon=attacker.title)
        combat.context.forbid(Illegal(cause, rules=["FOW-ASSAULT"]))


def _require_free_to_charge(combat: AssaultCombat) -> None:
    """What only some of its teams have done keeps only those out of the charge."""
    attacker, battle = combat.attacker, combat.battle
    if not command.may_charge(attacker):
        cause = t("{platoon} has lost its command team, and cannot charge.", platoon=attacker.title)
        combat.context.forbid(Illegal(cause, rules=["FOW-S03", "FOW-S05", "FOW-S31"]))
    for deed, (reason, rule) in _NO_CHARGE_AFTER.items():
        busy = [team for team in combat.attacker.standing if battle.has(team.id, deed)]
        if battle.has(attacker.letter, deed) or (busy and len(busy) == len(combat.attacker.standing)):
            cause = t("{platoon} cannot charge this turn: {reason}.", platoon=attacker.title, reason=reason)
            combat.context.forbid(Illegal(cause, rules=[rule]))
        elif not combat.context.overruled:
            combat.withdraw(Event.CANNOT_CHARGE, busy)
    if fired_halted(battle, combat.attacker):
        combat.tell(Event.FIRED_HALTED, [attacker.letter])


def fired_halted(battle: Battle, platoon: Platoon) -> bool:
    who = (platoon.letter, *(team.id for team in platoon.standing))
    return any(battle.has(each, Deed.FIRED_HALTED) for each in who)


def _require_able(combat: AssaultCombat) -> None:
    assault = combat.assault
    if assault.sneaked and any(team.is_vehicle for team in combat.attacker.standing):
        combat.context.forbid(
            Illegal(t("Only infantry can sneak up on tanks."), rules=["FOW-DEFENSIVE-FIRE"])
        )
    contact = Contact(combat, assault.geometry, [assault.attacker], assault.defenders)
    if not contact.strikes:
        rules = [rule for step in report_geometry(contact) for rule in step.rules]
        cause = t("No team of {platoon} could strike anybody.", platoon=combat.attacker.title)
        raise Illegal(cause, rules=rules or ["FOW-A01"])


def facing_tank_terror(combat: AssaultCombat) -> list[str]:
    """Infantry and guns with no tanks of their own must pass a motivation test to stand against armour."""

    def is_on_foot(letter: str) -> bool:
        types = {team.type for team in combat.platoons[letter].standing}
        return TeamType.TANK not in types and bool(types & {TeamType.INFANTRY, TeamType.GUN})

    chargers = combat.attacker.standing
    armour = any(team.type is TeamType.TANK and team.armour and team.is_working for team in chargers)
    if not armour or TANK_TERROR.of(combat.context) == "off":
        return []
    return list(filter(is_on_foot, combat.still_in(combat.assault.defenders)))


def tank_terror(combat: AssaultCombat) -> None:
    testing = facing_tank_terror(combat)
    for letter in testing:
        if not combat.motivation_test(combat.platoons[letter], Test.TANK_TERROR):
            ending.break_off(combat, [letter])
    if testing and not combat.still_in(combat.assault.defenders):
        combat.win([combat.assault.attacker], Victory.TANK_TERROR)


def why_repulsed(
    attacker: Platoon, charged: list[Team], hits: int, vehicles_stopped: int, *, flamed: bool = False
) -> Event | None:
    """None if the charge goes home. The size that counts is that of the teams that `charged`, dead or not."""
    at_the_charge = attacker.but(hits_taken=0, teams=tuple(team.but(destroyed=False) for team in charged))
    needed = 1 if flamed else at_the_charge.hits_to_pin  # FOW-S51
    if hits >= needed and not all(team.is_fully_armoured for team in charged):
        return Event.PINNED_BY_HITS
    if not any(team.is_working for team in attacker.standing):
        return Event.STALLS
    return Event.FALLS_BACK if vehicles_stopped >= VEHICLES_LOST_TO_FALL_BACK else None


def fall_back(combat: AssaultCombat) -> None:
    attacker, hits = combat.attacker, len(combat.fire_hits)
    charged = [
        team
        for team in attacker.teams
        if team.id not in combat.assault.out_before and team.aboard is None and not team.withdrawn
    ]
    flamed = attacker.rules.has_arsenal and any(hit.is_flame for hit in combat.fire_hits)
    if event := why_repulsed(attacker, charged, hits, combat.vehicles_stopped, flamed=flamed):
        combat.repulsed = True
        combat.tell(event, [attacker.letter], number=hits if event is Event.PINNED_BY_HITS else 0)
        if event is not Event.STALLS or combat.vehicles_stopped:
            combat.pin(attacker.letter)


def close_in(combat: AssaultCombat) -> Measure | None:
    """The declared strikers may have fallen, or their targets fled, which calls for new measurements."""
    strikers, declared = (combat.assault.attacker,), combat.assault.geometry
    sides = (strikers, combat.still_in(combat.assault.defenders))
    lapsed = not Contact(combat, declared, *sides).strikes and Contact(combat, Geometry(), *sides).strikes
    if lapsed and combat.is_asked(strikers):
        return Measure(platoons=strikers, strikers=strikers)
    combat.next_round(strikers, declared)
    return None


def close_in_as_measured(combat: AssaultCombat, question: Measure, answer: Answer) -> None:
    enemies = combat.still_in(combat.assault.defenders)
    measured = read_geometry(
        answered_geometry(answer, question.strikers),
        combat,
        question.strikers,
        enemies,
        combat.assault.geometry,
    )
    combat.next_round(question.strikers, measured)
