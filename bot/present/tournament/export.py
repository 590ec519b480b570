"""An event as two spreadsheets. Their headings are not translated, so that a script can rely on them."""

from collections.abc import Iterator, Mapping

from bot.play.tournament.event import Event
from bot.present.reply import Reply
from bot.present.spreadsheets import Row, csv_file
from bot.present.tournament.standings import tiebreakers_used
from bot.rules.pairing.field import Field
from bot.rules.pairing.standings import Sum, counted_for, standings
from bot.text import t


def export_reply(event: Event) -> Reply:
    files = (
        csv_file("standings.csv", _standings(event.field)),
        csv_file("matches.csv", _matches(event.field, event.missions)),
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
        *(["bonus"] if field.adjustments else []),
    ]
    for row in standings(field):
        who = row.entrant
        verdicts = [each.verdict for each in row.played]
        yield [
            *(row.place, who.id, who.name, who.faction, who.side, who.club, _yes(who.dropped), row.points),
            *(verdicts.count("win"), verdicts.count("draw"), verdicts.count("loss")),
            *(_number(row.tiebreakers.get(name)) for name in used),
            *(
                [sum(each.points for each in field.adjustments if each.entrant == who.id)]
                if field.adjustments
                else []
            ),
        ]


def _matches(field: Field, missions: Mapping[int, str]) -> Iterator[Row]:
    names = {entrant.id: entrant.name for entrant in field.entrants}
    is_converted = field.format.scale == "20-0"
    yield [
        *("round", "table", "knockout", "first id", "first", "second id", "second"),
        *("result", "first score", "second score", "forfeit"),
        *(("first battle points", "second battle points") if is_converted else ()),
        *(["mission"] if missions else []),
    ]
    for match in field.matches:
        played = counted_for(field, match, match.first)
        scores = played.scores if played else None
        yield [
            *(match.round, match.table, _yes(match.knockout), match.first, names[match.first]),
            *(("", "") if match.second is None else (match.second, names[match.second])),
            match.result.winner if match.result else "open" if match.is_open else "bye",
            *(scores or ("", "")),
            _yes(match.result is not None and (match.result.forfeit or match.result.winner == "neither")),
            *(((played and played.battle_points) or ("", "")) if is_converted else ()),
            *([missions.get(match.round, "")] if missions else []),
        ]


def _yes(holds: bool) -> str:
    return "yes" if holds else "no"


def _number(total: Sum | None) -> str | float:
    if total is None:
        return ""
    return round(float(total.value), 6) if total.averaged else int(total.value)
