"""The striking side's part of a round: rolling to hit, the hits taken, and the check for victory."""

from bot.rules.core import Answer
from bot.rules.fow.assault import allocation, casualties, swaps
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.geometry_report import report_geometry
from bot.rules.fow.assault.progress import AllocateStrikes, AnyoneNear, Remeasure
from bot.rules.fow.assault.stages import trains
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.assault.to_hit import roll_strikes
from bot.rules.fow.assault.victory import Victory, victory
from bot.rules.fow.forces import Team, TeamType
from bot.rules.fow.geometry.contact import Contact
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.input.geometry.clauses import answered_geometry
from bot.rules.fow.input.geometry.reading import read_geometry

_CLAIMS = {"nobody": Victory.NOBODY_NEAR, "disabled": Victory.ONLY_DISABLED, "tanks": Victory.ONLY_TANKS}


def check_reach(combat: AssaultCombat) -> Remeasure | None:
    """A counterattack with no dice calls for new measurements, from whoever is there to take them."""
    assault = combat.assault
    sides = assault.striking, combat.opposing()
    if assault.round == 1 or Contact(combat, assault.geometry, *sides).strikes:
        return None
    if not Contact(combat, Geometry(), *sides).strikes:
        return None
    if present := [side for side in sides if combat.is_asked(side)]:
        return Remeasure(platoons=present[0], strikers=assault.striking)
    if not any(combat.platoons[letter].train for letter in assault.striking):
        combat.tell(Event.ALL_IN_REACH, ())
        combat.note(geometry=read_geometry((), combat, *sides, assault.geometry, assault.round))
    return None


def reach_as_measured(combat: AssaultCombat, question: Remeasure, answer: Answer) -> None:
    if answer.choice != "none":
        assault, said = combat.assault, answered_geometry(answer, question.strikers)
        sides = question.strikers, combat.opposing()
        combat.note(geometry=read_geometry(said, combat, *sides, assault.geometry, assault.round))


def roll_to_hit(combat: AssaultCombat) -> None:
    assault = combat.assault
    contact = Contact(combat, assault.geometry, assault.striking, combat.opposing())
    combat.note(close=tuple(sorted(contact.close())), swaps=())
    if assault.round == 1:
        combat.tell(Event.STRIKES, assault.striking, number=1)
    combat.steps += report_geometry(contact)
    modifier = assault.modifier if assault.attacker in assault.striking else 0
    combat.hits = roll_strikes(combat, contact.strikes, modifier=modifier)


def allocate(combat: AssaultCombat) -> AllocateStrikes | None:
    if combat.hits and not combat.allocates_by_hand(combat.opposing()):
        combat.allocation = allocation.suggest(combat, combat.hits)
    elif combat.hits:
        choices = allocation.choices(combat, combat.hits)
        if combat.must_choose(combat.opposing(), choices):
            return AllocateStrikes(platoons=combat.opposing(), hits=combat.hits, choices=choices)
        combat.allocation = choices.allocations[0]
    return None


def allocate_as_answered(combat: AssaultCombat, question: AllocateStrikes, answer: Answer) -> None:
    combat.hits, combat.allocation = question.hits, question.choices.picked(answer)
    allocation.require_legal(combat, combat.hits, combat.allocation)


def take_hits(combat: AssaultCombat) -> None:
    combat.any_hit = bool(combat.hits)
    combat.before_hits = {letter: combat.platoons[letter] for letter in combat.opposing()}
    if not combat.hits:
        return
    struck = combat.allocation.values()
    letters = (combat.platoon_of(team).letter for team in struck)
    combat.note(were_hit=tuple(sorted({*combat.assault.were_hit, *letters})))
    told = len(combat.steps)
    casualties.take_hits(combat, combat.hits, combat.allocation)
    combat.note(swaps=swaps.on_offer(combat, combat.steps[told:]))
    trains.lose_infantry(combat, struck)
    combat.replace_leaders()
    if any(combat.team(team).destroyed for team in struck):
        combat.tell(Event.MAY_PUSH_IN, ())


def check_victory(combat: AssaultCombat) -> AnyoneNear | None:
    """Only the players can tell if teams beyond 2" are within 4", so they are asked where that decides it."""
    strikers, close = combat.assault.striking, combat.assault.close
    own, enemy = combat.standing(strikers), combat.standing(combat.opposing())
    if won := victory(combat, own, enemy):
        combat.win(strikers, won)
    elif not own:
        combat.win(combat.opposing(), Victory.NOBODY_NEAR)
    elif victory(combat, *([team for team in side if team.id in close] for side in (own, enemy))):
        tanks = _has_working_tank(own) and _has_working_tank(enemy)
        return AnyoneNear(platoons=strikers, hit=combat.any_hit, tanks_on_both_sides=tanks)
    return None


def check_victory_as_answered(combat: AssaultCombat, question: AnyoneNear, answer: Answer) -> None:
    combat.any_hit = question.hit
    if answer.choice != "near":
        combat.win(combat.assault.striking, _CLAIMS[answer.choice])


def _has_working_tank(teams: list[Team]) -> bool:
    return any(team.type is TeamType.TANK and team.is_working for team in teams)
