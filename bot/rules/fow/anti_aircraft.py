"""The enemy may fire at aircraft just before they attack or spot (FOW4-128)."""

from dataclasses import replace

from bot.dice.sources import Dice
from bot.errors import Invalid, Refusal
from bot.rules.core import Action, Answer, Context, Decision, Outcome, Side, Step
from bot.rules.fow.battle import Battle, Deed, PlatoonDecision
from bot.rules.fow.forces import Platoon, Weapon
from bot.rules.fow.lookup import is_on_table
from bot.rules.fow.special_rules import Note
from bot.rules.records import Stored, Value
from bot.text import t

RULES = ("FOW4-128",)


class AircraftComeIn(Step):
    kind = "fow.aircraft.come-in"

    flight: str


class SortieWentOn(Step):
    """It heads each half of a result that has both the anti-aircraft fire and the attack."""

    kind = "fow.aircraft.went-on"

    attacking: bool


class AttackCalledOff(Step):
    """Losses have left nothing of the attack as it was declared."""

    kind = "fow.aircraft.called-off"

    flight: str
    shot_down: bool


class Sortie(Value):
    """An attack that waits for the anti-aircraft fire."""

    flight: str
    """Its letter."""
    side: Side
    attack: Stored[Action[Battle]]
    answers: dict[str, tuple[str, ...]]
    overruled: bool
    volley: Stored[Action[Battle]]
    """Shooting at the flight, short of who fires."""
    fired: tuple[str, ...] = ()


def aa_weapons(platoon: Platoon) -> list[Weapon]:
    return [
        weapon
        for team in platoon.standing
        if team.is_working
        for weapon in team.weapons
        if weapon.anti_aircraft or not {Note.SELF_DEFENCE_AA, Note.DEDICATED_AA}.isdisjoint(weapon.notes)
    ]


def anti_aircraft_first(
    battle: Battle, context: Context, flight: Platoon, attack: Action[Battle], volley: Action[Battle]
) -> Outcome[Battle] | None:
    """The enemy's chance to fire, or None if the attack goes straight on."""
    if not (flight.is_flight and flight.deployed) or battle.has(flight.letter, Deed.FACED_AA):
        return None
    sortie = Sortie(
        flight=flight.letter,
        side=flight.side,
        attack=attack,
        answers=dict(context.answers),
        overruled=context.overruled,
        volley=volley,
    )
    if offer := _offer(battle, sortie):
        return Outcome(battle, (AircraftComeIn(flight=flight.label, rules=RULES),), offer)
    return None


def _flight(battle: Battle, sortie: Sortie) -> Platoon:
    flight = battle.named(sortie.flight)
    assert flight  # The decision holds it, so it cannot have been removed.
    return flight


def _offer(battle: Battle, sortie: Sortie) -> "FireAtAircraft | None":
    flight = _flight(battle, sortie)
    guns = tuple(
        platoon
        for platoon in battle.platoons
        if platoon.side != flight.side
        and aa_weapons(platoon)
        and is_on_table(platoon, battle)
        and platoon.letter not in sortie.fired
        and not battle.has(platoon.letter, Deed.SHOT_AT_AIRCRAFT)
    )
    if flight.is_destroyed or not guns:
        return None
    return FireAtAircraft(side=guns[0].side, platoons=(flight, *guns), sortie=sortie)


class FireAtAircraft(PlatoonDecision):
    """Its platoons are the flight, and then those that may fire."""

    kind = "fow.aircraft.anti-aircraft"

    sortie: Sortie

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        context = replace(context, open_decisions=())
        if answer.choice == "hold":
            return _attack(Outcome(state, ()), self.sortie, context, dice)
        # The menu gives a letter and any range in one value, and the form a field for each.
        given = answer.values[0].split() if answer.choice == "fire" else answer.values
        name, distance, fire = (*given, "", "")[:3]
        able = [platoon.letter for platoon in self.platoons[1:]]
        guns = state.named(name)
        if guns is None or guns.letter not in able:
            raise Invalid(t("Name a platoon that can fire at aircraft."), able)
        volley = self.sortie.volley.but(platoon=guns.letter, range=distance, fire=fire)
        state = state.having(context, Deed.SHOT_AT_AIRCRAFT, guns.letter)
        shot = volley.resolve(state, replace(context, side=self.side), dice)
        return _go_on(shot, self.sortie.but(fired=(*self.sortie.fired, guns.letter)), context, dice)

    def is_heavy(self) -> bool:
        return True

    def involved(self) -> tuple[str, ...]:
        return (self.platoons[0].title,)


class DuringAntiAircraft(PlatoonDecision):
    """A question of the volley's own, after which the sortie goes on."""

    kind = "fow.aircraft.during-anti-aircraft"

    question: Stored[Decision[Battle]]
    sortie: Sortie

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        context = replace(context, open_decisions=())
        return _go_on(self.question.resolve(answer, state, context, dice), self.sortie, context, dice)


def _go_on(shot: Outcome[Battle], sortie: Sortie, context: Context, dice: Dice) -> Outcome[Battle]:
    if isinstance(asked := shot.decision, PlatoonDecision):
        during = DuringAntiAircraft(side=asked.side, platoons=asked.platoons, question=asked, sortie=sortie)
        return replace(shot, decision=during)
    if offer := _offer(shot.state, sortie):
        return replace(shot, decision=offer)
    return _attack(shot, sortie, context, dice)


def _attack(so_far: Outcome[Battle], sortie: Sortie, context: Context, dice: Dice) -> Outcome[Battle]:
    flight, battle = _flight(so_far.state, sortie), so_far.state
    pilot = replace(
        context, side=sortie.side, sides=(sortie.side,), answers=sortie.answers, overruled=sortie.overruled
    )
    faced = (flight.letter, str(Deed.FACED_AA))
    try:
        attacked = sortie.attack.resolve(battle.but(done=(*battle.done, faced)), pilot, dice)
    except Refusal:
        off = AttackCalledOff(flight=flight.label, shot_down=flight.is_destroyed, rules=RULES)
        return Outcome(battle.having(context, Deed.FACED_AA, flight.letter), (*so_far.steps, off))
    # Without phases nothing would ever clear the record.
    after = attacked.state if context.phase else attacked.state.but(done=battle.done)
    met = (SortieWentOn(attacking=False, rules=RULES), *so_far.steps, SortieWentOn(attacking=True))
    return replace(attacked, state=after, steps=(*(met if so_far.steps else ()), *attacked.steps))
