"""Fourth edition's aircraft come for one Shooting Step at a time (FOW4-126, FOW4-127)."""

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Trait
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.lookup import find_platoons
from bot.text import t

ARRIVE_ON = 4
OBSERVERS_ARRIVE_ON = 3
RULES = ("FOW4-126", "FOW4-127")


class AircraftCalled(Step):
    kind = "fow.aircraft.called"

    flight: str
    needed: int
    face: int

    @property
    def arrived(self) -> bool:
        return self.face >= self.needed


def observes(flight: Platoon) -> bool:
    return all(Trait.AIR_OBSERVATION_POST in team.traits for team in flight.teams)


def arrives_on(flight: Platoon) -> int:
    return OBSERVERS_ARRIVE_ON if observes(flight) else ARRIVE_ON


def may_be_called(battle: Battle, platoon: Platoon) -> bool:
    return platoon.away and not (
        platoon.is_destroyed or platoon.held or battle.has(platoon.letter, Deed.CALLED)
    )


def fly_off(battle: Battle) -> Battle:
    """As a turn begins, and as its Shooting Step ends. Losses carry over."""
    return battle.after(platoon.but(away=True) for platoon in battle.platoons if platoon.is_flight)


class CallAircraft(Action[Battle]):
    kind = "fow.aircraft.call"
    ruleset = "fow"

    platoon: str

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        needs = Need.NOTHING, Need.NOTHING
        flight, *_ = find_platoons(state, context, [self.platoon], needs=needs, require_on_table=False)
        if not flight.is_flight:
            raise Illegal(t("{platoon} has no aircraft.", platoon=flight.title))
        if flight.held:
            context.forbid(Illegal(t("{platoon} is not on the table.", platoon=flight.title), rules=RULES))
        if state.has(flight.letter, Deed.CALLED):
            cause = t("{platoon} has already rolled to arrive this turn.", platoon=flight.title)
            context.forbid(Illegal(cause, rules=RULES))
        called = AircraftCalled(flight=flight.label, needed=arrives_on(flight), face=dice.d6(), rules=RULES)
        combat = Combat([flight], context, dice)
        # Without phases there is no next turn to bring them back, so the players keep track.
        combat.change_platoon(flight.letter, away=not called.arrived and context.phase is not None)
        return combat.outcome(state.having(context, Deed.CALLED, flight.letter), called)
