"""The knockout as pictures of up to sixteen players each, which is what a phone can show."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.errors import Illegal
from bot.frozen import frozen
from bot.play.tournament.event import Event
from bot.present.drawing import WIDTH, Canvas, Colour, Point, text_width
from bot.present.language import Language
from bot.present.reply import Picture, Reply
from bot.rules.pairing.field import Field, Match
from bot.rules.pairing.standings import seen_by
from bot.text import Words, join, t

MAX_PLAYERS = 64
_ROUNDS_A_PICTURE = 4
_COLUMNS = 3  # A fourth round fits between the two matches of the third.
_MARGIN, _GAP, _TOP, _LINE, _PITCH, _TEXT = 10, 24, 60, 36, 108, 24

Tree = Sequence[Sequence[Match | None]]
"""Round by round. The matches at 2n and 2n + 1 lead to the one at n. None is not paired."""


@frozen
class _Page:
    title: Words
    rounds: Tree
    headings: Sequence[Words]
    names: Mapping[int, str]


def bracket_reply(event: Event) -> Reply:
    rounds = tree(event.field)
    if not rounds:
        if event.field.format.system == "elimination" or event.field.format.cut:
            raise Illegal(t("The knockout of {event} has not been paired yet.", event=event.name))
        raise Illegal(t("{event} has no knockout.", event=event.name), ["/tournament standings"])
    if 2 * len(rounds[0]) > MAX_PLAYERS:
        rounds = [each for each in rounds if 2 * len(each) <= MAX_PLAYERS]
        if not any(rounds[0]):
            cause = t("A bracket is drawn once {most} players or fewer are left.", most=MAX_PLAYERS)
            raise Illegal(cause, ["/tournament export"])
    names = {entrant.id: entrant.name for entrant in event.field.told_apart().entrants}
    headings = [_heading(len(each)) for each in rounds]
    early, late = rounds[:_ROUNDS_A_PICTURE], rounds[_ROUNDS_A_PICTURE:]
    parts = len(early[-1])
    pages = []
    for n in range(parts):
        part = t("Part {part} of {parts}", part=n + 1, parts=parts)
        share = [each[n * len(each) // parts : (n + 1) * len(each) // parts] for each in early]
        pages.append(_Page(join(" · ", [part, event.name]) if late else event.name, share, headings, names))
    if late:
        pages.append(_Page(event.name, late, headings[_ROUNDS_A_PICTURE:], names))
    title = t("**The knockout of {event}**", event=event.name)
    pictures = (Picture(f"bracket-{n}.png", partial(_draw, page), title) for n, page in enumerate(pages, 1))
    return Reply((), verdict=title, pictures=tuple(pictures))


def tree(field: Field) -> Tree:
    """Traced back from the latest round, so that each line follows a player even after a swap."""
    matches = sorted((each for each in field.matches if each.knockout), key=lambda each: each.table)
    paired = [[each for each in matches if each.round == n] for n in sorted({each.round for each in matches})]
    if not paired:
        return []
    depth = max(n + (each[-1].table - 1).bit_length() for n, each in enumerate(paired))
    rounds: list[list[Match | None]] = [[None] * (1 << depth - n) for n in range(depth + 1)]
    for n in reversed(range(len(paired))):
        slots, left = rounds[n], list(paired[n])
        for index, later in enumerate(rounds[n + 1] if n < depth else ()):
            for side, player in enumerate((later.first, later.second) if later else ()):
                if player and (earlier := next((each for each in left if each.has(player)), None)):
                    slots[2 * index + side] = earlier
                    left.remove(earlier)
        for match in left:
            slots[slots.index(None) if slots[match.table - 1] else match.table - 1] = match
    return rounds


def _heading(matches: int) -> Words:
    named = {1: t("Final"), 2: t("Semi-final"), 4: t("Quarter-final")}
    return named.get(matches) or t("Last {players}", players=2 * matches)


def _draw(page: _Page, language: Language) -> bytes:
    canvas = Canvas(language, _TOP + _PITCH * len(page.rounds[0]) + _MARGIN)
    canvas.text(page.title, (WIDTH / 2, _TOP / 2), 30, width=WIDTH - 2 * _MARGIN, bold=True)
    columns = min(len(page.rounds), _COLUMNS)
    width = (WIDTH - 2 * _MARGIN - _GAP * (columns - 1)) / columns
    for n, matches in enumerate(page.rounds):
        left = _MARGIN + min(n, _COLUMNS - 1) * (width + _GAP)
        for index, match in enumerate(matches):
            middle = _TOP + _PITCH * ((index + 0.5) * 2**n) + _LINE / 2
            for way in (-1, 1) if n else ():
                source = middle + way * _PITCH * 2**n / 4
                if n < _COLUMNS:
                    bend = left - _GAP / 2
                    canvas.line([(left - _GAP, source), (bend, source), (bend, middle), (left, middle)])
                else:
                    canvas.line([(left + width - _GAP, y) for y in (source + way * -_LINE, middle)])
            if n or not index:
                above = (left, middle - _LINE - 14)
                canvas.text(
                    page.headings[n], above, 22, width=width - 2 * _GAP, anchor="lm", colour=Colour.GREY
                )
            _match(canvas, match, page.names, (left, middle - _LINE), width)
    return canvas.png()


def _match(
    canvas: Canvas, match: Match | None, names: Mapping[int, str], corner: Point, width: float
) -> None:
    left, right = corner[0], corner[0] + width
    for side, player in enumerate((match.first, match.second) if match else (None, None)):
        top = corner[1] + side * _LINE
        played = seen_by(match, player) if match and player else None
        won = played is not None and played.verdict == "win"
        canvas.box((left, top), (right, top + _LINE), Colour.YELLOW if won else Colour.PAPER, Colour.GREY)
        start, end = (left + 8, top + _LINE / 2), (right - 8, top + _LINE / 2)
        if player:
            score = str(played.scores[0]) if played and played.scores else "•" * won
            room = width - 22 - text_width(score, _TEXT, bold=won)
            canvas.text(names[player], start, _TEXT, width=room, anchor="lm", bold=won)
            canvas.text(score, end, _TEXT, anchor="rm", bold=won)
        elif match:
            canvas.text(t("bye"), start, _TEXT, width=width, anchor="lm", colour=Colour.GREY)
