"""The orders that bring a train on to the table and move it."""

from functools import partial
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.questions import Choice, Typed
from bot.rules.core import Context, Outcome, Step, cited
from bot.rules.fow.battle import Battle, Line
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, Whereabouts
from bot.rules.fow.input.grammar.teams import MAX_LENGTH
from bot.rules.fow.input.measures import read_distance, read_length
from bot.rules.fow.input.trains.lines import end_called, end_names, read_run
from bot.rules.fow.railway import make_up, movement
from bot.rules.fow.railway.distances import Measuring, end_name, figure, tidy, to_type
from bot.rules.fow.railway.make_up import find_train, require_entered
from bot.rules.fow.railway.movement import INCHES_A_TURN, Place, Ran
from bot.rules.fow.team_names import type_name
from bot.text import Words, t


class Moved(Step):
    kind = "fow.train.moved"

    ran: Ran
    entered: bool = False
    from_reserve: bool = False
    remaining: float | None = None
    """Of this turn's move, if the players keep turns."""


class HeldInReserve(Step):
    kind = "fow.train.held"

    train: str
    platoons: int


class Repositioned(Step):
    kind = "fow.train.repositioned"

    train: str
    before: Place | None
    after: Place


def _own_line(battle: Battle, train: Platoon, context: Context) -> Line:
    if line := battle.line_of(train.side):
        return line
    cause = t("{train} has no line yet. Give the table's railway, or lay one.", train=train.title)
    examples = [f"/train track length:{to_type(72, context)}", "/train track"]
    raise Illegal(cause, examples, rules=["FOW-T24", "FOW-T25", "FOW-T35"])


def _parts(combat: Combat, letter: str) -> list[Team]:
    return make_up.in_order(combat.platoons.values(), combat.platoons[letter])


def _car_length(typed: str, unit: str) -> float:
    length = read_length(typed, "car_length", unit)
    if length > MAX_LENGTH:
        raise Invalid(t('A car is {most}" long at most.', most=MAX_LENGTH), ["car_length:15cm"])
    return length


def _measure(combat: Combat, letter: str, typed: str | None, unit: str) -> None:
    """A typed length goes to the parts that have none, or else to every car. With none, it asks."""
    parts = _parts(combat, letter)
    unknown = [part for part in parts if part.length is None]
    if typed:
        for part in unknown or [part for part in parts if part.car]:
            combat.change(part.id, length=_car_length(typed, unit))
        return
    cause = t("Say how long each of these models is: {parts}.", parts=" ".join(part.id for part in unknown))
    usual = to_type(6, combat.context)
    for part in unknown:
        label = t("Length of each: {part}", part=type_name(part))
        hint = t("Such as: {example}", example=usual)
        question = Typed(f"length {letter} {part.car}", label, partial(_car_length, unit=unit), hint)
        combat.change(part.id, length=combat.doubts.fact(cause, question, [f"car_length:{usual}"], 1.0))


def _end(combat: Combat, typed: str, line: Line, option: str, cause: Words) -> int:
    """0 for the near end, and 1 for the far."""
    if (end := end_called(typed, line)) is not None:
        return end
    which = Choice(option, t("Which end?"), {str(end): end_name(line.ends, end) for end in (0, 1)})
    return int(combat.doubts.fact(cause, which, [f"{option}:{name}" for name in end_names(line)], "0"))


def _place(combat: Combat, letter: str, line: Line) -> Place:
    place = movement.place_of(combat.platoons.values(), combat.platoons[letter], line)
    assert place
    return place


def _require_clear(
    battle: Battle, train: Platoon, inches: float, context: Context, *, may_stop: bool
) -> None:
    heading = make_up.train_state(train).facing * (1 if inches > 0 else -1)
    obstacle = movement.train_ahead(battle.platoons, train, _own_line(battle, train, context), heading)
    if obstacle and obstacle.inches < abs(inches):
        cause = t(
            '{other} blocks the line {room}" ahead, and no train passes through another.',
            other=obstacle.train,
            room=figure(obstacle.inches),
        )
        examples = _instead(obstacle.inches, inches, context) if may_stop else []
        raise Illegal(cause, examples, rules=["FOW-T53"])


