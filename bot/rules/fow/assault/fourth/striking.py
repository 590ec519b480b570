"""The striking side's part of a round: rolling to hit, assigning the hits, and what they do."""

from collections.abc import Container, Sequence
from itertools import groupby

from bot.rules.core import Answer
from bot.rules.fow import shooting
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.fourth import blows
from bot.rules.fow.assault.geometry_report import report_geometry
from bot.rules.fow.assault.progress import AllocateStrikes, AnyoneNear, ChooseWeapons, TossUp
from bot.rules.fow.assault.stages import striking
from bot.rules.fow.assault.steps import Event, Killed, Struck
from bot.rules.fow.assault.to_hit import roll_each, score_to_hit
from bot.rules.fow.combat import Combat
from bot.rules.fow.geometry.contact import Contact, Strike


def roll_to_hit(combat: AssaultCombat) -> None:
    assault = combat.assault
    contact = Contact(combat, assault.geometry, assault.striking, combat.opposing())
    combat.note(close=tuple(sorted(contact.close())))
    if assault.round == 1:
        combat.tell(Event.STRIKES, assault.striking, number=1)
    for step in report_geometry(contact):
        combat.steps.append(step.but(guns=(), by_card=True, rules=("FOW4-106", "FOW4-107")))
    modifier = assault.modifier if assault.attacker in assault.striking else 0
    combat.hits = _roll(combat, blows.armed(combat, contact.strikes), modifier)


def _roll(combat: Combat, strikes: Sequence[Strike], modifier: int) -> tuple[Strike, ...]:
    """One die for each team, against its own Assault rating (FOW4-106)."""

    def rating(strike: Strike) -> tuple[str, int]:
        unit = combat.platoon_of(strike.team)
        return unit.label, score_to_hit(unit, modifier, strike.team)

    hits = []
    for (label, needed), alike in groupby(strikes, rating):
        rolled = roll_each(combat, alike, needed)
        hits += [strike for strike, face in rolled if face >= needed]
        faces = tuple(face for _, face in rolled)
        step = Struck(platoon=label, needed=needed, modifier=modifier, faces=faces, by_card=True)
        combat.steps.append(step.but(rules=("FOW4-106",)))
    return tuple(hits)


def assign(combat: AssaultCombat) -> AllocateStrikes | None:
    if combat.hits and not combat.allocates_by_hand(combat.assault.striking):
        combat.allocation = blows.Spread(combat, combat.hits).suggested
    elif combat.hits:
        choices = blows.Spread(combat, combat.hits).choices()
        if combat.must_choose(combat.assault.striking, choices):
            return AllocateStrikes(platoons=combat.assault.striking, hits=combat.hits, choices=choices)
        combat.allocation = choices.allocations[0]
    return None


def assign_as_answered(combat: AssaultCombat, question: AllocateStrikes, answer: Answer) -> None:
    combat.hits, combat.allocation = question.hits, question.choices.picked(answer)
    blows.Spread(combat, combat.hits).require_legal(combat.allocation)


def choose_weapons(combat: AssaultCombat) -> ChooseWeapons | None:
    """Weapon or top armour (FOW4-110). The striker is asked only where neither is plainly better."""
    strikers, on = combat.assault.striking, combat.allocation
    toss_ups = tuple(
        TossUp(
            hit=hit.id,
            side=blows.chances(combat, hit, on[hit.id]),
            top=blows.chances(combat, blows.on_top(hit), on[hit.id]),
        )
        for hit in combat.hits
        if blows.is_a_toss_up(combat, hit, on[hit.id])
    )
    if toss_ups and combat.allocates_by_hand(strikers):
        return ChooseWeapons(platoons=strikers, hits=combat.hits, allocation=on, toss_ups=toss_ups)
    _choose(combat)
    return None


def choose_as_answered(combat: AssaultCombat, question: ChooseWeapons, answer: Answer) -> None:
    combat.hits, combat.allocation = question.hits, question.allocation
    asked = {each.hit for each in question.toss_ups}
    side = asked if answer.choice == "side" else asked & set(answer.values)
    _choose(combat, side, () if answer.choice == "accept" else asked - side)


def _choose(combat: AssaultCombat, side: Container[str] = (), top: Container[str] = ()) -> None:
    def chosen(hit: Strike) -> Strike:
        if hit.id in top:
            return blows.on_top(hit)
        return hit if hit.id in side else blows.best_way(combat, hit, combat.allocation[hit.id])

    combat.hits = tuple(map(chosen, combat.hits))


def take_hits(combat: AssaultCombat) -> None:
    combat.before_hits = {letter: combat.platoons[letter] for letter in combat.opposing()}
    on = {hit.id: combat.allocation[hit.id] for hit in combat.hits}
    if killed := tuple(team.id for team in combat.teams() if team.id in on.values() and not team.armour):
        combat.steps.append(Killed(teams=killed, rules=("FOW4-109",)))
        for team in killed:
            combat.destroy(team)
        combat.passengers_escape(killed)
    if on_armour := [blows.as_hit(hit, on[hit.id]) for hit in combat.hits if on[hit.id] not in killed]:
        for facing, event in (("side", Event.ON_SIDE_ARMOUR), ("top", Event.ON_TOP_ARMOUR)):
            if strikers := [hit.id for hit in on_armour if hit.facing == facing]:
                combat.tell(event, strikers)
        shooting.take_hits(combat, on_armour, on, blows.POINT_BLANK)


def check_victory(combat: AssaultCombat) -> AnyoneNear | None:
    """A side that got no team into contact has won nothing."""
    return striking.check_victory(combat) if combat.assault.close else None
