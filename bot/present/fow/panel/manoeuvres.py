"""Third edition's moves, and either edition's reserves and ambushes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.rehearsal import checked, is_allowed
from bot.present.panel.moves import Move, Place, Work, one_tap
from bot.present.panel.picks import Options, Picks
from bot.rules.core import Side
from bot.rules.fow import reserves
from bot.rules.fow.army.strength import HELD
from bot.rules.fow.battle import Deed
from bot.rules.fow.forces import Platoon
from bot.rules.fow.manoeuvres import Manoeuvre, Way
from bot.rules.fow.reserves import Arrive, Hold, RollReserves
from bot.text import t, tn

_TURNS_OFFERED = 12


def manoeuvre_moves(now: Now) -> Iterator[Move]:
    own = [each for each in asking.in_play(now, asking.own(now)) if not (each.rules.has_cards or each.train)]

    def offer(way: Way, phase: str, platoons: Sequence[Platoon]) -> tuple[list[Platoon], Place]:
        if not now.is_now(phase):
            return list(platoons), Place.MORE
        fresh = (
            each for each in platoons if not now.state.has(each.letter, Deed.MOVED) or way is not Way.MOVE
        )
        return [each for each in fresh if each.side == now.own_side], Place.NOW

    platoons, place = offer(Way.MOVE, "movement", own)
    yield Move("record move", t("Record a move"), partial(_move, now, platoons), place, t("Confirm"))
    for way, phase, title in (
        (Way.DIG_IN, "movement", t("Dig in")),
        (Way.STORMTROOPERS, "assault", t("Stormtroopers")),
    ):
        able = [each for each in own if is_allowed(now, Manoeuvre(platoon=each.letter, way=way))]
        platoons, place = offer(way, phase, able)
        yield Move(f"try {way}", title, partial(_test, now, way, platoons), place)


async def _move(now: Now, platoons: Sequence[Platoon], picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), platoons)
    pace = picks.toggles(
        f"pace {platoon.letter} {now.context.turn}", t("At the double"), {"double": t("At the double")}
    )
    return checked(
        now, picks, Manoeuvre(platoon=platoon.letter, way=Way.DOUBLE if pace["double"] else Way.MOVE)
    )


async def _test(now: Now, way: Way, platoons: Sequence[Platoon], picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), platoons)
    modifier = asking.pick_modifier(picks, f"{way} {platoon.letter}", t("Added to the die"))
    picks.preview(
        lambda: [t("{test} needs {needed}+", test=t("Skill"), needed=platoon.skill.test - modifier)]
    )
    return Manoeuvre(platoon=platoon.letter, way=way, modifier=modifier)


def reserve_moves(now: Now) -> Iterator[Move]:
    """In the Starting Step's order: ambushes, and then reserves (FOW-S86)."""
    if (side := now.own_side) is None:
        return
    battle, is_starting = now.state, now.is_now("starting")
    waiting, due = reserves.in_reserve(battle, side), battle.reserves_due.count(side)
    has_rolled = reserves.has_rolled(battle, side)
    ambush = partial(_arrive, now, "ambush", reserves.in_ambush(battle, side), 0)
    rolls_now = is_starting and not has_rolled and reserves.reserve_dice(waiting, now.context.turn)
    # The roll ends the chance to ambush, so it must not be the first button.
    place = Place.OWED if rolls_now else Place.NOW if is_starting and not has_rolled else Place.MORE
    yield Move("ambush", t("Spring an ambush"), ambush, place, t("Confirm"))
    if rolls_now:
        yield one_tap("reserves", t("Roll for reserves"), RollReserves(side=side), Place.OWED)
    elif not has_rolled and reserves.reserve_dice(waiting, reserves.MAX_TURN):
        yield Move("reserves", t("Roll for reserves"), partial(_roll, now, side), Place.MORE)
    held = [each for each in waiting if each.held]
    is_by_choice = is_starting and not any(each.rules.rolls_for_reserves for each in held)
    title = tn("Bring on {n} platoon", "Bring on {n} platoons", due) if due else t("Bring on reserves")
    place = Place.OWED if due else Place.NOW if is_by_choice else Place.MORE
    yield Move("arrive", title, partial(_arrive, now, "reserve", held, due), place, t("Confirm"))
    yield Move("hold", t("Hold in reserve or ambush"), partial(_hold, now), Place.MORE, t("Confirm"))


def _pick_platoons(picks: Picks, platoons: Sequence[Platoon], most: int = 0) -> tuple[str, ...]:
    options = asking.platoon_options(platoons)
    if len(options) < 2 or most == 1:
        return (picks.one("unit", t("Which platoon?"), options),)
    return picks.many("units", t("Which platoons?"), options, (), most=most)


async def _arrive(
    now: Now, source: Literal["reserve", "ambush"], platoons: Sequence[Platoon], most: int, picks: Picks
) -> Work:
    return checked(now, picks, Arrive(platoons=_pick_platoons(picks, platoons, most), source=source))


async def _roll(now: Now, side: Side, picks: Picks) -> Work:
    turns: Options = {str(each): str(each) for each in range(1, _TURNS_OFFERED + 1)}
    turn = int(picks.one("turn", t("Which turn is it?"), turns)) if now.context.phase is None else None
    return checked(now, picks, RollReserves(side=side, turn=turn))


async def _hold(now: Now, picks: Picks) -> Work:
    free = [each for each in asking.own(now) if not (each.train or each.belongs_to or each.is_destroyed)]
    platoons = _pick_platoons(picks, free)
    places: Options = {str(held): name for held, name in HELD.items()}
    held = picks.one("held", t("Where do they wait?"), places)
    return checked(now, picks, Hold.model_validate({"platoons": platoons, "held": held}))
