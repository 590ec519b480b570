"""Spellings to offer for text that was left over after a roll."""

import re

from bot.dice.pools import DICE
from bot.dice.scanner import Scanner, pattern
from bot.dice.targets import TARGET

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER_WORD = rf"\b({'|'.join(_NUMBERS)})(e?s)?\b"
_SYMBOLS = {
    r"^(?:plus|add) *": "+",
    r"^(?:minus|subtract) *": "-",
    r"^1s$": "1-",
    r"^([0-9]+)(?:s|[- ]*(?:plus|ups?)| or (?:more|higher))\b": r"\1+",
    r"^([0-9]+) or (?:less|lower)\b": r"\1-",
}
_TARGET = pattern(r"[0-9]+[-+]")
_MODIFIER = pattern(r"([-+] *(?:[0-9]*[dw])?[0-9]+)(?: +[^\W\d]+)*")
_MORE_DICE = pattern(r"[, ]*(?:(?:and|&) +)?(?=(?:[0-9]+ ?k|[0-9]* ?[dw])[0-9%])")
_OPTION = pattern(
    r"(?:drop|discard) +(?:the +)?(?P<before>[0-9]+ +)?"
    r"(?P<end>high|low|best|worst)(?:est)?(?P<after> +[0-9]+)?"
    r"|(?P<explode>explod(?:e|es|ing))"
    r"|(?:with +)?(?P<dis>dis)?adv(?:antage)?"
)


def guesses(scanner: Scanner) -> list[str]:
    """What a leftover may have meant, likeliest first."""
    rest = _in_symbols(scanner.rest)
    endings = []
    if number := re.match(r"[0-9]+\b(?![-+]$)", rest):
        after = rest[number.end() :].lstrip(" +")
        endings += [f" {number[0]}+ {after}", f"+{rest}"]
    if more := _MORE_DICE.match(rest):
        endings += [f"; {rest[more.end() :]}", f"+{rest[more.end() :]}"]
    if target := _TARGET.search(rest):
        words = " ".join(f"{rest[: target.start()]} {rest[target.end() :]}".split())
        endings.append(f" {target[0]} {words}")
    rewrites = {
        r"^(?:x|times) *": "*",
        r"^(?:r[a-z-]* *)(?=[0-9f])": " reroll ",
        r"^(?:keep|best|highest|lowest)[a-z ]*(?=[0-9]|$)": "kl" if "low" in rest.lower() else "kh",
        r"^k(?=[0-9])": "kh",
        r"^=+": " total >=",
    }
    endings += [
        re.sub(old, new, rest, flags=re.I) for old, new in rewrites.items() if re.match(old, rest, re.I)
    ]
    spellings = [scanner.respelt(scanner.at, scanner.end, ending) for ending in endings]
    read = scanner.text[scanner.start : scanner.at].strip()
    start = scanner.text.index(read, scanner.start)
    rolls = [*_with_modifier(read, rest), *_with_option(read, rest)]
    return [*(scanner.respelt(start, scanner.end, roll) for roll in rolls), *spellings, scanner.as_comment()]


def _in_symbols(words: str) -> str:
    """`minus one` as `-1`, and `four plus` or `fours` as `4+`."""
    words = re.sub(
        NUMBER_WORD,
        lambda word: str(_NUMBERS.index(word[1].casefold()) + 1) + "s" * bool(word[2]),
        words,
        flags=re.I | re.A,
    )
    for old, new in _SYMBOLS.items():
        words = re.sub(old, new, words, flags=re.I)
    return words


def _with_modifier(read: str, rest: str) -> list[str]:
    """A modifier goes before the target, if there is one."""
    if not (found := _MODIFIER.fullmatch(rest)):
        return []
    modifier = found[1].replace(" ", "")
    if not (target := TARGET.search(read)):
        return [read + modifier]
    return [f"{read[: target.start()].rstrip()}{modifier} {read[target.start() :]}", f"({read}){modifier}"]


def _with_option(read: str, rest: str) -> list[str]:
    """An option given in words goes on the dice, if the roll has just one pool."""
    pools = list(DICE.finditer(read))
    if len(pools) != 1 or not (option := _OPTION.fullmatch(rest)):
        return []
    (pool,) = pools
    count = int(pool["count"] or 1)
    if option["end"]:
        end = "h" if option["end"].lower() in {"low", "worst"} else "l"
        dice = f"{pool[0]}k{end}{count - int(option['before'] or option['after'] or 1)}"
    elif option["explode"]:
        dice = f"{pool[0]}!"
    elif count == 1:
        dice = f"2d{pool['sides']}k{'l' if option['dis'] else 'h'}1"
    else:
        return []
    return [read[: pool.start()] + dice + read[pool.end() :]]
