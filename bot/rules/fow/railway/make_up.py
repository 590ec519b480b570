"""A train as a whole: its cars, whoever travels with them, and the track that they stand on."""

from collections.abc import Iterable

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.questions import Choice, ask
from bot.rules.core import Context
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, Train, Whereabouts
from bot.rules.fow.input.rosters.editions import no_trains
from bot.rules.fow.lookup import find_platoons
from bot.text import Code, t


def the_train(battle: Battle, context: Context, name: str | None) -> Platoon:
    """The game's train of this name or letter. With none given, the caller's only one."""
    if context.in_game and not battle.edition_here(context).has_trains:
        raise no_trains()
    trains = [platoon for platoon in battle.platoons if platoon.train]
    if not trains:
        raise Illegal(t("There is no train in a game here."), ["/game start ruleset:fow", "/train create"])
    examples = [f"train:{train.title}" for train in trains]
    if name:
        if (found := battle.named(name)) is None or found.train is None:
            raise Invalid(t("This game has no train called {name}.", name=Code(name[:40])), examples)
        return found
    candidates = [train for train in trains if train.side == context.side] or trains
    if len(candidates) == 1:
        return candidates[0]
    which = Choice("train", t("Which train?"), {train.letter: train.title for train in candidates})
    letter = ask(
        context.answers, t("Say which train."), which, [f"train:{each.title}" for each in candidates]
    )
    return next(train for train in candidates if train.letter == letter)


def train_state(platoon: Platoon) -> Train:
    assert platoon.train
    return platoon.train


def change_train(combat: Combat, letter: str, **changes: object) -> None:
    combat.change_platoon(letter, train=train_state(combat.platoons[letter]).but(**changes))


def can_move(train: Platoon) -> bool:
    """FOW-T44."""
    return train.locomotive is not None and train.locomotive.is_working


def attached(platoons: Iterable[Platoon], train: Platoon) -> list[Team]:
    """Its supporting tanks that have not detached. A wreck does not move with it."""
    own = (platoon for platoon in platoons if platoon.belongs_to == train.letter)
    return [team for platoon in own for team in platoon.teams if team.coupled and not team.destroyed]


def passengers(platoons: Iterable[Platoon], train: Platoon) -> list[Team]:
    cars = {car.id for car in train.teams}
    return [
        team for platoon in platoons for team in platoon.teams if team.aboard in cars and not team.destroyed
    ]


def in_order(platoons: Iterable[Platoon], train: Platoon) -> list[Team]:
    """From front to rear: tanks, the cars with any wrecks among them (FOW-T69), and tanks."""
    tanks = attached(platoons, train)
    ahead, behind = ([tank for tank in tanks if tank.coupled == end] for end in ("front", "rear"))
    return [*ahead, *train.teams, *behind]


def extent(platoons: Iterable[Platoon], train: Platoon) -> tuple[float, float] | None:
    """The lower and higher inch marks of the track that it covers, attached tanks included."""
    state, parts = train_state(train), in_order(platoons, train)
    if state.front is None:
        return None
    ahead = sum(part.length or 0 for part in parts if part.coupled == "front")
    nose = state.front + state.facing * ahead
    tail = nose - state.facing * sum(part.length or 0 for part in parts)
    return min(nose, tail), max(nose, tail)


def with_its_platoons(platoons: Iterable[Platoon], train: Platoon) -> tuple[Platoon, ...]:
    return (train, *(platoon for platoon in platoons if platoon.belongs_to == train.letter))


def find_train(battle: Battle, context: Context, dice: Dice, name: str | None) -> tuple[Combat, Platoon]:
    """A train of the caller's that is still in the game, with whoever travels with it."""
    train = the_train(battle, context, name)
    if train_state(train).where is Whereabouts.LEFT:
        cause = t("{train} has left the table, and cannot return.", train=train.title)
        raise Illegal(cause, rules=["FOW-T45", "FOW-T46"])
    return Combat(
        find_platoons(battle, context, [train.letter], require_on_table=False), context, dice
    ), train


def require_entered(train: Platoon) -> None:
    if train_state(train).where is not Whereabouts.ON_TABLE:
        cause = t("{train} has not entered the table yet.", train=train.title)
        raise Illegal(cause, ["/train enter"], rules=["FOW-T36"])