def _require_no_friend(typed: str | None, unit: str, inches: float, context: Context) -> None:
    if typed and (gap := read_distance(typed, "friend_at", unit)) < abs(inches):
        cause = t("A train cannot pass through a friendly team. Move it off the track, or stop short.")
        raise Illegal(cause, _instead(gap, inches, context), rules=["FOW-T48"])


def _way(inches: float) -> str:
    return " backwards" if inches < 0 else ""


def _instead(allowed: float, asked: float, context: Context) -> list[str]:
    """The move to type that goes the way asked, if there is any."""
    return [f"distance:{to_type(allowed, context)}{_way(asked)}"] if allowed else []


def _outcome(battle: Battle, combat: Combat, letter: str, moved: Moved) -> Outcome[Battle]:
    if combat.context.phase is not None:
        travelled = tidy(make_up.train_state(combat.platoons[letter]).travelled + moved.ran.inches)
        make_up.change_train(combat, letter, travelled=travelled)
        if not (moved.ran.bogged or moved.ran.left):
            moved = moved.but(remaining=movement.inches_left(combat.platoons[letter]))
    rules = (*moved.rules, *moved.ran.rules, "FOW-T47")
    return combat.outcome(battle, moved.but(rules=rules))


class Enter(Measuring):
    kind = "fow.train.enter"

    train: str | None = None
    end: str = ""
    backwards: bool = False
    distance: str | None = None
    hold: Literal["reserve", "ambush"] | None = None
    car_length: str | None = None
    friend_at: str | None = None

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat, train = find_train(state, context, dice, self.train)
        was = make_up.train_state(train)
        if was.where is Whereabouts.ON_TABLE and was.front is not None:
            raise Illegal(t("{train} is already on the table.", train=train.title), ["/train move"])
        if self.hold:
            return self._held(state, combat, train)
        line = _own_line(state, train, context)
        movement.require_steam(train, combat.context)
        with combat.doubts.together():
            _measure(combat, train.letter, self.car_length, self.unit)
            why = t("Say which end it enters by: the one in your deployment area, or else the nearest to it.")
            end = _end(combat, self.end, line, "end", why)
        inches = self._distance(combat, train.letter, line)
        self._line_up(combat, train.letter, line, end)
        signed = -inches if self.backwards else inches
        lined_up = state.after(combat.platoons.values())
        _require_clear(lined_up, combat.platoons[train.letter], signed, context, may_stop=False)
        _require_no_friend(self.friend_at, self.unit, inches, context)
        ran = movement.travel(combat, train.letter, line, signed, lined_up.platoons)
        from_reserve = was.where is Whereabouts.RESERVE
        rules = ("FOW-T36", "FOW-T37", "FOW-T38", *cited({"FOW-T41": from_reserve}))
        moved = Moved(ran=ran, entered=True, from_reserve=from_reserve, rules=rules)
        due = state.reserves_due.count(train.side) - from_reserve
        return _outcome(state.with_reserves_due(train.side, due), combat, train.letter, moved)

    def _held(self, state: Battle, combat: Combat, train: Platoon) -> Outcome[Battle]:
        if self.hold == "ambush":
            cause = t("Neither a train nor its infantry or tanks can be held in ambush.")
            raise Illegal(cause, ["/train enter hold:reserve"], rules=["FOW-T40"])
        if make_up.train_state(train).where is not Whereabouts.WAITING:
            cause = t("Only a train that is waiting to enter can go into reserve.")
            raise Illegal(cause, ["/train enter"], rules=["FOW-T41"])
        make_up.change_train(combat, train.letter, where=Whereabouts.RESERVE)
        held = HeldInReserve(train=train.label, platoons=len(combat.platoons), rules=("FOW-T41",))
        return combat.outcome(state, held)

    def _distance(self, combat: Combat, letter: str, line: Line) -> float:
        """All of it must come on, even if that takes more than a turn's move (FOW-T37)."""
        length = tidy(sum(part.length or 0 for part in _parts(combat, letter)))
        inches = read_distance(self.distance, "distance", self.unit) if self.distance else length
        if max(length, inches) > line.length:
            cause = t(
                'The line is only {line}" long, and the train is {train}".',
                line=figure(line.length),
                train=figure(length),
            )
            raise Illegal(cause, ["/train track"], rules=["FOW-T37"])
        if inches < length:
            cause = t('The whole train must come on, which takes {length}".', length=figure(length))
            raise Illegal(cause, [f"distance:{to_type(length, combat.context)}"], rules=["FOW-T37"])
        movement.require_within(inches, max(length, INCHES_A_TURN), combat.context)
        return inches

    def _line_up(self, combat: Combat, letter: str, line: Line, end: int) -> None:
        """Just off the table, with its leading end at the edge."""
        heading = -1 if end else 1
        facing = -heading if self.backwards else heading
        make_up.change_train(combat, letter, where=Whereabouts.ON_TABLE, front=0, facing=facing, travelled=0)
        place = _place(combat, letter, line)
        make_up.change_train(combat, letter, front=tidy(line.length - place.low if end else -place.high))


