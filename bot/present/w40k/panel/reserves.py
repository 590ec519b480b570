"""Going into reserves and transports, and coming out of them."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.battle import WHERE_TO_ARRIVE
from bot.present.w40k.panel.units import (
    Here,
    key_of,
    living,
    pick_side,
    pick_unit,
    pick_units,
    ref_to,
    rules_of,
)
from bot.rules.w40k.battle.reserves import Arrive, Reserve, is_in_reserve
from bot.rules.w40k.combat.transports import Disembark, Disembarking, Embark, stranded, transport_of, ways_out
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.names import has_keyword
from bot.text import Words, t

_RESERVE, _ARRIVE, _EMBARK, _DISEMBARK = (
    t("Place in reserve"),
    t("Arrive from reserve"),
    t("Embark"),
    t("Disembark"),
)
_WAYS: dict[Disembarking, Words] = {
    "tactical": t("Before the transport moves"),
    "rapid": t("After the transport has moved"),
    "combat": t("Combat disembark"),
    "emergency": t("Emergency disembark"),
}


def reserve_moves(here: Here) -> Iterator[Move]:
    state = here.state
    own = living(here, here.context.sides, anywhere=True)
    own = [unit for unit in own if rules_of(here, unit).has_reserves_and_transports]
    if not own:
        return
    yield Move("reserve", _RESERVE, partial(_reserve, here, own), Place.MORE, _RESERVE)
    yield Move("embark", _EMBARK, partial(_embark, here, own), Place.MORE, _EMBARK)
    if wrecked := [unit for unit in stranded(state) if unit in own]:
        yield Move("emergency", _WAYS["emergency"], partial(_disembark, here, wrecked), Place.OWED)
    aboard = [unit for unit in own if transport_of(state, unit) and unit not in wrecked]
    waiting = [unit for unit in own if is_in_reserve(state, unit)]
    for name, title, build, units, is_due in (
        ("disembark", _DISEMBARK, _disembark, aboard, True),
        ("arrive", _ARRIVE, _arrive, waiting, here.context.turn > 1),
    ):
        now = [unit for unit in units if is_due and here.is_now("movement") and unit.side == here.own_side]
        if units:
            yield Move(
                name, title, partial(build, here, now or units), Place.NOW if now else Place.MORE, title
            )


async def _reserve(here: Here, own: Sequence[Unit], picks: Picks) -> Work:
    on_table = [unit for unit in own if not here.state.whereabouts(unit)]
    side = pick_side(picks, dict.fromkeys(unit.side for unit in on_table))
    units = pick_units(here, picks, t("Which units?"), [unit for unit in on_table if unit.side == side])
    from_table = here.context.phase is not None
    if from_table and here.context.turn == 1:
        options = {"start": t("They began the battle there"), "table": t("They leave the table now")}
        from_table = picks.one("since", t("Since when?"), options) == "table"
    return Reserve(units=tuple(map(ref_to, units)), from_table=from_table)


async def _arrive(here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units)
    picks.preview(lambda: [WHERE_TO_ARRIVE])
    return Arrive(unit=ref_to(unit))


def _transports(units: Sequence[Unit]) -> list[Unit]:
    """A typed army may not say which they are."""
    known = [unit for unit in units if unit.capacity or has_keyword(unit, "Transport")]
    return known + [
        unit for unit in units if unit not in known and not unit.source and has_keyword(unit, "Vehicle")
    ]


async def _embark(here: Here, own: Sequence[Unit], picks: Picks) -> Work:
    free = [unit for unit in own if not transport_of(here.state, unit)]
    transport = pick_unit(here, picks, "transport", t("Which transport?"), _transports(free))
    riders = (
        unit
        for unit in free
        if unit.side == transport.side and unit != transport and not here.state.passengers(unit)
    )
    unit = pick_unit(here, picks, "unit", t("Which unit?"), riders)
    picks.preview(lambda: [t("Check that it may ride there, and whether any model takes more room.")])
    return Embark(unit=ref_to(unit), transport=ref_to(transport))


async def _disembark(here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units)
    transport = transport_of(here.state, unit)
    assert transport
    ways = {str(way): way for way in ways_out(here.state, transport)}
    way = ways[picks.one("way", t("How does it leave?"), {key: _WAYS[way] for key, way in ways.items()})]
    may_charge = False
    if way == "rapid":
        options = {"charge": t("An ability lets it charge")}
        may_charge = picks.toggles(f"ramp {key_of(transport)}", t("Situation"), options)["charge"]
    elif way != "tactical":
        picks.preview(lambda: [t("Each model makes a hazard roll, and the unit is Battle-shocked.")])
    if transport.alive:
        picks.preview(lambda: [t("Nobody may leave a transport that has advanced or fallen back.")])
    return Disembark(unit=ref_to(unit), way=way, may_charge=may_charge)
