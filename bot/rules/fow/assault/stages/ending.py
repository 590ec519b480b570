"""How an assault ends: breaking off, capture, pinning and morale."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.rules.core import Answer
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.progress import Stragglers
from bot.rules.fow.assault.stages import trains
from bot.rules.fow.assault.steps import Event
from bot.rules.fow.forces import Team, TeamType, Trait
from bot.rules.fow.house_rules import WINNER_PINNED
from bot.rules.fow.railway.make_up import can_move


class Escape(Enum):
    GETS_AWAY = auto()
    CAPTURED = auto()
    UNSURE = auto()
    """It is captured if it ends within 4" of the enemy, which only the players can tell."""


def escape(combat: AssaultCombat, team: Team) -> Escape:
    """What becomes of a team that must break off. Of guns, only the man-packed are sure to be fast enough."""
    platoon = combat.platoon_of(team.id)
    if team.coupled or (platoon.train and can_move(platoon)):
        return Escape.GETS_AWAY
    if platoon.train or not team.is_working or Trait.IMMOBILE in team.traits:  # FOW-S63
        near = trains.known_near(combat, platoon) if platoon.train else combat.assault.close
        return Escape.CAPTURED if team.id in near else Escape.UNSURE
    slow = team.type is TeamType.GUN and Trait.MAN_PACKED not in team.traits
    return Escape.UNSURE if slow else Escape.GETS_AWAY


def break_off(combat: AssaultCombat, letters: Sequence[str], *, by_orders: bool = False) -> None:
    if on_foot := trains.break_off(combat, letters):
        armour = [at for at in on_foot if not combat.platoons[at].can_be_pinned]
        others = [at for at in on_foot if at not in armour]
        for event, leaving in ((Event.BREAKS_OFF, others), (Event.ARMOUR_BREAKS_OFF, armour)):
            if leaving:
                combat.tell(event, leaving, by_orders=by_orders)
        combat.move(combat.standing(on_foot))
    combat.note(gone=(*combat.assault.gone, *letters))
    for letter in letters:
        combat.leave_foxholes(letter)
        if not combat.by_card:
            combat.pin(letter)
        elif combat.platoons[letter].can_be_pinned:  # FOW4-71
            combat.change_platoon(letter, pinned=True)


def losers_break_off(combat: AssaultCombat) -> None:
    break_off(combat, combat.still_in(combat.assault.driven_off))


def capture(combat: AssaultCombat) -> Stragglers | None:
    winners, unsure = combat.assault.striking, _leaving(combat, Escape.UNSURE)
    # It is a matter of measuring, so the winner may answer for a loser who is away.
    present = [side for side in (combat.assault.enemies(winners[0]), winners) if combat.is_asked(side)]
    if unsure and present:
        return Stragglers(platoons=present[0], teams=tuple(unsure))
    _capture(combat, _leaving(combat, Escape.CAPTURED))
    if unsure:
        combat.tell(Event.MAY_BE_CAPTURED, unsure)
    return None


def capture_as_answered(combat: AssaultCombat, question: Stragglers, answer: Answer) -> None:
    caught = [team for team in question.teams if answer.choice == "all" or team in answer.values]
    _capture(combat, [*_leaving(combat, Escape.CAPTURED), *caught])


def _leaving(combat: AssaultCombat, outcome: Escape) -> list[str]:
    """The teams that break off with this `outcome`. A train is among them even if its friends then won."""
    losers = combat.assault.driven_off
    stranded = (at for at in combat.assault.gone if combat.platoons[at].train and at not in losers)
    return [team.id for team in combat.standing([*losers, *stranded]) if escape(combat, team) is outcome]


def _capture(combat: AssaultCombat, captured: Sequence[str]) -> None:
    passengers = [passenger.id for team in captured for passenger in combat.passengers(team)]
    combat.lose(Event.CAPTURED, [*captured, *passengers])
    trains.lose_infantry(combat, captured)


def pin_winners(combat: AssaultCombat) -> None:
    hit = [letter for letter in combat.assault.striking if letter in combat.assault.were_hit]
    hit = [letter for letter in hit if combat.platoons[letter].can_be_pinned]
    if hit and WINNER_PINNED.of(combat.context) == "pinned":
        combat.tell(Event.WINNER_PINNED, hit)
        for letter in hit:
            combat.pin(letter)


def check_morale(combat: AssaultCombat) -> None:
    for letter in combat.platoons:
        combat.check_morale(letter)
