"""Sight checks."""

from collections.abc import Iterator

from bot.present.hexes.panel.looking import pick_ends, view_move
from bot.present.hexes.panel.places import as_typed, numbers, own_units
from bot.present.panel.moves import Move, Place, Situation, Work, run
from bot.present.panel.picks import Picks
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.hexes.input.units import Located
from bot.text import Words, t

NVRS = numbers(range(10))
_FACTS: dict[str, Words] = {
    "gunflash": t("The target shows a gunflash"),
    "target_lit": t("The target is illuminated"),
    "viewer_lit": t("The viewer is illuminated"),
    "buttoned_up": t("The viewer is BU"),
    "wheeled": t("Moving wheeled vehicle"),
    "tracked": t("Moving tracked vehicle"),
}


def sight_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view = situation.state

    async def build(picks: Picks) -> Work:
        viewer, target = pick_ends(picks, view, situation)
        return run(
            "asl visible",
            viewer=_with_floor(picks, "viewer floor", view, viewer),
            target=_with_floor(picks, "target floor", view, target),
            buttoned_up=viewer.unit.buttoned_up if viewer.unit else None,
            moving_vehicle=target.unit.moving_vehicle if target.unit else None,
        )

    place = Place.NOW if own_units(view, situation) else Place.MORE
    yield Move("sight", t("Check sight"), build, place, button=None)
    yield view_move(situation, "asl view", "viewer")


def _with_floor(picks: Picks, key: str, view: Scenario, end: Located[Counter]) -> str:
    """A unit is where it is, but a building's hex could mean any of its floors."""
    typed, top = as_typed(view, end), view.map.top_floor_at(end.hex)
    if end.unit or not top:
        return typed
    floors = {str(floor): t("level {n}", n=floor) for floor in range(top + 1)}
    floor = picks.one(key, t("Which floor of {hex}?", hex=typed), floors)
    return f"{typed} level {floor}"


def quick_sight(situation: Situation[Scenario], place: Place) -> Move:
    night = situation.state.night

    async def build(picks: Picks) -> Work:
        distance = picks.choice("range", t("Range in hexes"), numbers(range(25)), "3")
        # Remembered apart for each NVR of the channel's, so that a change of wind shows.
        usual = str(night.nvr if night else 3)
        nvr = picks.choice(f"nvr {usual}", t("NVR"), NVRS, usual)
        facts = picks.toggles("sight", t("Situation"), _FACTS)
        vehicles = [kind for kind in ("tracked", "wheeled") if facts.pop(kind)]
        vehicle = vehicles[0] if vehicles else None
        return run("asl visible", range=int(distance), nvr=int(nvr), moving_vehicle=vehicle, **facts)

    return Move("quick sight", t("Night sight by range"), build, place, t("Check sight"))
