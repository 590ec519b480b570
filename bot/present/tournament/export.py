"""An event as two spreadsheets. Their headings are not translated, so that a script can rely on them."""

from collections.abc import Iterator

from bot.play.tournament.event import Event
from bot.present.reply import Reply
from bot.present.spreadsheets import Row, csv_file
from bot.present.tournament.standings import tiebreakers_used
from bot.rules.pairing.field import Field
from bot.rules.pairing.standings import Sum, seen_by, standings
from bot.text import t


def export_reply(event: Event) -> Reply:
    files = (
        csv_file("standings.csv", _standings(event.field)),
        csv_file("matches.csv", _matches(event.field)),
    )
    return Reply((t("The standings and matches of {event}.", event=event.name),), files=files, private=True)


def _standings(field: Field) -> Iterator[Row]:
    used = tiebreakers_used(field)
    yield [
        "place",
        "id",
        "player",
        "faction",
        "side",
        "club",
        "dropped",
        "points",
        "wins",
        "draws",
        "losses",
        *used,
    ]
    for row in standings(field):
        who = row.entrant
        verdicts = [each.verdict for each in row.played]
        yield [
            *(row.place, who.id, who.name, who.faction, who.side, who.club, _yes(who.dropped), row.points),
            *(verdicts.count("win"), verdicts.count("draw"), verdicts.count("loss")),
            *(_number(row.tiebreakers.get(name)) for name in used),
        ]


def _matches(field: Field) -> Iterator[Row]:
    names = {entrant.id: entrant.name for entrant in field.entrants}
    yield [
        *("round", "table", "knockout", "first id", "first", "second id", "second"),
        *("result", "first score", "second score", "forfeit"),
    ]
    for match in field.matches:
        played = seen_by(match, match.first)
        scores = played.scores if played else None
        yield [
            *(match.round, match.table, _yes(match.knockout), match.first, names[match.first]),
            *(("", "") if match.second is None else (match.second, names[match.second])),
            match.result.winner if match.result else "open" if match.is_open else "bye",
            *(scores or ("", "")),
            _yes(match.result is not None and scores is None),
        ]


def _yes(holds: bool) -> str:
    return "yes" if holds else "no"


def _number(total: Sum | None) -> str | float:
    if total is None:
        return ""
    return round(float(total.value), 6) if total.averaged else int(total.value)
