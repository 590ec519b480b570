"""The standings in pages, and one player's with the sum behind every figure."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.play.tournament.event import Event, event_number
from bot.present.reply import Button, Reply
from bot.present.results import small
from bot.present.tournament.terms import walkover_lines
from bot.rules.pairing.field import Field, Tiebreaker
from bot.rules.pairing.standings import Played, SideTotal, Standing, Sum, points_for, side_totals, standings
from bot.text import Code, Figure, Markup, Words, bold, join, t, tc, tn

PAGE = 20
_MOST_SIDES = 8
_DROPPED = "†"


def tiebreaker_name(tiebreaker: Tiebreaker) -> Words:
    return {
        "opponents' win rate": t("Opponents' win rate"),
        "strength of schedule": t("Strength of schedule"),
        "victory points": t("Victory points"),
        "difference": t("Score difference"),
        "head to head": t("Head to head"),
    }[tiebreaker]


def tiebreakers_used(field: Field) -> tuple[Tiebreaker, ...]:
    return () if field.format.system == "elimination" else tuple(dict.fromkeys(field.format.tiebreakers))


def standings_reply(event: Event, page: int = 1) -> Reply:
    rows = standings(event.field.told_apart())
    title = (
        t("**Final standings of {event}**", event=event.name)
        if event.stage == "finished"
        else t("**Standings of {event}**", event=event.name)
    )
    if not event.field.matches:
        return Reply((t("No round has been paired yet."),), verdict=title)
    pages = -(-len(rows) // PAGE)
    page = min(max(page, 1), pages)
    shown = rows[(page - 1) * PAGE : page * PAGE]
    notes: list[Words] = []
    if any(row.entrant.dropped for row in shown):
        notes.append(join(" ", [_DROPPED, t("Dropped")]))
    if any(match.knockout for match in event.field.matches):
        notes.append(t("Whoever went further in the knockout ranks higher."))
    if event.stage != "finished" and (waiting := sum(match.is_open for match in event.field.matches)):
        notes.append(tn("{n} result is still to come.", "{n} results are still to come.", waiting))
    notes.append(t("To check the sums: {command}", command=Code("/tournament standings player:")))
    if pages > 1:
        notes.append(t("page {page} of {pages}", page=page, pages=pages))
    number = event_number(event.key)
    turns = ((page - 1, tc("page", "Previous")), (page + 1, tc("page", "Next")))
    buttons = tuple(Button(f"standings:{number}:{to}", label) for to, label in turns if 0 < to <= pages)
    sides = [] if event.field.format.system == "elimination" else side_totals(rows)[:_MOST_SIDES]
    lines = [
        *(map(_side, sides) if sides[1:] else ()),
        *(line for row in shown for line in _row(event.field, row)),
    ]
    return Reply(tuple(lines), tuple(map(small, notes)), buttons, verdict=title, subtitle=_key(event.field))


def _key(field: Field) -> Words | None:
    """What the small figures under each player are. A table would be cut off on a phone."""
    names = join(" · ", map(tiebreaker_name, tiebreakers_used(field)))
    return small(t("Tiebreakers: {names}", names=names)) if names.parts else None


def _side(total: SideTotal) -> Words:
    points = tn("**{n}** point", "**{n}** points", total.points)
    wins, players = tn("{n} win", "{n} wins", total.wins), tn("{n} player", "{n} players", total.players)
    return join(" · ", [bold(total.side), points, wins, players])


def _row(field: Field, row: Standing) -> Iterator[Words]:
    if field.format.system == "elimination":
        wins = sum(each.verdict == "win" and each.opponent is not None for each in row.played)
        total = tn("**{n}** win", "**{n}** wins", wins)
    else:
        total = tn("**{n}** point", "**{n}** points", row.points)
    name = _DROPPED * row.entrant.dropped + row.entrant.name
    side = [row.entrant.side] if field.format.opposite_sides and row.entrant.side else []
    progress = []
    if row.reached and field.format.system != "elimination":
        is_through = row.reached > field.round
        progress = [
            t("through in the knockout") if is_through else t("reached round {round}", round=row.reached)
        ]
    yield join(" · ", [join(" ", [bold(row.place), name]), total, *side, *progress])
    if figures := [Figure(_figure(row.tiebreakers.get(each))) for each in tiebreakers_used(field)]:
        yield small(*figures)


def _figure(total: Sum | None) -> str:
    if total is None:
        return "-"
    return f"{float(100 * total.value):.1f}%" if total.averaged else str(total.value)


def player_reply(event: Event, entrant: int) -> Reply:
    field = event.field.told_apart()
    rows = {row.entrant.id: row for row in standings(field)}
    row = rows[entrant]
    title = t(
        "**{player}** is in place {place} of {players} in {event}.",
        player=row.entrant.name,
        place=row.place,
        players=len(rows),
        event=event.name,
    )
    lines: list[Words] = []
    if others := sum(each.place == row.place for each in rows.values()) - 1:
        lines.append(tn("{n} other player shares that place.", "{n} other players share that place.", others))
    if row.entrant.dropped:
        lines.append(t("They have dropped out."))
    lines += (_match_line(each, rows) for each in row.played)
    if field.format.system != "elimination":
        points = [Fraction(points_for(each, field.format)) for each in row.counted]
        for given in (each for each in field.adjustments if each.entrant == entrant):
            points.append(Fraction(given.points))
            lines.append(join(": ", [Markup(f"{given.points:+}"), given.reason]))
        lines.append(t("**Points**: {sum} = {total}", sum=_added(points), total=row.points))
        lines += (
            line for name in tiebreakers_used(field) for line in _working(name, row.tiebreakers.get(name))
        )
        unscored = t("A bye is a win with no opponent. A bye or forfeit has no score.")
        lines.append(small(*(list(walkover_lines(field.format)) or [unscored])))
        if field.format.scale == "20-0":
            lines.append(small(t("Victory points and their difference are in battle points.")))
    if row.reached is not None:
        lines.append(small(t("Going further in the knockout ranks first. Its matches add to no total.")))
    return Reply(tuple(lines), verdict=title, private=True)


def _match_line(played: Played, rows: dict[int, Standing]) -> Words:
    match = played.match
    when = (
        t("Round {round}, knockout", round=match.round)
        if match.knockout
        else t("Round {round}", round=match.round)
    )
    if played.opponent is None:
        return join(" · ", [join(": ", [when, t("bye")]), *(played.scores or ())[:1]])
    other = rows[played.opponent]
    name = other.entrant.name
    what = {
        "win": t("beat {player}", player=name),
        "draw": t("drew with {player}", player=name),
        "loss": t("lost to {player}", player=name),
    }[played.verdict]
    if match.result and match.result.winner == "neither":
        what = t("no game with {player}", player=name)
    parts: list[Words] = [join(": ", [when, what]), *([join("-", played.scores)] if played.scores else [])]
    if played.battle_points:
        parts.append(t("battle points {score}", score=join("-", played.battle_points)))
    if match.result and (match.result.forfeit or not played.scores):
        parts.append(tc("how a match ended", "forfeit"))
    if not match.knockout:
        parts.append(
            t(
                "their record: {wins}W {draws}D {losses}L",
                wins=other.count("win"),
                draws=other.count("draw"),
                losses=other.count("loss"),
            )
        )
    return join(" · ", parts)


def _added(terms: Sequence[Fraction]) -> str:
    return " + ".join(map(str, terms)).replace("+ -", "- ") or "0"


def _working(name: Tiebreaker, total: Sum | None) -> Iterator[Words]:
    if total is None:
        yield join(": ", [bold(tiebreaker_name(name)), t("not applied")])
    else:
        working = _added([term for _, term in total.terms])
        if total.averaged and total.terms:
            working = f"({working}) ÷ {len(total.terms)} = {total.value}"
        yield join(": ", [bold(tiebreaker_name(name)), Figure(f"{working} = {_figure(total)}")])
    meaning = {
        "opponents' win rate": t("The average share of their matches that opponents won. A draw is half."),
        "strength of schedule": t("Each opponent's points."),
        "victory points": t("The player's own score in each game."),
        "difference": t("The player's score less the opponent's, in each game."),
        "head to head": t("Points won against those still tied, if they have all met each other."),
    }
    yield small(meaning[name])
