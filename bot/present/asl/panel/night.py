"""Nightfall, the Wind Change DR, starshells and markers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.present.asl.night import CLOUDS, MOONS
from bot.present.asl.panel.fire import firing_side, pick_target
from bot.present.asl.panel.sight import NVRS
from bot.present.hexes.panel.places import is_allowed, numbers, own_units, pick_place, pick_unit, rehearse
from bot.present.hexes.panel.set_up import set_up_place
from bot.present.panel.moves import Move, Place, Situation, Work, one_tap
from bot.present.panel.picks import Picks
from bot.rules.asl.night.gunflashes import MarkFlash
from bot.rules.asl.night.nvr import WINTER, RollWind, SetNight
from bot.rules.asl.night.starshells import IR_RADIUS, PHASES, STARSHELL_RADIUS, USAGE, FireStarshell, firer_of
from bot.rules.asl.night.upkeep import Clear
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.hexes.grid import Hex, line
from bot.text import Words, join, t

_ROLLED: dict[str, Words] = {"": t("to be rolled")}
_METHODS = {"1": t("1: own hex"), "2": t("2: at a target"), "3": t("3: blind")}
_FLASHES: dict[str, Words] = {"shot": t("Gunflash"), "melee": t("Melee")}
_FIRES: dict[str, Words] = {"blaze": t("Blaze"), "flame": t("Flame")}


def night_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view, context = situation.state, situation.context
    place = set_up_place(situation) if situation.game and not view.night else Place.MORE
    yield Move("night", t("Set the night"), partial(_night, view), place, t("Set the night"))
    if not view.night:
        return
    yield one_tap("day", t("Turn the night rules off"), SetNight(daylight=True), Place.MORE)
    if not view.wind_rolled and view.player_turns != 1:  # Otherwise the Rally Phase has seen to it.
        place = Place.OWED if situation.is_now("rally") else Place.MORE
        yield one_tap("wind", t("Roll Wind Change"), RollWind(), place)
    if not situation.game:
        return
    own = own_units(view, situation)
    able = [
        unit
        for unit in own
        if is_allowed(FireStarshell(method=1, firer=unit.name, side=unit.side), situation)
    ]
    is_due = context.phase is None or (
        context.phase in PHASES and any(unit.side == firing_side(situation) for unit in able)
    )
    yield Move(
        "starshell",
        t("Starshell"),
        partial(_starshell, situation, able, is_round=False),
        Place.NOW if is_due else Place.MORE,
    )
    yield Move(
        "round", t("Illuminating round"), partial(_starshell, situation, able, is_round=True), Place.MORE
    )
    yield Move("flash", t("Mark a gunflash or fire"), partial(_flash, situation, own), Place.MORE, t("Place"))
    yield Move("unflash", t("Remove markers"), partial(_unflash, view, own), Place.MORE, t("Remove"))


async def _night(view: Scenario, picks: Picks) -> Work:
    nvr = picks.choice("night", t("NVR"), _ROLLED | NVRS, "")
    unset: dict[str, Words] = {"": t("not given")} if nvr else _ROLLED
    cloud: Any = picks.choice("cloud", t("Cloud"), {**unset, **CLOUDS}, "")
    moon: Any = picks.choice("moon", t("Moon"), {**unset, **MOONS}, "")
    # Remembered apart, so that correcting a snowy night starts with its snow.
    snow = ["snow"] if view.night and view.night.snow else []
    seasons = {"snow": t("Snow"), "winter": t("December to February")}
    facts = picks.toggles(" ".join(["season", *snow]), t("Situation"), seasons, snow)
    month = WINTER[0] if facts["winter"] else None
    return SetNight(
        nvr=int(nvr) if nvr else None, cloud=cloud or None, moon=moon or None, snow=facts["snow"], month=month
    )


async def _starshell(
    situation: Situation[Scenario], units: Sequence[Counter], picks: Picks, *, is_round: bool
) -> Work:
    unit = pick_unit(picks, t("Who fires?"), situation.state, units)
    sources = {"mortar": t("Its mortar"), "artillery": t("Off-board artillery")}
    by: Any = picks.one("by", t("With what?"), sources) if is_round else firer_of(unit)
    methods = {method: words for method, words in _METHODS.items() if method != "1" or not is_round}
    method = int(picks.one("method", t("Which method?"), methods))
    # Only the worker may trace a line on real boards, so there the panel takes it on trust.
    is_trusted = bool(situation.state.map.artwork)
    action = FireStarshell(method=method, firer=unit.name, side=unit.side, by=by, clear_los=is_trusted)
    if method == 2:
        target = (await pick_target(picks, situation, unit)).hex
        action = action.but(target=situation.state.map.layout.name(target))
        action = _aimed(picks, situation, action, [target, *reversed(line(unit.hex, target).crossed)])
    elif method == 3:
        rings = (IR_RADIUS, 2 * IR_RADIUS) if is_round else (STARSHELL_RADIUS,)
        action = _aimed(
            picks,
            situation,
            action,
            [each for each in unit.hex.within(rings[-1]) if unit.hex.distance(each) in rings],
        )
    picks.preview(partial(rehearse, action, situation))
    if by in USAGE:
        picks.preview(lambda: [t("**Usage** {most} or less", most=USAGE[by])])
    return action.but(clear_los=False)


def _aimed(
    picks: Picks, situation: Situation[Scenario], action: FireStarshell, places: Sequence[Hex]
) -> FireStarshell:
    """If the rules allow none of `places`, the preview says why."""
    layout = situation.state.map.layout
    names = map(layout.name, filter(layout.holds, places))
    aims = {name: name for name in names if is_allowed(action.but(aim=name), situation)}
    return action.but(aim=picks.one("aim", t("The hex aimed at"), aims)) if aims else action


async def _flash(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    view = situation.state
    cause: Any = picks.one("cause", t("Which marker?"), _FLASHES | _FIRES)
    place = pick_place(picks, "place", t("Which hex?"), view, units)
    levels = (
        picks.choice("levels", t("Burning levels"), numbers(range(1, 6)), "1") if cause == "blaze" else "1"
    )
    return MarkFlash(cause=cause, hex=view.map.layout.name(place.hex), levels=int(levels))


async def _unflash(view: Scenario, own: Sequence[Counter], picks: Picks) -> Work:
    works: dict[str, tuple[Words, Work]] = {}
    if any(not flash.melee for flash in view.flashes):
        works["gunflashes"] = t("All gunflashes"), Clear(what="gunflashes")
    if any(light.source not in _FIRES for light in view.lights):
        works["starshells"] = t("All starshells"), Clear(what="starshells")
    # In double-blind play the other side's are theirs to remove, and the view does not say whose each is.
    held = {unit.hex for unit in own}
    flashes = [flash for flash in view.flashes if not view.double_blind or flash.melee or flash.hex in held]
    markers: list[Any] = [("melee" if flash.melee else "shot", flash.hex) for flash in flashes]
    markers += [(light.source, light.hex) for light in view.lights if light.source in _FIRES]
    for cause, place in markers:
        name = view.map.layout.name(place)
        label = join(" ", [(_FLASHES | _FIRES)[cause], name])
        works[f"{cause} {name}"] = label, MarkFlash(cause=cause, hex=name, remove=True)
    return works[picks.one("marker", t("Which marker?"), {key: label for key, (label, _) in works.items()})][
        1
    ]
