"""The roll for aircraft to arrive."""

from collections.abc import Iterator

from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.panel.moves import Move, Place, one_tap
from bot.rules.fow.aircraft import CallAircraft, may_be_called
from bot.rules.fow.team_names import listed_name
from bot.text import join, t


def aircraft_moves(now: Now) -> Iterator[Move]:
    """It is owed in the Starting Step, and can be made up until the aircraft would have left."""
    for flight in asking.own(now):
        is_due = may_be_called(now.state, flight) and flight.side == now.own_side
        is_free = now.context.phase is None and flight.is_flight and not flight.is_destroyed
        if is_free or (is_due and now.is_now("starting", "movement", "shooting")):
            title = join(": ", [t("Call aircraft"), listed_name(flight)])
            place = Place.OWED if now.is_now("starting") else Place.MORE
            yield one_tap(f"aircraft {flight.letter}", title, CallAircraft(platoon=flight.letter), place)
