"""How a train stands, and what it may still do."""

from bot.dice.sources import ScriptedDice
from bot.rules.core import Context, Step
from bot.rules.fow.battle import Battle, Line
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, Weapon, Whereabouts
from bot.rules.fow.railway import make_up
from bot.rules.fow.railway.guns import bombardment_lines, crews, guns_of
from bot.rules.fow.railway.make_up import with_its_platoons
from bot.rules.fow.railway.movement import Place, place_of, taken_track


class TrainStatus(Step):
    kind = "fow.train.status"

    platoons: tuple[Platoon, ...]
    """The train, then its infantry and tanks, whether or not they are still with it."""
    line: Line | None
    place: Place | None
    others: tuple[tuple[str, float, float], ...]
    """Each other train on its line or across it, and the inch marks that it lies between."""
    free_crews: int
    """Passengers who could still work a passenger-fired MG."""
    counts_turns: bool
    """Whether the players step through the turn, so that what has moved and fired is remembered."""

    @property
    def train(self) -> Platoon:
        return self.platoons[0]

    @property
    def where(self) -> Whereabouts:
        return make_up.train_state(self.train).where

    @property
    def parts(self) -> list[Team]:
        return make_up.in_order(self.platoons, self.train)

    @property
    def passengers(self) -> list[Team]:
        return make_up.passengers(self.platoons, self.train)

    def unfired(self, car: Team) -> list[Weapon]:
        fired = make_up.train_state(self.train).fired
        return [gun.weapon for gun in guns_of([car]) if gun.key not in (*fired, *bombardment_lines([car]))]

    @property
    def crossable(self) -> list[Team]:
        """The parts that are Very Difficult Going. No team passes through the rest (FOW-T51, T52)."""
        locomotive = self.train.locomotive
        return [car for car in self.train.teams if car.destroyed and locomotive and locomotive.destroyed]


def status_of(battle: Battle, context: Context, name: str | None) -> TrainStatus:
    train = make_up.the_train(battle, context, name)
    line, combat = battle.line_of(train.side), Combat(battle.platoons, context, ScriptedDice(()))
    return TrainStatus(
        platoons=with_its_platoons(battle.platoons, train),
        line=line,
        place=place_of(battle.platoons, train, line),
        others=tuple(taken_track(battle.platoons, train, line)) if line else (),
        free_crews=len({*crews(combat, train)} - {*make_up.train_state(train).fired}),
        counts_turns=context.phase is not None,
    )
