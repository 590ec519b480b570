"""Fire attacks."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.errors import Invalid
from bot.present.asl.fire import preview_lines
from bot.present.hexes.panel.places import enemies_of, numbers, own_units, pick_place, pick_unit, read_form
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.questions import Unclear
from bot.rules.asl.fire.attack import Fire, Preview
from bot.rules.asl.fire.targets import FindTargets, TargetsInSight
from bot.rules.asl.fire_order import SITUATIONS, FireOrder
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.terrain import EFFECTS
from bot.rules.core import Side
from bot.rules.hexes.input.units import Located
from bot.rules.requests import read_request
from bot.text import Words, t

_OTHER = "other"
_FIREPOWERS = numbers((*range(1, 21), 24, 30, 36)) | {_OTHER: t("Something else")}
_RARE = ("height advantage", "bocage", "tall terrain", "fire lane", "residual", "demolition", "artillery")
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
    own = own_units(situation.state, situation)
    able = [unit for unit in own if not unit.broken]
    if situation.context.phase is None:
        yield Move("fire", t("Fire"), partial(_fire, situation, able), button=t("Fire"))
        return
    due = [unit for unit in able if unit.side == firing_side(situation) and not unit.fired]
    yield Move("fire", t("Fire"), partial(_fire, situation, due), button=t("Fire"))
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


async def _fire(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    view, name = situation.state, situation.state.map.layout.name
    firer = pick_unit(picks, t("Who fires?"), view, units)
    target = await pick_target(picks, situation, firer)
    key, terrain = f"{firer.side} {firer.name}", view.map.terrain_at(target.hex)
    line = f"{name(firer.hex)} {name(target.hex)}"
    order = _firer_facts(picks, key, is_leader=firer.type == "leader")
    reach = picks.choice(f"range {key}", t("Normal range"), {"": t("not given")} | numbers(range(1, 21)), "")
    # A TEM from the chart holds for its terrain. One that corrects the map holds only for its hex.
    is_known = EFFECTS[terrain].tem is not None
    unset = t("from the map") if is_known and not view.map.is_blank else t("not given")
    # What the target was doing in one phase says nothing of the next.
    moment = f"{name(target.hex)} {view.player_turns} {situation.context.phase}"
    order |= _target_facts(picks, situation, moment, name(target.hex) if is_known else terrain, unset)
    order |= _line_facts(picks, line)
    if not view.los(firer.location, Location(target.hex), situation.context).clear:
        order |= picks.toggles(f"line {line}", t("Situation"), {"clear_los": t("The artwork leaves a line")})
    order |= {"firer": firer.name, "side": firer.side, "normal_range": int(reach) if reach else None}
    return _shot(picks, situation, order | {"target": target.name or name(target.hex)})


def quick_shot(situation: Situation[Scenario], place: Place) -> Move:
    async def build(picks: Picks) -> Work:
        order = _firer_facts(picks, "quick")
        order["range"] = int(picks.choice("range", t("Range in hexes"), numbers(range(25)), "3"))
        order |= _target_facts(picks, situation, "quick", "quick", None) | _line_facts(picks, "quick")
        order |= picks.toggles("quick target", t("Situation"), {"concealed": t("The target is concealed")})
        if situation.state.night:
            order["light"] = picks.choice("light", t("Sight"), _LIGHTS, "within NVR")
        return _shot(picks, situation, order)

    return Move("quick shot", t("Fire by range"), build, place, t("Fire"))


def _firer_facts(picks: Picks, key: str, *, is_leader: bool = False) -> dict[str, Any]:
    unset: dict[str, Words] = {"": t("not given")} if is_leader else {}
    firepower: Any = picks.choice(
        f"firepower {key}", t("Firepower"), unset | _FIREPOWERS, "" if unset else "4"
    )
    if not firepower:
        picks.refuse(t("A leader has no firepower. Give that of the weapon or group."))
    if firepower == _OTHER:
        field = Field(t("Firepower"), hint=t("Before halving or doubling"), limit=6)
        (typed,) = picks.form("firepower", t("Firepower"), field)
        given = {"firepower": typed.strip().replace(",", ".")}
        firepower = read_form(picks, partial(read_request, FireOrder, given)).firepower
    leader = picks.choice(f"leader {key}", t("Leader"), _LEADERS, "")
    direction = {"cowering": leader} if leader in _COWERING else {"leader": int(leader) if leader else None}
    return {"firepower": float(firepower), **direction}


def _line_facts(picks: Picks, key: str) -> dict[str, Any]:
    facts = picks.toggles(f"rare {key}", t("Other situations"), {name: SITUATIONS[name] for name in _RARE})
    return {"situation": tuple(name for name in _RARE if facts[name])}


def _target_facts(
    picks: Picks, situation: Situation[Scenario], key: str, tem_key: str, unset: Words | None
) -> dict[str, Any]:
    tems = ({"": unset} if unset else {}) | numbers(range(-1, 8), signed=True)
    tem = picks.choice(f"tem {tem_key}", t("TEM"), tems, "" if unset else "0")
    drm = picks.choice(f"drm {key}", t("Other DRM"), numbers(range(-4, 7), signed=True), "0")
    phase, options = situation.context.phase, {}
    if phase in (None, "movement"):
        options["moving"] = SITUATIONS["moving in open"]
    if phase is None:
        options["advancing"] = t("Advancing Fire")
    facts = picks.toggles(f"target {key}", t("Situation"), options) if options else {}
    return {"tem": int(tem) if tem else None, "drm": int(drm), **facts}


def _shot(picks: Picks, situation: Situation[Scenario], facts: dict[str, Any]) -> Fire:
    if facts.pop("moving", False):
        facts["situation"] += ("moving in open",)
    view, order = situation.state, FireOrder(**facts)

    def preview() -> Sequence[Words]:
        try:
            return preview_lines(Preview(order=order, view=view).answer(situation.context).aim)
        except Unclear as unclear:  # The TEM, which is remembered only if it is set here.
            raise Invalid(unclear.cause) from None

    picks.preview(preview)
    return Fire(order=order, double_blind=view.double_blind)
