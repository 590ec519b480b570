"""Fire attacks."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NoReturn

from bot.errors import Refusal
from bot.present.asl.fire import preview_lines
from bot.present.asl.panel.firers import can_take_part, is_due, pick_firers, pick_stack
from bot.present.hexes.panel.places import enemies_of, numbers, own_units, pick_place, read_form
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.questions import Unclear
from bot.rules.asl.fire.attack import Fire, Preview, ShotPreviewed
from bot.rules.asl.fire.eligibility import carrier_of, is_armed
from bot.rules.asl.fire.targets import FindTargets, TargetsInSight, movers
from bot.rules.asl.fire_order import MOVING, SITUATIONS, FireOrder
from bot.rules.asl.input.shots import read_firepower
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side
from bot.rules.hexes.input.units import Located
from bot.text import Words, t

_OTHER = "other"
_FIREPOWERS = numbers((*range(1, 21), 24, 30, 36)) | {_OTHER: t("Something else")}
_RARE = tuple(name for name in SITUATIONS if name not in (*MOVING, "firer lit", "mines", "collateral"))
_LEADERS: dict[str, Words] = {
    "": t("no leader"),
    **numbers((0, -1, -2, -3, 1), signed=True),
    "inexperienced": t("none, inexperienced"),
    "exempt": t("none, never cowers"),
}
"""A leader prevents cowering, so one menu serves for both."""
_COWERING = ("inexperienced", "exempt")
_LIGHTS: dict[str, Words] = {
    "within NVR": t("within NVR"),
    "gunflash": t("by its gunflash"),
    "lit": t("illuminated"),
    "day": t("Daylight"),
}


def firing_side(situation: Situation[Scenario]) -> Side | None:
    """The side whose fire this phase is for."""
    active, phase = situation.active_side, situation.context.phase
    if active is None:
        return None
    sides = {
        "prep-fire": active,
        "advancing-fire": active,
        "movement": 1 - active,
        "defensive-fire": 1 - active,
    }
    return sides.get(phase or "")


def fire_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view, phase = situation.state, situation.context.phase
    able = [unit for unit in own_units(view, situation) if can_take_part(unit, view)]
    if phase is None:
        yield Move("fire", t("Fire"), partial(_fire, situation, able), button=t("Fire"))
        return
    side = firing_side(situation)
    due = [unit for unit in able if unit.side == side and is_due(unit, view, phase)]
    again = [unit for unit in due if unit.weapon and unit.fired and not unit.marker]
    yield Move("fire again", t("Fire again"), partial(_fire, situation, again), button=t("Fire"))
    mover = next((unit for unit in view.units if unit.on_the_move and unit.side != side), None)
    title = t("Fire at the mover in {hex}", hex=view.map.layout.name(mover.hex)) if mover else t("Fire")
    yield Move("fire", title, partial(_fire, situation, due, mover=mover), button=t("Fire"))
    yield Move("fire any", t("Fire with any unit"), partial(_fire, situation, able), Place.MORE, t("Fire"))


async def pick_target(picks: Picks, situation: Situation[Scenario], firer: Counter) -> Located[Counter]:
    """The enemies and gunflashes that the firer sees by the map, and then the rest."""
    view = situation.state
    found = await situation.answer(FindTargets(firer=firer, view=view), is_heavy=bool(view.map.artwork))
    assert isinstance(found, TargetsInSight)
    enemies = [unit for unit in enemies_of(view, firer.side) if unit.type != "weapon"]
    seen = [unit for unit in enemies if unit.name in found.units]
    unseen = [unit for unit in enemies if unit not in seen]
    return pick_place(picks, "target", t("At what?"), view, seen, found.flashes, unseen)


async def _fire(
    situation: Situation[Scenario], units: Sequence[Counter], picks: Picks, mover: Counter | None = None
) -> Work:
    view, phase, name = situation.state, situation.context.phase, situation.state.map.layout.name
    stack = pick_stack(picks, view, units)
    firer = carrier_of(stack[0], view) or stack[0]
    target = Located(mover.hex, mover) if mover else await pick_target(picks, situation, firer)
    # What holds for one line in one phase says nothing of the next.
    key = f"{name(firer.hex)} {name(target.hex)} {view.player_turns} {phase}"
    has_counters = any(map(is_armed, stack))
    order: dict[str, Any] = {"side": firer.side, "target": target.name or name(target.hex)}
    is_typed = not has_counters or picks.is_ticked(f"figures {key}")
    if is_typed:
        unset = t("from the counters") if has_counters else t("not given")
        order |= _firer_facts(picks, key, unset, is_needed=not has_counters)
    if order.get("firepower"):
        order["firer"] = firer.name
    else:
        order["units"] = pick_firers(picks, situation, stack, target.hex)
    if is_typed:
        order |= _cover_facts(picks, key, t("from the map")) | _line_facts(picks, key)
    there = [unit for unit in view.units if unit.hex == target.hex and unit.side != firer.side]
    order = _with_movement(picks, key, order, None if movers(there, phase) else _how_moving(phase))
    if has_counters:
        picks.toggles(f"figures {key}", t("Situation"), {"typed": t("Change the figures")})
    return await _shot(picks, situation, FireOrder(**order), f"line {key}")


def quick_shot(situation: Situation[Scenario], place: Place) -> Move:
    async def build(picks: Picks) -> Work:
        order = _firer_facts(picks, "quick")
        order["range"] = int(picks.choice("range", t("Range in hexes"), numbers(range(25)), "3"))
        order |= _cover_facts(picks, "quick", None) | _line_facts(picks, "quick")
        order = _with_movement(picks, "quick", order, _how_moving(situation.context.phase))
        order |= picks.toggles("quick target", t("Situation"), {"concealed": t("The target is concealed")})
        if situation.state.night:
            order["light"] = picks.choice("light", t("Sight"), _LIGHTS, "within NVR")
        return await _shot(picks, situation, FireOrder(**order))

    return Move("quick shot", t("Fire by range"), build, place, t("Fire"))


def _firer_facts(
    picks: Picks, key: str, unset: Words | None = None, *, is_needed: bool = False
) -> dict[str, Any]:
    """`unset` labels the choice of giving no firepower, if there is one."""
    options = ({"": unset} if unset else {}) | _FIREPOWERS
    firepower: Any = picks.choice(f"firepower {key}", t("Firepower"), options, "" if unset else "4")
    if not firepower and is_needed:
        picks.refuse(t("I work out firepower only for placed infantry and MGs. Give it for this shot."))
    if firepower == _OTHER:
        field = Field(t("Firepower"), hint=t("Before halving or doubling"), limit=6)
        (typed,) = picks.form("firepower", t("Firepower"), field)
        firepower = read_form(picks, partial(read_firepower, typed))
    leaders = _LEADERS | ({"": unset} if unset and not firepower else {})
    leader = picks.choice(f"leader {key}", t("Leader"), leaders, "")
    direction = {"cowering": leader} if leader in _COWERING else {"leader": int(leader) if leader else None}
    return {"firepower": float(firepower) if firepower else None, **direction}


def _line_facts(picks: Picks, key: str) -> dict[str, Any]:
    facts = picks.toggles(f"rare {key}", t("Other situations"), {name: SITUATIONS[name] for name in _RARE})
    return {"situation": tuple(name for name in _RARE if facts[name])}


def _cover_facts(picks: Picks, key: str, unset: Words | None) -> dict[str, Any]:
    tems = ({"": unset} if unset else {}) | numbers(range(-1, 8), signed=True)
    tem = picks.choice(f"tem {key}", t("TEM"), tems, "" if unset else "0")
    drm = picks.choice(f"drm {key}", t("Other DRM"), numbers(range(-4, 7), signed=True), "0")
    return {"tem": int(tem) if tem else None, "drm": int(drm)}


def _how_moving(phase: str | None) -> dict[str, Words]:
    """What the players must say, where Umpire has seen nobody move."""
    offered = MOVING if phase == "movement" else () if phase else MOVING[:2]
    options: dict[str, Words] = {name: SITUATIONS[name] for name in offered}
    return options if phase else {**options, "advancing": t("Advancing Fire")}


def _with_movement(
    picks: Picks, key: str, order: dict[str, Any], options: dict[str, Words] | None
) -> dict[str, Any]:
    facts = picks.toggles(f"target {key}", t("Situation"), options) if options else {}
    situation = (*order.get("situation", ()), *(name for name in MOVING if facts.get(name)))
    return order | {"situation": situation, "advancing": facts.get("advancing")}


async def _shot(
    picks: Picks, situation: Situation[Scenario], order: FireOrder, line: str | None = None
) -> Fire:
    """`line` is the key under which the players may overrule the map's line of sight."""
    view = situation.state
    order = order.but(clear_los=bool(line and picks.is_ticked(line)))
    is_in_doubt = order.clear_los
    try:
        found = await situation.answer(
            Preview(order=order, view=view), is_heavy=bool(line and view.map.artwork)
        )
        assert isinstance(found, ShotPreviewed)
        is_in_doubt |= "close" in found.aim.caveats
        picks.preview(partial(preview_lines, found.aim))
    except Unclear as unclear:  # Fire will ask.
        picks.preview(partial(list, [unclear.cause]))
    except Refusal as refusal:
        is_in_doubt |= "clear_los:True" in refusal.examples
        picks.preview(partial(_refuse, refusal))
    if line and is_in_doubt:
        picks.toggles(line, t("Situation"), {"clear_los": t("The artwork leaves a line")})
    return Fire(order=order, double_blind=view.double_blind)


def _refuse(refusal: Refusal) -> NoReturn:
    raise refusal
