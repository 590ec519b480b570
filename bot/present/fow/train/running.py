"""Words for a train on the move."""

from collections.abc import Iterator

from bot.present.passages import Passage, passage
from bot.rules.fow.shooting_options import CM_PER_INCH
from bot.rules.fow.train.movement import Place, Ran
from bot.text import Text, Words, t


def distance(inches: float) -> Text:
    return t('{inches}" ({cm} cm)', inches=_figure(inches), cm=_figure(inches * CM_PER_INCH))


def stretch(low: float, high: float) -> Text:
    if low == high:
        return distance(low)
    return t(
        '{low}–{high}" ({low_cm}–{high_cm} cm)',
        low=_figure(low),
        high=_figure(high),
        low_cm=_figure(low * CM_PER_INCH),
        high_cm=_figure(high * CM_PER_INCH),
    )


def _figure(number: float) -> str:
    return f"{round(number, 2):g}"


def end_name(ends: tuple[str, str], end: int) -> Words:
    return ends[end] or (t("the far end") if end else t("the near end"))


def whereabouts(place: Place) -> Text:
    return t(
        "It stands {stretch} from {near}, facing {ahead}.",
        stretch=stretch(max(place.low, 0), place.high),
        near=end_name(place.ends, 0),
        ahead=end_name(place.ends, place.facing > 0),
    )


def _outcome(ran: Ran) -> Text:
    if ran.left:
        return t("{train} leaves the table for good", train=ran.train)
    if ran.bogged and not ran.inches:
        return t("{train} bogs down where it stands", train=ran.train)
    if ran.bogged:
        return t("{train} bogs down after {distance}", train=ran.train, distance=distance(ran.inches))
    if ran.backwards:
        return t("{train} moves {distance} backwards", train=ran.train, distance=distance(ran.inches))
    return t("{train} moves {distance} forwards", train=ran.train, distance=distance(ran.inches))


def _details(ran: Ran) -> Iterator[Words]:
    if ran.left:
        yield t("With all aboard or attached, it counts as lost unless the mission says otherwise.")
    if ran.bogged:
        yield t("Only the locomotive is bogged: the cars can still fire.")
    if ran.blocked_by:
        yield t("It stops short of {other}.", other=ran.blocked_by)
    if ran.place:
        yield whereabouts(ran.place)


@passage.register
def _ran(step: Ran) -> Passage:
    return Passage(working=(_outcome(step), *_details(step)))
