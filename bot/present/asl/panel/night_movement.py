"""Straying, jitter fire, freedom of movement, recon, and the night's set-up."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bot.present.asl.night_defence import MARKS
from bot.present.hexes.panel.places import numbers, own_sides, own_units, pick_side, pick_unit, rehearse
from bot.present.panel.moves import Move, Place, Situation, Work, one_tap
from bot.present.panel.picks import Picks
from bot.rules.asl.darkness.bearings import can_stray, plain_bearing
from bot.rules.asl.night.freedom import RollFreedom, best_leaders, leaders_of
from bot.rules.asl.night.jitter import SettleJitter
from bot.rules.asl.night.recon import RollRecon, side_stealth
from bot.rules.asl.night.set_up import Mark, MarkAtNight, NameDefender
from bot.rules.asl.night.straying import RollMovement, Stray
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.stealth import STEALTHS
from bot.text import Words, join, t

MOST_IN_A_STACK = 20
_STEALTHS: dict[str, Words] = {str(name): words for name, words in STEALTHS.items()}
_APPLIES: dict[Mark, Callable[[Counter], Any]] = {
    "hidden": lambda unit: not unit.hidden,
    "cloaked": lambda unit: not unit.cloaked,
    "concealed": lambda unit: not unit.concealed,
    "unhidden": lambda unit: unit.hidden,
    "uncloaked": lambda unit: unit.cloaked,
    "no move": lambda unit: not unit.no_move,
    "free": lambda unit: unit.no_move,
    "not ti": lambda unit: unit.ti,
    "usual": lambda unit: unit.stealth,
}


def night_movement_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view = situation.state
    if not view.night:
        return
    own = [unit for unit in own_units(view, situation) if unit.type != "weapon"] if situation.game else []
    if own:
        yield from _in_play(situation, own)
    else:
        yield Move("quick straying", t("Movement DR"), _quick_straying, Place.MORE)
        yield Move("quick freedom", t("Freedom of movement"), _quick_freedom, Place.MORE)
    is_set_up = bool(situation.game) and not view.player_turns
    defender, is_done = view.night_fight.defender, view.night_fight.recon_rolled
    if situation.game:
        place = Place.NOW if is_set_up and defender is None and not own else Place.MORE
        yield Move("defender", t("Name the Scenario Defender"), _defender, place, button=None)
    if own:
        place = Place.NOW if is_set_up and defender is not None else Place.MORE
        yield Move(
            "night marks", t("Hide, cloak or free units"), partial(_mark, situation, own), place, t("Save")
        )
    if not is_done and (sides := [side for side in own_sides(situation) if side != defender]):
        place = Place.NOW if is_set_up and defender is not None else Place.MORE
        yield Move("recon", t("Recon"), partial(_recon, view, sides if situation.game else [0]), place)


def _in_play(situation: Situation[Scenario], own: Sequence[Counter]) -> Iterator[Move]:
    view, phase = situation.state, situation.context.phase
    for side in sorted({unit.side for unit in own if unit.jitter_owed})[:1]:
        yield one_tap("jitter", t("Settle jitter fire"), SettleJitter(side=side), Place.OWED)
    if strayers := list({(unit.side, unit.hex, unit.course): unit for unit in own if unit.course}.values()):
        yield Move(
            "stray", t("Say how far it strays"), partial(_stray, view, strayers), Place.OWED, button=None
        )
    if phase not in (None, "movement"):
        return
    active = [unit for unit in own if phase is None or unit.side == situation.active_side]
    able = [unit for unit in active if can_stray(unit) and not (unit.no_move or unit.pinned or unit.marker)]
    lost = [unit for unit in able if not (unit.movement_dr or plain_bearing(view, unit.hex))]
    yield Move(
        "movement dr", t("Movement DR"), partial(_movement, view, lost), Place.NOW if phase else Place.MORE
    )
    fight = view.night_fight
    if fight.defender is not None and fight.freedom_rolled_in != view.player_turns:
        best = [
            unit for unit in best_leaders(leaders_of(view, fight.defender)) if unit.no_move and unit in active
        ]
        place = Place.OWED if phase and fight.defender_attacked else Place.MORE
        yield Move("freedom", t("Freedom of movement"), partial(_freedom, situation, best), place)


async def _movement(view: Scenario, units: Sequence[Counter], picks: Picks) -> Work:
    stacks: dict[str, list[Counter]] = {}
    for unit in units:
        stacks.setdefault(f"{unit.side} {view.map.layout.name(unit.hex)}", []).append(unit)
    labels = {
        key: join(": ", [key[2:], join(", ", (u.name for u in stack))]) for key, stack in stacks.items()
    }
    stack = stacks[picks.one("stack", t("Which unit?"), labels)][:MOST_IN_A_STACK]
    names: Sequence[str] = [unit.name for unit in stack]
    if stack[1:]:
        names = picks.many("movers", t("Who moves together?"), {name: name for name in names}, names)
    facts: dict[str, Words] = {"landmark": t("By a trench, bunker or river bank")}
    if not view.night_fight.attack_flashed:
        facts["flashed"] = t("An attack has flashed")
    # A landmark belongs to its hex, so it is remembered for that hex alone.
    ticked = picks.toggles(f"bearings {view.map.layout.name(stack[0].hex)}", t("Situation"), facts)
    return RollMovement(
        units=", ".join(names),
        side=stack[0].side,
        landmark=ticked["landmark"],
        attack_flashed=ticked.get("flashed") or None,
    )


async def _stray(view: Scenario, units: Sequence[Counter], picks: Picks) -> Work:
    unit = pick_unit(picks, t("Which unit?"), view, units)
    course = {str(n): view.map.layout.name(place) for n, place in enumerate((unit.hex, *unit.course))}
    hexes = int(picks.one("reach", t("How far do its MF reach?"), course))
    ends = {"spent": t("Its MF are all spent"), "left": t("It stops with MF left")}
    mf_left = not hexes or picks.one("end", t("How does it end?"), ends) == "left"
    return Stray(unit=unit.name, side=unit.side, hexes=hexes, mf_left=mf_left)


async def _freedom(situation: Situation[Scenario], leaders: Sequence[Counter], picks: Picks) -> Work:
    leader = pick_unit(picks, t("Which unit?"), situation.state, leaders)
    action = RollFreedom(leader=leader.name, side=leader.side)
    if not situation.state.night_fight.defender_attacked:
        facts = picks.toggles("freedom", t("Situation"), {"attacked": t("The enemy has attacked")})
        action = action.but(attacked=facts["attacked"])
    picks.preview(partial(rehearse, action.but(elr=0), situation))
    return action


async def _quick_straying(picks: Picks) -> Work:
    stealth: Any = picks.choice("stealth", t("Stealth"), _STEALTHS, "normal")
    return RollMovement(stealth=stealth)


async def _quick_freedom(picks: Picks) -> Work:
    return RollFreedom(elr=int(picks.one("elr", "ELR", numbers(range(6)))))


async def _recon(view: Scenario, sides: Sequence[int], picks: Picks) -> Work:
    side = pick_side(picks, sides)
    stealth: Any = picks.choice("recon", t("Stealth"), {"": MARKS["usual"]} | _STEALTHS, "")
    return RollRecon(side=side, stealth=stealth or side_stealth(view, side))


async def _defender(picks: Picks) -> Work:
    sides: dict[str, Words] = {str(side): t("Side {n}", n=side + 1) for side in (0, 1)}
    picked = picks.one("defender", t("Who is the Scenario Defender?"), sides | {"none": t("Nobody")})
    return NameDefender(side=int(picked) if picked in sides else None)


async def _mark(situation: Situation[Scenario], own: Sequence[Counter], picks: Picks) -> Work:
    side = pick_side(picks, sorted({unit.side for unit in own}))
    defender = situation.state.night_fight.defender
    barred = () if defender is None else ("cloaked",) if side == defender else ("hidden", "no move")
    names = {
        mark: [unit.name for unit in own if unit.side == side and _APPLIES.get(mark, bool)(unit)]
        for mark in MARKS
        if mark not in barred
    }
    mark: Any = picks.one("mark", t("Which marker?"), {mark: MARKS[mark] for mark in names if names[mark]})
    units = picks.many("units", t("Which units?"), {name: name for name in names[mark]}, ())
    action = MarkAtNight(side=side, units=units, mark=mark)
    picks.preview(partial(rehearse, action, situation))
    return action
