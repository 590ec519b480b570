"""Platoons that wait off the table, in reserve or in ambush, and how they come on."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Side, Step, cited
from bot.rules.fow.army.roster import deployed, require_game
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.forces import Held, Platoon, Whereabouts
from bot.rules.fow.lookup import require_free, require_owner
from bot.text import t

ARRIVES_ON = 5  # FOW-S83
FIRST_DELAYED_TURN = 3  # FOW-S84
DICE_FOR_A_SURE_ARRIVAL = 3  # FOW-S85
MAX_TURN = 30


class HeldBack(Step):
    kind = "fow.held-back"

    platoons: tuple[str, ...]
    held: Held


class Arrived(Step):
    kind = "fow.arrived"

    platoons: tuple[str, ...]
    from_ambush: bool = False
    unrolled: bool = False
    """More came than the reserve rolls had brought."""


class ReservesRolled(Step):
    kind = "fow.reserves-rolled"

    turn: int
    faces: tuple[int, ...]
    arrivals: int
    arrived: tuple[str, ...] = ()
    """Those that came on at once, since there was no choice to make."""


class ReservesWaiting(Step):
    kind = "fow.reserves-waiting"

    ambushes: tuple[str, ...]
    reserves: tuple[str, ...]
    dice: int


def in_reserve(battle: Battle, side: Side) -> list[Platoon]:
    """A train arrives with its own platoons as one (FOW-T41)."""
    return [
        platoon
        for platoon in battle.platoons
        if platoon.side == side and not platoon.is_destroyed
        if platoon.held not in (None, "ambush")
        or (platoon.train and platoon.train.where is Whereabouts.RESERVE)
    ]


def in_ambush(battle: Battle, side: Side) -> list[Platoon]:
    own = (platoon for platoon in battle.platoons if platoon.side == side and not platoon.is_destroyed)
    return [platoon for platoon in own if platoon.held == "ambush"]


def reserve_dice(waiting: Sequence[Platoon], turn: int) -> int:
    if not waiting or not waiting[0].rules.rolls_for_reserves:
        return 0
    is_delayed = any(platoon.held == "delayed reserve" for platoon in waiting)
    return max(0, turn - FIRST_DELAYED_TURN + 1) if is_delayed else turn


def arrivals(faces: Sequence[int]) -> int:
    return max(sum(face >= ARRIVES_ON for face in faces), int(len(faces) >= DICE_FOR_A_SURE_ARRIVAL))


def has_rolled(battle: Battle, side: Side) -> bool:
    return any(battle.has(each.letter, Deed.ROLLED_RESERVES) for each in battle.platoons if each.side == side)


def remind(battle: Battle, context: Context) -> tuple[Battle, Sequence[Step]]:
    """For the start of the caller's turn."""
    side = context.side or 0
    waiting, ambushes = in_reserve(battle, side), in_ambush(battle, side)
    dice = reserve_dice(waiting, context.turn)
    step = ReservesWaiting(
        ambushes=tuple(platoon.label for platoon in ambushes),
        reserves=tuple(platoon.label for platoon in waiting if platoon.held),
        dice=dice,
        rules=cited({"FOW-S83": dice}),
    )
    return battle, [step] if step.ambushes or step.reserves or dice else []


def _own(battle: Battle, context: Context, names: Sequence[str]) -> list[Platoon]:
    require_game(context)
    platoons = list(
        {each.letter: each for each in (deployed(battle, name, context) for name in names)}.values()
    )
    for platoon in platoons:
        require_owner(platoon, context)
    require_free(platoons, context)
    return platoons