class Move(Measuring):
    kind = "fow.train.move"

    train: str | None = None
    distance: str
    friend_at: str | None = None
    leave: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat, train = find_train(state, context, dice, self.train)
        require_entered(train)
        movement.require_steam(train, combat.context)
        was, line = make_up.train_state(train), state.line_of(train.side)
        inches = read_run(self.distance, line, was.facing, self.unit)
        if not inches:
            raise Invalid(t("Give a distance of more than 0."), ["distance:12"])
        place = movement.place_of(state.platoons, train, line)
        if place:
            self._check_on_line(state, context, train, place, inches)
        else:
            movement.require_within(abs(inches), movement.inches_left(train), context, _way(inches))
        _require_no_friend(self.friend_at, self.unit, inches, context)
        ran = movement.travel(combat, train.letter, line, inches, state.platoons)
        if self.leave and place is None:
            ran = movement.leave_table(combat, train.letter, ran)
        return _outcome(state, combat, train.letter, Moved(ran=ran))

    def _check_on_line(
        self, state: Battle, context: Context, train: Platoon, place: Place, inches: float
    ) -> None:
        line, heading = _own_line(state, train, context), place.facing * (1 if inches > 0 else -1)
        # A train that bogged while entering has still to finish that move.
        to_come = max(0, -movement.to_edge(place, line, -heading))
        movement.require_within(abs(inches), max(movement.inches_left(train), to_come), context, _way(inches))
        if abs(inches) < to_come:
            cause = t('The whole train must come on, which takes {length}".', length=figure(to_come))
            raise Illegal(cause, _instead(to_come, inches, context), rules=["FOW-T37"])
        _require_clear(state, train, inches, context, may_stop=True)
        room = max(0, movement.to_edge(place, line, heading))
        if abs(inches) > room and not self.leave:
            cause = t(
                'The table edge is {room}" away. If any part leaves, the whole train is gone for good.',
                room=figure(room),
            )
            if not room:
                cause = t("The train is at the table edge. If any part leaves, all of it is gone for good.")
            staying = _instead(room, inches, context)
            leaving = f"distance:{to_type(abs(inches), context)}{_way(inches)} leave:True"
            raise Illegal(cause, [*staying, leaving], rules=["FOW-T45", "FOW-T46"])


class Reposition(Measuring):
    """Puts the record right. It is no move, and takes no test."""

    kind = "fow.train.reposition"

    train: str | None = None
    front_at: str
    facing: str | None = None

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat, train = find_train(state, context, dice, self.train)
        line, facing = _own_line(state, train, context), make_up.train_state(train).facing
        before = movement.place_of(state.platoons, train, line)
        with combat.doubts.together():
            if self.facing or before is None:
                why = t("Say which end of the line the train's front faces.")
                facing = 1 if _end(combat, self.facing or "", line, "facing", why) else -1
            _measure(combat, train.letter, None, self.unit)
        front = read_distance(self.front_at, "front_at", self.unit)
        make_up.change_train(combat, train.letter, where=Whereabouts.ON_TABLE, front=front, facing=facing)
        place = _place(combat, train.letter, line)
        if place.off_table:
            off = figure(place.off_table)
            raise Illegal(t('That leaves {off}" of the train off the table.', off=off), rules=["FOW-T45"])
        for other, low, high in movement.taken_track(state.platoons, train, line):
            if low < place.high and high > place.low:
                raise Illegal(t("{other} is standing there.", other=other), rules=["FOW-T53"])
        step = Repositioned(train=train.label, before=before, after=place)
        return combat.outcome(state, step)
