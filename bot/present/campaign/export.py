"""A campaign as CSV files. The headings are English in every language, since scripts read them."""

from collections.abc import Iterator, Sequence

from bot.play.campaign.records import Battle, Campaign, Service
from bot.play.engine.caller import Person
from bot.present.reply import Reply
from bot.present.spreadsheets import Row, csv_file
from bot.rules.records import Record
from bot.text import bold

Forces = Sequence[tuple[Person, Record, Service]]


def _standings(campaign: Campaign) -> Iterator[Row]:
    yield "place", "player", "faction", "side", "points", "won", "drawn", "lost", "score", "left"
    for place, it in enumerate(campaign.standings(), 1):
        tally = campaign.points(it), it.won, it.drawn, it.lost, it.score
        yield place, it.player.name, it.faction, it.side or "", *tally, int(it.has_left)


def _sides(campaign: Campaign) -> Iterator[Row]:
    yield "side", "territories", "points", "won", "drawn", "lost", "score"
    for it in campaign.side_totals():
        yield it.side, it.territories, it.points, it.won, it.drawn, it.lost, it.score


def _results(battles: Sequence[Battle]) -> Iterator[Row]:
    yield (
        "number",
        "date",
        "turn",
        "territory",
        "first",
        "second",
        "winner",
        "first_score",
        "second_score",
        "conceded",
        "corrected",
    )
    for it in battles:
        first, second = (", ".join(player.name for player in players) for players in it.sides)
        winner = "draw" if it.winner is None else ("first", "second")[it.winner]
        when = it.at.date().isoformat(), it.turn or ""
        yield (
            it.number,
            *when,
            ", ".join(it.places),
            first,
            second,
            winner,
            *it.scores,
            int(it.conceded),
            int(it.corrected),
        )


def _map(campaign: Campaign) -> Iterator[Row]:
    yield "territory", "holder", "links"
    for it in campaign.map.territories:
        yield it.name, it.holder or "", ", ".join(campaign.map.neighbours(it.name))


def _forces(campaign: Campaign, forces: Forces) -> Iterator[Row]:
    yield "player", "unit", "size", "lost", "experience", "honours", "scars", "notes"
    for player, force, service in forces:
        for unit in campaign.rules.units(force):
            it = service.of(unit.name)
            yield (
                player.name,
                unit.name,
                unit.size,
                len(unit.places_lost),
                it.experience,
                it.honours,
                it.scars,
                it.notes,
            )


def export_reply(campaign: Campaign, battles: Sequence[Battle], forces: Forces) -> Reply:
    """A table with no rows is left out, apart from the standings."""
    tables = {
        "standings": list(_standings(campaign)),
        "sides": list(_sides(campaign)),
        "results": list(_results(battles)),
        "map": list(_map(campaign)),
        "forces": list(_forces(campaign, forces)),
    }
    files = (
        csv_file(f"{name}.csv", rows) for name, rows in tables.items() if rows[1:] or name == "standings"
    )
    return Reply((), verdict=bold(campaign.name), files=tuple(files), private=True)