class Hold(Action[Battle]):
    kind = "fow.hold"
    ruleset = "fow"

    platoons: Annotated[tuple[str, ...], Field(min_length=1)]
    held: Held

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        platoons = _own(state, context, self.platoons)
        if any(platoon.train or platoon.belongs_to for platoon in platoons):
            cause = t("A train is held in reserve with its own platoons, and never in ambush.")
            raise Illegal(cause, ["/train enter hold:reserve"], rules=["FOW-T40", "FOW-T41"])
        battle = state.after(platoon.but(held=self.held) for platoon in platoons)
        if len({each.held for each in in_reserve(battle, platoons[0].side)} - {None}) > 1:
            cause = t("A side's reserves are either all delayed or none is. Choose them all at once.")
            raise Illegal(cause, rules=["FOW-S84"])
        rule = "FOW-S86" if self.held == "ambush" else "FOW-S83"
        rules = cited({rule: platoons[0].rules.rolls_for_reserves})
        held = HeldBack(platoons=tuple(each.label for each in platoons), held=self.held, rules=rules)
        return Outcome(battle, (held,))


class RollReserves(Action[Battle]):
    kind = "fow.roll-reserves"
    ruleset = "fow"

    side: Side
    turn: Annotated[int, Field(ge=1, le=MAX_TURN)] | None = None
    """For players who do not step through the turns."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        waiting, turn = in_reserve(state, self.side), self.turn or context.turn
        _own(state, context, [platoon.letter for platoon in waiting])
        if not (count := reserve_dice(waiting, turn)):
            raise Illegal(t("There is no reserve roll to make on turn {turn}.", turn=turn), rules=["FOW-S84"])
        if has_rolled(state, self.side):
            context.forbid(Illegal(t("Reserves have been rolled for this turn."), rules=["FOW-S83"]))
        faces = tuple(dice.d6() for _ in range(count))
        owed = min(state.reserves_due.count(self.side), len(waiting))
        coming = min(arrivals(faces), len(waiting) - owed)
        arrived = [each for each in waiting if each.held] if owed + coming == len(waiting) else []
        battle = state.after(each.but(held=None) for each in arrived)
        battle = battle.with_reserves_due(self.side, owed + coming - len(arrived))
        is_delayed = count < turn
        rules = cited({"FOW-S83": True, "FOW-S84": is_delayed, "FOW-S85": coming and max(faces) < ARRIVES_ON})
        labels = tuple(each.label for each in arrived)
        return Outcome(
            battle.having(context, Deed.ROLLED_RESERVES, *(each.letter for each in waiting)),
            (ReservesRolled(turn=turn, faces=faces, arrivals=coming, arrived=labels, rules=rules),),
        )


class Arrive(Action[Battle]):
    """Being placed is not moving, so it records no move (FOW-S88)."""

    kind = "fow.arrive"
    ruleset = "fow"

    platoons: Annotated[tuple[str, ...], Field(min_length=1)]
    source: Literal["reserve", "ambush"]

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        platoons, from_ambush = _own(state, context, self.platoons), self.source == "ambush"
        side, by_the_book = platoons[0].side, platoons[0].rules.rolls_for_reserves
        waiting = (in_ambush if from_ambush else in_reserve)(state, side)
        if stray := [each.title for each in platoons if not each.held or each not in waiting]:
            raise Illegal(t("{platoon} is not waiting there.", platoon=stray[0]), ["/game status"])
        is_late = context.phase not in (None, "starting") or has_rolled(state, side)
        if from_ambush and by_the_book and is_late:
            cause = t("Ambushes are placed in the Starting Step, before the reserve roll.")
            context.forbid(Illegal(cause, rules=["FOW-S86"]))
        left = state.reserves_due.count(side) - (0 if from_ambush else len(platoons))
        rules = ("FOW-S86", "FOW-S87", "FOW-S88") if from_ambush else ("FOW-S83",)
        step = Arrived(
            platoons=tuple(each.label for each in platoons),
            from_ambush=from_ambush,
            unrolled=by_the_book and left < 0,
            rules=rules if by_the_book else (),
        )
        battle = state.after(each.but(held=None) for each in platoons)
        return Outcome(battle.with_reserves_due(side, left), (step,))
