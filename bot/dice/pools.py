"""Reading one pool of dice, such as `4d6r1kh3`."""

import re
from dataclasses import replace

from bot.dice.scanner import Scanner, pattern
from bot.dice.sources import MAX_DICE
from bot.dice.tree import Keep, Pool
from bot.errors import Ambiguous
from bot.text import Code, t

MAX_SIDES = 1000

DICE = pattern(r"(?:(?P<count>[0-9]+) *)?[dwk](?P<sides>[0-9]+|%)|(?P<asl>dr)(?![^\W\d])")
REROLL = pattern(r"(?:ro?|re-?roll *)(?P<face>[0-9]+)(?:['’]?s\b)?|re-?roll +ones\b")
_KEEP = pattern(r"k(?P<end>[hl])(?:(?P<count>[0-9]+| +[0-9]+(?= |$))|(?!\w))")
_BARE_KEEP = pattern(r"k([0-9]+)")
_FLOOR = pattern(r"min *([0-9]+)")
_EXPLODE = pattern("!")


def read_pool(scanner: Scanner, *, loose_rerolls: bool) -> Pool | None:
    """Without `loose_rerolls`, a re-roll after a space is left unread: it may be meant for other dice too."""
    found = scanner.take(DICE)
    if not found:
        return None
    pool = _asl_dice(scanner, found) if found["asl"] else _plain_dice(scanner, found)
    while True:
        if option := scanner.take(_KEEP):
            pool = _with_keep(scanner, pool, option)
        elif option := scanner.take(_FLOOR):
            pool = _with_floor(scanner, pool, option)
        elif option := scanner.take(_EXPLODE):
            pool = _exploding(scanner, pool, option)
        elif (loose_rerolls or not scanner.spaced) and (option := scanner.take(REROLL)):
            pool = with_reroll(scanner, pool, option)
        else:
            break
    if not scanner.spaced and (option := scanner.peek(_BARE_KEEP)):
        cause = t(
            "Dice bots disagree on {word}. Say whether to keep the highest or the lowest.",
            word=Code(option[0]),
        )
        spellings = [scanner.respelt(*option.span(), keep + option[1]) for keep in ("kh", "kl")]
        raise scanner.refusal(cause, option.start(), spellings, Ambiguous)
    return pool


def _asl_dice(scanner: Scanner, found: re.Match[str]) -> Pool:
    if found[0] == "DR":
        return Pool(2, 6, "DR")
    if found[0] == "dr":
        return Pool(1, 6, "dr")
    spellings = [scanner.respelt(*found.span(), name) for name in ("DR", "dr")]
    raise scanner.refusal(t("`DR` is two dice and `dr` is one."), found.start(), spellings, Ambiguous)


def _plain_dice(scanner: Scanner, found: re.Match[str]) -> Pool:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if not 1 <= sides <= MAX_SIDES:
        cause = t("A die has from 1 to {limit} sides.", limit=MAX_SIDES)
        raise scanner.refusal(cause, found.start("sides"), [scanner.respelt(*found.span("sides"), "6")])
    if not 1 <= count <= MAX_DICE:
        cause = t("A roll takes from 1 to {limit} dice.", limit=MAX_DICE)
        nearest = str(min(max(count, 1), MAX_DICE))
        raise scanner.refusal(cause, found.start(), [scanner.respelt(*found.span("count"), nearest)])
    return Pool(count, 6, "d66") if sides == 66 else Pool(count, sides)


def _require(scanner: Scanner, option: re.Match[str], *, fits: bool, repeated: bool = False) -> None:
    if repeated:
        cause = t("{word} repeats something already said of these dice.", word=Code(option[0]))
    elif not fits:
        cause = t("{word} cannot be used with these dice.", word=Code(option[0]))
    else:
        return
    raise scanner.refusal(cause, option.start(), [scanner.respelt(*option.span(), "")])


def _face(scanner: Scanner, pool: Pool, option: re.Match[str], face: int) -> int:
    if not 1 <= face <= pool.sides:
        cause = t("A D{sides} has no face {face}.", sides=pool.sides, face=face)
        raise scanner.refusal(cause, option.start(), [scanner.respelt(*option.span(), "")])
    return face


def _with_keep(scanner: Scanner, pool: Pool, option: re.Match[str]) -> Pool:
    _require(scanner, option, fits=pool.style in {"plain", "d66"}, repeated=pool.keep is not None)
    count = int(option["count"] or 1)
    if not 1 <= count <= pool.count:
        cause = t("The number of dice to keep must be from 1 to {limit}.", limit=pool.count)
        raise scanner.refusal(cause, option.start(), [scanner.respelt(*option.span(), f"k{option['end']}1")])
    return replace(pool, keep=Keep(count, highest=option["end"].lower() == "h"))


def _with_floor(scanner: Scanner, pool: Pool, option: re.Match[str]) -> Pool:
    _require(scanner, option, fits=pool.style == "plain", repeated=pool.floor is not None)
    return replace(pool, floor=_face(scanner, pool, option, int(option[1])))


def _exploding(scanner: Scanner, pool: Pool, option: re.Match[str]) -> Pool:
    _require(scanner, option, fits=pool.style == "plain", repeated=pool.explodes)
    if pool.sides == 1:
        cause = t("A die with one side would explode for ever.")
        raise scanner.refusal(cause, option.start(), [scanner.respelt(*option.span(), "")])
    return replace(pool, explodes=True)


def with_reroll(scanner: Scanner, pool: Pool, option: re.Match[str]) -> Pool:
    _require(scanner, option, fits=pool.style == "plain")
    return replace(pool, rerolls=pool.rerolls | {_face(scanner, pool, option, int(option["face"] or 1))})
