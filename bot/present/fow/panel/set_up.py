"""Putting platoons into a game, and giving a train its line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.lexicon.spelling import folded
from bot.play.saved.units import saved_names
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.edition import edition_moves
from bot.present.fow.panel.rehearsal import checked
from bot.present.fow.train.make_up import GIVE_A_LINE
from bot.present.panel.moves import Move, Place, Work, run
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.fow.army.files import samples
from bot.rules.fow.army.roster import Deploy
from bot.rules.fow.forces import Platoon
from bot.rules.fow.input.cards import reading
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.railway.distances import to_type
from bot.rules.fow.train.track import EDGES, SetTrack
from bot.text import Markup, Words, t

_TYPED_PLATOON = Field(
    t("Its ratings and teams"),
    hint=t("Such as Guards = confident veteran: 6 infantry, 2 tank 6/4/1"),
    long=True,
)
_EDGES: dict[str, Words] = {"west": t("West and east"), "north": t("North and south")}


def typed_platoon(now: Now) -> Field:
    if not now.state.edition_here(now.context).has_cards:
        return _TYPED_PLATOON
    return replace(_TYPED_PLATOON, hint=Markup(reading.EXAMPLE))


def set_up_moves(now: Now) -> Iterator[Move]:
    has_force = {platoon.side for platoon in now.state.platoons} >= {*now.context.sides}
    place = Place.MORE if has_force else Place.NOW
    yield Move("deploy saved", t("Deploy saved platoons"), partial(_saved, now), place, t("Deploy"))
    yield Move("deploy samples", t("Deploy samples"), partial(_samples, now), place, t("Deploy"))
    yield Move("deploy typed", t("Type a platoon"), partial(_typed, now), place, button=None)
    yield upload_move(place)
    yield from edition_moves(now, place)
    trains = {each.side: each for each in asking.own(now) if each.train and not each.is_destroyed}
    unrailed = [train for side, train in trains.items() if not now.state.line_of(side)]
    place = Place.NOW if now.context.phase is None or now.is_now("starting", "movement") else Place.MORE
    yield Move(*GIVE_A_LINE, partial(_track, now, unrailed), place, t("Confirm"))
    railed = [train for train in trains.values() if train not in unrailed]
    yield Move(
        "correct track", t("Correct the line"), partial(_measure, now, railed), Place.MORE, t("Confirm")
    )


def upload_move(place: Place) -> Move:
    async def upload(picks: Picks) -> Work:
        return run("fow army", file=picks.file(title, t("Text or CSV, a platoon on each line")))

    title = t("Upload or paste platoons")
    return Move("upload", title, upload, place, button=None)


def _side(now: Now, picks: Picks) -> int:
    sides = {str(side): t("Side {n}", n=side + 1) for side in now.context.sides}
    return int(picks.one("side", t("Which side?"), sides)) if len(sides) > 1 else now.context.sides[0]


async def _samples(now: Now, picks: Picks) -> Work:
    side, units = (
        _side(now, picks),
        {unit[0].name: unit for unit in samples(now.state.edition_here(now.context))},
    )
    names = picks.many("names", t("Samples"), {name: name for name in units}, ())
    lines = tuple(write_unit(units[name]) for name in names)
    return checked(now, picks, Deploy(lines=lines, enemy=side != now.context.side))


async def _saved(now: Now, picks: Picks) -> Work:
    saved = await saved_names(now.documents, "fow")
    side = _side(now, picks) if saved else 0
    placed = {folded(platoon.name) for platoon in now.state.platoons if platoon.side == side}
    waiting = [name for name in saved if folded(name) not in placed]
    names = picks.many("names", t("Your saved platoons"), {name: name for name in saved}, waiting)
    return run("fow deploy", platoons="; ".join(names), enemy=side != now.context.side)


async def _typed(now: Now, picks: Picks) -> Work:
    side = _side(now, picks)
    (text,) = picks.form("typed", t("Type a platoon"), typed_platoon(now))
    return run("fow deploy", platoons=text, enemy=side != now.context.side)


async def _track(now: Now, trains: list[Platoon], picks: Picks) -> Work:
    train = asking.pick_platoon(now, picks, "train", t("Which train?"), trains)
    ways = {"own": t("The table has a railway"), "lay": t("Lay one in four steps")}
    if picks.one("how", t("Is there a railway on the table?"), ways) == "lay":
        return checked(now, picks, SetTrack(train=train.letter))
    ends = EDGES[picks.choice("ends", t("Its ends"), _EDGES, "west")]
    return checked(now, picks, _measured(now, picks, train, 72).but(ends=", ".join(ends)))


async def _measure(now: Now, trains: list[Platoon], picks: Picks) -> Work:
    train = asking.pick_platoon(now, picks, "train", t("Which train?"), trains)
    line = now.state.line_of(train.side)
    assert line
    return checked(now, picks, _measured(now, picks, train, line.length))


def _measured(now: Now, picks: Picks, train: Platoon, inches: float) -> SetTrack:
    fields = [Field(t("Length of the line"), to_type(inches, now.context))]
    if now.state.line_of(1 - train.side):
        hint = t("Along this line / along the other, such as 30/24")
        fields.append(Field(t("Where it crosses the other line"), hint=hint, required=False))
    length, *crossings = picks.form("line", t("Measure the line"), *fields)
    return SetTrack(train=train.letter, length=length, crossings="".join(crossings))
